"""A row of a table either is refused with its cause, or works: in play, in the count and in the hint."""

import random
from unittest import mock

import pytest

from picopoker.errors import InputError
from picopoker.games.balatro.hints.model import Model
from picopoker.games.balatro.round import effects as round_effects
from picopoker.games.balatro.round.scorer import Scorer
from picopoker.games.balatro.rules import vocabulary
from picopoker.games.balatro.rules.effects import NOT_COPIED
from picopoker.games.balatro.rules.engine import Engine
from picopoker.games.balatro.tally.steps import play_back
from picopoker_host import bundle
from picopoker_host.balatro_words import checking, reference
from picopoker_host.balatro_words.words import PLACEHOLDERS, Vocabulary
from tests.support import ROOT
from tests.support.balatro import DECK, JOKER_NAMES, ROYAL, Table, joker, joker_table, with_row
from tests.support.balatro_hints import best_by_brute_force

WORDS = Vocabulary()
JOKERS, ITEMS = checking.table_text(checking.JOKERS), checking.table_text(checking.ITEMS)


def test_both_tables_use_only_legal_words():
    assert checking.faults(JOKERS, ITEMS) == []


def test_the_reference_is_up_to_date():
    """To bring it up to date: python -m picopoker_host.balatro_words"""
    assert (ROOT / "docs/balatro-words.md").read_text("utf-8") == reference.page()


def test_what_a_copy_leaves_out_are_effects():
    assert set(NOT_COPIED) <= WORDS.effects.keys()


@pytest.mark.parametrize(
    ("clauses", "fault"),
    [
        ("turn mlut 4", '"mlut" is no effect. Is it "mult"?'),
        ("trun mult 4", '"trun" is no event. Is it "turn"?'),
        ("turn mult 4 dolars", '"dolars" is no measure. Is it "dollars"?'),
        ("discard money 3 has:pair", 'the measure "has" is not legal at "discard", only at before'),
        ("end mult 4", 'the effect "mult" is not legal at "end"'),
        ("turn mult 4 has:pear", '"has:pear": its argument is `pair`'),
        ("turn mult 4 jokers:2", '"jokers" takes no argument'),
        ("blind add_card:stone 2", '"add_card" acts once, so its amount must be 1'),
        ("turn mult four", "is not EVENT EFFECT AMOUNT"),
        ("turn mult 4 dollars/0", "is not EVENT EFFECT AMOUNT"),
        ("turn mult 1 value", '"value" needs a first value'),
        ("held mult 1", 'it needs the flag "h"'),
        ("card mult 1 aimed", 'it has no "aim"'),
    ],
)
def test_a_wrong_joker_row_is_refused_with_its_line_and_its_cause(clauses, fault):
    (found,) = checking.faults(with_row(clauses, flags="", first_value=""), ITEMS)
    assert found.startswith(f"games/balatro/jokers.txt:{len(JOKER_NAMES) + 2}: Trial: ")
    assert fault in found


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Trial|voucher|10|hand_sise:1|", 'Is it "hand_size"?'),
        ("Trial|voucher|10|hand_size:one|", "a perk takes a whole number"),
        ("Trial|voucher|10|hands:1,after:Nothing|", 'there is no item "Nothing"'),
        ("Trial|tarot|3|hands:1|", '"hands" is no word for a tarot'),
        ("Trial|boss|1|hoook|", 'Is it "hook"?'),
        ("Trial|tarrot|3|hands:1|", "is not a kind of item"),
        ("Joker|voucher|10|hands:1|", "another row has that name"),
        ("Trial|voucher|10", "it has 3 fields, not 5"),
    ],
)
def test_a_wrong_item_row_is_refused(row, fault):
    (found,) = checking.faults(JOKERS, f"{ITEMS}{row}\n")
    assert fault in found


@pytest.mark.slow
def test_a_wrong_table_is_never_built_for_a_board():
    tables = {checking.JOKERS: with_row("turn mlut 4"), checking.ITEMS: ITEMS}
    with mock.patch.object(checking, "table_text", tables.get), pytest.raises(InputError, match="mlut"):
        bundle.code()


def test_a_joker_can_pay_by_the_players_money_at_the_end_of_a_round():
    with joker_table(with_row("end money 1 dollars/5")):
        view = Table(["Trial"], money=12)("play", ROYAL, held="2S 3S 4S")
    assert ["Trial", "pays $2"] in view["news"]
    assert view["money"] == 12 + 2 + sum(amount for _, amount in view["payout"])


def written(word):
    """With an argument, if it takes one."""
    if not word.placeholder:
        return word.name
    return f"{word.name}:{next(iter(PLACEHOLDERS[word.placeholder].choices), 2)}"


def legal_clauses(event):
    """Each effect by itself, and each measure with the first effect."""
    effects, measures = (
        [written(word) for word in words.values() if event in WORDS.events_for(word)]
        for words in (WORDS.joker_effects, WORDS.measures)
    )
    first = next(effect for effect in effects if vocabulary.ACTS_AS not in effect)
    clauses = [f"{event} {effect} 1" for effect in effects] + [f"{event} {first} 1 {one}" for one in measures]
    return [clause + ";gained aim:suit 1" * ("aimed" in clause) for clause in clauses]


def scenes_for_every_event():
    """Each is a position and its moves. Between them, every event is fired."""
    oops, hand = "Oops! All 6s", {"cards": "KH KS", "held": "2S 3S 4S 5S 6S 7S"}
    cards = {"KH": "KH+lucky", "KS": "KS+glass", "2S": "2S+gold", "3S": "3S+steel", "2C": ""}
    uses = [("use", {"slot": 0}), ("use", {"slot": 0})]
    shop = [("reroll", {}), ("buy", {"slot": 2}), ("skip", {}), ("sell", {"slot": 4}), ("next_blind", {})]
    yield (
        {"jokers": ["Trial", oops, oops, oops, "Marble Joker"], "cards": cards, "later": {"target": 1}},
        [*uses, ("discard", {"cards": "9D"}), ("play", hand), *shop, ("skip", {})],
    )
    yield (
        {"jokers": ["Trial"], "boss": "The Psychic", "later": {"hands": 1, "score": 30_000}},
        [("play", hand)],
    )
    yield {"jokers": ["Trial", "Joker"]}, [("sell", {"slot": 0})]
    yield {"phase": "shop", "start": False, "offers": [joker("Trial")]}, [("buy", {"slot": 0})]


@pytest.mark.slow
@pytest.mark.parametrize("event", sorted(WORDS.events.keys() - {"offer"}))
def test_every_legal_clause_can_be_played(event):
    for clause in legal_clauses(event):
        text = with_row(clause)
        assert checking.faults(text.splitlines()[0] + "\n" + text.splitlines()[-1], ITEMS[:1]) == []
        with (
            joker_table(text),
            mock.patch.object(Engine, "weigh", autospec=True, side_effect=Engine.weigh) as weigh,
        ):
            for position, moves in scenes_for_every_event():
                table = Table(consumables=["Mars", "The Hermit"], money=99, **position)
                for action, arguments in moves:
                    try:
                        table(action, **arguments)
                    except InputError:
                        break  # the clause has changed what is allowed
                table.restart()
        weighed = {(call.args[2].event, call.args[2].effect) for call in weigh.call_args_list}
        effect = clause.split()[1].partition(":")[0]
        assert (event, effect) in weighed or effect == vocabulary.ACTS_AS, clause


def test_every_measure_that_is_legal_for_an_offer_can_be_weighed():
    for clause in legal_clauses("offer"):
        with joker_table(with_row(clause)):
            engine = Engine(Table(["Trial"]).run)
            assert engine.weigh(0, engine.rows[0].clauses[0]) >= 0


def assert_the_hint_is_best(seeds):
    for seed in seeds:
        table = Table(["Trial", "Smiley Face"], blind=21, money=7)
        held = random.Random(seed).sample(DECK[12:44], 8)
        assert table("hint", held)["hint"]["total"] == best_by_brute_force(table, held), held


# The quick hands were chosen as ones where such clauses change the best play.
@pytest.mark.parametrize("seeds", [(1, 13, 24), pytest.param(range(30, 50), marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "clauses",
    [
        "turn times 400 any:7",
        "turn times 9000 any:7",
        "turn mult 90 cards=3",
        "card mult 90 has:pair is:567",
        "card money 50 is:567;turn mult 2 dollars",
        "held times 900 is:567 cards<3",
    ],
)
def test_the_hint_follows_the_table(clauses, seeds):
    with joker_table(with_row(clauses)):
        assert_the_hint_is_best(seeds)


def test_no_joker_in_the_table_needs_the_slow_search():
    assert [name for name in JOKER_NAMES if not Model(Table([name]).run).reliable] == []


def _invert(engine, slot, amount):
    """An effect that is unlike any other: the fewer chips a hand had, the more it gets."""
    tally = engine.tally
    round_effects.rewrite(engine, slot, "", "inverts", 27_000_000 // tally.chips**3, tally.mult, tally.scale)


def test_one_function_is_all_that_a_new_effect_needs():
    with (
        mock.patch.dict(Scorer.effects, invert=_invert),
        mock.patch.dict(round_effects.EFFECTS.needs, invert=vocabulary.TALLY),
        joker_table(with_row("turn invert 1")),
    ):
        table = Table(["Trial", "Sly Joker"], blind=21)
        view = table("play", "KH KS", held="2S")
        assert view["score"] == (1000 + 50) * 2
        count = [step[3:] for step in play_back(view["last"]["base"], view["steps"])]
        assert count[-2:] == [("inverts", 1000, "2"), ("+50 chips", 1050, "2")]
        assert any("1050" in " ".join(step.right or ()) for step in table.steps)
        assert_the_hint_is_best(range(3))
