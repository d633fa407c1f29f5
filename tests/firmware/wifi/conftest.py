import pytest

from tests.support.wifi.board import WirelessBoard
from tests.support.wifi.run import Run


@pytest.fixture
def board(pico_w):
    with WirelessBoard(pico_w) as board:
        board.wait_until_ready()
        yield board
        assert "Traceback" not in board.printed


@pytest.fixture
def phone(board):
    return board.new_phone()


@pytest.fixture
def run(board):
    return Run(board)
