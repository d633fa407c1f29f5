import pytest

from picopoker_host.cli import main
from tests.support.pretend_board import PretendBoard


@pytest.fixture
def plug_in(micropython, tmp_path):
    boards = []

    def plug_in(files=None, **implementation):
        image = tmp_path / f"flash{len(boards)}"
        boards.append(PretendBoard(micropython, image, files or {}, **implementation))
        return boards[-1]

    yield plug_in
    for board in boards:
        board.power_off()


@pytest.fixture
def refusal(capsys):
    """Runs the command, expects it to refuse with one line, and returns the line."""

    def refusal(*words):
        assert main([str(word) for word in words]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return refusal
