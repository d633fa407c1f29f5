import pytest

from picopoker import ARENA_BYTES
from picopoker.sight import Sight
from picopoker_host import paths


@pytest.fixture
def deck(tmp_path):
    return tmp_path / "taught.deck"


@pytest.fixture
def restart(deck):
    """Makes a reader from the files as they now are."""
    return lambda pack=paths.PACK: Sight(bytearray(ARENA_BYTES), str(pack), str(deck))


@pytest.fixture
def reader(restart):
    return restart()
