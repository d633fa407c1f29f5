"""Checks a network camera's address. Every phone that watches will fetch it, so it must be in the house."""

from micropython import const

from picopoker.errors import InputError

_SCHEME = const("http://")
_MAX_LENGTH = const(200)
_MAX_PORT = const(65535)
_MAX_OCTET = const(255)
_EXAMPLE = const("such as http://192.168.1.50/capture")


def _is_number(text: str, most: int) -> bool:
    """With no leading zero, which makes it octal to a browser."""
    return 0 < len(text) <= len(str(most)) and text.isdigit() and str(int(text)) == text and int(text) <= most


def _is_in_the_house(host: str) -> bool:
    octets = host.split(".")
    if len(octets) != 4 or not all([_is_number(octet, _MAX_OCTET) for octet in octets]):
        return host == "localhost"
    first, second = int(octets[0]), int(octets[1])
    return first in (10, 127) or (first, second) == (192, 168) or (first == 172 and 16 <= second <= 31)


def _refusal(cause: str) -> InputError:
    return InputError(f"{cause}, {_EXAMPLE}", "bad_camera")


def checked(given: object) -> str:
    """The address as a browser would write it."""
    if not isinstance(given, str) or not given.strip():
        raise _refusal("Give the camera's address as text")
    url = given.strip()
    if len(url) > _MAX_LENGTH or not all(["!" <= sign <= "~" and sign != "\\" for sign in url]):
        raise _refusal(f"An address has up to {_MAX_LENGTH} plain characters, with no spaces")
    if url[: len(_SCHEME)].lower() == _SCHEME:
        url = url[len(_SCHEME) :]
    elif "://" in url.split("?")[0]:
        raise _refusal("A camera's address starts with http://")
    authority = url.split("/")[0].split("?")[0].split("#")[0].lower()
    if "@" in authority:
        raise _refusal("A camera's address has no name or password in it")
    host, colon, port = authority.partition(":")
    if not _is_in_the_house(host):
        raise _refusal("Give the camera's numeric address on a private network")
    if colon and (port == "0" or not _is_number(port, _MAX_PORT)):
        raise _refusal(f"A port is a number from 1 to {_MAX_PORT}")
    return _SCHEME + authority + url[len(authority) :]
