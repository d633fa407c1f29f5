"""On a firmware where code cannot run in place, the board says so, and does not crash."""

import numpy as np
import pytest

from picopoker_host.emulator import Emulator
from picopoker_host.sim.panel import SH1106Panel
from picopoker_host.sim.rig import Rig, signal_of
from picopoker_host.usb import connection
from tests.support import strange_layout
from tests.support.firmware import FirmwareBoard
from tests.support.screen import read_text

pytestmark = pytest.mark.slow

SHOWN = ["Wrong firmware", "Replug with", "BOOTSEL held,", "then run", "picopoker", "firmware"]
LAYOUT, PLACE = "lays out its objects in an unknown way", "keeps its files in an unknown part of flash"


@pytest.mark.parametrize(
    ("strangeness", "cause"),
    [
        (strange_layout.with_settrace(), LAYOUT),
        (strange_layout.with_wrong_word("function", 2), LAYOUT),
        (strange_layout.with_wrong_word("context", 2), LAYOUT),
        (strange_layout.with_files_elsewhere(), PLACE),
    ],
    ids=["settrace", "children", "names", "files elsewhere"],
)
def test_it_says_so_on_the_serial_port_and_on_both_displays(firmware, shipped, strangeness, cause):
    font = FirmwareBoard(firmware, {}).font
    with Emulator(firmware, shipped | {"/main.py": strangeness.encode() + shipped["/main.py"]}) as pico:
        pico.skip(6000)
        events = pico.events()
    printed = "".join(event.get("printed", "") for event in events)
    assert printed.count(f"picopoker cannot start: this firmware {cause}. Replug") >= 2  # for a late listener
    rig, other_chip = Rig(), Rig()
    other_chip.panels = [SH1106Panel(), SH1106Panel()]
    for signal in filter(None, map(signal_of, events)):
        rig.hear(*signal)
        other_chip.hear(*signal)
    assert [read_text(panel.pixels(), font) for panel in rig.panels] == [SHOWN, SHOWN]
    assert read_text(np.roll(other_chip.panels[0].pixels(), 2, axis=1), font) == SHOWN


def test_with_no_displays_it_still_says_so_and_can_be_interrupted(pico_w, shipped):
    main = strange_layout.with_settrace().encode() + shipped["/main.py"]
    with Emulator(pico_w, shipped | {"/main.py": main}) as pico:
        for bus in (0, 1):
            pico.command("plug", bus, False)
        pico.skip(4000)
        assert not any(event.get("bytes") for event in pico.events())
        assert LAYOUT in "".join(event.get("printed", "") for event in pico.events())
        with connection.connect(pico.port) as board:
            assert board.holds("/main.py", main)
