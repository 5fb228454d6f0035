"""Mails that there are new reports or flags. Who and what they are about stays in the admin."""

from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from config.alerts import sending, turns
from config.models import Chore
from config.status.figures import open_reports
from config.status.recording import ALL_TIME
from games.models import FarmingFlag

LOOK_EVERY = 10
BETWEEN_MAILS = timedelta(hours=1)
RETRY_AFTER = timedelta(minutes=5)
# A report that is younger may have a neighbour that is not yet committed.
SETTLED_AFTER = timedelta(seconds=5)


def send_due() -> None:
    if not settings.ALERTS_TO or turns.is_taken("reports"):
        return
    until = timezone.now() - SETTLED_AFTER
    last, _created = Chore.objects.get_or_create(
        name=Chore.Name.REPORTS_MAIL, defaults={"done_at": ALL_TIME}
    )
    if until - last.done_at < BETWEEN_MAILS:
        return
    is_new = Q(created_at__gt=last.done_at, created_at__lte=until)
    reasons = Counter(report.get_reason_display() for report in open_reports().filter(is_new))
    reasons += Counter({"Flagged for farming": FarmingFlag.objects.open().filter(is_new).count()})
    chore = Chore.objects.filter(name=last.name)
    # Of the processes that have found the same reports, one changes the row.
    is_ours = reasons and chore.filter(done_at=last.done_at).update(done_at=until)
    if is_ours and not sending.send("New reports", _body(reasons)):
        turns.take("reports", RETRY_AFTER)
        chore.filter(done_at=until).update(done_at=last.done_at)


def _body(reasons: Counter[str]) -> str:
    lines = "".join(f"{count} × {reason}\n" for reason, count in reasons.most_common())
    return f"{lines}\n{settings.SITE_URL}{reverse('admin:index')}\n"
