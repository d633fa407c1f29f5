"""A script of what an arm does with cards on a table. A frame is rendered only when it is asked for."""

from bisect import bisect
from collections.abc import Sequence
from pathlib import Path
from random import Random

from PIL import Image

from picopoker_host.films.arm import draw_arm
from picopoker_host.films.sensor import Sensor
from picopoker_host.films.table import Cutout, Point, Table

_REACH_MS = (300, 550)
_GRIP_MS = (60, 300)
_SWEEP_MS = (400, 900)
_OUT_OF_SIGHT = 1.15  # frame heights from the top, below which the arm casts no shadow into the frame
_GRIP_HEIGHT = 0.15  # of a cutout, below its centre
_IN_PLACE = (0.0, 0.0)
_OVERSAMPLING = 2  # of a small frame, so that things move by less than its pixels
_CHROMIUM_FPS = 30  # at which it plays any MJPEG file
_JPEG_QUALITY = 90


class _Track:
    """Where a cutout is at each moment, from where it was cut. It eases from one key frame to the next."""

    def __init__(self, start: Point) -> None:
        self._times, self.places = [0.0], [start]

    def move(self, start_ms: float, end_ms: float, place: Point) -> None:
        self._times += [start_ms, end_ms]
        self.places += [self.places[-1], place]

    def at(self, ms: float) -> Point:
        after = bisect(self._times, ms)
        if after == len(self._times):
            return self.places[-1]
        share = (ms - self._times[after - 1]) / (self._times[after] - self._times[after - 1])
        eased = share * share * (3 - 2 * share)
        (x, y), (next_x, next_y) = self.places[after - 1 : after + 1]
        return x + (next_x - x) * eased, y + (next_y - y) * eased


class Film:
    """It begins with the empty table. Each action adds to its end, and leaves the arm out of sight."""

    def __init__(self, table: Table, seed: int | str = 0, harshness: float = 1) -> None:
        self.table, self.size, self.length_ms = table, table.empty.size, 0.0
        self.dice = Random(seed)
        self._sensor = Sensor(self.dice, self.size, harshness)
        self._arm = draw_arm(self.dice, self.size[1])
        self._arm_track = _Track(self._lap())
        self._tracks: dict[Cutout, _Track] = {}  # from the lowest up
        self._scaled: dict[tuple[Cutout | None, float], Image.Image] = {}

    def _lap(self, below: float = 0) -> Point:
        return self.size[0] * self.dice.uniform(0.35, 0.75), self.size[1] * _OUT_OF_SIGHT + below

    def _move_arm(self, place: Point, ms: tuple[int, int], carried: Sequence[Cutout] = ()) -> None:
        start, (x, y) = self.length_ms, self._arm_track.places[-1]
        self.wait(self.dice.uniform(*ms))
        self._arm_track.move(start, self.length_ms, place)
        for track in (self._tracks[cutout] for cutout in carried):
            across, down = track.places[-1]
            track.move(start, self.length_ms, (across + place[0] - x, down + place[1] - y))

    def _grip(self, cutouts: Sequence[Cutout]) -> tuple[Point, float]:
        """Where the fingers hold them, and how far they reach above that."""
        middle = cutouts[len(cutouts) // 2]
        across, down = self._tracks[middle].places[-1]
        x, y = middle.centre[0] + across, middle.centre[1] + down + _GRIP_HEIGHT * middle.picture.height
        return (x, y), y - min(cutout.corner[1] + self._tracks[cutout].places[-1][1] for cutout in cutouts)

    def wait(self, ms: float) -> None:
        self.length_ms += ms

    def put(self, cutouts: Sequence[Cutout]) -> None:
        """They have lain there from the start."""
        self._tracks |= {cutout: _Track(_IN_PLACE) for cutout in cutouts}

    def lay(self, cutouts: Sequence[Cutout]) -> None:
        """Each cutout can be laid once."""
        self.put(cutouts)
        grip, reach = self._grip(cutouts)
        lap = self._lap(reach)
        self._arm_track.move(self.length_ms, self.length_ms, lap)
        self._tracks |= {cutout: _Track((lap[0] - grip[0], lap[1] - grip[1])) for cutout in cutouts}
        self._move_arm(grip, _REACH_MS, cutouts)
        self.wait(self.dice.uniform(*_GRIP_MS))
        self._move_arm(self._lap(), _REACH_MS)

    def _take_hold(self, cutouts: Sequence[Cutout]) -> tuple[Point, float]:
        grip, reach = self._grip(cutouts)
        self._move_arm(grip, _REACH_MS)
        self.wait(self.dice.uniform(*_GRIP_MS))
        return grip, reach

    def take(self, cutouts: Sequence[Cutout]) -> None:
        _, reach = self._take_hold(cutouts)
        self._move_arm(self._lap(reach), _REACH_MS, cutouts)

    def push(self, cutouts: Sequence[Cutout], by: Point) -> None:
        (x, y), _ = self._take_hold(cutouts)
        self._move_arm((x + by[0], y + by[1]), _REACH_MS, cutouts)
        self._move_arm(self._lap(), _REACH_MS)

    def pass_over(self, linger_ms: float = 0) -> None:
        """The arm reaches across the table, and may stay still on the way, over whatever lies there."""
        for stay_ms, ms in ((linger_ms, _REACH_MS), (0, _SWEEP_MS)):
            across, down = self.dice.uniform(0.15, 0.85), self.dice.uniform(0, 0.45)
            self._move_arm((self.size[0] * across, self.size[1] * down), ms)
            self.wait(stay_ms)
        self._move_arm(self._lap(), _REACH_MS)

    def _layer(self, cutout: Cutout | None, scale: float) -> Image.Image:
        if (cutout, scale) not in self._scaled:
            picture = cutout.picture if cutout else self.table.empty
            size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
            self._scaled[cutout, scale] = picture.resize(size, Image.Resampling.BOX)
        return self._scaled[cutout, scale]

    def frame(self, ms: float, width: int | None = None) -> Image.Image:
        """After the film's end, the table stays as it was left."""
        width = width or self.size[0]
        scale = min(1, _OVERSAMPLING * width / self.size[0])
        scene = self._layer(None, scale).copy()
        for cutout, track in (*self._tracks.items(), (self._arm, self._arm_track)):
            layer, (across, down) = self._layer(cutout, scale), track.at(ms)
            corner = round((cutout.corner[0] + across) * scale), round((cutout.corner[1] + down) * scale)
            scene.paste(layer, corner, layer)
        return self._sensor.expose(scene, ms, (width, round(width * self.size[1] / self.size[0])))


def write_mjpeg(films: Sequence[Film], path: Path) -> None:
    """For Chromium's `--use-file-for-fake-video-capture`, which loops it. The name must end in `.mjpeg`."""
    with path.open("wb") as file:
        for film in films:
            for number in range(int(film.length_ms * _CHROMIUM_FPS / 1000)):
                film.frame(1000 * number / _CHROMIUM_FPS).save(file, "JPEG", quality=_JPEG_QUALITY)
