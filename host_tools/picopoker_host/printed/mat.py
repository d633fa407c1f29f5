"""The mat: a place for each card, under a hole for its LED. Five cards are wider than one sheet."""

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from picopoker.board import pins
from picopoker_host import printed
from picopoker_host.printed import centred

# Millimetres.
CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
PITCH = 74
RIM = 12  # of felt, beyond the first place and the last
LEFT, BOTTOM, HEIGHT = 20, 45, 135  # of the felt, on a sheet
CARD_BOTTOM = BOTTOM + 16
SHEETS = (range(3), range(3, 5))
_LED_HEIGHT = CARD_BOTTOM + CARD_HEIGHT + 16
_LED_RADIUS = 2.5
# A place is a shade of the felt, with no outline or lettering that could pass for a card's.
_FELT, _PLACE = HexColor(0x2F7D57), HexColor(0x296F4D)
_ADVICE = (
    "Sheet 1 of 2. Lay sheet 2 over the white margin on the right, so that the greens meet, and tape it.",
    "Sheet 2 of 2. Cut off the white margin on the left.",
)


def _place(canvas: Canvas, middle: float, number: int) -> None:
    canvas.setFillColor(_PLACE)
    corner = ((middle - CARD_WIDTH / 2) * mm, CARD_BOTTOM * mm)
    canvas.roundRect(*corner, CARD_WIDTH * mm, CARD_HEIGHT * mm, 3.5 * mm, stroke=0, fill=1)
    canvas.setFillGray(1)
    canvas.circle(middle * mm, _LED_HEIGHT * mm, _LED_RADIUS * mm, stroke=0, fill=1)
    canvas.setFillGray(0.45)
    centred(canvas, middle, BOTTOM + HEIGHT + 4, f"LED {number + 1}, GP{pins.LEDS[number]}", points=8)


def pdf() -> bytes:
    canvas = printed.start("picopoker mat", printed.LONG_SIDE, printed.SHORT_SIDE)
    for places, advice in zip(SHEETS, _ADVICE, strict=True):
        canvas.setFillColor(_FELT)
        canvas.rect(LEFT * mm, BOTTOM * mm, (len(places) * PITCH + RIM) * mm, HEIGHT * mm, stroke=0, fill=1)
        first = LEFT + (RIM if places.start == 0 else 0) + PITCH / 2
        for column, number in enumerate(places):
            _place(canvas, first + column * PITCH, number)
        middle = printed.LONG_SIDE / 2
        centred(canvas, middle, 28, advice, points=9)
        centred(
            canvas,
            middle,
            22,
            f"Push an LED through each white dot. At actual size the dots are {PITCH} mm apart.",
            points=9,
        )
        canvas.showPage()
    return printed.finish(canvas)
