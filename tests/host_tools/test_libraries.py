from types import SimpleNamespace

import pytest
import unearth

from picopoker.errors import InputError
from picopoker_host import libraries


def pretend_index(monkeypatch, get):
    package = SimpleNamespace(link=SimpleNamespace(url="archive"))
    finder = SimpleNamespace(
        find_best_match=lambda _: SimpleNamespace(best=package), session=SimpleNamespace(get=get)
    )
    monkeypatch.setattr(unearth, "PackageFinder", lambda **_: finder)


def offline(_):
    raise OSError("network is unreachable")


@pytest.mark.parametrize(
    ("get", "cause"),
    [(lambda _: SimpleNamespace(content=b"tampered"), "wrong checksum"), (offline, "unreachable")],
)
def test_a_bad_download_of_the_driver_is_not_kept(monkeypatch, tmp_path, get, cause):
    monkeypatch.setattr(libraries, "CACHE", tmp_path)
    pretend_index(monkeypatch, get)
    with pytest.raises(InputError, match=cause):
        libraries.directory.__wrapped__()
    assert not list(tmp_path.rglob("ssd1306.py"))
