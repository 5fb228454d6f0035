"""What the samples do while the site runs: they stay online, take up offers, and move."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from accounts.online import LeaseRenewer
from config.demo import events, history, players
from core import periodic
from core.concurrency.executors import DatabaseExecutor
from core.refusals import Refusal
from games.lobby import seeks
from games.models import Game, Seek, Status
from games.play.queries import busy
from games.play.services import moves
from games.play.starting import invitations, rematches
from games.play.timing import presence

# Time for two tabs of the visitor's to find each other first.
ANSWER_AFTER = timedelta(seconds=2)

_renewer = LeaseRenewer()


def register() -> None:
    # The samples play on with no visitor, so that the first one finds games under way.
    periodic.sleep.wake_for(lambda: [timezone.now()])
    samples, past = DatabaseExecutor("samples"), DatabaseExecutor("history")
    periodic.register("move for the samples", move, every=0.25, executor=samples)
    periodic.register("keep the samples present", attend, every=0.5, executor=samples)
    periodic.register("answer for the samples", accept_offers, every=1, executor=samples)
    periodic.register("keep an arena running", events.keep_arena_running, every=2, executor=samples)
    periodic.register("add sample games", history.add_game, every=0.2, executor=past)


def move() -> None:
    for game in Game.with_private.filter(status=Status.PLAYING).select_related("x", "o"):
        player = game.o if game.ply % 2 else game.x
        has_thought = game.time_on_turn(timezone.now()) >= players.thinking_time(game)
        if player and player.username in players.SAMPLES and has_thought:
            (chosen,) = players.choose_moves(game, 1, use_engine=True)
            with suppress(Refusal):
                moves.play(game.id, chosen, game.ply, by=player)


def attend() -> None:
    """Renew the leases that a player's open pages would."""
    ids = {player.id for player in players.named(players.SAMPLES)}
    _renewer.renew(ids)
    # The games of `history` end within a second, and so never take the home page's board.
    just_begun = Q(x__in=ids, o__in=ids, started_at__gt=timezone.now() - timedelta(seconds=1))
    games = Game.with_private.filter(status=Status.PLAYING).exclude(just_begun)
    presence.renew(
        presence.Visit(game_id, player_id, f"sample {game_id} {player_id}")
        for game_id, *seated in games.values_list("id", "x", "o")
        for player_id in ids.intersection(seated)
    )


def accept_offers() -> None:
    """Challenges and rematches, and then whatever waits in the lobby."""
    samples = {player.id: player for player in players.named(players.SAMPLES)}
    for game in Game.objects.filter(status=Status.WAITING, invitee__in=samples):
        with suppress(Refusal):
            invitations.join(game.id, by=samples[game.invitee_id or 0])
    offered = Q(rematch_offer="x", o__in=samples) | Q(rematch_offer="o", x__in=samples)
    for game in Game.objects.filter(offered):
        with suppress(Refusal):
            rematches.offer_or_accept(
                game.id, by=samples[game.player_ids[game.rematch_offer == "x"]]
            )

    waiting = {"created_at__lt": timezone.now() - ANSWER_AFTER}
    for seek in Seek.objects.filter(game=None, expires_at__gt=timezone.now(), **waiting):
        if player := _free_sample():
            with suppress(Refusal):
                seeks.join(seek.id, by=player)
    for game in Game.objects.in_lobby().filter(**waiting):
        if player := _free_sample():
            with suppress(Refusal):
                invitations.join(game.id, by=player)


def _free_sample() -> Player | None:
    """The weakest, since a visitor may be new to the game."""
    samples = players.named(players.IN_LOBBY)
    playing = busy.among([player.id for player in samples])
    free = (player for player in samples if player.id not in playing)
    return min(free, key=lambda player: players.IN_LOBBY[player.username], default=None)
