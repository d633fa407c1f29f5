"""The owner's settings.json. The board reads it at power-on, and never writes it."""

from micropython import const

from picopoker.errors import InputError
from picopoker.storage import files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from picopoker.notices import Notices

DEFAULTS = {
    "version": 1,
    "home_network": "",
    "home_password": "",
    "country": "XX",
    "channel": 6,
    "buzzer": "passive",
    "display": "ssd1306",
}


def is_network_name(name: object) -> bool:
    plain = isinstance(name, str) and all(c >= " " and c != "\xa0" for c in name)
    return plain and 1 <= len(str(name).encode()) <= 32


def is_password(password: object) -> bool:
    """WPA2's rule, which the radio's driver does not check."""
    return isinstance(password, str) and 8 <= len(password) <= 63 and all(" " <= c <= "~" for c in password)


def is_newer(version: object) -> bool:
    """For settings.json and identity.json."""
    return isinstance(version, int) and version > 1


def _check(key: str, value: "Any") -> "Any":
    """The value in its plain form, or InputError."""
    word = "%g" % value if isinstance(value, float) else str(value).strip().lower()
    if key == "version":
        good, value, wanted = word == "1", 1, "1"
    elif key == "home_network":
        good, wanted = value == "" or is_network_name(value), "up to 32 bytes, with only plain spaces"
    elif key == "home_password":
        good, wanted = value == "" or is_password(value), "8 to 63 ASCII characters, in quotes"
    elif key == "country":
        good, value = len(word) == 2 and all("a" <= c <= "z" for c in word), word.upper()
        wanted = "two letters, such as GB"
    elif key == "channel":
        good, wanted = word in [str(channel) for channel in range(1, 12)], "1 to 11"
        value = good and int(word)
    elif key == "buzzer":
        good, value, wanted = word in ("passive", "active", "off"), word, "passive, active or off"
    elif key == "display":
        good, value, wanted = word in ("ssd1306", "sh1106"), word, "ssd1306 or sh1106"
    else:
        raise InputError(f'there is no setting "{key[:20]}"')
    if not good:
        raise InputError(f"{key} must be {wanted}")
    return value


def _read(data: bytes) -> "tuple[dict[str, Any], list[str]]":
    """The usable settings over the defaults, and a line for each of the others."""
    settings: dict[str, Any] = dict(DEFAULTS)
    try:
        given = files.decode(data)
    except ValueError as error:
        return settings, [f"it is not a JSON object in UTF-8 ({error})"]
    if is_newer(given.get("version")):
        return settings, ["it is from a newer picopoker, and is left alone"]
    faults = []
    for key, value in given.items():
        name = str(key).strip().lower()
        try:
            if value is not None:
                settings[name] = _check(name, value)
        except InputError as error:
            faults.append(str(error))
    if settings["home_password"] and not settings["home_network"] and not faults:
        faults.append("home_password needs a home_network")
    return settings, faults


def parse(data: bytes) -> "dict[str, Any]":
    """Every setting, or InputError for the first that is wrong."""
    settings, faults = _read(data)
    if faults:
        raise InputError(f"settings.json: {faults[0]}")
    return settings


def load(notices: "Notices") -> "dict[str, Any]":
    data = files.read("settings.json")
    settings, faults = _read(b"{}" if data is None else data)
    if faults:
        notices.post("settings", f"settings.json: {'; '.join(faults[:3])}. Using the default.")
    return settings
