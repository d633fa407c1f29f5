"""Reads the text on a display back from its pixels."""

import numpy as np


def _row_of_text(strip, letters):
    """Lines are centred, so a letter starts on a multiple of 8 pixels or halfway between."""
    columns = np.packbits(strip, axis=0, bitorder="little")[0].tobytes()
    for start in (0, 4):
        cells = [columns[x : x + 8] for x in range(start, len(columns) - 7, 8)]
        if all(cell in letters for cell in cells) and not any(
            columns[:start] + columns[len(columns) - start :]
        ):
            return "".join(letters[cell] for cell in cells).strip()
    return ""


def read_text(pixels, font):
    """The lines that are not blank, large ones with a "#" first. `font`: 8 bytes a letter, from the space."""
    letters = {font[start : start + 8]: chr(32 + start // 8) for start in range(0, len(font), 8)}
    lines, y = [], 0
    while y <= len(pixels) - 8:
        tall = pixels[y : y + 16]
        doubled = len(tall) == 16 and np.array_equal(tall, tall[::2, ::2].repeat(2, 0).repeat(2, 1))
        if doubled and (text := _row_of_text(tall[::2, ::2], letters)).strip("_"):
            lines.append("#" + text)
            y += 16
        elif (text := _row_of_text(pixels[y : y + 8], letters)).strip("_") and not pixels[
            y + 8 : y + 10
        ].any():
            lines.append(text)
            y += 8
        else:
            y += 1
    return lines
