"""The `picopoker` command: picks a subcommand and turns its errors into one line and an exit status."""

import argparse
import glob
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from picopoker.errors import InputError

COMMANDS = {
    "sim": "run the board on this computer, beside its page",
    "read": "name the cards in photos",
    "score": "score a typed hand",
    "holdem": "weigh a hold'em hand",
    "send": "send a photo to a board or the simulator",
    "explain": "draw each stage of reading a photo",
    "teach": "learn a deck from labelled photos",
    "deck": "put a taught deck on a board, or back one up",
    "image": "write one UF2 file of MicroPython and picopoker, and a card to print",
    "firmware": "put MicroPython with ulab on a board",
    "flash": "put picopoker on a board",
    "mat": "write a mat to print, with a place under each LED",
    "report": "test an attached board, and print what a bug report needs",
    "bench": "measure cycles, heap and flash on real firmware",
    "pack": "rebuild the template pack",
}
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(prog="picopoker", description="A Raspberry Pi Pico W reads and scores playing cards.")
    parser.add_argument("--version", action="version", version=f"picopoker {version('picopoker')}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        if name == chosen:  # some commands import heavy or optional libraries
            command = importlib.import_module(f"picopoker_host.commands.{name}")
            subparser.description = command.__doc__
            subparser.set_defaults(run=command.run)
            command.add_arguments(subparser)
    return parser


def _typed_words() -> list[str]:
    """Windows' shells leave `*.jpg` for the program to expand."""
    if sys.platform != "win32":
        return sys.argv[1:]
    return [name for word in sys.argv[1:] for name in ("*" in word and sorted(glob.glob(word))) or [word]]


def main(argv: Sequence[str] | None = None) -> int:
    words = _typed_words() if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it has only a code page's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser(words[0] if words else None).parse_args(words)
        status: int = args.run(args)
        sys.stdout.flush()
    except InputError as error:
        print(f"picopoker: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under `| head`; Python would complain again as it flushes on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return status
