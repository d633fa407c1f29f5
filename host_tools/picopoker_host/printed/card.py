"""The card that stays with a board: one code joins its network, and one opens its page."""

import textwrap

import segno
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from picopoker_host import printed
from picopoker_host.printed import centred
from picopoker_host.usb.identity import PAGE_ADDRESS, STAY_CONNECTED, Identity

# Millimetres. The card is A6, and the codes are far enough apart for a phone to see one at a time.
_WIDTH, _HEIGHT = 148, 105
_CODE = 36
_LEFT, _RIGHT = 38, 110
_LINE_LETTERS = 28


def _code(canvas: Canvas, middle: float, top: float, text: str) -> None:
    rows = segno.make_qr(text, error="m").matrix
    module, squares = _CODE / len(rows) * mm, canvas.beginPath()
    for y, row in enumerate(rows, 1):
        for x, dark in enumerate(row):
            if dark:
                squares.rect((middle - _CODE / 2) * mm + x * module, top * mm - y * module, module, module)
    canvas.drawPath(squares, stroke=0, fill=1)  # as one shape, so that no seams show between modules


def _step(canvas: Canvas, middle: float, title: str, coded: str, words: list[str]) -> None:
    centred(canvas, middle, 80, title, "Helvetica-Bold", 13)
    _code(canvas, middle, 74, coded)
    lines = [
        line
        for text in words
        for line in textwrap.wrap(text, _LINE_LETTERS, drop_whitespace=False, break_on_hyphens=False)
    ]
    pitch = min(5.5, 17 / len(lines))
    for number, line in enumerate(lines):
        centred(canvas, middle, 29 - pitch * number, line, "Courier-Bold", min(11, pitch * mm))


def pdf(network: Identity) -> bytes:
    canvas = printed.start(f"picopoker: {network.ssid}", printed.SHORT_SIDE, printed.LONG_SIDE)
    canvas.translate((printed.SHORT_SIDE - _WIDTH) / 2 * mm, (printed.LONG_SIDE - _HEIGHT - 25) * mm)
    canvas.setStrokeGray(0.6)
    canvas.setDash(3, 3)
    canvas.roundRect(0, 0, _WIDTH * mm, _HEIGHT * mm, 5 * mm)
    centred(canvas, _WIDTH / 2, 92, "picopoker", "Helvetica-Bold", 22)
    credentials = [f"Wi-Fi {network.ssid}", f"Password {network.password}"]
    _step(canvas, _LEFT, "1  Scan to join", network.invitation, credentials)
    _step(canvas, _RIGHT, "2  Scan to play", PAGE_ADDRESS, [PAGE_ADDRESS])
    centred(canvas, _WIDTH / 2, 7, STAY_CONNECTED, points=9.5)
    return printed.finish(canvas)
