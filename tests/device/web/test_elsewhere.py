"""Phones' probes, other sites' pages, and requests for files."""

import pytest


@pytest.mark.parametrize(
    ("host", "path", "status", "body"),
    [
        ("connectivitycheck.gstatic.com", "/generate_204", 204, b""),
        ("www.google.com", "/gen_204", 204, b""),
        ("captive.apple.com", "/hotspot-detect.html", 200, b"<TITLE>Success</TITLE></HEAD><BODY>Success<"),
        ("www.msftconnecttest.com", "/connecttest.txt", 200, b"Microsoft Connect Test"),
        ("detectportal.firefox.com", "/success.txt?ipv4", 200, b"success\n"),
    ],
)
def test_a_probe_hears_that_it_is_online(abused, host, path, status, body):
    reply = abused.request("GET", path, headers={"Host": host})
    assert reply.status == status
    assert body in reply.body


@pytest.mark.parametrize("path", ["/", "/state", "/news"])
def test_any_site_leads_to_the_board(abused, path):
    reply = abused.request("GET", path, headers={"Host": "cards.example"})
    assert (reply.status, reply.body) == (302, b"")
    assert reply.headers["Location"] == f"http://{abused.run(expression='app.link.address()')}/"


CHANGES = {
    "/act": {"action": "play", "cards": ["AS"]},
    "/hand": "AS",
    "/game": {"game": "holdem"},
    "/show": {"pace": 50},
    "/teach": {"forget": True},
    "/photo": {"width": 640, "height": 480},
    "/photo/1": "",
}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://cards.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "192.168.4.1", "oRiGiN": "http://192.168.4.1.cards.example"},
        # A rebound name is its own origin.
        {"Host": "cards.example", "Origin": "http://cards.example"},
        {"Host": "192.168.4.1.cards.example", "Origin": "http://192.168.4.1.cards.example"},
        {"Host": "localhost1", "Origin": "http://localhost1"},
        {"Host": "cards.example"},
    ],
    ids=str,
)
def test_another_site_changes_nothing(abused, headers):
    for path, body in CHANGES.items():
        reply = abused.request("POST", path, body, headers)
        assert reply.status == 403, path
        assert "Access-Control-Allow-Origin" not in reply.headers


@pytest.mark.parametrize("host", ["192.168.4.1", "10.0.0.7:80", "localhost:8080"])
def test_the_board_s_own_page_is_let_in(abused, host):
    assert (
        abused.request("POST", "/show", {"skip": True}, {"Host": host, "Origin": f"http://{host}"}).status
        == 200
    )


def test_no_route_serves_a_file(abused):
    names = [path.name for path in abused.folder.iterdir()]
    assert {"identity.json", "balatro.json", "page.html.gz"} <= set(names)
    for name in [*names, "settings.json", "main.py", "page", "classic", "borrow"]:
        for path in (f"/{name}", f"//{name}", f"/../{name}", f"/photo/../{name}", f"/%2e%2e/{name}", name):
            for method in ("GET", "POST"):
                assert abused.request(method, path).status == 404, path
