"""A push service on loopback, with the browser behind it: it checks and decrypts what it gets."""

import json
import os
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Browser:
    def __init__(self):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def subscription(self, endpoint):
        key, secret = (
            urlsafe_b64encode(raw).decode().rstrip("=") for raw in (self._public, self._secret)
        )
        return {"endpoint": endpoint, "public_key": key, "secret": secret}

    def decrypt(self, body):
        """RFC 8291, section 3.4, for a message of one record."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self._public + sender
        material = HKDF(SHA256(), 32, self._secret, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.browser = Browser()
        self.status = 201
        self.requests = []

    def messages(self, site_key):
        """What the browser would show. Each must be signed with the key that it subscribed to."""
        for headers, _body in self.requests:
            token, key = headers["Authorization"].removeprefix("vapid t=").split(", k=")
            assert key == site_key
            signer = _point(urlsafe_b64decode(f"{key}="))
            claims = jwt.decode(token, signer, ["ES256"], audience="https://127.0.0.1")
            assert claims["sub"].startswith("mailto:")
            assert headers["Content-Encoding"] == "aes128gcm"
            assert int(headers["TTL"]) > 0
        return [self.browser.decrypt(body) for _headers, body in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.headers, body))
        self.send_response(self.server.status)
        self.send_header("Location", f"https://{self.server.host}/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def push_service(authority):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with PushService() as service:
        service.socket = tls.wrap_socket(service.socket, server_side=True)
        threading.Thread(target=service.serve_forever, args=[0.01]).start()
        try:
            yield service
        finally:
            service.shutdown()
