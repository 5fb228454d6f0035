from collections.abc import Iterator

from django.contrib.sessions.models import Session
from django.utils import timezone

from core.clearing import in_batches


def forget_expired() -> Iterator[None]:
    """Django's `clearsessions` would delete them all in one statement."""
    yield from in_batches(Session.objects.filter(expire_date__lt=timezone.now()))
