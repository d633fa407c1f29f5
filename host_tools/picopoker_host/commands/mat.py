"""Write a mat to print on A4 or Letter, with a place for a card under each LED."""

import argparse

from picopoker_host import files
from picopoker_host.printed import mat


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=files.output_path, required=True, metavar="FILE", help="a PDF")


def run(args: argparse.Namespace) -> int:
    files.write_together({args.out: mat.pdf()})
    print(f"Wrote {args.out}. Print both sheets at actual size, on A4 or Letter.")
    return 0
