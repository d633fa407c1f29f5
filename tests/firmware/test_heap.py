"""Samples can miss the worst moment, so here 25 KB of heap is taken away before the app starts."""

from picopoker_host import paths
from picopoker_host.bench import boards, measure
from picopoker_host.emulator import Emulator

RESERVE = 25_000
STAND_INS = 5_000  # less than they hold, which is checked below


def test_everything_works_with_25_kb_less_heap(firmware, shipped):
    two_pair, eight, holdem = (
        measure.Photo(paths.SAMPLES / f"{name}.jpg") for name in ("two-pair", "eight-held", "holdem")
    )
    files = shipped | boards.stand_ins(reserve=RESERVE - STAND_INS)
    with Emulator(firmware, files) as pico, boards.emulated(pico) as rig:
        assert rig.facts["stand_in_heap"] >= STAND_INS
        assert rig.read(two_pair, teach=["KH", "QD", "5S", "5C", "QH"])["taught"] >= 5

        rig.post("/game", game="balatro")
        assert rig.post("/act", action="hint", cards=measure.card_names(rig.read(eight)))["view"]["hint"]
        assert rig.post("/act", action="play", cards="AS KS QS JS TS")["view"]["phase"] == "shop"
        rig.post("/act", action="reroll")
        assert len(rig.read(eight)["cards"]) == 8  # while the show runs

        rig.post("/game", game="holdem")
        reading = rig.read(holdem)
        state = rig.post("/act", action="play", cards=measure.card_names(reading), rows=reading["rows"])
        assert state["view"]["equity"] > 0.9
        assert rig.request("GET", "/") == shipped["/page.html.gz"]
        assert rig.state()["warnings"] == []
