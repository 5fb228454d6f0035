"""Token authentication, for the HTTP routes and the socket alike."""

from datetime import datetime
from http import HTTPStatus

from django.utils.translation import gettext_lazy as _

from accounts import tokens
from accounts.models import Player
from core.refusals import Forbidden, Refusal
from games.models import EventCursor
from games.play.services.actions import ACTIONS, Action
from games.play.starting import invitations

BOT_ACTIONS: dict[str, Action] = {"accept": invitations.join, **ACTIONS}


class BadToken(Refusal):
    status = HTTPStatus.UNAUTHORIZED

    def __init__(self) -> None:
        super().__init__(
            "bad_token", _("Send a valid token in the header “Authorization: Bearer TOKEN”.")
        )


def token_holder(authorization: str) -> Player:
    """The player whose token is in this Authorization header."""
    scheme, _space, secret = authorization.partition(" ")
    if scheme.lower() == "bearer" and (player := tokens.player_for(secret.strip())):
        return player
    raise BadToken


def as_bot(player: Player) -> Player:
    if player.kind != Player.Kind.BOT:
        raise Forbidden(
            "bots_only", _("Only a bot may play by token. Declare the account one in its settings.")
        )
    return player


def save_sent_until(player_id: int, until: datetime) -> None:
    EventCursor.objects.update_or_create(player_id=player_id, defaults={"sent_until": until})
