"""The board's own network, the home network, and falling back from one to the other."""

import json

import pytest

from tests.support.board import TWO_PAIR, running_board, wait_for

STATION, ACCESS_POINT, NO_POWER_SAVING = "0", "1", 0x10
IDENTITY = {"version": 1, "ssid": "picopoker-3F2A", "password": "k7m2p9q4w8xz"}
FLASHED = {"identity.json": json.dumps(IDENTITY).encode()}
HOME = {"settings.json": b'{"home_network": "Attic", "home_password": "secret phrase"}'}


def in_range(networks):
    return (
        "import network, picopoker.board.wifi as wifi; wifi.POLL_SECONDS = 0.01\n"
        f"network.in_range.update({networks!r}); network.addresses[network.STA_IF] = '10.0.0.7'"
    )


def on_air(board):
    return board.run("import network", "network.on_air")


def test_its_own_network_replaces_one_left_up_by_other_code(micropython):
    left_up = "import network; network.WLAN(network.AP_IF).active(True)"
    with running_board(micropython, FLASHED | {"settings.json": b'{"channel": 11}'}, before=left_up) as board:
        expected = {
            "ssid": "picopoker-3F2A",
            "password": "k7m2p9q4w8xz",
            "channel": 11,
            "pm": NO_POWER_SAVING,
        }
        assert on_air(board) == {ACCESS_POINT: expected}


@pytest.mark.parametrize("damaged", [b"{", json.dumps(IDENTITY | {"password": "short"}).encode()])
def test_a_damaged_identity_gives_way_to_a_random_one_that_lasts(micropython, damaged):
    with running_board(micropython, {"identity.json": damaged, "join.qr": b"stale"}) as board:
        first = on_air(board)[ACCESS_POINT]
        assert len(first["password"]) == 12
        assert not (board.folder / "join.qr").exists()
        board.wait_for_text("identity.json was damaged")
        board.restart()
        assert on_air(board)[ACCESS_POINT] == first
        (board.folder / "identity.json").unlink()
        board.restart()
        assert on_air(board)[ACCESS_POINT]["password"] != first["password"]


def test_it_joins_the_home_network_and_keeps_its_password_off_the_displays(micropython):
    with running_board(micropython, FLASHED | HOME, before=in_range({"Attic": "secret phrase"})) as board:
        assert on_air(board) == {
            STATION: {"ssid": "Attic", "password": "secret phrase", "pm": NO_POWER_SAVING}
        }
        board.wait_for_text("Open 10.0.0.7:")
        assert board.screens()[0] == ["Join Wi-Fi", "Attic"]
        assert board.cards() == TWO_PAIR


@pytest.mark.parametrize(("networks", "cause"), [({}, "not found"), ({"Attic": "another"}, "wrong password")])
def test_it_falls_back_to_its_own_network_and_says_why(micropython, networks, cause):
    with running_board(micropython, FLASHED | HOME, before=in_range(networks)) as board:
        assert list(on_air(board)) == [ACCESS_POINT]
        board.wait_for_text(cause)
        assert f"Cannot join Attic: {cause}" in board.get("/state")["warnings"][0]


def test_it_falls_back_when_the_home_network_goes_away(micropython):
    with running_board(micropython, FLASHED | HOME, before=in_range({"Attic": "secret phrase"})) as board:
        board.run("network.in_range.clear()")
        wait_for(lambda: list(on_air(board)) == [ACCESS_POINT])
        assert board.cards() == TWO_PAIR


def test_a_radio_that_does_not_start_is_named_and_the_buttons_still_work(micropython):
    broken = "import network\nnetwork.is_dead = True"
    with running_board(micropython, before=broken) as board:
        board.wait_for_text("A plain Pico has none")
        board.press(1, long=True)
        board.wait_for_text("Ante 1")
