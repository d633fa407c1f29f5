"""Watch in the simulator: through the computer's camera, or the film that stands in for one."""

import contextlib

import pytest
from playwright.sync_api import expect

from picopoker_host.client import Client
from picopoker_host.films.baize import sample_table
from picopoker_host.films.film import Film, write_mjpeg
from tests.support.board import PATIENCE
from tests.support.simulator import simulator

pytestmark = pytest.mark.slow


@pytest.fixture
def address():
    with simulator() as address:
        with Client(address) as board:
            board.post("/show", {"pace": 10})
        yield address


@contextlib.contextmanager
def view(browser, chromium, address, *switches):
    """Gives the simulator's view and the page in it. Chromium never gets this computer's own camera."""
    switches = ["--use-fake-ui-for-media-stream", *switches]
    with browser.browser_type.launch(executable_path=chromium, args=switches) as own:
        page, errors = own.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(f"http://{address}/sim")
        phone = page.frame_locator("iframe").locator("body")
        expect(phone).to_contain_text("Camera")
        yield page, phone
        assert not errors


@pytest.fixture
def no_camera(browser, chromium, address):
    with view(browser, chromium, address, "--use-fake-device-for-media-stream=device-count=0") as opened:
        yield opened


def test_with_no_camera_watch_shows_a_film_whose_hands_score_in_turn(no_camera):
    page, phone = no_camera
    phone.get_by_role("button", name="Watch").click()
    expect(phone).to_contain_text("108")
    expect(phone).to_contain_text("straight", ignore_case=True)
    page.get_by_role("button", name="Stop the film").click()
    expect(phone.get_by_role("button", name="Watch")).to_be_visible()
    expect(page.get_by_role("button", name="Watch a film")).to_be_visible()


def test_in_balatro_the_film_waits_for_the_boards_button(no_camera, address):
    page, phone = no_camera
    with Client(address) as board:
        board.post("/game", {"game": "balatro"})
        board.post("/act", {"action": "new", "seed": "FILM"})
    page.get_by_role("button", name="Watch a film").click()
    offer = phone.locator("#watching")
    expect(offer).to_contain_text("two pair", ignore_case=True)
    page.wait_for_timeout(6000)  # in which it would have cleared the table
    assert "two pair" in offer.inner_text().lower()
    page.get_by_role("button", name="Right button").click()
    expect(offer).to_contain_text("straight", ignore_case=True)
    assert page.request.get(f"http://{address}/state").json()["view"]["score"] == 100


def test_the_computers_camera_is_used_until_the_film_is_asked_for(browser, chromium, address, tmp_path):
    film = Film(sample_table("royal-flush", (960, 540)))
    film.put(film.table.cutouts)
    film.wait(500)
    write_mjpeg([film], tmp_path / "camera.mjpeg")
    camera = (
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={tmp_path}/camera.mjpeg",
    )
    with view(browser, chromium, address, *camera) as (page, phone):
        phone.get_by_role("button", name="Watch").click()
        expect(phone).to_contain_text("1,280")
        page.get_by_role("button", name="Watch a film").click()
        expect(phone).to_contain_text("108")
