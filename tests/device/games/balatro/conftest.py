import contextlib

import pytest

from picopoker.errors import InputError


@pytest.fixture
def refused():
    """`with refused(table, code) as details:` also checks that nothing has changed."""

    @contextlib.contextmanager
    def check(table, code):
        before, details = table.saved(), {}
        with pytest.raises(InputError) as refusal:
            yield details
        assert refusal.value.code == code, refusal.value
        assert table.saved() == before
        details.update(refusal.value.details)

    return check
