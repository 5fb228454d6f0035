"""The Caddyfile and the nginx configuration in deploy/, each run in front of a real server."""

import json
import re
import socket
import sys

import pytest

from tests.support.proxies import HAS_IPV6, HOST, Caddy, Client, Nginx
from tests.support.servers import ROOT, Kletka, wait_until
from tests.support.visitor import PASSWORD

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[Caddy, Nginx])
def kind(request, require):
    require(request.param.program)
    return request.param


@pytest.fixture(scope="module")
def proxy(kind):
    proxy = kind()
    env = {"KLETKA_URL": proxy.origin}
    if kind is Caddy:
        networks = re.search("KLETKA_PROXIES: (.*)", (ROOT / "compose.yaml").read_text())[1]
        env["KLETKA_PROXIES"] = f"{networks},127.0.0.0/8"
    with Kletka(env) as proxy.site:
        proxy.upstream_port = proxy.site.port
        with proxy:
            yield proxy


@pytest.fixture
def proxy_with_no_site(kind):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        with kind(refusing.getsockname()[1]) as proxy:
            yield proxy


def sign_up(proxy, name):
    player = Client(proxy)
    player.request("/accounts/signup/")
    page = player.request(
        "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD
    )
    assert (page.status, page.headers["Strict-Transport-Security"]) == (302, "max-age=15552000")
    return player


def wait_for_ply(game_socket, ply):
    while f'data-ply="{ply}"' not in game_socket.recv(timeout=20):
        pass


def test_rated_game_is_played_on_sockets_over_tls(proxy):
    players = {name: sign_up(proxy, name) for name in ("anna", "boris")}
    anna, boris = players.values()
    created = anna.request("/games/new/", rules="classic", opponent="link", rated="on")
    path = created.headers["Location"]
    boris.request(f"{path}join/", join="")
    game = json.loads(anna.request(f"/api{path}").text)

    with (
        players[game["x"]].socket(f"/ws{path}") as x,
        players[game["o"]].socket(f"/ws{path}") as o,
    ):
        for ply, move in enumerate("51327"):
            mover, other = (o, x) if ply % 2 else (x, o)
            mover.send(json.dumps({"action": "move", "move": move, "ply": str(ply)}))
            wait_for_ply(other, ply + 1)

    winner = json.loads(anna.request(f"/api/players/{game['x']}/").text)
    assert winner["ratings"]["classic"]["rating"] == 1220


@pytest.mark.skipif(sys.platform != "linux", reason="Needs a second loopback address.")
def test_site_sees_the_visitors_address_and_not_the_one_they_claim(proxy):
    # Behind Caddy the visitor is in KLETKA_PROXIES too, as one on a school's network would be.
    proxy.request("/who/", headers={"X-Forwarded-For": "192.0.2.7"}, source="127.0.0.2")
    assert "127.0.0.2 GET /who/ 404" in proxy.site.log


@pytest.mark.skipif(not HAS_IPV6, reason="This machine has no IPv6.")
def test_visitor_may_come_by_ipv6(proxy):
    proxy.request("/six/", source="::1")
    wait_until(lambda: "::1 GET /six/ 404" in proxy.site.log)


def test_oversized_body_gets_our_explanation(proxy):
    response = proxy.request("/imports/", b"x" * 9 * 1024 * 1024)
    assert response.status == 413
    assert "2 MB" in response.text


def test_no_reset_link_is_logged_while_the_site_is_down(proxy_with_no_site):
    proxy, link = proxy_with_no_site, "/accounts/password/reset/key/1-secret/"
    opened = proxy.request(link)
    followed = proxy.request("/rules/", headers={"Referer": proxy.origin + link})
    proxy.stop()
    assert (opened.status, followed.status) == (502, 502)
    assert "secret" not in proxy.log


def test_no_reset_link_is_logged_when_the_site_dies_in_mid_answer(kind):
    with (
        socket.create_server(("127.0.0.1", 0)) as dying,
        kind(dying.getsockname()[1]) as proxy,
        proxy.connect() as visitor,
    ):
        visitor.sendall(f"GET /reset/key/1-secret/ HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode())
        dying.settimeout(30)
        with dying.accept()[0] as upstream:
            assert b"secret" in upstream.recv(4096)
            upstream.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nHalf")
        while visitor.recv(4096):
            pass
        proxy.stop()
        assert "secret" not in proxy.log


def test_our_own_page_is_shown_while_the_site_is_down(proxy_with_no_site):
    page = proxy_with_no_site.request("/games/abcd1234.png")
    form = proxy_with_no_site.request("/games/new/", "rules=classic")
    for answer in (page, form):
        assert (answer.status, answer.headers["Content-Type"]) == (502, "text/html; charset=utf-8")
        assert answer.headers["Cache-Control"] == "no-store"
        assert "your games are safe" in answer.text
        assert "часы стоят" in answer.text
    assert (page.headers["Refresh"], form.headers["Refresh"]) == ("10", None)


def test_our_own_page_is_shown_while_the_site_hangs(kind):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        kind(silent.getsockname()[1], timeout="100ms") as proxy,
    ):
        page = proxy.request("/")
    assert page.status == 502
    assert "your games are safe" in page.text
