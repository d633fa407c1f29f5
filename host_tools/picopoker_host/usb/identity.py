"""A board's own network name and password, and the QR codes that its displays show."""

import json
import re
import secrets
from dataclasses import dataclass

import numpy as np
import segno
from segno.helpers import make_wifi_data

PATH = "/identity.json"
JOIN_QR = "/join.qr"
PAGE_QR = "/page.qr"
PAGE_ADDRESS = "http://192.168.4.1/"
STAY_CONNECTED = "If the phone says there is no internet: stay connected, or turn mobile data off."
_VERSION = 1
_QR_FORMAT = 1
_LARGEST_QR = 3  # 29 modules a side, which a 64-pixel display shows at double size
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that an 8-pixel font confuses
_PASSWORD_LENGTH = 12  # 59 bits


def _qr_file(code: segno.QRCode) -> bytes:
    modules = np.array(code.matrix)
    return bytes([_QR_FORMAT, len(modules)]) + np.packbits(modules, axis=1).tobytes()


@dataclass(frozen=True)
class Identity:
    ssid: str
    password: str

    def __str__(self) -> str:
        return (
            f"  Wi-Fi network  {self.ssid}\n"
            f"  Password       {self.password}\n"
            f"  Page           {PAGE_ADDRESS}\n\n{STAY_CONNECTED}"
        )

    @property
    def invitation(self) -> str:
        """What a phone scans to join."""
        return make_wifi_data(self.ssid, self.password, security="WPA")

    def files(self) -> dict[str, bytes]:
        """A name and password too long for a code that fits the display get none."""
        files = {
            PATH: json.dumps({"version": _VERSION, "ssid": self.ssid, "password": self.password}).encode(),
            PAGE_QR: _qr_file(segno.make_qr(PAGE_ADDRESS)),
        }
        code = segno.make_qr(self.invitation)  # the smallest that holds it, which leaves the widest margin
        if int(code.version) <= _LARGEST_QR:
            files[JOIN_QR] = _qr_file(code)
        return files


def create() -> Identity:
    password = "".join(secrets.choice(_LETTERS) for _ in range(_PASSWORD_LENGTH))
    return Identity(f"picopoker-{secrets.token_hex(2).upper()}", password)


def is_newer(stored: bytes) -> bool:
    try:
        return bool(json.loads(stored)["version"] > _VERSION)
    except (ValueError, KeyError, TypeError):
        return False


def parse(stored: bytes) -> Identity | None:
    """None unless it is one that WPA2 can use."""
    try:
        fields = json.loads(stored)
        usable = re.fullmatch("[ -~]{1,32}", fields["ssid"]) and re.fullmatch(
            "[ -~]{8,63}", fields["password"]
        )
        return (
            Identity(fields["ssid"], fields["password"]) if usable and fields["version"] == _VERSION else None
        )
    except (ValueError, KeyError, TypeError):
        return None
