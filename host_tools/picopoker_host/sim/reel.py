"""The film that the view plays in place of a camera: sample hands, each laid down and then cleared."""

import functools
import io

from picopoker_host.films.baize import HANDS, sample_table
from picopoker_host.films.film import Film

_SIZE = (960, 540)
_HARSHNESS = 0  # it is for looking at
_SEED = 3
_EMPTY_MS = 600
_JPEG_QUALITY = 88


@functools.cache
def _scene(number: int) -> tuple[Film, float]:
    """With the time at which its cards are all down."""
    film = Film(sample_table(HANDS[number], _SIZE), _SEED, _HARSHNESS)
    film.wait(_EMPTY_MS)
    for cutout in film.table.cutouts:
        film.lay([cutout])
    laid_ms = film.length_ms
    film.take(film.table.cutouts)
    return film, laid_ms


def scenes() -> list[dict[str, int]]:
    times = [(laid_ms, film.length_ms) for film, laid_ms in map(_scene, range(len(HANDS)))]
    return [{"laid": round(laid_ms), "cleared": round(end_ms)} for laid_ms, end_ms in times]


def frame(number: int, ms: int) -> bytes:
    jpeg = io.BytesIO()
    _scene(number)[0].frame(ms).save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()
