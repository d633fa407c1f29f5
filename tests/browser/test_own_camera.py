"""Watching through the phone's own camera, for which Chromium plays a file."""

import pytest
from playwright.sync_api import expect

from tests.browser.watching import filmed, reports, sees_marks, sees_picture, shows, table, wait_for_reports

pytestmark = pytest.mark.slow
MARKS = "A♥ K♥ 7♥ 7♣ 3♥"
# Keeps each stream and wake lock, and fails as `window.fault` says.
_SPY = """{
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    Object.assign(window, { tracks: [], wishes: [], locks: 0 });
    navigator.mediaDevices.getUserMedia = async (wish) => {
        wishes.push(wish);
        if (window.fault) throw new DOMException("", fault);
        const stream = window.standIn?.() ?? (await open(wish));
        tracks.push(...stream.getTracks());
        return stream;
    };
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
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


def test_one_tap_watches_and_a_reload_goes_on_until_stop(phone):
    phone.tap("Watch")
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
    phone.page.evaluate("tracks.at(-1).stop()")
    phone.sees("The camera was unplugged")
    phone.wait_until(lambda: any(report.get("trouble") for report in reports(phone)[before:]))
    sees_marks(phone, MARKS)


def test_a_frozen_camera_is_named_and_opened_again(phone):
    phone.page.evaluate("""() => {
        window.standIn = () => {
            const canvas = document.createElement("canvas");
            const stream = canvas.captureStream();
            Object.assign(canvas.getContext("2d"), { fillStyle: "grey" }).fillRect(0, 0, 300, 150);
            window.standIn = null;
            return stream;
        };
    }""")
    phone.tap("Watch")
    phone.sees("picture has frozen")
    assert not phone.sent("/photo")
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


def test_a_plain_page_explains_the_warning_and_leads_to_https(phone):
    """Loopback is a secure context, so the page is told otherwise."""
    phone.page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    state = phone.board.get("/state")
    ports = [phone.board.port, None]
    phone.page.route("**/state", lambda route: route.fulfill(json=state | {"ports": ports}))
    phone.reload()
    phone.tap("Watch")
    phone.sees("flash it again")
    ports[1] = phone.board.port
    secure = phone.board.url.replace("http:", "https:") + "/"
    phone.page.route(secure, lambda route: route.fulfill(body="secure"))
    phone.reload()
    phone.tap("Watch")
    phone.sees("the browser will warn")
    assert not phone.page.evaluate("wishes")
    phone.tap("Continue")
    expect(phone.page).to_have_url(secure + "#watch")
