"""Sending mail, and knowing what became of it.

SMTP cannot promise "exactly once": a server that falls silent may have taken the message. We
choose "at most once", and try again only what surely was not taken and may be taken later.
"""

import logging
import smtplib
import ssl
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address
from django.utils import translation

from accounts.auth import addresses
from accounts.models import Player
from accounts.smtp import MaybeAccepted
from core import counters
from core.concurrency import admission

logger = logging.getLogger(__name__)

FILES_KEPT_FOR = timedelta(days=30)
# A provider may lock an account whose password is tried, and is wrong, every minute.
PAUSE_IF_MISCONFIGURED = timedelta(minutes=15)
_PAUSED = "mail-paused"

_background = ThreadPoolExecutor(2, "mail")


class Delivery(Enum):
    SENT = auto()
    # The server is down, and would keep the next message waiting just as long.
    UNREACHABLE = auto()
    # The site's password, its sender or the server's certificate is wrong.
    MISCONFIGURED = auto()
    # The server said "not now" to this message, or hung up before it was sent.
    DEFERRED = auto()
    REFUSED = auto()
    # The connection failed midway, and the server may have accepted the message.
    UNKNOWN = auto()


def has_server() -> bool:
    """Without one, mail is printed or filed where only the site's owner can read it."""
    return not settings.EMAIL_BACKEND.endswith(("console.EmailBackend", "filebased.EmailBackend"))


def writes_to_files() -> bool:
    return settings.EMAIL_BACKEND.endswith("filebased.EmailBackend")


def delete_old_files() -> Iterator[None]:
    """With no server, mail is written to files. They hold addresses and reset links."""
    long_ago = time.time() - FILES_KEPT_FOR.total_seconds()
    for file in Path(settings.DATA_DIR, "mail").glob("*.log"):
        # Another worker may have been quicker.
        with suppress(FileNotFoundError):
            if file.stat().st_mtime < long_ago:
                file.unlink()
                yield


def delete_files_for(recipients: Iterable[str]) -> None:
    lines = {f"\nTo: {sanitize_address(each, 'utf-8')}\n".encode() for each in recipients if each}
    for file in Path(settings.DATA_DIR, "mail").glob("*.log"):
        with suppress(FileNotFoundError):
            text = file.read_bytes()
            if any(line in text for line in lines):
                file.unlink()


def send_once(
    player: Player,
    compose: Callable[[], tuple[str, str]],
    *,
    claim: Callable[[], object],
    release: Callable[[], object],
    headers: Mapping[str, str] | None = None,
) -> Delivery | None:
    """Mail a player at most once, whatever the number of processes that try. None if not tried.

    `compose` gives the subject and the body, and runs in the player's language. `claim` marks the
    mail as sent with a conditional UPDATE, and returns its row count. `release` takes the mark off,
    so that the caller's next round tries again. Call this outside any transaction, since a
    rollback would take the mark off too.
    """
    if cache.get(_PAUSED):
        return None
    address = addresses.confirmed(player)
    if not (player.is_active and address and claim()):
        return None
    with translation.override(player.language or settings.LANGUAGE_CODE):
        subject, body = compose()
    # The header keeps out-of-office replies away.
    headers = {"Auto-Submitted": "auto-generated", **(headers or {})}
    delivery = deliver(EmailMessage(subject, body, to=[address], headers=headers))
    if delivery in {Delivery.UNREACHABLE, Delivery.MISCONFIGURED, Delivery.DEFERRED}:
        release()
    if delivery is Delivery.MISCONFIGURED:
        cache.set(_PAUSED, True, PAUSE_IF_MISCONFIGURED.total_seconds())
    return delivery


def deliver_in_background(message: EmailMessage) -> None:
    """Make one attempt, without waiting for a mail server."""
    if isinstance(get_connection(), smtp.EmailBackend):
        _background.submit(deliver, message)
    else:
        deliver(message)


@admission.release_slot()
def deliver(*messages: EmailMessage) -> Delivery:
    """Make one attempt; with no message, only to log in. A failure is logged, not raised."""
    connection = get_connection()
    connected = False
    try:
        connection.open()
        connected = True
        connection.send_messages(messages)
    except (OSError, ValueError) as error:
        delivery = _after_connecting(error) if connected else _while_connecting(error)
        # The error's own text may hold the address.
        cause = f"{type(error).__name__} {_reply_code(error) or ''}".strip()
        logger.warning("Mail not known to be sent: %s (%s)", delivery.name.lower(), cause)
        counters.count("mail failed")
        return delivery
    finally:
        # A failed QUIT changes nothing about the message.
        with suppress(OSError):
            connection.close()
    if messages and has_server():
        counters.count("mail sent")
    return Delivery.SENT


def _while_connecting(error: Exception) -> Delivery:
    is_lasting = isinstance(error, ssl.SSLCertVerificationError) or _reply_code(error) // 100 == 5
    return Delivery.MISCONFIGURED if is_lasting else Delivery.UNREACHABLE


def _after_connecting(error: Exception) -> Delivery:
    if isinstance(error, MaybeAccepted):
        return Delivery.UNKNOWN
    if _reply_code(error) // 100 == 5:
        is_about_us = isinstance(error, smtplib.SMTPSenderRefused)
        return Delivery.MISCONFIGURED if is_about_us else Delivery.REFUSED
    # Django raises ValueError for an address or a header that it will not write.
    return Delivery.REFUSED if isinstance(error, ValueError) else Delivery.DEFERRED


def _reply_code(error: Exception) -> int:
    """The server's three digits, or 0 if it gave none."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return max(code for code, _text in error.recipients.values())
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0
