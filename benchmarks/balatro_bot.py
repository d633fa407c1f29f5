"""A bot's seeded runs of the full game, with and without discard advice.

Run it from the repository's root: python -m benchmarks.balatro_bot
"""

import argparse
from typing import Any

import picopoker_host  # noqa: F401 - lets CPython import the board's code

# isort: split
from picopoker.games.balatro.game import Game
from tests.support.balatro import finish
from tests.support.balatro_player import Player, jokers_in


def play(stake: str, advised: bool, runs: int) -> None:
    game = Game(None)

    def act(action: str, **arguments: object) -> dict[str, Any]:
        finish(game.act(action, arguments))
        return game.view()

    player = Player(act, advised)
    views = [player.play_run(f"B{number}", deck="red", stake=stake) for number in range(runs)]
    wins = [view for view in views if view["phase"] == "won"]
    blinds = sum(view["blind"] for view in views) / runs
    print(
        f"{stake}, {'with' if advised else 'no'} advice: {len(wins)} wins in {runs}, {blinds:.1f} blinds each"
    )
    print("  in most wins:", ", ".join(f"{name} {count}" for name, count in jokers_in(wins).most_common(4)))
    for least in range(0, 100, 20) if advised else ():
        said = [forecast for forecast in player.forecasts if least <= min(forecast[0], 99) < least + 20]
        if said:
            chance, won = (sum(column) / len(said) for column in zip(*said, strict=True))
            print(f"  {len(said)} rounds were given {chance:.0f}% on average, and {won:.0%} were won")
    print(end="", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="at each stake, and again without advice")
    runs = parser.parse_args().runs
    for stake in ("white", "gold"):
        for advised in (True, False):
            play(stake, advised, runs)


if __name__ == "__main__":
    main()
