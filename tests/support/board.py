"""The real app on MicroPython's Unix port, behind lwIP's five connections, with its parts on record."""

import contextlib
import functools
import gzip
import http.client
import json
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from picopoker.board import pins
from picopoker_host import page, paths
from picopoker_host.camera import Camera, open_photo
from picopoker_host.client import Client
from picopoker_host.sim import fakes
from picopoker_host.sim.rig import Rig
from tests.support.lwip import FiveConnections
from tests.support.screen import read_text

FAKES = Path(fakes.__file__).parent
PATIENCE = 60
TWO_PAIR = ["KH", "QD", "5S", "5C", "QH"]
_SERVE = Path(__file__).parent / "on_board/serve.py"
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open  # never through a proxy


def wait_for(condition, what="the condition", timeout=PATIENCE):
    """The first true value that `condition` gives. `what` may be a function, to describe a failure."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.02)
    return value


def reply_on(link):
    """Read a raw socket's answer, and close it."""
    with link:
        response = http.client.HTTPResponse(link)
        response.begin()
        return Reply(response.status, response.headers, response.read())


def free_port(kind=socket.SOCK_STREAM):
    with socket.socket(type=kind) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@functools.cache
def _page():
    return gzip.compress(page.build())


class Photo:
    """A camera that remembers its cuts, since tests send the same photo over and over."""

    def __init__(self, path):
        camera = Camera(open_photo(path))
        self.width, self.height = camera.width, camera.height
        self.size = {"width": camera.width, "height": camera.height}
        self._cut = functools.cache(camera.cut)

    def cut(self, patches):
        return self._cut(tuple(map(tuple, patches)))


@functools.cache
def two_pair():
    """It shows TWO_PAIR."""
    return Photo(paths.SAMPLES / "two-pair.jpg")


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Record:
    """What the parts did, oldest first. Times are in milliseconds."""

    def __init__(self):
        self.frames = {"left": [], "right": []}  # 64x128 arrays, decoded from the I2C bytes
        self.texts = {"left": [], "right": []}  # the lines read from each frame
        self.lit = []  # the place of each LED as it came on
        self.lit_ms = []  # for how long, once it went off
        self.beeps = []  # (hertz, length)


class Board:
    """`folder` is its filesystem. `before` is MicroPython source that runs ahead of the app."""

    def __init__(self, micropython, folder, heap, before, path):
        self.folder = folder
        self._work = Path(tempfile.mkdtemp())
        self._port, self.dns_port = free_port(), free_port(socket.SOCK_DGRAM)
        self.secure_port = free_port()  # served only if it has keys
        self.lwip = FiveConnections(self._port)
        self.port = self.lwip.port
        self.url = f"http://127.0.0.1:{self.port}"
        self._micropython, self._heap, self._path = micropython, heap, path
        self._process = None
        self.start(before)

    def start(self, before=""):
        self.rig, self._record, self._answers, self._since = Rig(), Record(), [], {}
        self._shown = {}
        self._events, self._read_to = self._work / "events", 0
        self._events.write_text("")
        (self._work / "before.py").write_text(before)  # an argument may have only 255 characters
        arguments = [
            _SERVE,
            self._events,
            self._port,
            self.dns_port,
            self._work / "before.py",
            self.secure_port,
        ]
        with (self._work / "serial").open("w") as serial:
            self._process = subprocess.Popen(
                self._micropython.command(*arguments, heap=self._heap),
                env=self._micropython.environment(*self._path, FAKES, _SERVE.parent),
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=serial,
                stderr=serial,
            )
        started = ("ready on", "radio did not start")
        wait_for(
            lambda: any(line in self.serial for line in started) or self._process.poll() is not None,
            lambda: self.serial,
        )
        assert self._process.poll() is None, self.serial

    def cut_power(self):
        self._process.kill()
        self._process.communicate()

    def interrupt(self):
        """Ctrl-C."""
        self._process.send_signal(signal.SIGINT)

    def restart(self, before=""):
        self.cut_power()
        self.start(before)

    def close(self):
        self.cut_power()
        self.lwip.close()
        shutil.rmtree(self._work)

    @property
    def serial(self):
        return (self._work / "serial").read_text(errors="replace")

    def request(self, method, path, body=None, headers=None):
        """A body that is not text or bytes is sent as JSON."""
        if body is not None and not isinstance(body, (str, bytes)):
            body = json.dumps(body)
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as link:
            link.request(method, path, body.encode() if isinstance(body, str) else body, headers or {})
            response = link.getresponse()
            return Reply(response.status, response.headers, response.read())

    def get(self, path):
        return self._accepted(self.request("GET", path))

    def post(self, path, body):
        return self._accepted(self.request("POST", path, body))

    def read(self, photo=None, **options):
        """The result of sending a `Photo`, by default `two_pair()`."""
        with Client(self.url, PATIENCE) as client:
            return client.read(photo or two_pair(), **options)

    def cards(self, photo=None):
        return [card["card"] for card in self.read(photo)["cards"]]

    def connect(self, data=b""):
        """A raw socket that has sent `data`."""
        link = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
        link.sendall(data)
        return link

    def _accepted(self, reply):
        assert reply.status == 200, f"{reply.status} {reply.body}\n{self.serial}"
        return reply.json

    def run(self, statements="", expression="None"):
        """Run source inside the board, where `app` and `machine` are defined, and return a JSON value."""
        self._catch_up()
        count = len(self._answers)
        self._process.stdin.write(json.dumps([statements, expression]).encode() + b"\n")
        self._process.stdin.flush()
        wait_for(lambda: self._catch_up() or len(self._answers) > count, lambda: self.serial)
        return self._answers[-1]

    def press(self, *buttons, long=False):
        """0 is the left button and 1 the right. Counts the board's own looks at the pins, not the clock."""
        polls = 33 if long else 2
        self.run(f"hold({[pins.BUTTONS[button] for button in buttons]}, {polls})")
        wait_for(lambda: self.run(expression="released()"), "the press to be seen")

    @property
    def record(self):
        self._catch_up()
        return self._record

    def forget(self):
        """Start a new record."""
        self._catch_up()
        self._record = Record()

    def screens(self):
        """The lines on the left and the right display now."""
        self._catch_up()
        return tuple(read_text(panel.pixels(), self._font) for panel in self.rig.panels)

    def wait_for_text(self, text):
        """Until `text` is on the displays, or has been since the record began. Lines are joined by spaces."""

        def seen():
            texts = self.record.texts
            screens = [*texts["left"], *texts["right"], [line for side in self.screens() for line in side]]
            return any(text in " ".join(line.lstrip("#") for line in lines) for lines in screens)

        wait_for(seen, lambda: f"{text!r} in {self.record.texts}")

    def wait_for_show(self):
        wait_for(lambda: not self.get("/state")["showing"], "the show to end")

    def _catch_up(self):
        with self._events.open("rb") as events:
            events.seek(self._read_to)
            lines = events.read().rpartition(b"\n")
        self._read_to += len(lines[0] + lines[1])
        for line in lines[0].splitlines():
            self._take(*json.loads(line))

    def _take(self, now, kind, source, value):
        if kind == "font":
            self._font = bytes.fromhex(value)
            return
        if kind == "answer":
            self._answers.append(value)
            return
        record, sounding = self._record, self.rig.hertz
        part = self.rig.hear(kind, source, bytes.fromhex(value) if kind == "i2c" else value)
        if part in record.frames:
            pixels = self.rig.panels[part == "right"].pixels()
            if (pixels == self._shown.get(part)).all():
                return  # the board sends its screens again now and then, in case a panel has lost them
            self._shown[part] = pixels
            record.frames[part].append(pixels)
            record.texts[part].append(read_text(pixels, self._font))
        elif part == "leds" and value:
            record.lit.append(pins.LEDS.index(source))
        elif part == "leds":
            record.lit_ms.append(now - self._since[source])
        elif part == "buzzer" and sounding:
            record.beeps.append((sounding, now - self._since[source]))
        self._since[source] = now


@contextlib.contextmanager
def running_board(micropython, files=None, *, heap=None, before="", path=()):
    """A newly flashed board. `files` adds to its filesystem, or with None for the bytes, removes."""
    flashed = {"page.html.gz": _page(), "default.pack": paths.PACK.read_bytes()}
    with tempfile.TemporaryDirectory() as folder:
        for name, data in (flashed | (files or {})).items():
            if data is not None:
                Path(folder, name).write_bytes(data)
        with contextlib.closing(Board(micropython, Path(folder), heap, before, path)) as board:
            yield board


@functools.cache
def full_table():
    """25 cards, laid out."""
    return Photo(Path(__file__).parents[1] / "fixtures/scenes/full-table.jpg")
