"""The heap never compacts, so free bytes prove little: one board does everything, one thing after another."""

from picopoker_host import paths
from picopoker_host.bench import boards, measure
from picopoker_host.emulator import Emulator


def test_teaching_and_both_games_fit_the_heap_of_one_power_on(firmware, shipped):
    two_pair, eight, holdem = (
        measure.Photo(paths.SAMPLES / f"{name}.jpg") for name in ("two-pair", "eight-held", "holdem")
    )
    with Emulator(firmware, shipped | boards.stand_ins()) as pico, boards.emulated(pico) as rig:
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
        assert rig.read(two_pair, teach=["KH", "QD", "5S", "5C", "QH"])["taught"] >= 10
        assert rig.request("GET", "/") == shipped["/page.html.gz"]
        assert rig.state()["warnings"] == []
