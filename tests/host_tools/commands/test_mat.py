import numpy as np
import pypdfium2
import pytest

from picopoker_host.cli import main

DOTS = 2  # a millimetre


def test_it_fits_both_papers_and_joins_into_five_evenly_spaced_leds(tmp_path):
    assert main(["mat", "--out", str(tmp_path / "mat.pdf")]) == 0
    strips = []
    for page in pypdfium2.PdfDocument((tmp_path / "mat.pdf").read_bytes()):
        width, height = (points * 25.4 / 72 for points in page.get_size())
        assert width <= 279.4  # Letter's length
        assert round(height) <= 210  # A4's width
        picture = np.array(page.render(DOTS * 25.4 / 72).to_pil().convert("RGB"), int)
        rows, columns = np.nonzero(picture[..., 1] - picture[..., 0] > 40)
        strips.append(picture[rows.min() + 2 : rows.max() - 1, columns.min() : columns.max() + 1, 0])
    holes = np.flatnonzero((np.hstack(strips) > 250).any(axis=0))
    middles = [hole.mean() / DOTS for hole in np.split(holes, np.flatnonzero(np.diff(holes) > 1) + 1)]
    assert np.diff(middles).tolist() == pytest.approx([74] * 4, abs=1)
