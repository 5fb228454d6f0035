"""Personal API tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts.models import ApiToken, Player

# Lets a scanner or a reader recognise a token that has leaked.
PREFIX = "kletka_"
MOST_PER_PLAYER = 20
SHOWN_AGAIN_FOR = timedelta(minutes=1)


def new_seed() -> str:
    """The random part of a secret. It waits in the form, and is never stored."""
    return secrets.token_urlsafe(32)


def issue(player: Player, name: str, seed: str = "") -> str:
    """Make a token and return its secret, which cannot be read from what is stored."""
    token = ApiToken(player=player, name=name)
    secret = _secret(token, seed or new_seed())
    token.digest = _digest(secret)
    token.save()
    return secret


@transaction.atomic
def issue_once(player: Player, name: str, seed: str) -> str:
    """`issue` for a form, which may be sent twice. Raises `ValidationError`.

    After a double click the browser shows only the second answer, so that has the secret too.
    """
    # The two requests of a double click take turns here.
    Player.objects.select_for_update().get(pk=player.pk)
    if token := player.api_tokens.filter(name=name).last():
        secret = _secret(token, seed)
        if _digest(secret) == token.digest and timezone.now() < token.created_at + SHOWN_AGAIN_FOR:
            return secret
        raise ValidationError(
            _("You already have a token with this name. If you have lost it, revoke it first.")
        )
    if player.api_tokens.count() >= MOST_PER_PLAYER:
        raise ValidationError(_("You have all the tokens you may. Revoke one first."))
    return issue(player, name, seed)


def player_for(secret: str) -> Player | None:
    """The token's owner, unless the token is revoked or the account is closed."""
    return Player.objects.filter(api_tokens__digest=_digest(secret), is_active=True).first()


def revoke_on_reset(request: HttpRequest, user: Player, **kwargs: object) -> None:
    """A reset is how an owner takes an account back, and whoever had it may have made a token."""
    revoked, _kinds = user.api_tokens.all().delete()
    if revoked:
        messages.warning(request, _("Your API tokens are revoked. Make new ones in Settings."))


def _secret(token: ApiToken, seed: str) -> str:
    # The time is in it so that sending an old form again cannot revive a revoked secret.
    source = f"{token.player_id}:{token.created_at.timestamp()}:{seed}"
    mac = salted_hmac("accounts.tokens", source, algorithm="sha256")
    return PREFIX + urlsafe_base64_encode(mac.digest())


def _digest(secret: str) -> str:
    # 256 random bits need no slow hash and no salt.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
