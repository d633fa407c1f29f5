"""All of the wiring, as GP numbers. Parts are listed from left to right."""

# Bus, SDA, SCL. Both panels answer at one address, so each needs a bus of its own.
DISPLAYS = ((0, 4, 5), (1, 26, 27))
LEDS = (10, 11, 12, 13, 14)
BUTTONS = (15, 16)
BUZZER = 18
