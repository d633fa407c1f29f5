"""Balatro's slowest moves, through the routes of the whole app on emulated firmware.

Run it from the repository's root: python -m benchmarks.balatro FIRMWARE.uf2
"""

import argparse
from pathlib import Path

import picopoker_host  # noqa: F401 - lets CPython import the board's code

# isort: split
from tests.support.balatro import DECK, LARGEST_HELD, LARGEST_PLAY, Table, largest_save
from tests.support.firmware import running_firmware

# Each card of each set scores, and order matters: the slowest to search. Then the longest count.
SLOWEST_TO_WEIGH = ("Splash", "Photograph", "Hanging Chad", "Baron", "Raised Fist")
SLOWEST_TO_SCORE = ("Blueprint", "Sock and Buskin", "Brainstorm", "Triboulet", "Bloodstone")
EIGHT = "KH QH JS KS 9H 5H 7D 4C"
RICH = {card: card + "+lucky+polychrome+red" for card in DECK if card[0] in "KQ"}


def report(firmware: Path, save: bytes, moves: list[tuple[str, str, dict[str, object]]]) -> None:
    with running_firmware(firmware, {"/balatro.json": save}) as board:
        board.phone.post("/game", game="balatro")
        for title, action, arguments in moves:
            board.phone.post("/show", skip=True)
            if board.phone.state()["view"]["phase"] == "play":
                board.skip(2000)  # the reader loads, as it does while the player aims the camera
            with board.measure() as span:
                state = board.phone.act(action, **arguments)
            line = f"{title:<34}answer {span.ms:5.0f} ms"
            if action == "play":
                line += f", first step {span.ms - state['show']['ms']:4.0f} ms"
            print(f"{line}, {board.heap().free / 1024:.0f} KB free", flush=True)
            assert not state["warnings"], state["warnings"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", type=Path, help="Pico W firmware")
    firmware = parser.parse_args().uf2
    weighing = Table(SLOWEST_TO_WEIGH, blind=22, later={"target": 60000})
    report(
        firmware,
        weighing.saved(),
        [
            ("best play from eight cards", "hint", {"cards": EIGHT}),
            ("discard advice", "advice", {"cards": EIGHT}),
            ("best play from ten cards", "hint", {"cards": EIGHT + " AD 2S"}),
            ("preview", "preview", {"cards": "KH KS"}),
        ],
    )
    scoring = Table(SLOWEST_TO_SCORE, cards=RICH, blind=22, money=50, later={"target": 10**70})
    report(
        firmware,
        scoring.saved(),
        [("the five slowest jokers", "play", {"cards": "KH KS KD QH QD"}), ("undo", "undo", {})],
    )
    report(
        firmware,
        Table(SLOWEST_TO_WEIGH, money=50).saved(),
        [
            ("a hand that opens the shop", "play", {"cards": "KH QH JH 9H 5H", "held": "2S 3S 4S"}),
            ("reroll", "reroll", {}),
            ("open a pack", "buy", {"slot": 3}),
        ],
    )
    report(
        firmware,
        largest_save(),
        [
            ("largest run: best play of 16", "hint", {"cards": f"{LARGEST_PLAY} {LARGEST_HELD}"}),
            ("largest run: discard advice", "advice", {}),
            ("largest run: a hand, to the shop", "play", {"cards": LARGEST_PLAY}),
            ("largest run: correct it", "correct", {"cards": "KH KD KC KS"}),
        ],
    )


if __name__ == "__main__":
    main()
