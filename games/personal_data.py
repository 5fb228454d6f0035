"""This app's part in downloading a player's data, and in deleting accounts and idle guests."""

from django.db.models import Q

from accounts import signals
from accounts.idle_guests import Leftovers
from accounts.models import Player
from core.batches import read_in_batches
from games.models import (
    EventCursor,
    FarmingFlag,
    Game,
    ImportedGame,
    ImportJob,
    Presence,
    Seek,
    Status,
)
from games.moderation import account_changes, flags
from games.notation import write_record
from games.records import imports
from games.records import queries as exports
from games.records.convert import record_of, record_of_import

RATING = ("ladder", "value", "established", "wins", "draws", "losses")


def register() -> None:
    signals.exporting_data.connect(_export)
    signals.account_deleted.connect(_erase)
    signals.finding_guest_leftovers.connect(_guest_leftovers)


def _erase(player: Player, **_signal: object) -> None:
    """The player's games stay, for their opponents' sake."""
    # First, so that what is pushed to opponents has no name in it.
    player.nicknames.all().delete()
    account_changes.withdraw_from_play(player)
    for model in EventCursor, Presence, Seek:
        model.objects.filter(player=player).delete()
    player.phrases.all().delete()
    imports.erase(player)
    flags.erase(player)


def _guest_leftovers(**_signal: object) -> list[Leftovers]:
    nobody_came = Q(status=Status.ABORTED, started_at=None, invitee=None)
    return [Leftovers(Game, "creator", nobody_came), Leftovers(Presence, "player")]


def _export(player: Player, site: str, **_signal: object) -> dict[str, object]:
    flagged = FarmingFlag.objects.filter(rating__player=player).order_by("id")
    return {
        "ratings": player.ratings.order_by("ladder").values(*RATING),
        "farming_flags": map(_flag, read_in_batches(flagged)),
        "voidings": player.voidings.order_by("id").values("started_at", "finished_at"),
        "games": (_game(game, player, site) for game in exports.every_game(player.id)),
        "phrases": player.phrases.order_by("id").values("game", "key", "said_at"),
        "nicknames": player.nicknames.order_by("id").values("audience", "text"),
        "imported_games": map(_imported, exports.imported_games(player.id)),
        "import_jobs": map(_job, ImportJob.objects.filter(owner=player)),
    }


def _game(details: exports.DetailedGame, player: Player, site: str) -> dict[str, object]:
    game = details.game
    seat = game.seat_of(player.id)
    return {
        "id": game.id,
        "side": seat and seat.mark,
        "status": game.status,
        "result": game.result or None,
        "voided": game.voided,
        "voided_for": game.voided_for or None,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "utn": write_record(record_of(game, site)),
        "moves": details.moves,
        "rating_changes": [
            {column: change[column] for column in ("ladder", "before", "after")}
            for change in details.rating_changes
        ],
    }


def _flag(flag: FarmingFlag) -> dict[str, object]:
    return {
        "ladder": flag.rating.ladder,
        "kind": flag.kind,
        "state": flag.state,
        "created_at": flag.created_at,
        "decided_at": flag.decided_at,
        "games": list(flag.changes.order_by("id").values_list("game", flat=True)),
    }


def _job(job: ImportJob) -> dict[str, object]:
    return {"started_at": job.started_at, "status": job.status, "text": job.text}


def _imported(game: ImportedGame) -> dict[str, object]:
    return {"imported_at": game.imported_at, "utn": write_record(record_of_import(game))}
