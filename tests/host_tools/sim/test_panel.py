"""The simulator's display, fed by the real driver, and its framebuf against MicroPython's."""

import sys

import numpy as np
import pytest

from picopoker_host.sim.fakes import framebuf, machine
from picopoker_host.sim.panel import Panel

DRAWING = """
pixels = bytearray(1024)
screen = framebuf.FrameBuffer(pixels, 128, 64, framebuf.MONO_VLSB)
screen.fill(1)
screen.fill_rect(-3, 5, 40, 70, 0)
screen.blit(framebuf.FrameBuffer(bytearray(range(7, 47)), 13, 20, framebuf.MONO_HLSB), 120, 3)
screen.blit(framebuf.FrameBuffer(bytearray(range(40)), 20, 16, framebuf.MONO_VLSB), 9, 51)
screen.pixel(2, 9, 1)
"""


def test_it_draws_as_micropython_does(micropython):
    names = {"framebuf": framebuf}
    exec(DRAWING, names)
    assert micropython.run(f"import framebuf\n{DRAWING}print(pixels.hex())").strip() == names["pixels"].hex()


def test_every_letter_looks_different():
    def drawn(code):
        cell = bytearray(8)
        framebuf.FrameBuffer(cell, 8, 8, framebuf.MONO_VLSB).text(chr(code), 0, 0, 1)
        return bytes(cell)

    assert len({drawn(code) for code in range(32, 128)}) == 96


@pytest.fixture
def wired(monkeypatch):
    panel = Panel()
    monkeypatch.setitem(sys.modules, "framebuf", framebuf)
    monkeypatch.setattr(machine, "listeners", [lambda kind, bus, transfer: panel.receive(transfer)])
    import ssd1306

    bus = machine.I2C(0, sda=machine.Pin(4), scl=machine.Pin(5), freq=400_000)
    return ssd1306.SSD1306_I2C(128, 64, bus), panel


def test_the_panel_shows_what_was_sent_and_only_that(wired):
    driver, panel = wired
    driver.pixel(127, 0, 1)
    driver.pixel(3, 62, 1)
    assert not panel.pixels().any()
    driver.show()
    assert np.argwhere(panel.pixels()).tolist() == [[0, 127], [62, 3]]
    driver.write_cmd(0xA7)
    assert panel.pixels().sum() == 128 * 64 - 2
    driver.write_cmd(0xAE)
    assert not panel.pixels().any()
