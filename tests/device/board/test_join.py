"""The screens that say how to reach the board."""

import numpy as np
import pytest

from picopoker_host.usb.identity import Identity
from tests.support import ROOT, scanner
from tests.support.board import running_board, wait_for

ON_PORT_80 = "import network; network.addresses[network.AP_IF] = '192.168.4.1'"
FLASHED = Identity("picopoker-3F2A", "k7m2p9q4w8xz").files()
CODED = ["WIFI:T:WPA;S:picopoker-3F2A;P:k7m2p9q4w8xz;;", "http://192.168.4.1/"]
ADVICE = ["No internet?", "Stay connected,", "or turn mobile", "data off"]
RELEASED = ROOT / "tests/fixtures/released"


def files(changes=None):
    return {name.lstrip("/"): data for name, data in FLASHED.items()} | (changes or {})


def pages(board, count):
    """Turns the pages at once, as they would go by on a board."""
    board.run(
        "from picopoker.board import join; app.stage.stop(); app.link.ports[0] = 80\n"
        "displays = app.stage.show.displays; steps = join.steps(app.link, displays)"
    )
    for _ in range(count):
        board.run("step = next(steps); displays.draw(step.left, step.right)")
        yield board.screens(), board.rig.panels[1].pixels()


def scan(pixels, blur=0.3, tilt=0, seed=0):
    return scanner.scan(scanner.photograph(pixels, blur, tilt, seed))


@pytest.fixture(scope="module")
def shown(micropython):
    with running_board(micropython, files(), before=ON_PORT_80) as board:
        return list(pages(board, 3))


def test_the_words_stay_while_the_codes_and_the_advice_take_turns(shown):
    for (left, _), _ in shown:
        assert left == [
            "Join Wi-Fi",
            "picopoker-3F2A",
            "Password",
            "k7m2p9q4w8xz",
            "Then open",
            "192.168.4.1",
        ]
    assert shown[1][0][1] == ADVICE


@pytest.mark.parametrize(("blur", "tilt"), [(0.3, 0), (0.5, 20), (0.7, 30)])
def test_an_independent_decoder_reads_the_panel_under_blur_and_tilt(shown, blur, tilt):
    for seed in range(8):
        assert [scan(pixels, blur, tilt, seed) for _, pixels in shown[::2]] == CODED


def test_the_quiet_zones_are_as_wide_as_the_panel_allows(shown):
    for (_, pixels), (above, beside) in zip(shown[::2], [(3, 13), (7, 17)], strict=True):
        rows, columns = np.nonzero(~pixels[:, :84])
        assert (rows.min(), 63 - rows.max(), columns.min(), 83 - columns.max()) == (
            above,
            above,
            beside,
            beside,
        )


def test_a_two_colour_panel_breaks_the_codes_as_the_parts_list_warns(shown):
    assert [scan(scanner.two_coloured(pixels)) for _, pixels in shown[::2]] == [None, None]


def test_the_identity_and_codes_of_release_0_1_still_serve(micropython):
    stored = {name: (RELEASED / name).read_bytes() for name in ("identity.json", "join.qr", "page.qr")}
    with running_board(micropython, stored, before=ON_PORT_80) as board:
        ((left, _), join), _, (_, page) = pages(board, 3)
        assert left[1:4] == ["picopoker-6947", "Password", "6dvn2p3cewws"]
        assert [scan(join), scan(page)] == ["WIFI:T:WPA;S:picopoker-6947;P:6dvn2p3cewws;;", CODED[1]]
        assert {name: (board.folder / name).read_bytes() for name in stored} == stored


def test_a_newer_identity_is_left_alone_and_its_code_is_not_shown(micropython):
    newer = files({"identity.json": b'{"version": 2, "networks": []}'})
    with running_board(micropython, newer, before=ON_PORT_80) as board:
        assert "identity.json is from a newer picopoker" in board.serial
        password = board.run("import network", "network.on_air[1]['password']")
        ((left, right), _), (_, page) = pages(board, 2)
        assert (left[3], right, scan(page)) == (password, ADVICE, CODED[1])
        assert {name: (board.folder / name).read_bytes() for name in newer} == newer


@pytest.mark.parametrize("code", [None, b"", b"\x02" + FLASHED["/page.qr"][1:], FLASHED["/page.qr"][:-1]])
def test_without_usable_codes_the_words_remain(micropython, code):
    with running_board(micropython, files({"join.qr": code, "page.qr": code}), before=ON_PORT_80) as board:
        [((left, right), _)] = pages(board, 1)
        assert (left[3:], right) == (["k7m2p9q4w8xz", "Then open", "192.168.4.1"], ADVICE)


def test_the_longest_name_and_password_are_shown_whole(micropython):
    name, password = "#" + "n" * 30 + "N", "#" + "p" * 61 + "P"
    longest = {"identity.json": Identity(name, password).files()["/identity.json"]}
    with running_board(micropython, longest, before=ON_PORT_80) as board:
        shown = ["".join(lines) for screens, _ in pages(board, 4) for lines in screens]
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
