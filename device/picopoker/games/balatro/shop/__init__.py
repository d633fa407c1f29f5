"""All that happens between hands: blinds, shops and packs, and what jokers and consumables give or take."""
