import datetime

import pytest
from cryptography import x509

from picopoker_host.usb import certificate

KEYS = certificate.create()
STORED = KEYS[certificate.PATH]


def test_it_can_vouch_for_no_other_certificate():
    limits = certificate.certificate_in(STORED).extensions.get_extension_for_class(x509.BasicConstraints)
    assert (limits.critical, limits.value.ca) == (True, False)


@pytest.mark.parametrize("place", [0, 9, 40, 70, 1000, 2150, -1])
def test_a_file_with_any_part_damaged_is_replaced(place):
    damaged = bytearray(STORED)
    damaged[place] ^= 1
    assert certificate.renewed(bytes(damaged))[certificate.PATH] not in (damaged, STORED)


def test_a_sound_one_is_kept_until_it_expires(monkeypatch):
    assert certificate.renewed(STORED) == KEYS
    later = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days=826)
    monkeypatch.setattr(certificate, "_now", lambda: later)
    assert certificate.renewed(STORED) != KEYS
