"""The board's hardware: pins, radio, displays, LEDs, buzzer and buttons."""

from picopoker.runtime.scenes import Scene

SETTINGS = Scene("picopoker.board.settings", code_kb=3)
WIFI = Scene("picopoker.board.wifi", code_kb=3, work_kb=2, needs=(SETTINGS,))
JOIN = Scene("picopoker.board.join", code_kb=3, work_kb=2)
SELF_TEST = Scene("picopoker.board.selftest", code_kb=3, work_kb=2)
