"""What staff do to accounts and reports.

Each action is logged with it, and returns False if there was nothing left to do. So a double click,
or a second moderator, does nothing twice.
"""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from accounts.auth import access_changes
from accounts.models import Player, Report
from accounts.staff import account_status, renaming
from accounts.staff.staff_log import StaffAction, record


def may_manage(staff: Player, player: Player) -> bool:
    # Or a moderator could set a superuser's password and log in with it.
    return staff.is_superuser or not (player.is_staff or player.is_superuser)


def may_judge(staff: Player, *player_ids: int) -> bool:
    """Only a superuser, who may have nobody else to ask, decides their own case."""
    return staff.is_superuser or staff.pk not in player_ids


def reports_for(staff: Player) -> QuerySet[Report]:
    """A reporter is promised that the reported player will not learn who wrote."""
    return Report.objects.all() if staff.is_superuser else Report.objects.exclude(reported=staff)


@transaction.atomic
def close(player: Player, *, by: Player) -> bool:
    if done := account_status.close(player):
        record(StaffAction.CLOSED, player, by=by)
    return done


@transaction.atomic
def reopen(player: Player, *, by: Player) -> bool:
    if done := account_status.reopen(player):
        record(StaffAction.REOPENED, player, by=by)
    return done


@transaction.atomic
def rename(player: Player, name: str, *, by: Player) -> bool:
    former = player.username
    if done := renaming.rename(player, name):
        record(StaffAction.RENAMED, player, f"{former} → {player.username}", by=by)
    return done


@transaction.atomic
def make_reset_link(player: Player, *, by: Player) -> str:
    """The path of the link that a mail would hold. A new password or a log-in ends it."""
    access_changes.notify(player, access_changes.Change.RESET_LINK)
    record(StaffAction.RESET_LINK, player, by=by)
    key = [user_pk_to_url_str(player), default_token_generator.make_token(player)]
    return reverse("account_reset_password_from_key", args=key)


@transaction.atomic
def decide(report: Report, action: StaffAction, *, by: Player) -> bool:
    """The action is `HANDLED`, `DISMISSED`, or `TAKEN_UP` to undo either."""
    handled = action != StaffAction.TAKEN_UP
    if done := Report.objects.filter(pk=report.pk, handled=not handled).update(handled=handled):
        record(action, report, by=by)
    return bool(done)
