"""Who is behind a socket, now: a socket outlives a log-out unless it keeps asking."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.guests import player_in_session
from accounts.models import Player
from core.refusals import Forbidden

# Everything on which a session's validity depends. It runs on every move, hence the plain SQL.
_FINGERPRINT = (
    "SELECT s.session_data, p.password, p.is_active, p.kind"
    f" FROM {Session._meta.db_table} s, {Player._meta.db_table} p"
    " WHERE s.session_key = %s AND s.expire_date > %s AND p.id = %s"
)


class Identity:
    def __init__(self, session_key: str | None) -> None:
        self._session_key = session_key
        self._player = self._load()
        self._fingerprint: tuple[Any, ...] | None = None
        self.player_id = self._player.id if self._player else None

    def player(self) -> Player:
        """The player who opened the socket, if they are still logged in."""
        if self.player_id is None:
            raise Forbidden("logged_out", _("You are not logged in."))
        fingerprint = self._read_fingerprint()
        if fingerprint is None or fingerprint != self._fingerprint:
            self._player, self._fingerprint = self._load(), fingerprint
        if self._player is None or self._player.id != self.player_id:
            raise Forbidden("logged_out", _("You have been logged out. Log in again to play."))
        return self._player

    def _load(self) -> Player | None:
        if not self._session_key or not self._session_key.isalnum():
            return None
        return player_in_session(self._session_key)

    def _read_fingerprint(self) -> tuple[Any, ...] | None:
        db = connections[DEFAULT_DB_ALIAS]
        now = db.ops.adapt_datetimefield_value(timezone.now())
        with db.cursor() as cursor:
            cursor.execute(_FINGERPRINT, [self._session_key, now, self.player_id])
            row: tuple[Any, ...] | None = cursor.fetchone()
        return row
