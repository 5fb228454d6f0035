"""What the organiser does to the event as a whole, and to a game that is stuck."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.publishing import batch_messages
from core.refusals import BadRequest, Forbidden, NotFound, Refusal
from games.models import AbortReason
from games.play.services import endings
from games.rules import Mark
from tournaments.models import EventStatus, Pairing, Tournament
from tournaments.services import arena, lifecycle, swiss
from tournaments.services.locking import check_open, check_organiser, lock_tournament

# By the result that the organiser chooses: how the game ends, and who forfeits if only one does.
RULINGS = {
    "draw": (AbortReason.RULED_DRAW, None),
    "x": (AbortReason.RULED_FORFEIT, Mark.O),
    "o": (AbortReason.RULED_FORFEIT, Mark.X),
    "neither": (AbortReason.RULED_FORFEIT, None),
}


@batch_messages()
def start(tournament_id: str, *, by: Player, after_round: int | None = None) -> None:
    """Begin the event, or the next round of a Swiss, at once.

    `after_round` is the round that the button was rendered in, so a late press starts no other.
    """
    with lock_tournament(tournament_id) as (tournament, now):
        check_organiser(tournament, by)
        check_open(tournament)
        if tournament.is_arena:
            if tournament.status == EventStatus.RUNNING:
                raise Refusal("already_begun", _("This tournament has already begun."))
            lifecycle.begin(tournament, now)
        elif after_round not in (None, tournament.round):
            raise Refusal("already_begun", _("This round has already begun."))
        elif swiss.is_round_running(tournament):
            raise Refusal("round_running", _("The games of this round are not over yet."))
        else:
            swiss.close_round(tournament, now)
    if tournament.is_arena:
        arena.advance(tournament, now)
    elif not tournament.is_over:
        swiss.start_round(tournament)


def end(tournament_id: str, *, by: Player) -> None:
    """End it early, with the standings as they are. A Swiss first plays out its round."""
    with lock_tournament(tournament_id) as (tournament, now):
        check_organiser(tournament, by)
        check_open(tournament)
        if tournament.status == EventStatus.WAITING:
            raise Refusal("not_begun", _("This tournament has not begun. Cancel it instead."))
        if not tournament.is_arena and swiss.is_round_running(tournament):
            tournament.planned_rounds = tournament.planned_rounds or tournament.rounds
            tournament.rounds = tournament.round
            lifecycle.refresh_pages(tournament)
        else:
            lifecycle.finish(tournament, now)


def cancel(tournament_id: str, *, by: Player | None) -> None:
    """Call it off, with no winner. Games that have begun go on. `by` is None for the site."""
    with lock_tournament(tournament_id) as (tournament, now):
        if by:
            check_organiser(tournament, by)
        check_open(tournament)
        lifecycle.cancel(tournament, now)
    # Outside the lock, for which a process that is starting one of these may be waiting.
    Pairing.objects.filter(tournament=tournament).unstarted().delete()


def running_pairings(tournament: Tournament) -> QuerySet[Pairing]:
    running = tournament.pairings.unfinished().exclude(game=None)
    return running.select_related("game", "x__player", "o__player").order_by(
        "game__turn_started_at", "id"
    )


def end_game(tournament: Tournament, game_id: str, *, result: str, ply: int, by: Player) -> None:
    """`ply` is the position that the organiser saw, so a game that has gone on is left alone."""
    check_organiser(tournament, by)
    if tournament.has_live_clock:
        raise Refusal("live_clock", _("The clock will end this game soon."))
    if result not in RULINGS:
        raise BadRequest("bad_result", _("Choose a result."))
    pairing = tournament.pairings.select_related("game").filter(game=game_id).first()
    if not (pairing and pairing.game):
        raise NotFound("no_such_game", _("This game is not in the tournament."))
    # Or an organiser could escape the loss of rating points.
    if tournament.rated and pairing.game.seat_of(by.id):
        raise Forbidden("own_game", _("Only another organiser can end your own rated game."))
    endings.adjudicate(game_id, ply, *RULINGS[result])
