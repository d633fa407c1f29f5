"""A newcomer's first minute in the simulator."""

import contextlib

import pytest
from playwright.sync_api import expect

from tests.support.board import PATIENCE
from tests.support.simulator import simulator

pytestmark = pytest.mark.slow
LIT_PIXELS = "(canvas) => canvas.getContext('2d').getImageData(0, 0, 128, 64).data.filter(Boolean).length / 4"


def test_a_sample_photo_is_scored_on_the_phone_and_on_the_board(browser):
    with simulator() as address, contextlib.closing(browser.new_page()) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"http://{address}/sim")
        phone = page.frame_locator("iframe").locator("body")
        expect(phone).to_contain_text("Camera")

        page.get_by_role("button", name="two pair").click()
        page.wait_for_selector(".leds .lit")
        page.get_by_role("button", name="Left button").click()
        expect(page.locator(".leds .lit")).to_have_count(0)
        expect(phone).to_contain_text("108")
        assert all(canvas.evaluate(LIT_PIXELS) > 100 for canvas in page.locator("canvas").all())

        page.get_by_role("checkbox", name="Left display").click()
        page.get_by_role("button", name="Right button").hover()
        page.mouse.down()
        expect(phone.get_by_role("button", name="Balatro", pressed=True)).to_be_visible()
        expect(phone).to_contain_text("No left display")
        assert page.locator("canvas").first.evaluate(LIT_PIXELS) == 0
        assert not errors
