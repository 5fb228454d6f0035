"""The key in a password-reset link. allauth loads this module, by a setting."""

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator

from accounts.models import Player


class ResetTokenGenerator(EmailAwarePasswordResetTokenGenerator):
    def _make_hash_value(self, user: Player, timestamp: int) -> str:
        """A link that a moderator made must not open the account once it is a staff one."""
        rank = "|staff" * user.is_staff + "|superuser" * user.is_superuser
        return f"{super()._make_hash_value(user, timestamp)}{rank}"
