"""Games that wait for an opponent: by link, in the lobby, or as a challenge to one player."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core import limits
from core.refusals import Forbidden, Refusal
from games.models import AbortReason, Game, Origin, Status, Terms
from games.play import events, notices
from games.play.queries import busy
from games.play.services import finishing
from games.play.services.locking import update_game
from games.play.starting import eligibility, openings, seating
from games.play.timing import presence
from games.rules import Mark

LIFETIME = timedelta(days=3)
# Whoever joins one of these expects its creator to be at the board.
LIFETIME_OF_LIVE_LOBBY_GAME = timedelta(minutes=30)


def invite(
    terms: Terms,
    *,
    by: Player,
    in_lobby: bool = False,
    side: Mark | None = None,
    by_lot: bool = False,
) -> Game:
    return _create(terms, by, Origin.LOBBY if in_lobby else Origin.LINK, side, by_lot=by_lot)


def challenge(
    terms: Terms, invitee: Player, *, by: Player, side: Mark | None = None, by_lot: bool = False
) -> Game:
    # A guest could not be blocked: clearing a cookie makes a new one.
    if not by.has_account:
        raise Forbidden(
            "account_needed", _("A challenge by name needs an account. Without one, send a link.")
        )
    if invitee.kind not in (Player.Kind.ACCOUNT, Player.Kind.BOT):
        raise Forbidden("unavailable", _("You cannot start a game with this player."))
    among_bots = by.kind == Player.Kind.BOT
    eligibility.check_may_meet(by, invitee, rated=terms.rated, among_bots=among_bots)
    limits.spend("challenge", by.id)
    return _create(terms, by, Origin.CHALLENGE, side, invitee, by_lot=by_lot)


def join(game_id: str, *, by: Player, unrated: bool = False) -> Game:
    """With `unrated`, a guest chooses to play a friend's rated invitation as a casual game."""
    with update_game(game_id) as (game, now):
        # A double click on “Join” is no error.
        if game.seat_of(by.id) and by.id != game.creator_id and not game.is_over:
            return game
        if unrated and game.rated and game.status == Status.WAITING:
            if by.kind != Player.Kind.GUEST or not game.policy.guests_play_casual:
                raise Forbidden("rated_only", _("You can join this game only as a rated one."))
            game.rated = False
        if game.has_live_clock:
            seating.lock_players(game.creator_id, by.id)
        check_may_join(game, by, now)
        if (
            game.has_live_clock
            and game.policy.unattended
            and not presence.is_present(game, game.creator_id)
        ):
            game.origin = game.policy.unattended
        seating.start(game, by, now)
    _withdraw_crossed(game)
    set_other_games_aside(game)
    return game


def check_may_join(game: Game, by: Player, now: datetime) -> None:
    """The invitation's page asks too, so that it shows no button that would be refused."""
    _check_waiting(game)
    if game.invitee_id not in (None, by.id) and by.id != game.creator_id:
        raise Forbidden("not_invited", _("This challenge is for another player."))
    if game.policy.in_lobby and by.kind == Player.Kind.BOT:
        raise Forbidden("no_bots", _("Games in the lobby are for people to join."))
    among_bots = game.policy.on_bots_ladder
    eligibility.check_may_meet(by, game.creator, rated=game.rated, among_bots=among_bots)
    openings.check_between_people(game, by)
    if game.rated:
        eligibility.check_may_play_rated(by, now, among_bots=among_bots)
    if is_on_hold(game):
        raise seating.Busy


def is_on_hold(game: Game) -> bool:
    """A live invitation is on hold while its maker, unless a bot, plays a newer game."""
    is_from_person = game.policy.in_lobby or game.creator.kind != Player.Kind.BOT
    return (
        game.has_live_clock
        and is_from_person
        and busy.is_busy_since(game.creator_id, game.created_at)
    )


def decline(game_id: str, *, by: Player) -> Game:
    with update_game(game_id) as (game, now):
        if game.invitee_id != by.id:
            raise Forbidden("not_invited", _("This challenge is for another player."))
        _check_waiting(game)
        finishing.abort(game, AbortReason.DECLINED, now)
    return game


def withdraw(game_id: str) -> None:
    """Cancel a game on its creator's behalf, unless it has started meanwhile."""
    with update_game(game_id) as (game, now):
        if game.status == Status.WAITING:
            finishing.abort(game, AbortReason.CANCELLED, now)


def set_other_games_aside(*begun: Game) -> None:
    """For the players whom these games make busy: withdraw live offers, and pause the computer."""
    player_ids = [each for game in begun if busy.makes_busy(game) for each in game.player_ids]
    if not player_ids:
        return
    presence.pause_computer_games(player_ids)
    live = Game.objects.with_live_clock()
    for game in live.in_lobby().filter(creator__in=player_ids):
        withdraw(game.id)
    people = Player.objects.filter(pk__in=player_ids).exclude(kind=Player.Kind.BOT)
    offered = live.filter(presences__player__in=people).exclude(rematch_offer="")
    for game_id, person_id in offered.values_list("id", "presences__player").distinct():
        with update_game(game_id) as (game, _now):
            if (seat := game.seat_of(person_id)) and seat.mark == game.rematch_offer:
                game.rematch_offer = ""


def _withdraw_crossed(begun: Game) -> None:
    """Two people who challenge each other want one game."""
    if begun.invitee and begun.invitee.kind != Player.Kind.BOT:
        crossed = Game.objects.filter(creator=begun.invitee, invitee=begun.creator_id)
        for game in crossed.filter(status=Status.WAITING):
            withdraw(game.id)


def _create(
    terms: Terms,
    by: Player,
    origin: Origin,
    side: Mark | None,
    invitee: Player | None = None,
    *,
    by_lot: bool,
) -> Game:
    now = timezone.now()
    terms = eligibility.allowed_terms(terms, by, now)
    origin = eligibility.origin_for(origin, terms, by)
    limits.spend("new_game", by.id)
    game = Game(**terms._asdict(), origin=origin, creator=by, invitee=invitee, created_at=now)
    game.opening = openings.moves_to_draw(terms.rules, by_lot=by_lot)
    openings.check_between_people(game, invitee)
    if side and not terms.rated:
        game.creator_side = side
    is_urgent = game.policy.in_lobby and game.has_live_clock
    game.deadline = now + (LIFETIME_OF_LIVE_LOBBY_GAME if is_urgent else LIFETIME)
    with transaction.atomic():
        # A person who sends a challenge again means the same one. A program may want many games.
        if invitee and by.kind != Player.Kind.BOT and (sent := _sent_already(game, now)):
            return sent
        game.save(force_insert=True)
        presence.mark_present(game, by.id, now)
        events.inboxes_changed(game)
        notices.opened(game)
    return game


def _sent_already(challenge: Game, now: datetime) -> Game | None:
    seating.lock_players(challenge.creator_id)
    fields = ("creator_id", "invitee_id", "rules", "clock", "rated", "opening", "creator_side")
    same = {name: getattr(challenge, name) for name in fields}
    return Game.objects.filter(status=Status.WAITING, deadline__gt=now, **same).first()


def _check_waiting(game: Game) -> None:
    if game.x_id:
        raise Refusal("seat_taken", _("This game already has both its players."))
    if game.is_over:
        raise Refusal("invitation_closed", _("This invitation is no longer open."))
