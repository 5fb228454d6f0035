"""The real Caddy and nginx on loopback, with the configurations in deploy/."""

import contextlib
import http.client
import re
import socket
import ssl
import subprocess
from urllib.parse import urlencode

import psutil
from websockets.sync.client import connect

from tests.support.servers import ROOT, Service, clean_env, find_program, free_port

HOST = "kletka.example.org"
DEPLOY = ROOT / "deploy"
HAS_IPV6 = any(
    address.address == "::1" for card in psutil.net_if_addrs().values() for address in card
)


class Proxy(Service):
    """`timeout` is how long it waits for an answer from `upstream_port`."""

    def __init__(self, upstream_port=None, timeout="60s"):
        super().__init__()
        self.upstream_port = upstream_port
        self.timeout = timeout
        self.http_port = free_port()
        self.origin = f"https://{HOST}:{self.port}"

    def connect(self, source="127.0.0.1"):
        host = "::1" if ":" in source else "127.0.0.1"
        plain = socket.create_connection((host, self.port), 30, source_address=(source, 0))
        return self.tls.wrap_socket(plain, server_hostname=HOST)

    @property
    def tls(self):
        return ssl.create_default_context(cafile=self.folder / self.authority)

    def request(self, path, form=None, headers=None, source="127.0.0.1"):
        connection = http.client.HTTPConnection(HOST, self.port)
        connection.sock = self.connect(source)
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        # Like a browser, read an answer that comes before the whole body is sent.
        with contextlib.suppress(ConnectionError, ssl.SSLError):
            connection.request("POST" if form else "GET", path, form, headers)
        with connection.getresponse() as response:
            response.text = response.read().decode()
        connection.close()
        return response

    def _is_ready(self):
        try:
            self.connect().close()
        except OSError:
            return False
        return True


def _adapted(name, replacements):
    text = (DEPLOY / name).read_text()
    for deployed, here in replacements.items():
        assert deployed in text, f"{name} no longer has {deployed}."
        text = text.replace(deployed, here)
    return text


class Caddy(Proxy):
    program = "caddy"
    authority = "caddy/pki/authorities/local/root.crt"

    def _launch(self, **streams):
        # Certificates from an authority of its own, which no trust store learns of, and no ACME.
        local = [
            "admin off",
            "local_certs",
            "skip_install_trust",
            f"http_port {self.http_port}",
            f"https_port {self.port}",
            "default_bind 127.0.0.1" + " [::1]" * HAS_IPV6,
        ]
        replacements = {
            "admin off": "\n".join(local),
            "kletka:8000": f"127.0.0.1:{self.upstream_port}",
            "timeout 60s": f"timeout {self.timeout}",
            "/etc/caddy": f'"{DEPLOY}"',
        }
        (self.folder / "Caddyfile").write_text(_adapted("Caddyfile", replacements))
        folders = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], self.folder)
        env = clean_env({"KLETKA_DOMAIN": HOST} | folders)
        return subprocess.Popen(["caddy", "run"], cwd=self.folder, env=env, **streams)


class Nginx(Proxy):
    program = "nginx"
    authority = "fullchain.pem"

    def _launch(self, **streams):
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
            "-keyout privkey.pem -out fullchain.pem "
            f"-subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
        )
        subprocess.run(certify.split(), cwd=self.folder, check=True, **streams)
        replacements = {
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen [::]:80": f"listen [::1]:{self.http_port}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            f"/etc/letsencrypt/live/{HOST}": str(self.folder),
            "/usr/local/src/kletka/deploy": f'"{DEPLOY}"',
        }
        site = _adapted("nginx.conf", replacements)
        if not HAS_IPV6:
            site = re.sub(r"listen \[.*", "", site)
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log stderr; events {} "
            f"http {{ access_log off; {scratch} proxy_read_timeout {self.timeout}; {site} }}"
        )
        options = ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        return subprocess.Popen([find_program("nginx"), *options], **streams)


class Client:
    """A visitor with cookies, who comes through a proxy."""

    def __init__(self, proxy):
        self.proxy = proxy
        self.cookies = {}

    def request(self, path, **form):
        headers = self._cookie_header() | {"Origin": self.proxy.origin}
        if "csrftoken" in self.cookies:
            headers["X-CSRFToken"] = self.cookies["csrftoken"]
        response = self.proxy.request(path, urlencode(form), headers)
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, value = cookie.partition(";")[0].split("=", 1)
            assert "Secure" in cookie or not re.match("csrf|session", name)
            self.cookies[name] = value
        return response

    def socket(self, path):
        origin = self.proxy.origin
        return connect(
            origin.replace("https:", "wss:") + path,
            sock=socket.create_connection(("127.0.0.1", self.proxy.port), 30),
            ssl=self.proxy.tls,
            origin=origin,
            additional_headers=self._cookie_header(),
        )

    def _cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
