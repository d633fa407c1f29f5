import pytest

from tests.support import firmware as support


@pytest.fixture(scope="session")
def shipped():
    return support.shipped()
