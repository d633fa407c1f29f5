import pytest

from picopoker_host import bundle
from picopoker_host import uf2 as uf2_files
from picopoker_host.usb import identity


@pytest.fixture(scope="session")
def firmware(uf2):
    return uf2_files.read(uf2)


@pytest.fixture(scope="session")
def shipped():
    """What a flash leaves on a board."""
    return bundle.build() | identity.create().files()
