"""Things to print. Each is a PDF that fits A4 and Letter alike."""

import io

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

# The part that the two papers share, in millimetres.
SHORT_SIDE, LONG_SIDE = 210, 279


def start(title: str, width: int, height: int) -> Canvas:
    canvas = Canvas(io.BytesIO(), (width * mm, height * mm), invariant=True)
    canvas.setTitle(title)
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas


def centred(
    canvas: Canvas, x: float, y: float, text: str, font: str = "Helvetica", points: float = 10
) -> None:
    canvas.setFont(font, points)
    canvas.drawCentredString(x * mm, y * mm, text)


def finish(canvas: Canvas) -> bytes:
    return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]
