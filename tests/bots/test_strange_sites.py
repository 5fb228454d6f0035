"""Wrong addresses, and sites that redirect, limit or break."""

import json
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from games.bots.reports import Fatal
from games.bots.schemas import Standing
from games.bots.seeking import Seeker, next_level
from games.bots.site import Site, Unreachable
from tests.bots.puppets import kletka, puppet
from tests.support.servers import free_port

TOKEN = "kletka_secret"
ME = (200, {}, {"username": "robot", "kind": "bot", "ratings": {}})
LEVELS = {level: 300 * level for level in range(1, 9)}


def refusal(status, code, **headers):
    return status, headers, {"error": {"code": code, "message": "No."}}


class Mock(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.asked.append((self.path, self.headers.get("Authorization"), body))
        answers = self.server.answers.get(self.path, [(404, {}, "<html>")])
        status, headers, content = answers.pop(0) if len(answers) > 1 else answers[0]
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = answer

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mock_site(monkeypatch):
    """Each path gives its answers in turn, and then the last for ever."""
    monkeypatch.setenv("no_proxy", "*")

    def start(answers):
        server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Mock))
        server.answers, server.asked = answers, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(server.shutdown)
        return server

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize(
    "address", ["", "kletka.example", "ftp://x", "http://", "http://me:pw@x", "http://x:99999"]
)
def test_address_that_is_no_site_is_refused(address):
    with pytest.raises(Fatal, match="address should be like"):
        Site(address, TOKEN)


@pytest.mark.parametrize("token", ["", "secret\nmore", "секрет", "Bearer secret"])
def test_malformed_token_is_refused_without_being_shown(token):
    with pytest.raises(Fatal, match="KLETKA_TOKEN") as refused:
        Site("http://127.0.0.1", token)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("answer", [(404, {}, "<html>"), (200, {}, "<html>"), (502, {}, "")])
def test_answer_that_is_not_the_apis_counts_as_an_outage(mock_site, answer):
    with pytest.raises(Unreachable, match=f"status {answer[0]}"):
        Site(mock_site({"/api/me/": [answer]}).url, TOKEN).me()


def test_redirect_is_reported_and_not_followed(mock_site):
    other = mock_site({})
    site = mock_site({"/api/me/": [(307, {"Location": f"{other.url}/api/me/"}, "")]})
    with pytest.raises(Fatal, match=f"redirects to {other.url}. "):
        Site(site.url, TOKEN).me()
    assert other.asked == []


@pytest.mark.slow
def test_socket_that_is_redirected_takes_no_token_along(mock_site, bridge):
    other = mock_site({})
    moved = (307, {"Location": f"ws://127.0.0.1:{other.server_port}/ws/api/"}, "")
    site = mock_site({"/api/me/": [ME], "/ws/api/": [moved]})
    assert "Cannot open a WebSocket" in bridge(site.url, TOKEN, puppet("first")).ends_with(1)
    assert site.asked[-1] == ("/ws/api/", f"Bearer {TOKEN}", b"")
    assert not any(token for _, token, _ in other.asked)


@pytest.mark.slow
def test_site_that_is_not_there_is_one_line(bridge):
    output = bridge(f"http://127.0.0.1:{free_port()}", TOKEN, puppet("first")).ends_with(1)
    assert output.count("\n") == 1
    assert "Cannot reach a Kletka site at http://127.0.0.1:" in output


@pytest.mark.slow
def test_missing_program_is_found_out_before_the_site_is_asked(mock_site, bridge):
    site = mock_site({})
    assert "no such program" in bridge(site.url, TOKEN, ["./nothing"]).ends_with(1)
    assert site.asked == []


@pytest.mark.slow
def test_help_makes_no_data_folder(tmp_path):
    command = kletka("help", "bot", env={"KLETKA_DATA_DIR": tmp_path / "data"})
    assert "bot URL [--games N]" in command.communicate()[0]
    assert not (tmp_path / "data").exists()


def seeker_at(site, lines):
    return Seeker(Site(site.url, TOKEN), "3+2", 600, lines.append)


def test_rate_limit_is_waited_out(mock_site):
    site, lines = mock_site({"/api/seek/": [refusal(429, "too_many", **{"Retry-After": 90})]}), []
    seeker = seeker_at(site, lines)
    for _ in range(3):
        seeker.advance(Standing())
    assert len(site.asked) == 1
    assert lines == ["The site limits how fast a bot may go. Waiting 90 s."]


def test_barred_bot_on_a_site_with_no_engine_still_asks_for_level_1(mock_site):
    levels = [{"level": level, "rating": rating} for level, rating in LEVELS.items()]
    site = mock_site(
        {
            "/api/seek/": [refusal(403, "too_many_aborts")],
            "/api/levels/": [(200, {}, {"levels": levels})],
            "/api/computer-games/": [refusal(503, "engine_missing"), refusal(403, "unavailable")],
        }
    )
    with pytest.raises(Fatal, match="refuses a rated game: No"):
        seeker_at(site, []).advance(Standing())
    assert [json.loads(body)["level"] for *_, body in site.asked[-2:]] == [4, 1]


@pytest.mark.parametrize(
    ("provisional", "levels"), [(True, [4, 5, 3, 6, 2, 4]), (False, [4, 5, 4, 5, 4, 5])]
)
def test_levels_near_the_rating_take_turns(provisional, levels):
    standing, met, played = Standing(rating=1250, provisional=provisional), [], []
    for _ in levels:
        played.append(next_level(standing, LEVELS, met))
        met = [*(level for level in met if level != played[-1]), played[-1]]
    assert played == levels
