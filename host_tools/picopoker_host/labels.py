"""Reads a CSV file that names the cards in photos, as spreadsheets save it."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from picopoker import cards
from picopoker.errors import InputError


@dataclass
class Label:
    line: int
    photo: Path
    cards: list[str]


def _table(text: str) -> list[tuple[int, dict[str, str]]]:
    """The rows under the header, wherever that is. The delimiter is the one that makes the header appear."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        for cells in reader:
            header = [cell.strip().lower() for cell in cells]
            if "file" in header and "cards" in header:
                while not header[-1]:
                    header.pop()
                # Cards typed with commas and no quotes spill past the last column.
                last = len(header) - 1
                return [
                    (reader.line_num, dict(zip(header, [*row[:last], " ".join(row[last:])], strict=False)))
                    for row in reader
                    if "".join(row).strip() and row != cells and not row[0].startswith("#")
                ]
    raise InputError("it has no header row with the columns file and cards")


def read(path: Path) -> list[Label]:
    try:
        rows = _table(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it as CSV UTF-8") from None
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    labels = []
    for line, row in rows:
        file, named = row.get("file", "").strip().replace("\\", "/"), row.get("cards", "").strip()
        try:
            if not (file and named):
                raise InputError("it names no cards" if file else "it names no file")
            labels.append(Label(line, path.parent / file, [cards.name(card) for card in cards.parse(named)]))
        except InputError as error:
            raise InputError(f"{path} line {line}: {error}") from None
    if not labels:
        raise InputError(f"{path} lists no photos")
    return labels
