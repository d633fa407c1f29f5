import pytest

from tests.support.board import TWO_PAIR, running_board


@pytest.fixture(scope="module")
def mid_run(micropython):
    """One board for a whole file of abuse, a hand into a Balatro run."""
    with running_board(micropython) as board:
        board.post("/show", {"pace": 0})
        board.post("/game", {"game": "balatro"})
        board.post("/act", {"action": "play", "cards": ["2S"]})
        yield board


@pytest.fixture
def abused(mid_run):
    """Whatever a test does to this board, it then has its game and its files, and reads the next photo."""

    def kept():
        state = mid_run.get("/state")
        del state["showing"], state["show"]
        return state, {path.name: path.read_bytes() for path in mid_run.folder.iterdir()}

    before, printed = kept(), len(mid_run.serial)
    yield mid_run
    assert mid_run.cards() == TWO_PAIR
    assert kept() == before
    assert mid_run.serial[printed:] == ""
