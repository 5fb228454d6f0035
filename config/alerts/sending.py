from django.conf import settings
from django.core.mail import EmailMessage

from accounts import mail


def send(subject: str, body: str) -> bool:
    """False if the mail surely was not taken, and may be taken later."""
    message = EmailMessage(
        f"[Kletka] {subject} on {settings.SITE_HOST}",
        body,
        to=settings.ALERTS_TO,
        headers={"Auto-Submitted": "auto-generated"},
    )
    return mail.deliver(message) not in {mail.Delivery.UNREACHABLE, mail.Delivery.DEFERRED}
