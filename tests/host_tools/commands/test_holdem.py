import json

import pytest

from picopoker_host.cli import main

BOARD = ["--board", "8S4H9STSQS"]


def holdem(capsys, *words):
    assert main(["holdem", *words]) == 0
    return capsys.readouterr().out


def test_json_has_the_hand_the_bet_the_equity_and_the_action(capsys):
    result = json.loads(holdem(capsys, "--hole", "JHJS", *BOARD, "--pot", "30", "--to-call", "10", "--json"))
    assert (result["hand"], result["bet"], result["equity"]) == ("straight flush", 9, 1.0)
    assert (result["best"], result["action"], result["amount"]) == (
        ["QS", "JS", "TS", "9S", "8S"],
        "raise",
        50,
    )


def test_input_as_people_type_it_gives_the_same_answer(capsys):
    clean = holdem(capsys, "--hole", "JHJS", *BOARD, "--pot", "1200", "--to-call", "5")
    typed = [
        "--hole",
        "j♥,",
        "js",
        "--board",
        "8s 4h",
        "9s",
        "10♠ Qs",
        "--pot",
        "$1,200",
        "--to-call",
        "5.00",
    ]
    assert holdem(capsys, *typed) == clean
    assert "straight flush: QS JS TS 9S 8S" in clean


def test_a_showdown_names_the_winner_and_the_kicker(capsys):
    lines = holdem(capsys, "--hole", "ASQH", "--board", "AD9C7H4S2D", "--against", "AH", "KC", "--pot", "40")
    assert lines.splitlines() == [
        "AS QH  pair             AS AD QH 9C 7H",
        "AH KC  pair             AH AD KC 9C 7H  wins $40 on the KC kicker",
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--hole QS2C --board 8S4HQS", "QS is there twice"),
        ("--hole ASKSQS", "2 hole cards, not 3"),
        ("--hole ASKS --board 2C3C", "3, 4 or 5 cards, not 2"),
        ("--hole ASKX", '"KX" is not a card'),
        ("--hole ASKS --opponents 0", "from 1 to 9"),
        ("--hole ASKS --opponents 10", "from 1 to 9"),
        ("--hole ASKS --pot -5", "The pot must be"),
        ("--hole ASKS --to-call 2.50", "not a whole number of dollars"),
        ("--hole ASKS --against 2CKS", "KS is there twice"),
        ("--hole ASKS --board 3C4C --against 2C2D", "3, 4 or 5 cards, not 2"),
        ("--hole ASKS --against 2C2D --opponents 3", "takes no --opponents"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, words, cause):
    assert main(["holdem", *words.split()]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_against_with_cards_to_come_gives_each_players_equity_and_outs(capsys):
    words = ["--hole", "AHKH", "--board", "QH7H2C3S", "--against", "QSQD"]
    assert holdem(capsys, *words).splitlines() == [
        "AH KH   15.9%  high card        7 outs: 4H 5H 6H 8H 9H TH JH",
        "QS QD   84.1%  three of a kind",
    ]
    players = json.loads(holdem(capsys, *words, "--json"))["players"]
    assert [player["equity"] for player in players] == [0.159, 0.841]
