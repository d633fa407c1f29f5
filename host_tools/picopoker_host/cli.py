"""The `picopoker` command: picks a subcommand and turns its errors into one line and an exit status."""

import argparse
import importlib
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
    "firmware": "put MicroPython with ulab on a board",
    "flash": "put picopoker on a board",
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


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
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
