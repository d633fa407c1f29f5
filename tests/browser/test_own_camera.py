"""Watching through the phone's own camera, for which Chromium plays a file."""

import contextlib
import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import PATIENCE_MS
from tests.browser.watching import (
    filmed,
    lay,
    reports,
    sees_marks,
    sees_picture,
    shows,
    table,
    wait_for_reports,
)
from tests.support.board import free_port
from tests.support.simulator import simulator

pytestmark = pytest.mark.slow
MARKS = "A♥ K♥ 7♥ 7♣ 3♥"
# Keeps each stream and wake lock, and fails as `window.fault` says.
_SPY = """{
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    Object.assign(window, { tracks: [], wishes: [], locks: 0 });
    navigator.mediaDevices.getUserMedia = async (wish) => {
        wishes.push(wish);
        if (window.fault) throw new DOMException("", fault);
        const stream = (await window.standIn?.()) ?? (await open(wish));
        tracks.push(...stream.getTracks());
        return stream;
    };
    // A fault's message stays only until the camera opens again, so that must wait for the test.
    window.unplug = () => {
        const plugged = new Promise((done) => (window.plugIn = done));
        window.standIn = () => plugged;
    };
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
}"""
# Loopback is a secure context even over HTTP, so the page is told otherwise.
_AS_ON_A_BOARD = "Object.defineProperty(window, 'isSecureContext', { value: location.protocol === 'https:' })"
_COUNT_OVERLAPS = """{
    const send = fetch;
    let open = 0;
    window.overlaps = 0;
    window.fetch = async (...request) => {
        overlaps += open++;
        try {
            const answer = await send(...request);
            if (request[0] === "/act") await new Promise((done) => setTimeout(done, 1500)); // as a hint takes
            return answer;
        } finally {
            open--;
        }
    };
}"""
_IS_LET_GO = "tracks.every((track) => track.readyState === 'ended') && !locks"


@pytest.fixture(scope="module")
def browser(browser, chromium, tmp_path_factory):
    film = tmp_path_factory.mktemp("camera") / "table.mjpeg"
    film.write_bytes(b"".join(filmed(table("AH KH 7H 7C 3H"), seed) for seed in range(4)))
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with_camera = browser.browser_type.launch(executable_path=chromium, args=flags)
    yield with_camera
    with_camera.close()


@pytest.fixture
def phone(new_phone):
    phone = new_phone(permissions=["camera"])
    phone.page.add_init_script(_SPY)
    phone.reload()
    return phone


def test_even_a_double_tap_watches_and_a_reload_goes_on_until_stop(phone):
    phone.button("Watch").dblclick()
    phone.sees_total(48)
    scored = shows(phone.board)
    assert phone.page.evaluate("[wishes[0].video.facingMode, locks]") == ["environment", 1]
    phone.reload()
    sees_marks(phone, MARKS)
    uploads = len(phone.sent("/photo"))
    wait_for_reports(phone, 3)
    assert (shows(phone.board), len(phone.sent("/photo"))) == (scored, uploads)
    phone.tap("Stop")
    phone.wait_until(lambda: phone.page.evaluate(_IS_LET_GO))


def test_a_refusal_is_named_and_the_browser_is_asked_again_only_when_allowed(phone):
    phone.page.context.clear_permissions()
    phone.page.evaluate("fault = 'NotAllowedError'")
    phone.tap("Watch")
    phone.sees("The camera was refused")
    wait_for_reports(phone, 4)
    assert phone.page.evaluate("fault = null, wishes.length") == 1
    phone.page.context.grant_permissions(["camera"])
    phone.sees_total(48)
    phone.sees_no("refused")


def test_a_missing_busy_or_unplugged_camera_is_named_until_it_is_back(phone):
    phone.page.evaluate("fault = 'NotFoundError'")
    phone.tap("Watch")
    phone.sees("No camera was found")
    phone.page.evaluate("fault = 'NotReadableError'")
    phone.sees("Close any other app")
    phone.page.evaluate("fault = null")
    sees_marks(phone, MARKS)
    before = len(reports(phone))
    phone.page.evaluate("unplug(), tracks.at(-1).stop()")
    phone.sees("The camera was unplugged")
    phone.wait_until(lambda: any(report.get("trouble") for report in reports(phone)[before:]))
    phone.page.evaluate("plugIn()")
    sees_marks(phone, MARKS)


def test_a_frozen_camera_is_named_and_opened_again(phone):
    phone.page.evaluate("""() => {
        window.standIn = () => {
            const canvas = document.createElement("canvas");
            const stream = canvas.captureStream();
            Object.assign(canvas.getContext("2d"), { fillStyle: "grey" }).fillRect(0, 0, 300, 150);
            unplug();
            return stream;
        };
    }""")
    phone.tap("Watch")
    phone.sees("picture has frozen")
    assert not phone.sent("/photo")
    phone.page.evaluate("plugIn()")
    phone.sees_total(48)


def test_a_locked_phone_lets_go_of_the_camera_and_takes_it_again(phone):
    phone.tap("Watch")
    sees_marks(phone, MARKS)
    phone.set_hidden(True)
    phone.wait_until(lambda: phone.page.evaluate(_IS_LET_GO))
    phone.board.wait_for_text("lost")
    sees_picture(phone, False)
    phone.set_hidden(False)
    phone.sees("Watching paused while this page was away")
    sees_marks(phone, MARKS)
    assert phone.page.evaluate("locks") == 1


def test_a_board_with_no_certificate_says_what_to_do(phone):
    phone.page.add_init_script(_AS_ON_A_BOARD)
    phone.reload()
    phone.tap("Watch")
    phone.sees("flash it again")
    assert not phone.page.evaluate("wishes") + reports(phone)


def test_the_plain_page_leads_to_https_and_a_network_camera_leads_back(browser, network_camera):
    port = free_port()
    context = browser.new_context(ignore_https_errors=True, permissions=["camera"])
    with simulator("--secure-port", port) as address, contextlib.closing(context):
        context.add_init_script(_AS_ON_A_BOARD)
        context.add_init_script(_COUNT_OVERLAPS)
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)

        def click(*names):
            for name in names:
                page.get_by_role("button", name=re.compile(f"^{name}$")).click()

        page.goto(f"http://{address}/")
        expect(page.locator("main")).to_contain_text("Show me your hand")
        click("Watch")
        expect(page.get_by_role("dialog")).to_contain_text("the browser will warn")
        click("Continue")
        expect(page.locator(".total")).to_have_text("48")
        assert page.url == f"https://127.0.0.1:{port}/"

        # A long move's progress would need a second connection.
        click("Balatro", "Know Balatro.*", "Start", "Play Small Blind", "My hand", "Pick cards")
        page.get_by_label("Type the cards").fill("AH KH 7H 7C 3H 2S 9D QC")
        click("Done", "Hint")
        expect(page.locator("main")).to_contain_text("Best play")
        assert page.evaluate("overlaps") == 0

        lay(network_camera, "", "QS JH")
        click("Settings")
        page.get_by_label("Camera address").fill(network_camera.host)
        click("Set and try")
        expect(page.get_by_role("dialog", name="Watch")).to_contain_text("plain page")
        click("Continue")
        expect(page.locator("#watching .mark")).to_have_text(["Q♠", "J♥"])
        assert page.url == f"http://{address}/"
