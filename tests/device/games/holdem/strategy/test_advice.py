"""The advice runs on the Unix port, where its kernels are machine code."""

import json
import random
import re

import pytest

from picopoker.cards import parse
from picopoker.games.holdem.rules.betting import Hand
from picopoker.games.holdem.strategy.advice import easy
from picopoker.games.holdem.strategy.habits import learn

ADVISE = """
import json
from picopoker.games.holdem.strategy.advice import advise
for line in open("spots"):
    print(json.dumps(list(advise(json.loads(line)))[-1]))
"""
STARTS = [[4 * high, 4 * low + (low >= high)] for high in range(13) for low in range(13)]
BUTTON_RAISE = "2f 3f 4f 5r5 0f "


@pytest.fixture
def advise(micropython, tmp_path):
    def run(*spots):
        (tmp_path / "spots").write_text("".join(json.dumps(spot) + "\n" for spot in spots))
        return [json.loads(line) for line in micropython.run(ADVISE, cwd=tmp_path).splitlines()]

    return run


def spot(hole, board="", log="", seats=6, stack=200, habits=None, salt=0):
    hand = Hand([stack] * seats, (1, 2), log=log.strip())
    hole = parse(hole) if isinstance(hole, str) else hole
    return hand.spot(hand.turn(), hole, parse(board), habits or [""] * seats, salt)


def after(log, times, seats=2):
    """Everyone's habits once they have played the same hand so many times."""
    habits = [""] * seats
    for _ in range(times):
        habits = learn(habits, Hand([200] * seats, (1, 2), log=log).moves)
    return habits


def random_spots(seed, count):
    """Any table and stacks, with wild betting by players whose habits are learnt as they go."""
    shuffler, spots = random.Random(seed), []
    habits = [""] * 9
    while len(spots) < count:
        seats, blind = shuffler.randint(2, 9), shuffler.choice([2, 10, 5000])
        stacks = [shuffler.randint(1, blind * shuffler.choice([3, 20, 200])) for _ in range(seats)]
        hand, cards = (
            Hand(stacks, (blind // 2, blind), shuffler.choice([0, 1])),
            shuffler.sample(range(52), 7),
        )
        while len(hand.live) > 1 and not hand.is_betting_over():
            if hand.turn() is None:
                hand.follow("d")
                continue
            seat, least = hand.turn(), hand.min_raise()
            board = cards[2 : hand.street + 4] if hand.street else []
            spots.append(json.loads(json.dumps(hand.spot(seat, cards[:2], board, habits[:seats], seed))))
            if least and shuffler.random() < 0.25:
                hand.move("raise", min(hand.most(seat), least * shuffler.choice([1, 1, 2, 50])))
            else:
                hand.move("fold" if hand.may_give_up(seat) and shuffler.random() < 0.15 else "call")
        habits[:seats] = learn(habits[:seats], hand.moves)
    return spots


def assert_legal(situation, advice):
    bet = situation["bets"][situation["seat"]]
    owed = min(max(situation["bets"]), situation["most"]) - bet
    assert advice["to"] == bet + advice["amount"]
    if advice["action"] == "raise":
        assert situation["least"] <= advice["to"] <= situation["most"]
    else:
        assert (advice["action"], advice["amount"]) in (
            [("fold", 0), ("call", owed)] if owed else [("check", 0)]
        )


def assert_reason_fits(advice):
    action, reason = advice["action"], advice["reason"]
    assert 0 <= advice["chance"] <= 1000
    words = {
        "fold": "but a call needs|not quite enough|more bets will follow|not enough to open",
        "check": "checking is free",
        "call": r"and a call needs \d+%$|just enough|wins more when it hits|no hand beats",
        "raise": "raise here|build the pot|they fold about|worse hands will pay|no hand beats|thin the",
    }
    assert re.search(words[action], reason), advice
    if "bluff" in reason:
        assert advice["chance"] < 330
    if odds := re.fullmatch(r"(\d+)% to win, \w+ a call needs (\d+)%", reason):
        assert (int(odds[1]) > int(odds[2])) == (action == "call")


@pytest.mark.parametrize("count", [400, pytest.param(12_000, marks=pytest.mark.slow)])
def test_advice_is_legal_and_its_reason_fits_it(advise, count):
    spots = random_spots(count, count)
    found = advise(*spots)
    for situation, advice in zip(spots, found, strict=True):
        assert_legal(situation, advice)
        assert_reason_fits(advice)
    assert {advice["action"] for advice in found} == {"fold", "check", "call", "raise"}


def test_aces_never_fold_before_the_flop(advise):
    spots = [{**each, "hole": parse("ASAH")} for each in random_spots(1, 900) if not each["board"]]
    for situation, advice in zip(spots, advise(*spots), strict=True):
        assert advice["action"] == "raise" if situation["least"] else advice["action"] != "fold"


@pytest.mark.parametrize(("hole", "board"), [("2C 3D", "AS KS QS JS TS"), ("AD 2H", "9S 9H 9C 9D 3S")])
def test_a_hand_that_cannot_lose_never_folds(advise, hole, board):
    rivers = [each for each in random_spots(2, 900) if len(each["board"]) == 5]
    spots = [{**each, "hole": parse(hole), "board": parse(board)} for each in rivers]
    actions = [advice["action"] for advice in [*advise(*spots), *map(easy, spots)]]
    assert "call" in actions
    assert "fold" not in actions


def test_it_opens_more_hands_the_later_it_acts(advise):
    logs = [" ".join(f"{seat}f" for seat in range(2, turn)) for turn in (2, 5, 7, 8)]
    raises = [
        sum(advice["action"] == "raise" for advice in advise(*(spot(hole, "", log, 9) for hole in STARTS)))
        for log in logs
    ]
    assert 15 < raises[0] < raises[1] < raises[2] < raises[3] < 110


@pytest.mark.parametrize(("seats", "size"), [(2, 4), (9, 5)])
def test_the_size_of_an_opening_raise_gives_nothing_away(advise, seats, size):
    found = advise(*(spot(hole, seats=seats) for hole in STARTS))
    assert {advice["to"] for advice in found if advice["action"] == "raise"} == {size}


def test_an_early_raise_gets_more_respect_than_a_late_one(advise):
    early, late = advise(spot("KS 8H", log="2r5 3f 4f 5f 0f"), spot("KS 8H", log=BUTTON_RAISE))
    assert (early["action"], late["action"]) == ("fold", "call")
    assert early["chance"] < late["chance"]


def test_a_short_stack_goes_all_in_and_a_small_pair_needs_a_deep_one(advise):
    assert [advice["to"] for advice in advise(spot("AS JH", stack=20), spot("AS JH"))] == [20, 5]
    short, deep = advise(*(spot("4S 4H", log="2r6 3f 4f", stack=stack) for stack in (36, 400)))
    assert (short["action"], deep["action"]) == ("fold", "call")


def test_each_bet_narrows_a_range(advise):
    checked, bet_once, bet_thrice = advise(
        spot("9S 8S", "KD 9H 4C 2D 3S", "1c 0c d 0c 1c d 0c 1c d 0c", 2),
        spot("9S 8S", "KD 9H 4C 2D 3S", "1c 0c d 0c 1c d 0c 1c d 0r3", 2),
        spot("9S 8S", "KD 9H 4C 2D 3S", "1c 0c d 0r3 1c d 0r8 1c d 0r20", 2),
    )
    assert checked["chance"] - 100 > bet_once["chance"] > bet_thrice["chance"] + 100
    assert [checked["action"], bet_once["action"], bet_thrice["action"]] == ["raise", "call", "fold"]


def test_it_calls_a_player_who_always_bets_and_believes_one_who_never_does(advise):
    log = "1c 0c d 0r4 1c d 0r12 1c d 0r36"
    styles = after(log + " 1c", 30), after("1c 0c d 0c 1c d 0c 1c d 0c 1c", 30)
    wild, meek = advise(*(spot("9S 8S", "KD 9H 4C 2D 3S", log, 2, habits=habits) for habits in styles))
    assert wild["action"] != "fold"
    assert meek["action"] == "fold"


def test_it_bluffs_those_who_fold_and_never_those_who_call(advise):
    log = "1c 0c d 0c 1c d 0c 1c d 0c"

    def bluffs(habits):
        spots = [spot("3S 2H", "KD QH 9C 7D 4S", log, 2, habits=habits, salt=salt) for salt in range(20)]
        return sum(advice["reason"].startswith("a bluff") for advice in advise(*spots))

    assert bluffs(after(log + " 1r3 0f", 30)) > bluffs(None) > bluffs(after(log + " 1r3 0c", 30)) == 0


def test_habits_are_each_seats_own_and_stay_small():
    habits = after("2r6 0f 1c", 400, seats=3)
    assert len(set(habits)) == 3
    assert {len(text) for text in habits} == {66}


@pytest.mark.parametrize(
    ("hole", "board", "log", "move"),
    [
        ("4C 4D", "8S 4H 9S", "1c 0c d", ("raise", 4)),
        ("4C 4D", "8S 4H 9S", "1c 0c d 0r50", ("call", 50)),
        ("AC KD", "8S 4H 9S", "1c 0c d", ("check", 0)),
        ("AC KD", "8S 4H 9S", "1c 0c d 0r2", ("call", 2)),
        ("AC KD", "8S 4H 9S", "1c 0c d 0r3", ("fold", 0)),
        ("AC AD", "", "1r200", ("call", 200)),
    ],
)
def test_the_easy_level_follows_the_1_to_10_rule(hole, board, log, move):
    advice = easy(spot(hole, board, log, 2))
    assert (advice["action"], advice["to"]) == move


def test_the_easy_level_is_always_legal():
    for situation in random_spots(3, 1000):
        assert_legal(situation, easy(situation))
