"""The screens that say how to reach the board."""

import numpy as np
import pytest
import segno

from picopoker_host.usb.identity import Identity
from tests.support.board import running_board, wait_for

ON_PORT_80 = "import network; network.addresses[network.AP_IF] = '192.168.4.1'"
FLASHED = Identity("picopoker-3F2A", "k7m2p9q4w8xz").files()


def files(changes=None):
    return {name.lstrip("/"): data for name, data in FLASHED.items()} | (changes or {})


def pages(board, count):
    """Turns the pages at once, as they would go by on a board."""
    board.run("app.show.stop(); app.server.port = 80; steps = app._rest()")
    for _ in range(count):
        board.run("app.show.displays.draw(*next(steps)[:2])")
        yield board.screens(), board.rig.panels[1].pixels()


def test_the_displays_show_the_network_its_password_its_address_and_both_codes(micropython):
    with running_board(micropython, files(), before=ON_PORT_80) as board:
        coded = ["WIFI:T:WPA;S:picopoker-3F2A;P:k7m2p9q4w8xz;;", "http://192.168.4.1/"]
        for ((left, _), right), text in zip(pages(board, 2), coded, strict=True):
            assert left == [
                "Join Wi-Fi",
                "picopoker-3F2A",
                "Password",
                "k7m2p9q4w8xz",
                "Then open",
                "192.168.4.1",
            ]
            dark = np.array(segno.make_qr(text, version=3).matrix, bool).repeat(2, 0).repeat(2, 1)
            assert np.array_equal(~right[:, :76], np.pad(dark, ((3, 3), (9, 9))))


@pytest.mark.parametrize("code", [None, b"", b"\x02" + FLASHED["/page.qr"][1:], FLASHED["/page.qr"][:-1]])
def test_without_usable_codes_the_words_remain(micropython, code):
    with running_board(micropython, files({"join.qr": code, "page.qr": code}), before=ON_PORT_80) as board:
        [((left, right), _)] = pages(board, 1)
        assert (left[-1], right) == ("k7m2p9q4w8xz", ["Then open", "192.168.4.1"])


def test_the_longest_name_and_password_are_shown_whole(micropython):
    name, password = "#" + "n" * 30 + "N", "#" + "p" * 61 + "P"
    longest = {"identity.json": Identity(name, password).files()["/identity.json"]}
    with running_board(micropython, longest, before=ON_PORT_80) as board:
        shown = ["".join(lines) for screens, _ in pages(board, 3) for lines in screens]
        assert any(name in screen for screen in shown)
        assert any(password in screen for screen in shown)


def test_the_game_takes_over_when_a_phone_comes_and_both_buttons_bring_them_back(micropython):
    with running_board(micropython, files()) as board:
        board.wait_for_text("k7m2p9q4w8xz")
        board.get("/state")
        wait_for(lambda: board.screens()[0] == ["#Classic"])
        board.press(0, 1)
        board.get("/state")  # the first phone goes on polling
        wait_for(lambda: "k7m2p9q4w8xz" in board.screens()[0])
        board.press(0)
        wait_for(lambda: board.screens()[0] == ["#Classic"])
