"""The parts around the simulated board: what they show, from what its pins and buses do."""

from typing import Any

from picopoker.board import pins
from picopoker_host.sim.panel import Panel

ACTIVE_BUZZER_HERTZ = 2300


def signal_of(event: dict[str, Any]) -> tuple[str, Any, Any] | None:
    """An emulator's event, as the fake `machine` would tell it."""
    if "bus" in event:
        return "i2c", event["bus"], bytes.fromhex(event["bytes"])
    if "hertz" in event:
        return "tone", event["pin"], event["hertz"]
    return ("pin", event["pin"], event["level"]) if "level" in event else None


class Rig:
    def __init__(self) -> None:
        self.panels = [Panel(), Panel()]
        self.leds = [False] * len(pins.LEDS)
        self.onboard_led = False
        self.hertz = 0

    def hear(self, kind: str, source: Any, value: Any) -> str | None:
        """Take an event of the fake `machine`. Returns the part that it changed, if any."""
        if kind == "i2c":
            side = [bus for bus, _, _ in pins.DISPLAYS].index(source)
            return ("left", "right")[side] if self.panels[side].receive(value) else None
        if source == pins.BUZZER:
            self.hertz = value if kind == "tone" else value * ACTIVE_BUZZER_HERTZ
            return "buzzer"
        if source in pins.LEDS:
            self.leds[pins.LEDS.index(source)] = bool(value)
            return "leds"
        self.onboard_led = bool(value)
        return "onboard"
