"""Setting a network camera, and what goes wrong with it or with the link while watching."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.phone import encode
from tests.browser.watching import SIZE, lay, reports, sees_marks, sees_picture, shows, watch_through
from tests.support.mock_camera import mock_camera

pytestmark = pytest.mark.slow
FIRST, SECOND = "AH KH 7H 7C 3H", "QS JH 2D 3H KH"


def set_camera(phone, text):
    phone.page.get_by_label("Camera address").fill(text)
    phone.tap("Set and try")


def test_a_camera_is_set_by_its_host_tried_and_removed(phone, network_camera):
    lay(network_camera)
    phone.page.context.add_cookies([{"name": "secret", "value": "1", "url": network_camera.url}])
    phone.tap("Settings")
    set_camera(phone, "ftp://" + network_camera.host)
    phone.sees("starts with http://")
    set_camera(phone, f" {network_camera.host} ")
    phone.sees("The camera works, at 1200 × 800")
    assert phone.board.get("/state")["camera"] == network_camera.url
    ((_, headers),) = network_camera.requests
    assert "Cookie" not in headers
    phone.tap("Remove")
    expect(phone.page.get_by_label("Camera address")).to_have_value("")
    assert phone.board.get("/state")["camera"] is None


def test_each_fault_of_a_camera_is_named(phone, network_camera):
    camera, readable = network_camera, {"Access-Control-Allow-Origin": "*"}
    phone.tap("Settings")
    with mock_camera() as elsewhere:
        faults = [
            ("does not answer", {"is_on": False}),
            ("error 503", {"status": 503}),
            ("is no picture", {"snapshot": lambda: b"<h1>Camera</h1>"}),
            ("forbids this page to read it", {"headers": {}}),
            (
                "is no picture",
                {"headers": readable | {"Content-Type": "multipart/x-mixed-replace;boundary=a"}},
            ),
            ("over 8 MB", {"snapshot": lambda: bytes(9_000_000)}),
            ("a redirect", {"status": 302, "headers": readable | {"Location": elsewhere.url}}),
            ("does not answer", {"status": 302, "headers": {"Location": elsewhere.url}}),
            ("does not answer", {"snapshot": lambda: camera.closing.wait() and b""}),
        ]
        for words, changes in faults:
            camera.mend()
            lay(camera)
            vars(camera).update(changes)
            set_camera(phone, camera.url)
            phone.sees(words)
            expect(phone.button("Set and try")).not_to_have_attribute("aria-busy", "true")
            phone.tap("Remove")
            phone.sees_no(words)
        assert not elsewhere.requests


@pytest.fixture
def watching(phone, network_camera):
    """A phone that has watched one hand being scored."""
    lay(network_camera, FIRST)
    watch_through(phone, network_camera)
    phone.sees_total(48)
    return phone


def goes_on(phone, camera, words):
    """The hand that was scored is not scored again, and the next one is."""
    sees_marks(phone, "A♥ K♥ 7♥ 7♣ 3♥")
    phone.sees_no(words)
    scored = shows(phone.board)
    lay(camera, "", SECOND)
    phone.sees_total(18)
    assert shows(phone.board) == scored + 1


def test_an_unplugged_camera_is_named_on_the_page_and_the_board(watching, network_camera):
    scored = shows(watching.board)
    network_camera.is_on = False
    watching.sees("The camera does not answer")
    sees_picture(watching, False)
    watching.board.wait_for_text("lost")
    network_camera.mend()
    goes_on(watching, network_camera, "does not answer")
    assert shows(watching.board) == scored + 1


def test_a_covered_camera_sends_no_frame(watching, network_camera):
    uploads = len(watching.sent("/photo"))
    network_camera.show(encode(Image.new("RGB", SIZE, (6, 4, 4)), "JPEG"))
    watching.sees("sees only darkness")
    watching.wait_until(
        lambda: [report.get("trouble") for report in reports(watching)[-3:]] == ["covered"] * 3
    )
    assert len(watching.sent("/photo")) == uploads
    lay(network_camera, FIRST)
    goes_on(watching, network_camera, "darkness")


def test_a_lost_link_is_named_and_hides_the_picture(watching, network_camera):
    scored, address = shows(watching.board), watching.board.url + "/**"
    watching.page.route(address, lambda route: route.abort())
    watching.sees("Cannot reach the board")
    sees_picture(watching, False)
    watching.page.unroute(address)
    goes_on(watching, network_camera, "Cannot reach")
    assert shows(watching.board) == scored + 1


def test_watching_outlasts_a_restart_of_the_board(watching, network_camera):
    watching.board.cut_power()
    watching.sees("Cannot reach the board")
    watching.board.start()
    goes_on(watching, network_camera, "Cannot reach")


def test_a_refused_frame_is_named_and_sent_again(watching, network_camera):
    refusal = {"error": "the board is out of memory", "code": "out_of_memory"}
    watching.page.route("**/photo", lambda route: route.fulfill(status=503, json=refusal))
    lay(network_camera, "", SECOND)
    watching.sees("The board is out of memory.")
    watching.page.unroute("**/photo")
    watching.sees_total(18)
    watching.sees_no("out of memory")
