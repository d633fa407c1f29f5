import pytest

from picopoker.vision import ARENA_BYTES
from picopoker.vision.reader import Reader
from picopoker_host import paths


@pytest.fixture
def deck(tmp_path):
    return tmp_path / "taught.deck"


@pytest.fixture
def restart(deck):
    """Makes a reader from the files as they now are."""
    return lambda pack=paths.PACK: Reader(bytearray(ARENA_BYTES), str(pack), str(deck))


@pytest.fixture
def reader(restart):
    return restart()
