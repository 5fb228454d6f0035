"""Log-in by a name, however its case or its look-alike letters are typed."""

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import Player


class PlayerBackend(AuthenticationBackend):
    def _authenticate_by_username(self, username: str, password: str) -> Player | None:
        player: Player | None = self._check_password(
            Player.objects.named(username).first(), password
        )
        return player
