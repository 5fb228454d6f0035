"""The address that the server prints, and that its pages hand out."""

import io
import re
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import qrcode
from django.core.management.base import OutputWrapper

from config import data_dir
from config.server import greeting
from core import network
from games.templatetags.games import qr_code
from tests.support.players import client_of, make_player, win_rated_game
from tests.tournaments.support import make_event

HOME = {"lo": ["127.0.0.1", "::1"], "wlan0": ["fe80::1%wlan0", "fd00::5", "192.168.1.5"]}
NOTICE = "The site’s address works only on this computer."


@pytest.fixture
def start(monkeypatch):
    """Greets as a server on that host and those interfaces would, and returns what it printed."""
    monkeypatch.setattr(network, "_listening_on", None)

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    def state(name):
        return SimpleNamespace(isup=name != "unplugged", flags="pointopoint" * (name == "tun0"))

    def start(host, interfaces=HOME, *, in_container=False, is_terminal=False):
        entries = {name: list(map(entry, each)) for name, each in interfaces.items()}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: state(name) for name in entries})
        monkeypatch.setattr(network, "in_container", lambda: in_container)
        out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
        out.isatty = lambda: is_terminal
        greeting.greet(OutputWrapper(out), SimpleNamespace(getsockname=lambda: (host, 8123)))
        return out.buffer.getvalue().decode()

    return start


@pytest.mark.parametrize(
    ("host", "interfaces", "address"),
    [
        ("0.0.0.0", HOME, "192.168.1.5"),
        ("::", HOME, "192.168.1.5"),
        ("::", {"eth0": ["fe80::1%eth0", "fd00::5"]}, "[fd00::5]"),
        ("0.0.0.0", {"eth0": ["10.1.1.1"], **HOME}, "192.168.1.5"),
        ("0.0.0.0", {"virbr0": ["192.168.122.1"], "eth0": ["172.20.0.9"]}, "172.20.0.9"),
        (
            "0.0.0.0",
            {"tun0": ["10.8.0.2"], "unplugged": ["10.9.0.2"], "en0": ["10.0.0.7"]},
            "10.0.0.7",
        ),
    ],
)
def test_on_every_interface_it_prints_the_address_for_friends(start, host, interfaces, address):
    assert start(host, interfaces).splitlines() == [
        "Kletka is at http://127.0.0.1:8123/ (Ctrl+C stops it)",
        f"On your network: http://{address}:8123/",
    ]


def test_a_terminal_gets_that_address_as_a_qr_code(start):
    printed = start("0.0.0.0", is_terminal=True)
    rows = []
    for line in re.sub(r"\x1b\[[\d;]*m", "", printed).splitlines()[2:]:
        rows += [[each in "▀█" for each in line], [each in "▄█" for each in line]]
    code = qrcode.QRCode(border=2)
    code.add_data("http://192.168.1.5:8123/")
    assert rows[:-1] == code.get_matrix()


def test_it_prints_no_address_that_friends_cannot_use(start):
    assert len(start("127.0.0.1", is_terminal=True).splitlines()) == 1
    assert "No network was found" in start("0.0.0.0", {"eth0": ["169.254.3.4", "fd00::5"]})
    assert "set KLETKA_URL" in start("0.0.0.0", {"eth0": ["172.17.0.2"]}, in_container=True)
    assert "192.168.1.5" in start("0.0.0.0", in_container=True)


def test_the_public_address_comes_before_the_networks(start, settings, rf):
    settings.PUBLIC_URL = "https://kletka.example.org"
    assert start("0.0.0.0").splitlines()[1:] == ["Its public address: https://kletka.example.org/"]
    assert network.site_of(rf.get("/", headers={"host": "localhost"})) == settings.PUBLIC_URL


@pytest.mark.parametrize(
    ("opened", "handed_out"),
    [
        ("localhost:8123", "192.168.1.5:8123"),
        ("[::1]:8123", "192.168.1.5:8123"),
        ("0.0.0.0:8123", "192.168.1.5:8123"),
        ("laptop.local:8123", "laptop.local:8123"),
        ("10.1.1.1:80", "10.1.1.1:80"),
    ],
)
def test_only_an_address_of_this_computer_alone_is_replaced(start, rf, opened, handed_out):
    start("0.0.0.0")
    assert network.host_of(rf.get("/", headers={"host": opened})) == handed_out


@pytest.mark.parametrize(
    ("visitor", "handed_out"),
    [
        ({"REMOTE_ADDR": "::1"}, "192.168.1.5:8123"),
        ({"REMOTE_ADDR": "::ffff:127.0.0.1"}, "192.168.1.5:8123"),
        ({"REMOTE_ADDR": "203.0.113.7"}, "localhost"),
        ({"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": "203.0.113.7"}, "localhost"),
    ],
)
def test_only_a_visitor_at_this_computer_is_told_its_address(start, rf, visitor, handed_out):
    start("::")
    assert network.host_of(rf.get("/", headers={"host": "localhost"}, **visitor)) == handed_out


def test_every_page_hands_out_a_working_address_or_says_how_to_get_one(start, db):
    teacher = make_player("teacher")
    client = client_of(teacher)
    finished = win_rated_game(teacher, make_player("pupil")).get_absolute_url()
    private, public = (make_event(players=0, private=each) for each in (True, False))
    invitation = client.post("/games/new/", {"opponent": "link", "rules": "classic"}).url
    events = [each.get_absolute_url() for each in (private, public)]
    paths = [invitation, finished, *events, *(f"{each}projector/" for each in events)]
    paths += ["/analysis/", "/editor/", "/paper/", "/paper/rules/"]

    def pages():
        return {path: client.get(path, headers={"host": "127.0.0.1:8123"}).text for path in paths}

    start("0.0.0.0")
    on_network = pages()
    assert qr_code(f"http://192.168.1.5:8123{invitation}") in on_network[invitation]
    assert "point a phone" in on_network[invitation]
    for path, page in on_network.items():
        body = page.partition("<body")[2]
        assert "192.168.1.5:8123" in body, path
        assert "127.0.0.1" not in body, path
        assert NOTICE not in body, path
    start("127.0.0.1")
    for path, page in pages().items():
        assert NOTICE in page, path
        assert "<code>--host 0.0.0.0</code>" in page, path
        assert "point a phone" not in page, path
    start("0.0.0.0", {})
    assert "address on your network" in pages()[invitation]


def test_a_site_with_no_staff_says_how_to_make_the_first(db, settings, monkeypatch, tmp_path):
    monkeypatch.chdir(settings.BASE_DIR)
    monkeypatch.setattr(sys, "executable", str(settings.BASE_DIR / ".venv/bin/python"))
    assert greeting.first_staff_advice().endswith(
        ": ./.venv/bin/python ./manage.py createsuperuser"
    )

    monkeypatch.setattr(data_dir, "INSTALLED", True)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["/opt/my site/kletka"])
    assert greeting.first_staff_advice().endswith(": '/opt/my site/kletka' createsuperuser")
    (tmp_path / "kletka").touch(0o755)
    assert greeting.first_staff_advice().endswith(": kletka createsuperuser")

    make_player("root", is_staff=True)
    assert greeting.first_staff_advice() == ""
