import pytest

from picopoker.errors import InputError
from picopoker.poker.balatro import shop
from picopoker.poker.balatro.run import Run
from picopoker.poker.balatro.tables import BOSSES, JOKERS
from picopoker.poker.balatro.undo import correct, undo
from tests.support.balatro import BOSS_NAMES, JOKER_NAMES, run_at
from tests.support.runtimes import CPython

ROYAL = "AH KH QH JH TH"
PAIR = 1


def in_shop(**position):
    run = run_at(**position)
    run.play(ROYAL)
    return run


@pytest.mark.parametrize(
    ("position", "target", "reward"),
    [
        ({"blind": 0}, 300, 3),
        ({"blind": 1}, 450, 4),
        ({"blind": 3}, 800, 3),
        ({"boss": "The Club"}, 70_000, 5),
        ({"boss": "The Needle"}, 35_000, 5),
        ({"boss": "The Wall"}, 140_000, 5),
        ({"blind": 23}, 300_000, 8),
    ],
)
def test_targets_and_rewards(position, target, reward):
    run = run_at(**position)
    assert (run.target(run.blind), run.reward(run.blind)) == (target, reward)


@pytest.mark.parametrize(("money", "interest"), [(4, 0), (14, 2), (99, 5), (-7, 0)])
def test_a_win_pays_reward_unused_hands_and_interest(money, interest):
    run = in_shop(money=money)
    assert (run.phase, run.payout, run.money) == ("shop", [3, 3, interest], money + 6 + interest)


def test_four_weak_hands_lose():
    run = run_at()
    for card in ("2S", "3S", "4S", "5S"):
        run.play(card)
    assert (run.phase, run.score) == ("lost", 34)
    with pytest.raises(InputError, match="run is over"):
        run.discard()


def test_a_replayed_card_is_caught_until_the_next_round():
    run = run_at()
    run.play("2S 2H")
    for cards, cause in [("9D 2H", "2H was already played this round"), ("9D 9D", "9D is there twice")]:
        with pytest.raises(InputError, match=cause):
            run.play(cards)
    assert run.play("2H 2H 2H 2H 2H", duplicates=True)["hand"] == "flush five"
    run.next_blind()
    assert run.play("2H")["total"] == 7


def test_undo_takes_back_discards_then_the_hand():
    run = run_at()
    run.discard()
    run.play("2S 2H")
    run.discard()
    undo(run)
    assert (run.discards, run.hands) == (2, 3)
    undo(run)
    assert (run.discards, run.hands, run.score, run.best_hand, run.round_cards) == (2, 4, 0, 0, "")
    undo(run)
    assert run.discards == 3
    with pytest.raises(InputError, match="No hand can be taken back"):
        undo(run)


def test_a_winning_hand_can_be_undone_until_money_changes_hands():
    run = in_shop()
    undo(run)
    assert (run.phase, run.money) == ("play", 4)
    run.play(ROYAL)
    shop.buy(run, 2)
    with pytest.raises(InputError, match="No hand can be taken back"):
        undo(run)


def test_a_correction_scores_as_of_then_and_keeps_later_discards():
    run = run_at(blind=9, jokers=["Banner"])
    run.play("2S 2H")
    run.discard()
    assert correct(run, "2S 3H")["total"] == 5 + 3 + 90
    assert (run.score, run.hands, run.discards, run.round_cards, run.plays[PAIR]) == (98, 3, 2, "2S3H", 0)
    assert run.last_hand()["total"] == 98


def test_the_eye_and_the_mouth_remember_this_rounds_hands():
    hands = ["2S 2H", "3S 3H", "4S", "5S 5H"]
    eye, mouth = run_at(boss="The Eye"), run_at(boss="The Mouth")
    assert [eye.play(cards)["total"] for cards in hands] == [28, 0, 9, 0]
    assert [mouth.play(cards)["total"] for cards in hands] == [28, 32, 0, 40]


def test_the_pillar_remembers_this_ante_only():
    run = run_at(blind=2)
    run.bosses[1] = BOSS_NAMES.index("The Pillar")
    for cards in ("2C 3C 4C 5C 6C", ROYAL, "AS KS QS JS TS"):
        run.play(cards)
        run.next_blind()
    assert run.play("AH AS AD 2C 2D")["chips"] == 40 + 11 + 2 + 2


def test_the_arm_lowers_the_level_for_good():
    run = run_at(boss="The Arm")
    run.levels[PAIR] = 3
    run.play("2S 2H")
    assert run.levels[PAIR] == 2


def test_the_needle_and_the_water_take_hands_and_discards():
    assert run_at(boss="The Needle").hands == 1
    with pytest.raises(InputError, match="No discards left"):
        run_at(boss="The Water").discard()


def test_the_tooth_and_the_ox_take_money():
    tooth, ox = run_at(boss="The Tooth", money=1), run_at(boss="The Ox", money=20)
    tooth.play("2S 2H 9D")
    assert tooth.money == -2
    ox.plays[PAIR] = 1
    for card in ("3S", "4S", "5S"):
        ox.play(card)
    assert ox.money == 20
    ox.play("2S 2H")
    assert ox.money == 0


def test_bosses_keep_to_their_antes_and_never_repeat():
    met = set()
    for seed in range(100):
        bosses = Run(seed).bosses
        assert len(set(bosses)) == 8
        assert all(BOSSES[row][1] <= ante for ante, row in enumerate(bosses, 1))
        assert BOSS_NAMES[bosses[-1]] == "Violet Vessel"
        met.update(bosses)
    assert len(met) == len(BOSSES)


def test_buying_selling_and_reordering():
    run = in_shop(jokers=["Joker"], money=25)
    joker, _, planet, _ = run.offers
    shop.buy(run, 0)
    shop.buy(run, 2)
    assert (run.money, run.levels[planet]) == (36 - JOKERS[joker][1] - 3, 2)
    with pytest.raises(InputError, match="sold out"):
        shop.buy(run, 0)
    shop.move(run, 0, 1)
    run.money = -3
    shop.sell(run, 1)
    assert (run.jokers, run.money) == ([joker], -2)
    with pytest.raises(InputError, match=r"costs \$3"):
        shop.buy(run, 3)


def test_a_sixth_joker_needs_room():
    with pytest.raises(InputError, match="sell a joker first"):
        shop.buy(in_shop(jokers=JOKER_NAMES[:5], money=50), 0)


def test_rerolls_cost_more_and_offer_all_but_owned_jokers_and_unseen_hands():
    run = in_shop(jokers=["Joker"], money=100_000)
    run.plays[11] = 1
    start, jokers, planets = run.money, set(), set()
    for _ in range(200):
        shop.reroll(run)
        jokers.update(run.offers[:2])
        planets.update(run.offers[2:])
    assert start - run.money == sum(range(5, 205))
    assert (jokers, planets) == (set(range(1, len(JOKERS))), {*range(9), 11})


@pytest.mark.parametrize("seed", ["TOOLONG99", "é", "a/b"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="up to 8 letters"):
        Run(seed)


@pytest.mark.parametrize("runtime", ["cpython", "micropython", "webassembly"])
def test_a_seed_gives_the_same_run_everywhere(runtime, request):
    python = CPython() if runtime == "cpython" else request.getfixturevalue(runtime)
    script = f"""
from picopoker.poker.balatro import shop
from picopoker.poker.balatro.run import Run
run = Run(" pico 7")
run.play("{ROYAL}")
first = run.offers
shop.reroll(run)
print(run.seed, run.bosses, first, run.offers)
"""
    assert python.run(script).strip() == "PICO7 [16, 10, 13, 11, 2, 14, 1, 19] [9, 26, 0, 3] [0, 34, 4, 8]"
