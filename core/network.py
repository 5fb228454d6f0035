"""The address at which other people reach this site, for links and QR codes."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import psutil  # type: ignore[import-untyped]
from django.conf import settings
from django.http import HttpRequest

# Interfaces that lead to this machine's own containers and virtual machines.
VIRTUAL_INTERFACES = ("br-", "bridge", "docker", "lxc", "lxd", "podman", "vbox", "virbr", "vmnet")
CONTAINER_MARKERS = ("/.dockerenv", "/run/.containerenv")
# What Docker and Podman give a container by default. No other machine has a route to these.
CONTAINER_NETWORKS = ("172.16.0.0/12", "192.168.65.0/24", "10.88.0.0/15", "10.0.2.0/24")

# Where this process listens. Another ASGI server than ours leaves it unknown.
_listening_on: tuple[str, int] | None = None


def set_listener(listener: socket.socket) -> None:
    global _listening_on
    _listening_on = listener.getsockname()[:2]


def serves_network() -> bool:
    return _listening_on is not None and not ip_address(_listening_on[0]).is_loopback


def site_url() -> str:
    """The public URL, or else the one on this machine's network, or ""."""
    if settings.PUBLIC_URL or not (_listening_on and serves_network()):
        return settings.PUBLIC_URL
    host, port = _listening_on
    if ip_address(host).is_unspecified:
        host = machine_address(with_ipv6=":" in host)
    return http_url(host, port) if host else ""


def site_of(request: HttpRequest) -> str:
    """The site's URL for this visitor to pass on. It is loopback only if there is no other."""
    opened = f"{request.scheme}://{request.get_host()}"
    if not is_local(opened):
        return opened
    # Anybody can send `Host: localhost`, and must not learn a server's private address by it.
    return (site_url() if _is_from_this_machine(request) else settings.PUBLIC_URL) or opened


def host_of(request: HttpRequest) -> str:
    """What another person types to reach the site."""
    return urlsplit(site_of(request)).netloc


def is_local(url: str) -> bool:
    """Whether the URL means another machine to whoever is sent it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def machine_address(*, with_ipv6: bool) -> str:
    """This machine's address on its local network, or "".

    It is read from the interfaces, so nothing is sent and a router with no internet will do. It is
    read anew each time, since a laptop moves between networks.
    """
    families = {socket.AF_INET, socket.AF_INET6} if with_ipv6 else {socket.AF_INET}
    found = []
    # A hardened service may not be allowed to list interfaces.
    with suppress(OSError):
        states = psutil.net_if_stats()
        for name, entries in psutil.net_if_addrs().items():
            state = states.get(name)
            is_vpn = state and "pointopoint" in state.flags
            if state and state.isup and not is_vpn and not name.startswith(VIRTUAL_INTERFACES):
                found += [ip_address(each.address) for each in entries if each.family in families]
    return str(min(filter(_is_reachable, found), key=_preference, default=""))


def in_container() -> bool:
    return any(Path(marker).exists() for marker in CONTAINER_MARKERS)


def _is_from_this_machine(request: HttpRequest) -> bool:
    # A listener on `::` sees an IPv4 visitor as `::ffff:127.0.0.1`.
    visitor = request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:")
    return visitor in {"127.0.0.1", "::1"} and "X-Forwarded-For" not in request.headers


def _is_reachable(address: IPv4Address | IPv6Address) -> bool:
    if address.is_loopback or address.is_link_local:
        return False
    return not (any(address in ip_network(each) for each in CONTAINER_NETWORKS) and in_container())


def _preference(address: IPv4Address | IPv6Address) -> tuple[int, bool, bool]:
    """IPv4 is shorter to type, and most home routers hand out 192.168."""
    return address.version, not address.is_private, not str(address).startswith("192.168.")
