"""The notices about games: when each is given, and what it says.

A notice is given in the transaction of the change that calls for it. Its subject is the id of a
game, or of a farming flag. A move gives none and costs no query, unless the clock is of days.
"""

from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.notices import Button, Entry, Kind, give, register
from core.publishing import nudge
from games.board.labels import LADDER_NAMES, clock_name, plain_name, rules_name
from games.models import AbortReason, FarmingFlag, Game, Seat, Status
from games.models.game_managers import GameQuerySet
from games.play.queries import busy
from games.play.queries.challenges import open_challenges
from games.play.starting import pairing_limits

Entries = dict[str, Entry]


def opened(game: Game) -> None:
    if game.invitee_id:
        give(CHALLENGE, game.id, game.invitee_id)


def started(game: Game) -> None:
    if not game.policy.against_computer:
        seat = game.seat_to_move
        if game.has_slow_clock and game.policy.forfeits:
            _notify(seat, BEGUN, game)
            _notify(seat.opposite, CALLED, game)
        else:
            give(BEGUN, game.id, *game.player_ids)
        if game.has_slow_clock:
            _notify(seat, TURN, game)


def changed(game: Game, columns: list[str]) -> None:
    if game.policy.against_computer:
        return
    if "abort_reason" in columns and game.abort_reason == AbortReason.DECLINED:
        give(DECLINED, game.id, game.creator_id)
    if "rematch_offer" in columns:
        _offer_changed(game, game.rematch_offer, REMATCH_OFFER)
    if game.started_at and game.has_slow_clock:
        _slow_game_changed(game, columns)


def _slow_game_changed(game: Game, columns: list[str]) -> None:
    if "draw_offer" in columns:
        _offer_changed(game, game.draw_offer, DRAW_OFFER)
    if "take_back_offer" in columns:
        _offer_changed(game, game.take_back_offer, TAKE_BACK)
    if "ended_at" in columns:
        give(RESULT, game.id, *game.player_ids)
    elif "transcript" in columns and game.status == Status.PLAYING and "started_at" not in columns:
        _notify(game.seat_to_move, TURN, game)
        _refresh_bells(game)


def _offer_changed(game: Game, made_by: str, kind: Kind) -> None:
    for seat in game.seats:
        if seat.mark.other == made_by:
            _notify(seat, kind, game)
    _refresh_bells(game)


def _notify(seat: Seat, kind: Kind, game: Game) -> None:
    assert seat.player_id
    give(kind, game.id, seat.player_id)


def _refresh_bells(game: Game) -> None:
    """A notice may no longer apply, and its player's other pages still count it."""
    for player_id in game.player_ids:
        nudge(player_id, game.id)


def _challenges(player: Player, game_ids: list[str]) -> dict[str, Entry | None]:
    waiting = _games(game_ids).filter(status=Status.WAITING).select_related("creator", "invitee")
    open_ids = set(open_challenges(player.id).filter(pk__in=game_ids).values_list("pk", flat=True))
    is_free = busy.game_of(player.id) is None
    return {
        game.id: _challenge(game, player, is_free) if game.id in open_ids else None
        for game in waiting
    }


def _challenge(game: Game, player: Player, is_free: bool) -> Entry:
    accept = Button(_("Accept"), reverse("join", args=[game.id]), navigates=True)
    decline = Button(_("Decline"), reverse("act", args=[game.id, "decline"]))
    return _entry(game, player, _("%(name)s challenges you."))._replace(
        # With a clock running, a player accepts on the game's own page, which asks them twice.
        buttons=[accept, decline] if is_free else [decline],
        warning=partial(_daily_limit, game, player),
        is_pinned=is_free,
    )


def _daily_limit(game: Game, player: Player) -> str:
    if not pairing_limits.would_be_casual(game, player.id, timezone.now()):
        return ""
    return _(
        "After ten rated games in a day, further games between the same two players are casual."
    )


def _declined(player: Player, game_ids: list[str]) -> Entries:
    text = _("%(name)s declined your challenge.")
    games = _games(game_ids).filter(abort_reason=AbortReason.DECLINED)
    games = games.select_related("creator", "invitee")
    return {game.id: _entry(game, player, text) for game in games}


def _begun(player: Player, game_ids: list[str]) -> Entries:
    """Until the player has made their first move."""
    return {
        game.id: _beginning(game, player)
        for game in _games(game_ids).filter(status=Status.PLAYING)
        if game.moves_made < (1 if game.x_id == player.id else 2)
    }


def _beginning(game: Game, player: Player) -> Entry:
    if game.invitee_id in (None, player.id):
        text = _("Your game with %(name)s has begun.")
    else:
        text = _("%(name)s accepted your challenge.")
    return _entry(game, player, text)._replace(is_pinned=not game.has_slow_clock)


def _calls(player: Player, game_ids: list[str]) -> Entries:
    """For the second to move, who forfeits too if nobody opens the game."""
    text = _("Open your game with %(name)s, to show that you are ready.")
    return {
        game.id: _entry(game, player, text)
        for game in _games(game_ids).filter(status=Status.PLAYING)
        if not game.moves_made
    }


def _turns(player: Player, game_ids: list[str]) -> Entries:
    text = _("Your move against %(name)s")
    return {
        game.id: _entry(game, player, text)
        for game in _games(game_ids).filter(status=Status.PLAYING)
        if game.seat_to_move.player_id == player.id
    }


def _offers(column: str, player: Player, game_ids: list[str]) -> Entries:
    """For the games in which this column holds an offer from the player's opponent."""
    text, action = {
        "draw_offer": (_("%(name)s offers a draw."), "decline-draw"),
        "take_back_offer": (_("%(name)s asks to take a move back."), "decline-take-back"),
        "rematch_offer": (_("%(name)s offers a rematch."), "decline-rematch"),
    }[column]
    theirs = Q(x=player.id, **{column: "o"}) | Q(o=player.id, **{column: "x"})
    games = _games(game_ids).filter(theirs)
    return {game.id: _entry(game, player, text, _declining(game, action)) for game in games}


def _results(player: Player, game_ids: list[str]) -> Entries:
    # A voided game has a notice of its own, if it changed the player's rating.
    games = _games(game_ids).filter(voided=False)
    return {game.id: _entry(game, player, _outcome(game, player)) for game in games}


def _outcome(game: Game, player: Player) -> str:
    is_x = game.x_id == player.id
    score: float
    if game.status != Status.ABORTED:
        score = game.x_score if is_x else 1 - game.x_score
    elif not game.policy.forfeits:
        return _("Your game with %(name)s was called off.")
    elif game.abort_reason == AbortReason.RULED_DRAW:
        score = 0.5
    else:
        score = game.aborted_by == ("o" if is_x else "x")
    return {
        1: _("You won your game with %(name)s."),
        0.5: _("Your game with %(name)s ended in a draw."),
        0: _("You lost your game with %(name)s."),
    }[score]


def _rating_checks(player: Player, flag_ids: list[str]) -> Entries:
    flags = FarmingFlag.objects.filter(pk__in=flag_ids).select_related("rating")
    texts: dict[str, str] = {
        FarmingFlag.State.OPEN: _("Your rating keeps its “?” until the staff have had a look."),
        FarmingFlag.State.CLEARED: _("The staff have looked at your rating, and all is well."),
    }
    profile = reverse("player", args=[player.username])
    return {
        str(flag.pk): Entry(texts[flag.state], profile, str(LADDER_NAMES[flag.rating.ladder]))
        for flag in flags
        if flag.state in texts
    }


def _games(game_ids: list[str]) -> GameQuerySet:
    return Game.with_private.filter(pk__in=game_ids).select_related("x", "o")


def _entry(game: Game, player: Player, text: str, *buttons: Button) -> Entry:
    """`text` has a place for the other player's name."""
    both = (game.x, game.o) if game.x else (game.creator, game.invitee)
    other = next(each for each in both if each and each != player)
    name = plain_name(game.nicknames.get(other.id, other))
    stakes = _("Rated") if game.rated else _("Casual")
    lot = [_("Opening by lot")] if game.opening else []
    terms = " · ".join([rules_name(game.rules), clock_name(game.clock), stakes, *lot])
    return Entry(
        text % {"name": name}, game.get_absolute_url(), terms, buttons, deadline=game.deadline
    )


def _declining(game: Game, action: str) -> Button:
    number = game.take_backs_asked if action == "decline-take-back" else game.offers_made
    url = reverse("act", args=[game.id, action], query={"answer": number})
    return Button(_("Decline"), url)


CHALLENGE = register(Kind("challenge", _challenges, urgency="high"))
DECLINED = register(Kind("declined", _declined, is_news=True))
BEGUN = register(Kind("begun", _begun, is_news=True, urgency="high"))
CALLED = register(
    Kind("called", _calls, is_news=True, by_mail=True, time_to_live=timedelta(days=7))
)
TURN = register(Kind("turn", _turns, by_mail=True, time_to_live=timedelta(days=7)))
DRAW_OFFER = register(Kind("draw_offer", partial(_offers, "draw_offer")))
TAKE_BACK = register(Kind("take_back", partial(_offers, "take_back_offer")))
REMATCH_OFFER = register(
    Kind(
        "rematch_offer",
        partial(_offers, "rematch_offer"),
        urgency="high",
        time_to_live=timedelta(minutes=10),
    )
)
RESULT = register(Kind("result", _results, is_news=True, urgency="low"))
RATING_CHECK = register(Kind("rating_check", _rating_checks, is_news=True, urgency="low"))
