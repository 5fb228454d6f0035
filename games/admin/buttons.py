"""Voiding games, and settling a farming flag."""

from typing import Any

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin.buttons import Button
from accounts.models import Player, Report
from accounts.moderation import may_judge
from accounts.staff_log import Deed, record
from games.models import FarmingFlag, Game
from games.queries.conduct import linked_games
from games.queries.farming import games_in
from games.services import farming, voiding


class Void(Button):
    slug = "void"
    permission = "games.change_game"
    warning = _(
        "A voided game counts for nobody: both players’ rating changes are taken back, and it "
        "scores nothing in a tournament. This cannot be undone."
    )
    is_grave = True


class VoidGame(Void):
    label = _("Void the game")

    def __init__(self, game: Game) -> None:
        self.game = game
        self.subject = f"{game.id}: {game.x} – {game.o}"

    def allows(self, staff: Player) -> bool:
        return super().allows(staff) and may_judge(staff, *self.game.player_ids)

    def is_due(self) -> bool:
        return voiding.voidable(Game.objects.filter(pk=self.game.pk)).exists()

    def press(self, answers: dict[str, Any], by: Player) -> str | None:
        return say_voided(1) if voiding.void(self.game, by=by) else None


class VoidGamesOf(Void):
    """All of a player's rated games, or those that a report is about."""

    label = _("Void games")

    def __init__(self, player: Player, report: Report | None = None) -> None:
        self.player = player
        self.subject = player.display_name
        games = Game.objects.of(player.id)
        self.choices: dict[str, tuple[object, QuerySet[Game]]] = {}
        if report:
            self.choices = {
                "linked": (_("Those linked in the report"), linked_games(report.text, player)),
                "pair": (_("Those against the reporter"), games.of(report.reporter_id)),
            }
        self.choices["all"] = (_("All their rated games"), games)

    def allows(self, staff: Player) -> bool:
        return super().allows(staff) and may_judge(staff, self.player.id)

    def is_due(self) -> bool:
        return voiding.voidable(Game.objects.of(self.player.id)).exists()

    def form(self, data: Any) -> forms.Form:
        # A second click names a choice that the first has emptied, and is no mistake.
        choices = [
            (key, f"{label} ({count})")
            for key, (label, games) in self.choices.items()
            if (count := voiding.voidable(games).count()) or (data and data.get("games") == key)
        ]
        form = forms.Form(data, initial={"games": choices[0][0]} if choices else None)
        form.fields["games"] = forms.ChoiceField(
            label=_("Which games?"), choices=choices, widget=forms.RadioSelect
        )
        return form

    def press(self, answers: dict[str, Any], by: Player) -> str | None:
        _label, games = self.choices[answers.get("games", "all")]
        count = voiding.void_all(games, self.player, by=by)
        return say_voided(count) if count else None


class FlagButton(Button):
    permission = "games.change_farmingflag"

    def __init__(self, flag: FarmingFlag) -> None:
        self.flag = flag
        self.subject = flag.player.display_name

    def allows(self, staff: Player) -> bool:
        return super().allows(staff) and may_judge(staff, self.flag.player.id)

    @transaction.atomic
    def settle(self, state: FarmingFlag.State, deed: Deed, by: Player) -> bool:
        if done := farming.settle(self.flag, state):
            record(deed, self.flag, by=by)
        return done


class ClearFlag(FlagButton):
    slug = "clear"
    label = _("Clear the flag")
    warning = _(
        "The games stand, the hold on the rating ends, and the player is told that all is well. "
        "Only new games can raise another flag. This cannot be undone."
    )

    def is_due(self) -> bool:
        return self.flag.is_open

    def press(self, answers: dict[str, Any], by: Player) -> str | None:
        done = self.settle(FarmingFlag.State.CLEARED, Deed.CLEARED, by)
        return str(_("The flag is cleared.")) if done else None


class VoidFarm(FlagButton, Void):
    label = _("Void the farmed games")

    def allows(self, staff: Player) -> bool:
        return super().allows(staff) and staff.has_perm(Void.permission)

    def is_due(self) -> bool:
        # A restart can cut the voiding short. The button then finishes it.
        is_upheld = self.flag.state == FarmingFlag.State.VOIDED
        return self.flag.is_open or (is_upheld and voiding.voidable(games_in(self.flag)).exists())

    def press(self, answers: dict[str, Any], by: Player) -> str | None:
        # The flag first: of two moderators who disagree, only one gets to act.
        is_first = self.settle(FarmingFlag.State.VOIDED, Deed.UPHELD, by)
        self.flag.refresh_from_db()
        if self.flag.state != FarmingFlag.State.VOIDED:
            return None
        count = voiding.void_all(games_in(self.flag), self.flag.player, by=by)
        return say_voided(count) if is_first or count else None


def say_voided(count: int) -> str:
    message = ngettext("Voided %(count)d game.", "Voided %(count)d games.", count)
    return message % {"count": count}
