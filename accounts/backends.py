"""Log-in by name."""

from allauth.account.auth_backends import AuthenticationBackend


class PlayerBackend(AuthenticationBackend):
    pass
