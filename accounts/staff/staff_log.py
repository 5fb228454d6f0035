"""Who of the staff did what, and when. The rows are those of Django's own admin log.

A row holds the action in English and any names on a second line, so that it can be translated.
"""

from collections.abc import Iterable

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class StaffAction(TextChoices):
    CLOSED = "Closed.", _("Closed the account")
    REOPENED = "Reopened.", _("Reopened the account")
    RENAMED = "Renamed.", _("Renamed the player")
    RESET_LINK = "Reset link made.", _("Made a password-reset link")
    EMAIL_CHANGED = "Email changed.", _("Changed the email address")
    SECOND_FACTOR_REMOVED = "Second factor removed.", _("Removed two-factor log-in")
    HANDLED = "Handled.", _("Acted on the report")
    DISMISSED = "Dismissed.", _("Dismissed the report")
    TAKEN_UP = "Taken up again.", _("Reopened the report")
    CLEARED = "Cleared.", _("Cleared the flag")
    UPHELD = "Upheld.", _("Upheld the flag")
    VOIDED = "Voided.", _("Voided the game")
    VOIDED_GAMES = "Voided games.", _("Voided games")
    # Shown on the game's page alone. The lists have one `VOIDED_GAMES` for them all.
    VOIDED_WITH_OTHERS = "Voided with others.", _("Voided the game, with others")


def record(action: StaffAction, subject: Model, detail: object = "", *, by: Player) -> None:
    """Call it in the transaction that does the action."""
    LogEntry.objects.create(
        user=by,
        content_type=ContentType.objects.get_for_model(subject),
        object_id=str(subject.pk),
        object_repr=str(subject)[:200],
        action_flag=CHANGE,
        change_message=f"{action.value}\n{detail}".strip(),
    )


def about(subjects: Iterable[Model]) -> QuerySet[LogEntry]:
    """The newest first."""
    each = (
        Q(content_type=ContentType.objects.get_for_model(subject), object_id=str(subject.pk))
        for subject in subjects
    )
    return _entries().filter(Q(*each, pk__in=[], _connector=Q.OR))


def latest() -> QuerySet[LogEntry]:
    return _entries().exclude(change_message=StaffAction.VOIDED_WITH_OTHERS)


def in_words(entry: LogEntry) -> str:
    action, _newline, detail = entry.change_message.partition("\n")
    if action not in StaffAction.values:
        return str(_("Deleted")) if entry.is_deletion() else entry.get_change_message()
    label = str(StaffAction(action).label)
    return f"{label}: {detail}" if detail else label


def erase_names(player: Player) -> None:
    """Leave a deleted player's rows with no name but the one that they have now."""
    entries = about([player])
    entries.update(object_repr=player.username)
    entries.filter(change_message__startswith=StaffAction.RENAMED).update(
        change_message=StaffAction.RENAMED
    )


def _entries() -> QuerySet[LogEntry]:
    return LogEntry.objects.select_related("user", "content_type").order_by("-pk")
