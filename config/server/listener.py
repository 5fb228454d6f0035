"""The listening socket."""

import contextlib
import errno
import socket
import sys

from django.core.management import CommandError

# macOS refuses "unlimited", and anything above its OPEN_MAX.
OPEN_FILE_LIMITS = (10_240, 1_048_576)


def listen(host: str, port: int) -> socket.socket:
    host = host.strip("[]")
    try:
        return socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=4096,
            dualstack_ipv6=host == "::",
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop the program that has it, or choose another."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def raise_open_file_limit() -> None:
    """Every player online holds a socket, and the usual limit is 1,024 or less."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILE_LIMITS:
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if wanted > soft:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
