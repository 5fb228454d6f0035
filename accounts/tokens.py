"""Personal API tokens."""

import hashlib
import secrets

from accounts.models import ApiToken, Player

# Lets a scanner or a reader recognise a token that has leaked.
PREFIX = "kletka_"
MOST_PER_PLAYER = 20


def issue(player: Player, name: str) -> str:
    """Make a token and return its secret, which cannot be read again."""
    secret = PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(player=player, name=name, digest=_digest(secret))
    return secret


def player_for(secret: str) -> Player | None:
    """The token's owner, unless the token is revoked or the account is closed."""
    return Player.objects.filter(api_tokens__digest=_digest(secret), is_active=True).first()


def _digest(secret: str) -> str:
    # 256 random bits need no slow hash and no salt.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
