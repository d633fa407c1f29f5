"""A player with seeded habits, who lays each hand under the camera and says what came of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from picopoker.screens import RIGHT
from picopoker_host.films.baize import HANDS, face_down, sample_table
from picopoker_host.films.film import Film
from picopoker_host.films.samples import sample_cards
from picopoker_host.films.table import Cutout
from picopoker_host.films.watcher import Watcher

OUTCOMES = TAKEN, ASKED, MISSED, WRONG, TWICE = "taken", "asked", "missed", "wrong", "twice"
_ONE_BY_ONE = 0.5  # the share of hands that are laid so, and of those that are picked up so
_EARLY_PASSES = 0.2  # the share in which an arm comes back before the board has answered
_LONGEST_PAUSE_MS = 1500  # in an unfinished hand: between its cards, or with the arm lying on them
_LONGEST_REST_MS = 3000  # the same, once the board has answered; and of the empty table
_MOST_PASSES = 2
_PATIENCE_MS = 30_000
STILL_MS = 2000
_STREETS = (0, 3, 4, 5)  # cards on the board
# A table with other cards in view. Centres are shares of the frame, and the pile is in pixels.
_CROWDED_ZOOM = 0.6
_IN_PLAY, _ASIDE = (0.45, 0.74), (0.45, 0.26)
_PILE_CORNER, _PILE_HEIGHT = (1020, 380), 170


@dataclass
class Result:
    outcome: str
    answer_ms: float  # from the arm's leaving to the board's answer
    still_uploads: int  # in the time after that when nothing moved


def _in_turns(watcher: Watcher, cutouts: Sequence[Cutout]) -> list[Sequence[Cutout]]:
    return [[cutout] for cutout in cutouts] if watcher.film.dice.random() < _ONE_BY_ONE else [cutouts]


def _lay(watcher: Watcher, cutouts: Sequence[Cutout]) -> None:
    film, dice = watcher.film, watcher.film.dice
    for number, some in enumerate(_in_turns(watcher, cutouts)):
        film.wait(dice.uniform(0, _LONGEST_PAUSE_MS) if number else 0)
        film.lay(some)
    if dice.random() < _EARLY_PASSES:
        film.pass_over(dice.uniform(0, _LONGEST_PAUSE_MS))
    watcher.catch_up()


def _wait_for_the_board(watcher: Watcher, moves: int) -> float:
    start = watcher.ms
    watcher.wait_until(lambda: len(watcher.states) >= moves or watcher.offer["asks"], _PATIENCE_MS)
    return watcher.ms - start


def _keep_still(watcher: Watcher, ms: float) -> int:
    watcher.wait_until(lambda: watcher.is_idle, _PATIENCE_MS)
    before = len(watcher.readings)
    watcher.film.wait(ms)
    watcher.catch_up()
    return len(watcher.readings) - before


def _pass_over(watcher: Watcher) -> None:
    film, dice = watcher.film, watcher.film.dice
    for _ in range(dice.randint(0, _MOST_PASSES)):
        film.pass_over(dice.choice((0, dice.uniform(0, _LONGEST_REST_MS))))
        film.wait(dice.uniform(0, _LONGEST_REST_MS))
    watcher.catch_up()


def _clear(watcher: Watcher, cutouts: Sequence[Cutout]) -> None:
    film = watcher.film
    for some in _in_turns(watcher, cutouts):
        film.take(some)
        film.wait(film.dice.uniform(0, _LONGEST_REST_MS))
    watcher.catch_up()


def _outcome(made: list[list[str]], cards: Sequence[str], was_asked: bool) -> str:
    """`made` has the cards of each move that the board made by itself. A question is answered by a move."""
    if any(sorted(move) != sorted(cards) for move in made):
        return WRONG
    if len(made) + was_asked > 1:
        return TWICE
    return TAKEN if made else ASKED if was_asked else MISSED


def _score(watcher: Watcher, cards: Sequence[str], still_ms: float, tidy: Callable[[], None]) -> Result:
    _lay(watcher, watcher.film.table.cutouts)
    answer_ms = _wait_for_the_board(watcher, 1)
    was_asked = watcher.offer["asks"] and not watcher.states
    has_given_up = not (watcher.states or was_asked)
    if was_asked:
        watcher.act("play", cards=cards)
    still_uploads = _keep_still(watcher, still_ms)
    _pass_over(watcher)
    tidy()
    made = [state["view"]["last"]["cards"] for state in watcher.states]
    outcome = _outcome(made, cards, was_asked)
    return Result(MISSED if has_given_up and outcome == TAKEN else outcome, answer_ms, still_uploads)


def play_classic(watcher: Watcher, cards: Sequence[str], still_ms: float = STILL_MS) -> Result:
    """The film's cutouts show `cards`."""
    return _score(watcher, cards, still_ms, lambda: _clear(watcher, watcher.film.table.cutouts))


def play_among_other_cards(watcher: Watcher, number: int, seed: str) -> Result:
    """That hand of a sitting of samples, in Classic. A pile lies face down, and the last hand face up."""
    name, last = HANDS[number % len(HANDS)], HANDS[(number - 1) % len(HANDS)]
    film = Film(sample_table(name, zoom=_CROWDED_ZOOM, centre=_IN_PLAY), seed)
    old = sample_table(last, zoom=_CROWDED_ZOOM, centre=_ASIDE).cutouts if number else []
    film.put([face_down(_PILE_CORNER, _PILE_HEIGHT, degrees) for degrees in (-9, 2, 8)] + old)
    watcher.cut_to(film)

    def push_aside() -> None:
        if old:
            film.take(old)
        film.push(film.table.cutouts, (0, (_ASIDE[1] - _IN_PLAY[1]) * film.size[1]))
        film.wait(film.dice.uniform(0, _LONGEST_REST_MS))
        watcher.catch_up()

    return _score(watcher, sample_cards()[name], STILL_MS, push_aside)


def play_balatro(watcher: Watcher, cards: Sequence[str], still_ms: float = STILL_MS) -> Result:
    """As the first hand of a run. The player presses Play on whatever is previewed, without looking."""
    watcher.act("new")
    _lay(watcher, watcher.film.table.cutouts)
    start = watcher.ms
    watcher.wait_until(lambda: watcher.is_idle, _PATIENCE_MS)
    answer_ms, offer, still_uploads = watcher.ms - start, watcher.offer, _keep_still(watcher, still_ms)
    if offer["buttons"][RIGHT] and not offer["asks"]:
        watcher.press(RIGHT)
    _pass_over(watcher)
    _clear(watcher, watcher.film.table.cutouts)
    made = [state["view"]["last"]["cards"] for state in watcher.states]
    return Result(_outcome(made, cards, offer["asks"]), answer_ms, still_uploads)


def deal_holdem(watcher: Watcher, cards: Sequence[str]) -> list[Result]:
    """The flop, the turn and the river. The film has a cutout for each card, in the same order."""
    watcher.act("table", players=["Ann", "Bob"], stacks=100)
    results = []
    for start, end in pairwise(_STREETS):
        while watcher.board.ask("GET", "/state")["table"]["phase"] == "betting":
            watcher.act("move", move="call")
        watcher.states.clear()
        _lay(watcher, watcher.film.table.cutouts[start:end])
        answer_ms = _wait_for_the_board(watcher, 1)
        was_asked = not watcher.states and (watcher.offer["asks"] or any(watcher.offer["buttons"]))
        if not watcher.states:
            watcher.act("play", cards=cards[:end])
        still_uploads = _keep_still(watcher, STILL_MS)
        _pass_over(watcher)
        made = [state["view"]["board"] for state in watcher.states]
        results.append(Result(_outcome(made, cards[:end], was_asked), answer_ms, still_uploads))
    _clear(watcher, watcher.film.table.cutouts)
    watcher.act("move", move="fold")
    watcher.act("end")
    watcher.act("close")
    return results
