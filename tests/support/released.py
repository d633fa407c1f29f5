"""Games as release c473cf7 saved them. Each folder has the board's files, and `shown.jsonl`.

That file's first line is what the release showed on opening them. Each later line is a move, and what it
showed after that.
"""

import json
from pathlib import Path

VERSION_2 = Path(__file__).parents[1] / "fixtures/released/version-2"
_THINGS = ("jokers", "consumables", "offers", "choices")
_SEEN_OF_A_THING = ("name", "now", "price", "sell", "edition", "eternal", "rental", "perishable")


def cases(game):
    return sorted(folder.name for folder in VERSION_2.glob(f"{game}-*"))


def files(case):
    return {path.name: path.read_bytes() for path in (VERSION_2 / case).iterdir() if path.suffix != ".jsonl"}


def shown(case):
    return [json.loads(line) for line in (VERSION_2 / case / "shown.jsonl").read_text("utf-8").splitlines()]


def seen(view, then):
    """Today's view, in the form of one from `then`: with only its keys, and each thing as a list."""
    view = json.loads(json.dumps(view))
    for key in view.keys() & _THINGS:
        view[key] = [thing and [thing.get(part) for part in _SEEN_OF_A_THING] for thing in view[key]]
    if "seed" in view:
        view |= _changed_on_purpose(view, then)
    return {key: view[key] for key in then}


def _changed_on_purpose(view, then):
    """Balatro now says what to take back, undoes a trade, and counts no skipped blind of the run in play."""
    best = [
        past | {"beaten": counted["beaten"]} if past["seed"] == view["seed"] else past
        for past, counted in zip(view["best"], then["best"], strict=True)
    ]
    keys = {"undo": ["news"], "correct": ["news"]}.get(view["action"], [])
    if view["undo"] not in ("", "play", "discard"):
        keys = [*keys, "undoable", "discards_since"]
    return {key: then[key] for key in keys} | {"best": best}
