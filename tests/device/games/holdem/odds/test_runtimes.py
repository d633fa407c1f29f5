"""The kernels are assembly on the board, viper on the Unix port, and ordinary Python elsewhere. All agree."""

import json
import random

import pytest

from picopoker.cards import name
from tests.support.firmware import running_firmware
from tests.support.runtimes import CPython

KERNELS = """
from binascii import hexlify
from hashlib import sha256
from picopoker.games.holdem import ODDS

found = []
with ODDS:
    from picopoker.games.holdem.odds.simulation import Simulation, new_tally

    # A full deck, one crowded with pairs, one with straights and flushes, and one too small for three.
    for seen in ([], range(36), [card for card in range(52) if card & 2 or 20 < card < 32], range(47)):
        for board, to_river in (([], False), ([2, 22, 23], False), ([2, 22, 23, 26], False), ([], True)):
            simulation = Simulation(board, board + list(seen), to_river)
            tally = new_tally([(0, 1 << 18), (0, 99_999), (1, 7)])
            for _ in range(3):
                simulation.add_anyone()
            list(simulation.deal(360, [tally]))
            found.append([list(tally), hexlify(sha256(simulation.values[:4320]).digest()[:8]).decode()])
"""
STRATEGY = """
from picopoker.poker.holdem.calculator import all_in, weigh

found = [player["outs"] for player in all_in("QH7H2C", "AHKH", "QSQD")["players"]]
for spot in (("ASAH", "", 5, 30, 20), ("9S8H", "9C8S7S2D2H", 1, 9000, 4000), ("7S6S", "AS8S5D", 2, 40, 9)):
    result = weigh(*spot)
    found.append([int(1000 * result["equity"] + 0.5), result["amount"], result["reason"]])
"""
SCRIPTS = {"kernels": KERNELS, "advice": STRATEGY}


def found_by(runtime, script):
    return json.loads(runtime.run(SCRIPTS[script] + "import json\nprint(json.dumps(found))"))


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("runtime", ["cpython", pytest.param("webassembly", marks=pytest.mark.slow)])
def test_plain_python_agrees_with_viper(runtime, script, request, micropython):
    other = CPython() if runtime == "cpython" else request.getfixturevalue(runtime)
    assert found_by(other, script) == found_by(micropython, script)


@pytest.mark.routine
def test_the_assembly_on_firmware_agrees_with_viper(uf2, micropython):
    with running_firmware(uf2) as board:
        for script, source in SCRIPTS.items():
            assert board.run(source, "found") == found_by(micropython, script)


@pytest.mark.slow
def test_the_advice_is_the_same_on_every_runtime_over_many_deals(micropython, webassembly):
    spots = []
    for seed in range(24):
        dice = random.Random(seed)
        cards = [name(card) for card in dice.sample(range(52), 2 + dice.choice([0, 3, 4, 5]))]
        spots.append((cards[:2], cards[2:], dice.randint(1, 3), 40, dice.choice([0, 9, 30])))
    script = "from picopoker.poker.holdem.calculator import weigh\n"
    script += f"for spot in {spots}:\n    result = weigh(*spot)\n"
    script += "    print(int(1000 * result['equity'] + 0.5), result['amount'], result['reason'])\n"
    assert CPython().run(script) == micropython.run(script) == webassembly.run(script)
