"""One real server on SQLite."""

import gzip
import http.client
import json
import re
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.servers import MANAGE, ROOT, Kletka, wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

GZIP = {"Accept-Encoding": "gzip"}
MB = 1024 * 1024


@pytest.fixture(scope="module")
def site():
    with Kletka() as site:
        yield site


@pytest.fixture(scope="module")
def game_socket_path(site):
    game_id = Visitor(site).sign_up("host").new_game(rules="classic", opponent="link")
    return f"/ws/games/{game_id}/"


def post(site, path, body, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)
    connection.request("POST", path, body, headers or {})
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_healthz_reports_each_part(site):
    page = Visitor(site).get("/healthz")
    assert page.status == 200
    assert json.loads(page.text) == {"database": "ok", "channel_layer": "ok", "cache": "ok"}


def test_page_and_its_styles_come_compressed_and_the_styles_keep(site):
    page = gzip.decompress(Visitor(site).get("/accounts/login/", GZIP).body).decode()
    path, name = re.search(r'"(/static/[0-9a-f]{12}/([^"]+\.css))"', page).groups()
    styles = Visitor(site).get(path, GZIP)
    sheet = gzip.decompress(styles.body)
    assert (ROOT / "static/css/buttons.css").read_bytes() in sheet
    assert b"@import" not in sheet
    assert "immutable" in styles.headers["Cache-Control"]
    assert "max-age=0" in Visitor(site).get(f"/static/{name}").headers["Cache-Control"]
    assert "Warning" not in site.log


def test_unknown_host_is_told_which_setting_names_the_site(site):
    page = Visitor(site).get("/", {"Host": "example.org"})
    assert page.status == 400
    assert "KLETKA_URL" in page.text


def test_visitor_cannot_put_a_prefix_on_links(site):
    page = Visitor(site).get("/accounts/login/", {"Daphne-Root-Path": "/elsewhere"})
    assert 'href="/accounts/signup/' in page.text


def test_forwarded_address_is_not_believed_by_default(site):
    Visitor(site).get("/forwarded/", {"X-Forwarded-For": "192.0.2.7"})
    assert "127.0.0.1 GET /forwarded/ 404" in site.log


def test_oversized_body_is_refused_before_it_is_sent(site):
    status, text = post(site, "/games/new/", None, {"Content-Length": MB})
    assert (status, text) == (413, "That is too large to send. The limit is 256 KB.")


def test_oversized_body_is_refused_in_json_under_the_api(site):
    status, text = post(site, "/api/seek/", None, {"Content-Length": MB})
    assert (status, json.loads(text)["error"]["code"]) == (413, "too_large")


def test_oversized_body_of_unstated_length_is_refused(site):
    assert post(site, "/games/new/", iter([b"x" * 65536] * 16))[0] == 413


def test_import_has_room_for_an_encoded_record_and_states_its_limit_past_that(site):
    assert post(site, "/imports/", b"x" * 7 * MB)[0] != 413
    status, text = post(site, "/imports/", b"x" * 20 * MB)
    assert status == 413
    assert "2 MB" in text


@pytest.mark.parametrize("origin", [None, "http://example.org", "http://127.0.0.1:1"])
def test_socket_from_another_origin_is_refused(site, game_socket_path, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(site.ws_url + game_socket_path, origin=origin, proxy=None)


def test_unknown_socket_path_is_refused_cleanly(site):
    with pytest.raises(InvalidStatus, match="403"):
        Visitor(site).socket("/ws/nowhere/")


def test_oversized_message_closes_its_socket(site, game_socket_path):
    with Visitor(site).socket(game_socket_path) as game:
        game.send("x" * 9000)
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: game.recv(timeout=10), None))


def test_reset_link_is_kept_for_the_host_but_not_logged(site):
    Visitor(site).sign_up("forgetful", email="forgetful@example.org")
    visitor = Visitor(site)
    visitor.post("/accounts/password/reset/", email="forgetful@example.org")
    folder = Path(re.search(r"mail is kept in (.+)\.", site.log)[1])
    filed = "".join(file.read_text() for file in folder.iterdir())
    link = re.search(r"/accounts/password/reset/key/\w\S+", filed)[0]
    assert visitor.get(link).status == 200
    assert "GET /accounts/password/reset/key/***/ 302" in site.log
    assert link not in site.log


def test_no_invitation_is_logged(site):
    host = Visitor(site)
    host.sign_up("inviter")
    event = host.post("/tournaments/new/", name="5b", private="on").path.split("/")[-2]
    game = host.new_game(rules="classic")
    for path in f"/tournaments/{event}/", f"/api/tournaments/{event}/", f"/games/{game}/":
        assert host.get(path).status == 200
    host.get(f"/tournaments/{event}.csv")
    assert f"GET /tournaments/{event[:2]}***/ 200" in site.log
    assert event not in site.log
    assert game not in site.log


def test_visitors_behind_a_local_proxy_have_their_own_addresses_over_http():
    with Kletka({"KLETKA_URL": "http://kletka.school.example"}) as site:
        # The proxy appends the address that it saw to whatever the visitor wrote.
        Visitor(site).get("/proxied/", {"X-Forwarded-For": "198.51.100.1, 192.0.2.7"})
        assert "192.0.2.7 GET /proxied/ 404" in site.log


def test_requests_leave_no_database_connections_behind():
    # The garbage collector would close forgotten connections, and so hide them.
    run_manage = f"runpy.run_path({MANAGE[1]!r}, run_name='__main__')"
    command = [sys.executable, "-c", f"import gc, runpy; gc.disable(); {run_manage}"]
    requests = 60
    with Kletka({"PYTHONPATH": ROOT}, command=command) as site:
        for _ in range(requests):
            Visitor(site).get("/healthz")
        files = [file.path for file in psutil.Process(site.pid).open_files()]
    # A few stay open by design: one for each background thread that has had work.
    assert 0 < sum(path.endswith("-wal") for path in files) < requests / 2


def test_port_variable_is_the_default_and_a_taken_port_is_named(site, monkeypatch):
    monkeypatch.setitem(site.env, "PORT", str(site.port))
    result = site.manage("serve")
    assert result.returncode == 1
    assert f"Port {site.port} is already in use" in result.stderr


def test_malformed_port_variable_is_named(site, monkeypatch):
    monkeypatch.setitem(site.env, "PORT", "http")
    result = site.manage("serve")
    assert result.returncode == 1
    assert result.stderr == "PORT is malformed: expected a whole number from 0 to 65535.\n"


def test_several_workers_need_postgresql_and_redis(site):
    result = site.manage("serve", "--workers", 2)
    assert result.returncode == 1
    assert "DATABASE_URL and REDIS_URL" in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_signal_stops_it_cleanly_and_logins_survive(site, game_socket_path, number):
    player = Visitor(site).sign_up(f"stays{number}")
    with (
        player.socket(game_socket_path),
        socket.create_connection(("127.0.0.1", site.port)) as half,
    ):
        half.sendall(b"GET / HTTP/1.1\r\n")
        site.process.send_signal(number)
        assert site.process.wait(20) == 0
    assert "Traceback" not in site.log
    site.start()
    assert player.is_logged_in()


def test_sockets_fall_silent_while_a_stop_waits_for_a_request(site, game_socket_path):
    visitor, database = Visitor(site), sqlite3.connect(site.folder / "data" / "kletka.sqlite3")
    visitor.get("/accounts/signup/")
    with ThreadPoolExecutor() as pool, closing(database), visitor.socket(game_socket_path) as page:
        page.recv(60)
        database.execute("BEGIN IMMEDIATE")
        pool.submit(visitor.new_game, opponent="link", rules="classic")
        time.sleep(1)  # For the request to get as far as the lock.
        site.process.terminate()
        wait_until(lambda: not site.is_listening())
        with suppress(ConnectionClosed):
            page.send('{"action": "ping"}')
        with pytest.raises((ConnectionClosed, TimeoutError)):
            page.recv(1)
    assert site.process.wait(60) == 0
    site.start()


def test_without_numba_the_first_visitor_is_told_that_the_computer_is_missing(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    with Kletka({"PYTHONPATH": tmp_path}) as site:
        player = Visitor(site)
        assert "The computer is unavailable" in player.get("/games/new/").text
        refused = player.post("/games/new/", opponent="computer", rules="closed")
        assert refused.status >= 400
        assert "The computer is unavailable" in refused.text
        game_id = player.new_game(opponent="computer", rules="classic", side="o")
        wait_until(lambda: player.game(game_id)["moves"])
        assert "Traceback" not in site.log
