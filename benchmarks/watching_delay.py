"""How long the board takes over a frame on HTTPS: from its first byte to the first LED, or to the preview.

python -m benchmarks.watching_delay FILE. The photos are those of performance.py, and then a rendered one.
"""

import argparse
import statistics
from pathlib import Path

from benchmarks.performance import PHOTOS, five_card_scenes
from picopoker.board import pins
from picopoker_host import paths
from picopoker_host.emulator import Event
from picopoker_host.emulator.app import MEASURING_PACE
from tests.support.board import Photo
from tests.support.firmware import FirmwareBoard, running_firmware
from tests.support.https import SecurePhone

_SETTLING_MS = 1000


def _is_the_sign(event: Event, game: str) -> bool:
    """A preview's LEDs are lit just before it is drawn, so there the displays count."""
    if game == "classic":
        return event.get("pin") in pins.LEDS and bool(event.get("level"))
    return "bus" in event


def delay_ms(board: FirmwareBoard, phone: SecurePhone, photo: Photo, game: str) -> float | None:
    """None if the frame is not taken."""
    phone.post("/show", skip=True)
    before = phone.report(moved=True)
    board.skip(_SETTLING_MS)  # the arm is in the picture
    events: list[Event] = []
    board.command("pace", MEASURING_PACE)
    board.command("marks")
    board.catch_up()
    board.listeners.append(events.append)
    answer = phone.send_frame(photo)
    while answer["watch"]["wanted"]:
        answer = phone.send_frame(photo)
    marks = board.command("marks")
    board.skip(_SETTLING_MS // 4)
    board.catch_up()
    board.listeners.remove(events.append)
    if answer["watch"]["asks"] or (
        answer["revision"] == before["revision"] and not any(answer["watch"]["buttons"])
    ):
        return None
    signs = [one["us"] for one in events if one["us"] > marks["received"]["us"] and _is_the_sign(one, game)]
    return (signs[0 if game == "classic" else -1] - marks["arrived"]["us"]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uf2", type=Path)
    files = [*(PHOTOS / scene["file"] for scene in five_card_scenes()), paths.SAMPLES / "two-pair.jpg"]
    photos = [Photo(file) for file in files]
    with running_firmware(parser.parse_args().uf2) as board:
        phone = board.new_secure_phone()
        with board.measure() as span:
            phone.state()
        print(f"a handshake and the state: {span.ms:.0f} ms", flush=True)
        for game in ("classic", "balatro"):
            phone.post("/game", game=game)
            if game == "balatro":
                phone.act("new", deck="red", seed="DELAY")
                phone.act("next_blind")
            *real, rendered = [delay_ms(board, phone, photo, game) for photo in photos]
            taken = sorted(round(delay) for delay in real if delay)
            print(f"{game}: median {statistics.median(taken)} ms of {taken}; rendered {rendered}", flush=True)


if __name__ == "__main__":
    main()
