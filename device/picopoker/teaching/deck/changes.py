"""What a lesson does to a deck, and undoing that. A glyph that a lesson replaces is only marked."""

import os
from binascii import crc32

from micropython import const

from picopoker.errors import InputError
from picopoker.storage import files
from picopoker.teaching.deck import course, pictures
from picopoker.teaching.deck.pictures import LESSON, MOST_GLYPHS, MOST_STORED, REPLACED_BY, STEP, in_use
from picopoker.teaching.deck.squeeze import SQUEEZED_BYTES, squeeze
from picopoker.vision.match import PATCH_BYTES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence


def _labels_in(path: str, scratch: memoryview) -> list[bytes]:
    if not files.exists(path):
        return []
    try:
        return pictures.check(path, scratch)
    except InputError as error:
        raise InputError(f"{error}: forget it, or put a backup in its place", "deck_damaged")


def courses(labels: list[bytes]) -> list[list[int]]:
    """The numbers of each course's glyphs that are in use, oldest first."""
    found: list[list[int]] = []
    for number in in_use(labels):
        if step := labels[number][STEP]:
            last = labels[found[-1][-1]] if found else None
            if not last or (step <= last[STEP] and labels[number][LESSON] != last[LESSON]):
                found.append([])
            found[-1].append(number)
    return found


def course_step(labels: list[bytes]) -> int:
    """How many photos the latest course has had."""
    found = courses(labels)
    return labels[found[-1][-1]][STEP] if found else 0


def _marked(labels: list[bytes], numbers: "Sequence[int]", lesson: int) -> list[bytes]:
    return [
        label[:REPLACED_BY] + bytes([lesson]) if at in numbers else label for at, label in enumerate(labels)
    ]


def _renumbered(labels: list[bytes]) -> list[bytes]:
    lessons = sorted({0} | {label[LESSON] for label in labels} | {label[REPLACED_BY] for label in labels})
    return [
        bytes([lessons.index(label[LESSON])])
        + label[1:REPLACED_BY]
        + bytes([lessons.index(label[REPLACED_BY])])
        for label in labels
    ]


def add_lesson(path: str, cards: list[int], memory: memoryview, may_begin: bool, spares: bytes) -> None:
    """`memory` starts with a patch for each card. `spares` make way first, if the deck is full."""
    room = memory[len(cards) * PATCH_BYTES :]
    added = [room[at * SQUEEZED_BYTES : (at + 1) * SQUEEZED_BYTES] for at in range(len(cards))]
    for at, picture in enumerate(added):
        squeeze(memory[at * PATCH_BYTES :], picture)
    scratch = room[len(cards) * SQUEEZED_BYTES :]
    labels, checksums = _labels_in(path, scratch), [crc32(picture) for picture in added]
    used, done = in_use(labels), course_step(labels)
    latest = courses(labels)[-1] if done else []
    step = course.step_of(cards, done, may_begin)

    # Old copies of these pictures go, so a repeat counts once and a correction replaces the mistake.
    sums = [crc32(picture) for picture in pictures.read(path, used, scratch)]
    replaced = [number for number, checksum in zip(used, sums) if checksum in checksums]
    if not step and latest and replaced == latest[-len(cards) :]:  # a course's last photo, over again
        step = done
    elif step == 1 and done < course.STEPS:  # a course that was left unfinished
        replaced += [number for number in latest if number not in replaced]
    for number in list(spares) + used:
        is_full = len(used) - len(replaced) + len(cards) > MOST_GLYPHS
        if is_full and number not in replaced + latest[-1:]:  # that one tells how far its course has come
            replaced.append(number)
    lesson = labels[-1][LESSON] + 1 if labels else 1
    labels = _marked(labels, replaced, lesson)

    longest_gone = sorted([(label[REPLACED_BY], at) for at, label in enumerate(labels) if label[REPLACED_BY]])
    lost = [at for _, at in longest_gone[: max(0, len(labels) + len(cards) - MOST_STORED)]]
    kept = [number for number in range(len(labels)) if number not in lost]
    labels = [labels[number] for number in kept] + [
        bytes((lesson, card >> 2, card & 3, step, 0)) for card in cards
    ]
    pictures.write(path, _renumbered(labels), kept, added, scratch)


def replace(path: str, numbers: "Sequence[int]", scratch: memoryview) -> None:
    """These glyphs too are replaced by the last lesson."""
    labels = _labels_in(path, scratch)
    pictures.write(path, _marked(labels, numbers, labels[-1][LESSON]), range(len(labels)), (), scratch)


def undo_lesson(path: str, scratch: memoryview) -> None:
    labels = _labels_in(path, scratch)
    if not labels:
        raise InputError("nothing has been taught, so there is nothing to undo", "nothing_taught")
    last = labels[-1][LESSON]
    if labels := [label for label in labels if label[LESSON] != last]:
        back = [number for number, label in enumerate(labels) if label[REPLACED_BY] == last]
        pictures.write(path, _marked(labels, back, 0), range(len(labels)), (), scratch)
    else:
        os.remove(path)
