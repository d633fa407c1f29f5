"""Brings a phone to a chosen position of a Balatro run."""

from playwright.sync_api import expect


def sit(phone, table):
    """At a `tests.support.balatro.Table`."""
    board = phone.board
    board.post("/game", {"game": "classic"})
    (board.folder / "balatro.json").write_bytes(table.saved())
    board.post("/game", {"game": "balatro"})
    phone.reload()


def standing(phone, *keys):
    view = phone.board.get("/state")["view"]
    return [view[key] for key in keys]


def show_hand(phone, cards):
    phone.enter_cards(cards)
    expect(phone.button("Play hand")).to_be_visible()


def tap_cards(phone, cards):
    for card in cards.split():
        phone.press(phone.page.locator(f".bal-held [data-card='{card}']").first)


def _cards(phone, selector):
    return phone.page.locator(selector).evaluate_all("faces => faces.map((face) => face.dataset.card)")


def hand_of(phone):
    return " ".join(_cards(phone, ".bal-held [data-card]"))


def chosen(phone):
    return _cards(phone, ".bal-held [aria-pressed=true] .card")
