"""All that happens between hands: blinds, shops, packs, and what jokers and consumables give or take."""
