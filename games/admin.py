"""Staff may read games, but change them only through the services that keep ratings whole."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin import PlayerAdmin
from accounts.models import Player
from games.models import Game, Move, Rating, RatingChange
from games.services import moderation


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Voiding:
    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")


class MoveInline(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move


class RatingChangeInline(ReadOnly, admin.TabularInline[RatingChange, Game]):
    model = RatingChange


class RatingInline(ReadOnly, admin.TabularInline[Rating, Player]):
    model = Rating


@admin.register(Game)
class GameAdmin(ReadOnly, Voiding, admin.ModelAdmin[Game]):
    list_display = ["id", "x", "o", "rules", "clock", "rated", "status", "result", "created_at"]
    list_filter = ["status", "rules", "rated", "origin", "voided"]
    list_select_related = ["x", "o"]
    search_fields = ["=id", "x__username", "o__username"]
    ordering = ["-created_at"]
    inlines = [RatingChangeInline, MoveInline]
    actions = ["void"]

    @admin.action(description=_("Void: reverse the rating changes"), permissions=["void"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.message_user(request, _voided(sum(moderation.void(game.id) for game in games)))


admin.site.unregister(Player)


@admin.register(Player)
class PlayerWithGamesAdmin(Voiding, PlayerAdmin):
    inlines = [*PlayerAdmin.inlines, RatingInline]
    actions = [*PlayerAdmin.actions, "void_games"]

    @admin.action(description=_("Void all their rated games"), permissions=["void"])
    def void_games(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.message_user(request, _voided(sum(map(moderation.void_games_of, players))))


def _voided(count: int) -> str:
    message = ngettext("Voided %(count)d game.", "Voided %(count)d games.", count)
    return message % {"count": count}
