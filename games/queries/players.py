"""Finding the players who have a profile: people's accounts and bots, open or closed."""

import sys

from django.db import connection
from django.db.models import Q

from accounts.lookalikes import name_key
from accounts.models import Player
from accounts.names import LONGEST_NAME

MOST_FOUND = 12

_KINDS = (Player.Kind.ACCOUNT, Player.Kind.BOT)
_MOST_CANDIDATES = 100


def player_named(name: str) -> Player | None:
    return Player.objects.named(name).filter(kind__in=_KINDS).first()


def players_starting_with(text: str, limit: int = MOST_FOUND) -> list[Player]:
    """Open accounts whose name starts so, in any case; look-alikes after. Any text is safe."""
    text = text.strip()
    key = name_key(text) if len(text) <= LONGEST_NAME else ""
    if not (key and key.isprintable()):
        return []
    # A key writes "rn" as "m" and "vv" as "w", so the next letter may change the last one.
    joined = {name_key(text + letter) for letter in "nv"}
    starts = [key, *(start for start in joined if not start.startswith(key))]
    players = Player.objects.filter(kind__in=_KINDS, is_active=True).order_by("name_key")
    found = [
        player
        for start in starts
        for player in players.filter(_key_starts_with(start))[: max(limit, _MOST_CANDIDATES)]
        if start == key or name_key(player.username[: len(text)]) == key
    ]
    found.sort(key=lambda player: _closeness(player.username.casefold(), text.casefold()))
    return found[:limit]


def _closeness(name: str, typed: str) -> tuple[bool, str]:
    return not name.startswith(typed), name


def _key_starts_with(start: str) -> Q:
    # SQLite's LIKE uses no index, and a range means something else under PostgreSQL's locales.
    if connection.vendor == "sqlite":
        return Q(name_key__range=(start, start + chr(sys.maxunicode)))
    return Q(name_key__startswith=start)
