"""Undo and Correct, case by case. test_mending_model.py mixes them."""

import pytest

from tests.support.balatro import LEFT, RIGHT, ROYAL, Table, changed, joker

HAND = "KH KD KS 2D 3C 7S 9H JD"


def told(view):
    return [" ".join(line) for line in view["news"]]


@pytest.mark.parametrize(("jokers", "score"), [(["Joker", "The Duo"], 360), (["The Duo", "Joker"], 240)])
def test_a_hand_keeps_the_order_that_the_jokers_had_when_it_was_played(jokers, score):
    table = Table(jokers, deck=None, later={"target": 361 if score == 360 else 300})
    table("play", "KH KD"), table("move", slot=1, to=0), table("discard")
    for view in (table("undo"), table("correct", "KH KS")):
        assert (view["phase"], view["score"], table.owned()) == ("play", score, jokers[::-1])
    assert (table("undo")["score"], table.owned()) == (0, jokers[::-1])


def test_a_card_that_was_chosen_by_mistake_is_held_again_after_a_draw_and_a_discard():
    table = Table(blind=9)
    table("hold", HAND), table("play", "KH KS")
    table("hold", "KD 2D 3C 7S 9H JD 4C 5C"), table("discard", "2D")
    view = table("correct", "KH KD")
    assert (view["held"], view["played"], view["thrown"]) == ("KS3C7S9HJD4C5C", "KHKD", "2D")
    assert told(view) == ["Take back KS", "Lay down KD with the played cards"]
    assert table("hold", "KS 3C 7S 9H JD 4C 5C 6C")["holding"] == 8


@pytest.mark.parametrize(
    ("cards", "held", "chores"),
    [
        ("KH QS", "KD2D3C7S9HJD4C5C", []),  # the king of spades was misread
        ("KH", "KDKS2D3C7S9HJD4C", ["Take back KS", "Put 5C back on top of the pile"]),
        ("KH KS KD", "2D3C7S9HJD4C5C", ["Lay down KD with the played cards"]),
    ],
)
def test_the_cards_that_were_drawn_stay_known(cards, held, chores):
    table = Table(blind=9)
    table("hold", HAND), table("play", "KH KS"), table("hold", "KD 2D 3C 7S 9H JD 4C 5C")
    view = table("correct", cards)
    assert (view["held"], view["holding"], told(view)) == (held, 8, chores)


def test_a_card_that_was_put_right_in_the_hand_stays_right_after_an_undo():
    table = Table(blind=9)
    table("hold", HAND), table("play", "KH KS")
    table("hold", "KD 2D 3C 7S 9H JD 4C 5C"), table("hold", "KD 2D 8C 7S 9H JD 4C 5C")
    view = table("undo")
    assert view["held"] == "KHKDKS2D8C7S9HJD"
    assert told(view) == ["Take back KH KS", "Put 4C 5C back on top of the pile"]


def test_cards_that_were_never_shown_are_counted():
    table = Table(deck=None)
    table("play", "KH KS"), table("discard")
    assert told(table("undo")) == [
        "Take back the cards of that discard, and put those drawn for it back on the pile"
    ]
    assert told(table("correct", "KH KD")) == []
    view = table("undo")
    assert told(view) == ["Take back KH KD", "If you have drawn, put the last 2 cards back on the pile"]
    assert view["held"] == ""


def test_a_discard_of_a_card_that_is_now_played_is_taken_back():
    table = Table(blind=9)
    table("hold", HAND), table("play", "KH KS"), table("discard", "KD 2D")
    view = table("correct", "KH KD")
    assert (view["discards"], view["held"]) == (3, "KS2D3C7S9HJD")
    assert told(view)[:2] == ["Take back KS 2D", "Lay down KD with the played cards"]


def test_the_hooks_cards_come_back_by_name_and_the_held_order_stays():
    table, right = (Table(["Raised Fist"], boss="The Hook", seed="H1") for _ in range(2))
    for one, cards in ((table, "KH KS 2D"), (right, "9H")):
        one("hold", HAND), one("play", cards)
    hooked, now = ({one.run.discarded[:2], one.run.discarded[2:]} for one in (table, right))
    view = table("correct", "9H")
    assert (view["held"], view["score"]) == (right.view["held"], right.view["score"])
    chores = {verb: set(words.split()) for verb, words in view["news"]}
    assert chores["Take back"] == ({"KH", "KS", "2D"} | hooked) - now - {"9H"}
    assert chores["Discard"] == now - hooked != set()


def test_a_glass_card_that_broke_comes_back():
    table = Table(["Oops! All 6s"] * 2, cards={"KH": "KH+glass"}, blind=9)
    table("hold", HAND)
    assert changed(table("play", "KH KS")) == {"KH": ""}
    assert told(table("correct", "KD KS")) == ["Take back KH", "Lay down KD with the played cards"]
    assert told(table("correct", "KH KS")) == ["Take back KD", "Set aside KH"]


def test_a_wrong_purchase_is_undone_and_so_is_the_sale_that_paid_for_it():
    table = Table(["Joker"], deck=None, money=20)
    shop = table("play", ROYAL)
    table("sell", slot=0), table("buy", slot=1)
    table.restart()
    assert told(table("undo")) == [f"{shop['offers'][1]['name']} is not bought after all"]
    assert table("undo") | {"action": "play", "news": []} == shop


def test_a_correction_takes_back_a_purchase_that_the_round_no_longer_allows():
    table = Table(deck=None, money=20)
    name = table("play", ROYAL)["offers"][0]["name"]
    table("buy", slot=0)
    assert (table("correct", "AS KS QS JS TS")["phase"], table.owned()) == ("shop", [name])
    view = table("correct", "AS")
    assert (view["phase"], view["money"], table.owned()) == ("play", 20, [])
    assert f"{name} is not bought after all" in told(view)


def test_nothing_is_undone_once_something_hidden_has_been_seen(refused):
    table = Table(consumables=["The Empress", "Judgement"], blind=9)
    table("use", "KH", slot=0)
    assert changed(table("undo")) == {}
    table("play", "KH"), table("use", slot=1)
    with refused(table, "no_undo"):
        table("undo")
    table = Table(money=20)
    table("play", ROYAL), table("buy", slot=2)
    assert table.view["phase"] == "pack"
    with refused(table, "no_undo"):
        table("undo")
    table("take", slot=0)
    assert (table("undo")["phase"], table.owned()) == ("pack", [])


def test_selling_luchador_can_beat_the_wall_and_be_undone():
    table = Table(["Luchador"], boss="The Wall", later={"ante_base": 300, "target": 1200, "score": 1080})
    view = table("sell", slot=0)
    assert (view["phase"], view["beaten"]) == ("shop", "The Wall")
    view = table("undo")
    assert (view["phase"], view["target"]) == ("play", 1200)


def test_best_runs_do_not_count_skipped_blinds():
    table = Table(start=False)
    table("skip"), table("play", ROYAL)
    assert [run["beaten"] for run in table.view["best"]] == [1]


def test_the_bell_refuses_a_preview_as_it_does_a_play(refused):
    table = Table(boss="Cerulean Bell")
    forced = table("hold", HAND)["forced"]
    with refused(table, "forced"):
        table("preview", next(card for card in HAND.split() if card != forced))
    assert table("preview", forced)["preview"]["cards"] == [forced]


def test_a_tarot_works_on_a_card_that_the_deck_holds_twice():
    table = Table(consumables=["Strength", "The Empress"], blind=9)
    table("hold", "KH KH KS 2D 3C 7S 9H JD", duplicates=True)
    assert changed(table("use", "KH KH", slot=0)) == {"KH": "AH"}
    table("play", "KH")
    assert changed(table("use", "KH", slot=0)) == {"KH": "AH+mult"}


def test_a_tag_that_would_be_lost_is_not_paid_for(refused):
    table = Table(["Diet Cola"], start=False, tags=["Investment Tag"] * 8)
    for action in ("skip", "sell"):
        with refused(table, "no_room"):
            table(action, slot=0)


@pytest.mark.parametrize(
    ("table", "presses", "label"),
    [
        (lambda: Table(["Castle"]), [], ""),
        (lambda: Table(boss="Cerulean Bell"), [], ""),
        (lambda: Table(["Joker"], later={"discards": 0}), [RIGHT], ""),
        (lambda: Table(consumables=["The Empress"]), [RIGHT], "Needs the phone"),
        (lambda: Table(consumables=["The Fool"]), [RIGHT], "Not now"),
        (lambda: Table([joker("Joker", eternal=True)], start=False), [LEFT] * 3, "Cannot be sold"),
        (lambda: Table(["Joker"], start=False), [LEFT] * 3, "R: sell for $1"),
        (lambda: Table(["Joker"]), [], "L: discard"),
    ],
)
def test_the_displays_name_no_press_that_can_only_be_refused(table, presses, label):
    table = table()
    table.press(*presses)
    assert table.game.screens().right[-1] == label


def test_an_offer_that_is_too_dear_shows_its_price_and_no_button():
    table = Table(deck=None, money=-20)
    price = table("play", ROYAL)["offers"][0]["price"]
    assert table.press(LEFT).endswith(f"Needs ${price}")
