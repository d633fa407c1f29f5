"""Test the attached board, and print what a bug report needs. No password is printed.

It runs the self-test and the bench over USB, then times a photo over Wi-Fi. Saved games stay as they are.
The exit status is 1 if a part could not be run.
"""

import argparse
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version

from picopoker.board import settings
from picopoker.errors import InputError
from picopoker_host import paths
from picopoker_host.camera import Camera, open_photo
from picopoker_host.client import Client
from picopoker_host.usb import discovery, identity, installer
from picopoker_host.usb.connection import Board, add_port_argument, connect

PARTS = ("self-test", "bench", "wifi")
PHOTO, CARDS = paths.SAMPLES / "two-pair.jpg", "KH QD 5S 5C QH"
_TRIES = 5
_SHAREABLE_SETTINGS = ("country", "channel", "buzzer", "display")
_INCOMPLETE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    parser.add_argument(
        "--to",
        default=identity.PAGE_ADDRESS,
        metavar="ADDRESS",
        help="the board's address, if it is on a home network (default: %(default)s)",
    )
    parser.add_argument(
        "--only", action="append", choices=PARTS, type=str.lower, help="run this part; may be repeated"
    )


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _settings(stored: bytes) -> str:
    """Only what is known to be no secret, and no complaint, which could quote one."""
    try:
        chosen = settings.parse(stored)
    except InputError:
        return "settings.json is not valid"
    network = "a home network" if chosen["home_network"] else "its own network"
    return ", ".join([network, *(f"{key} {chosen[key]}" for key in _SHAREABLE_SETTINGS)])


def _describe(board: Board) -> str:
    title, sizes, (size, free) = installer.check_firmware(board), board.sizes(), board.space()
    if not any(path.startswith("/picopoker/") for path in sizes):
        raise InputError("the board has no picopoker: run `picopoker flash` first")
    stored = board.read("/settings.json") if "/settings.json" in sizes else b"{}"
    return f"{title}\nFlash: {free // 1024} of {size // 1024} KiB free\nSettings: {_settings(stored)}"


def _self_test(board: Board) -> str:
    _say("Self-test: watch the displays and LEDs, listen, and press each button when asked.")
    heard = bytearray()

    def listen(data: bytes) -> None:
        heard.extend(data := data.replace(b"\x04", b""))
        print(data.decode(errors="replace"), end="", file=sys.stderr, flush=True)

    board.run("from picopoker import repl\nrepl.self_test()", listener=listen)
    return heard.decode(errors="replace").replace("\r", "").strip()


def _bench(port: str) -> str:
    _say("Bench: reading a sample photo over USB.")
    command = [sys.executable, "-m", "picopoker_host", "bench", "--port", port, str(PHOTO)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise InputError(f"{done.stdout}{done.stderr}".strip())
    return done.stdout.strip()


def _wifi(address: str) -> str:
    board, camera = Client(address), Camera(open_photo(PHOTO))
    if sys.stdin.isatty():
        _say("Wi-Fi: join this computer to the network on the board's displays or card, then press Enter.")
        sys.stdin.readline()
    seconds, wrong = [], []
    for _ in range(_TRIES):
        uploads: list[int] = []
        started = time.perf_counter()
        with board:  # a connection for each photo, as a phone's has gone idle by the next
            reading = board.read(camera, uploads.append)
        seconds.append(time.perf_counter() - started)
        if (cards := " ".join(card["card"] for card in reading["cards"])) != CARDS:
            wrong.append(f"; read {cards or 'no cards'}")
    return (
        f"{PHOTO.name}: {sum(uploads) / 1000:.0f} KB in {len(uploads)} uploads, "
        f"read rightly {_TRIES - len(wrong)} times of {_TRIES}{''.join(wrong)}\n"
        f"Wall-clock seconds: {' '.join(f'{each:.2f}' for each in seconds)}; "
        f"median {statistics.median(seconds):.2f}"
    )


class _Report:
    def __init__(self) -> None:
        system = f"{platform.system()} {platform.release()} {platform.machine()}"
        self.sections = [f"picopoker {version('picopoker')}, Python {platform.python_version()}, {system}"]
        self.complete = True

    def add(self, title: str, part: Callable[[], str]) -> None:
        """A part that fails is what a bug report is for, so the others still run."""
        try:
            text = part()
        except InputError as error:
            text, self.complete = "\n".join([f"Failed: {error}", *getattr(error, "__notes__", [])]), False
        self.sections.append(f"== {title}\n{text}")


def run(args: argparse.Namespace) -> int:
    parts, report = args.only or PARTS, _Report()
    if {"self-test", "bench"} & set(parts):
        port = args.port or discovery.find_port()
        with connect(port) as board:
            report.sections.append(f"== Board\n{_describe(board)}")
            if "self-test" in parts:
                report.add("Self-test", lambda: _self_test(board))
            if "bench" not in parts:  # the bench restarts it, and needs its port to stay
                board.restart()
        if "bench" in parts:
            report.add("Bench", lambda: _bench(port))
    if "wifi" in parts:
        report.add("Wi-Fi", lambda: _wifi(args.to))
    _say("\nPaste this into the bug report:")
    print("```", "\n\n".join(report.sections), "```", sep="\n")
    return 0 if report.complete else _INCOMPLETE
