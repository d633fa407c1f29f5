"""A board on a USB cable: finding it, talking to it, and putting firmware and picopoker on it."""
