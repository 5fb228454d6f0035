"""What an email address may do for an account.

A confirmed address belongs to one account: it logs in, gets mail and resets the password. An
unconfirmed one is only a claim, which anybody can type. It keeps nobody else from the address, and
resets the password only as the last resort of an account that has no other.
"""

from allauth.account.models import EmailAddress

from accounts.models import Player


def confirmed(player: Player) -> str:
    """The address that the player has proved to be theirs, or ""."""
    address = EmailAddress.objects.get_verified(player)
    return address.email if address else ""


def owner_of(address: str) -> Player | None:
    """The player who has confirmed this address."""
    owners = Player.objects.filter(emailaddress__email=address.lower(), emailaddress__verified=True)
    return owners.first()


def for_resets(player: Player) -> str:
    """The one address to which a password reset may go, or ""."""
    if address := confirmed(player):
        return address
    claim = EmailAddress.objects.get_new(player)
    # `createsuperuser` fills the player's own column, and makes no row for allauth.
    address = claim.email if claim else player.email.lower()
    return "" if owner_of(address) else address
