"""All that the site holds about a person, apart from their games."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator

from accounts.models import Player


def personal_data(player: Player) -> dict[str, object]:
    """Ready for `json.dumps`. It holds no secret, and no word of who reported the player."""
    addresses = EmailAddress.objects.filter(user=player).order_by("pk")
    blocks = player.blocks_made.order_by("pk")
    return {
        "username": player.username,
        "kind": player.kind,
        "email": player.email,
        "email_addresses": list(addresses.values("email", "verified")),
        "joined": player.date_joined.isoformat(),
        "last_login": player.last_login and player.last_login.isoformat(),
        "two_factor": Authenticator.objects.filter(user=player).exists(),
        "settings": {
            "language": player.language,
            "confirm_moves": player.confirm_moves,
            "wants_reminders": player.wants_reminders,
        },
        "blocked": list(blocks.values_list("blocked__username", flat=True)),
        "api_tokens": [
            {"name": token.name, "created": token.created_at.isoformat()}
            for token in player.api_tokens.order_by("pk")
        ],
        "reports": [
            {
                "player": report.reported.username,
                "reason": report.reason,
                "text": report.text,
                "created": report.created_at.isoformat(),
            }
            for report in player.reports_made.select_related("reported").order_by("pk")
        ],
    }
