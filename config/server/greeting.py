"""What the server prints as it starts: where it is, and what its host should do next."""

import os
import shlex
import shutil
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

import qrcode  # type: ignore[import-untyped]
from django.conf import settings
from django.core.management.base import OutputWrapper

from accounts.models import Player
from config import data_dir
from core import network

# Black on white whatever the terminal's colours, since not every camera reads an inverted code.
BLACK_ON_WHITE, RESET = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
# A character holds two modules, one above the other.
HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def greet(out: OutputWrapper, listener: socket.socket) -> None:
    network.set_listener(listener)
    host, port = listener.getsockname()[:2]
    # "Every interface" is no address to open.
    own_url = network.http_url("127.0.0.1" if host in {"0.0.0.0", "::"} else host, port)
    out.write(f"Kletka is at {own_url}/ (Ctrl+C stops it)")
    if url := network.site_url():
        if url != own_url:
            label = "Its public address" if settings.PUBLIC_URL else "On your network"
            out.write(f"{label}: {url}/")
        # A log has no use for the code.
        if out.isatty() and str(out.encoding).lower() == "utf-8" and not network.is_local(url):
            out.write("\n".join(_qr_lines(f"{url}/")))
    elif network.serves_network() and network.in_container():
        out.write("In a container, others need the host machine's address: set KLETKA_URL to it.")
    elif network.serves_network():
        out.write("No network was found, so for now only this computer can reach the site.")
    out.flush()


def first_staff_advice() -> str:
    """Empty once the site has staff."""
    if Player.objects.filter(is_staff=True, is_active=True).exists():
        return ""
    is_configured = any(map(os.environ.get, ("KLETKA_DATA_DIR", "DATABASE_URL")))
    where = ", with this server's environment" if is_configured else ""
    command = shlex.join([*_manage_command(), "createsuperuser"])
    return f"The site has no staff yet. To make the first{where}, run: {command}"


def _manage_command() -> list[str]:
    if data_dir.INSTALLED:
        return ["kletka" if shutil.which("kletka") else _short(sys.argv[0])]
    return [_short(sys.executable), _short(settings.BASE_DIR / "manage.py")]


def _short(path: str | Path) -> str:
    # Not resolved: a virtual environment's Python is a link that works only under its own name.
    full = Path(path).absolute()
    return f"./{full.relative_to(Path.cwd())}" if full.is_relative_to(Path.cwd()) else str(full)


def _qr_lines(url: str) -> Iterator[str]:
    code = qrcode.QRCode(border=2)
    code.add_data(url)
    rows = code.get_matrix()
    # The number of rows is odd, so the blank first one also ends the last pair.
    for upper, lower in zip(rows[::2], [*rows[1::2], rows[0]], strict=True):
        blocks = "".join(HALF_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        yield f"{BLACK_ON_WHITE}{blocks}{RESET}"
