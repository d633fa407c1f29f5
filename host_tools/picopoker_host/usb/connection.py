"""A session with a board's MicroPython, through mpremote."""

import argparse
import ast
import binascii
import contextlib
import errno
import hashlib
import io
import re
from collections.abc import Callable, Iterator
from typing import Any

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from picopoker.errors import InputError
from picopoker_host.paths import HOST
from picopoker_host.usb import discovery

PATIENCE_SECONDS = 60  # for a board that has answered once; an emulated one on a busy computer is slow
GREETING_SECONDS = 5
_GREETINGS = 3  # the running program may swallow a Ctrl-C
_CHUNK_BYTES = 3072
PARTIAL = "/copy.partial"
_NO_SPACE, CORRUPT = 28, 84  # littlefs's errors
_FILESYSTEM_FAULTS = {
    _NO_SPACE: "the board's filesystem is full",
    CORRUPT: "the board's filesystem is corrupt: `picopoker flash` rescues its files and repairs it",
}


class BoardError(InputError):
    """Code sent to the board raised an exception there."""

    def __init__(self, traceback: str) -> None:
        cause = traceback.strip().splitlines()[-1]
        number = re.match(r"OSError: (?:\[Errno )?(\d+)", cause)
        self.errno = int(number[1]) if number else 0
        super().__init__(_FILESYSTEM_FAULTS.get(self.errno, f"on the board: {cause}"))
        self.add_note(traceback)


class Board:
    def __init__(self, transport: SerialTransport) -> None:
        self.transport = transport
        self._helpers_sent = False

    def interrupt(self) -> None:
        """Stops whatever is running, and empties the heap."""
        self._helpers_sent = False
        self.transport.serial.timeout = GREETING_SECONDS
        for _ in range(_GREETINGS):
            with contextlib.suppress(TransportError), contextlib.redirect_stdout(io.StringIO()):
                self.transport.enter_raw_repl(timeout_overall=GREETING_SECONDS)
                self.transport.serial.timeout = PATIENCE_SECONDS
                return
        port = self.transport.device_name
        raise InputError(f"no MicroPython answers on {port}: replug it, or run `picopoker firmware`")

    def run(
        self, source: str, timeout: float | None = None, listener: Callable[[bytes], object] | None = None
    ) -> str:
        """Returns what the source printed, or else hands that to `listener` as it comes."""
        output, traceback = self.transport.exec_raw(source, timeout or PATIENCE_SECONDS, listener)
        if traceback:
            raise BoardError(traceback.decode())
        return str(output.decode().replace("\r\n", "\n"))

    def evaluate(self, expression: str) -> Any:
        """The expression may use `os` and the functions of on_board/files.py."""
        if not self._helpers_sent:
            self.run((HOST / "on_board/files.py").read_text("utf-8"))
            self._helpers_sent = True
        return ast.literal_eval(self.run(f"print(repr({expression}))"))

    def sizes(self) -> dict[str, int | None]:
        """Every path on the board; a folder's size is None."""
        return dict(self.evaluate("sizes()"))

    def space(self) -> tuple[int, int]:
        """The filesystem's size, and how much of it is free."""
        block, _, blocks, free, *_ = self.evaluate("os.statvfs('/')")
        return block * blocks, block * free

    def holds(self, path: str, content: bytes) -> bool:
        return bool(self.evaluate(f"digest({path!r})") == hashlib.sha256(content).hexdigest())

    def read(self, path: str) -> bytes:
        content = bytes(self.transport.fs_readfile(path, _CHUNK_BYTES))
        if not self.holds(path, content):
            raise InputError(f"{path} was damaged on its way from the board: try again, or another cable")
        return content

    def write(self, path: str, content: bytes, progress: Callable[[int], object] = lambda _: None) -> None:
        """The file appears whole and verified, or not at all."""
        self.run(f"from binascii import a2b_base64\npartial = open({PARTIAL!r}, 'wb')")
        try:
            for start in range(0, len(content), _CHUNK_BYTES):
                chunk = content[start : start + _CHUNK_BYTES]
                # Base64 is less than half the size of the escaped bytes that mpremote's own copy sends.
                self.run(f"partial.write(a2b_base64({binascii.b2a_base64(chunk, newline=False)!r}))")
                progress(len(chunk))
            self.run("partial.close()")
        except BoardError:
            self.remove(PARTIAL)
            raise
        if not self.holds(PARTIAL, content):
            raise InputError(f"{path} was damaged on its way to the board: try again, or another cable")
        self.rename(PARTIAL, path)

    def rename(self, old: str, new: str) -> None:
        self.evaluate(f"os.rename({old!r}, {new!r})")

    def remove(self, path: str) -> None:
        """A file, or an empty folder."""
        self.evaluate(f"os.remove({path!r})")

    def make_folder(self, path: str) -> None:
        self.evaluate(f"os.mkdir({path!r})")

    def restart(self) -> None:
        """Ends the session. The pause lets the board acknowledge before its port vanishes."""
        self.transport.exec_raw_no_follow("import machine, time\ntime.sleep_ms(100)\nmachine.reset()")


def _why_closed(port: str) -> str:
    """mpremote does not pass on the reason, so open the port once more."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except OSError as error:
        if error.errno == errno.EACCES:
            return (
                f"no permission to open {port}: join the group that owns it (often dialout), and log in again"
            )
        in_use_on_windows = "PermissionError" in str(error)  # pyserial gives no errno there
        if error.errno not in (errno.EAGAIN, errno.EBUSY) and not in_use_on_windows:
            return f"cannot open {port}: check the name and the cable"
    return f"{port} is busy: close Thonny, mpremote or whatever else is using the board"


def add_port_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--port", help="the board's serial port, if it is not found or there are several")


@contextlib.contextmanager
def connect(port: str | None) -> Iterator[Board]:
    """Stops whatever the board runs. With no port, finds the one board that is attached."""
    port = port or discovery.find_port()
    try:
        transport = SerialTransport(port)
    except TransportError:
        raise InputError(_why_closed(port)) from None
    except ValueError:
        raise InputError(f"{port} is not a serial port") from None
    try:
        board = Board(transport)
        board.interrupt()
        yield board
    except (TransportError, OSError) as error:
        raise InputError(f"lost the board on {port} ({error}): replug it and run this again") from error
    finally:
        with contextlib.suppress(OSError):  # the port of a board that restarts is already gone
            transport.close()
