from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import F, Q, Value
from django.db.models.functions import Length, Replace
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models.choices import AbortReason, Ending, OfferKind, Status
from games.models.policy import POLICIES, Policy, origin_choices, origins_with
from games.models.privacy import LONGEST_AUDIENCE, Nickname, Nicknamed, is_in_audience
from games.models.seat import Seat
from games.rules import BOTS_LADDER, RULE_SETS, Mark, Position, Result, position_after
from games.rules.clock import LONGEST_ABSENCE, TimeControl, milliseconds

ID_PATTERN = "[0-9A-Za-z]{8}"
MARKS = [(mark.value, mark.name) for mark in Mark]
RESULTS = [(result.value, result.name) for result in Result]
KIND = ["rated", "rules", "result"]
IN_ORDER = ["-ended_at", "-id", "audience"]
# With these in an index, a player's games are filtered and counted without reading their rows.
IN_ORDER_WITH_KIND = ["status", *IN_ORDER, *KIND, "voided"]


def new_game_id() -> str:
    # Random, because the address of a waiting game is its invitation.
    return get_random_string(8)


def rule_choices() -> list[tuple[str, str]]:
    return [(key, key) for key in RULE_SETS]


class Terms(NamedTuple):
    """What two players agree on before they start."""

    rules: str
    clock: str = ""
    rated: bool = False


class GameQuerySet(models.QuerySet["Game"]):
    def of(self, player_id: int) -> "GameQuerySet":
        return self.filter(Q(x=player_id) | Q(o=player_id))

    def between(self, one_id: int, other_id: int) -> "GameQuerySet":
        return self.filter(Q(x=one_id, o=other_id) | Q(x=other_id, o=one_id))

    def on_ladder(self, ladder: str) -> "GameQuerySet":
        of_bots = Q(origin__in=origins_with(on_bots_ladder=True))
        if ladder == BOTS_LADDER:
            return self.filter(of_bots)
        rules = [each.key for each in RULE_SETS.values() if each.ladder == ladder]
        return self.filter(~of_bots, rules__in=rules)

    def in_lobby(self) -> "GameQuerySet":
        return self.filter(status=Status.WAITING, origin__in=origins_with(in_lobby=True))

    def with_live_clock(self) -> "GameQuerySet":
        return self.filter(clock__contains="+")

    def before_both_have_moved(self) -> "GameQuerySet":
        spaces = Length("transcript") - Length(Replace("transcript", Value(" ")))
        return self.alias(spaces=spaces).filter(spaces__lte=F("opening"))


class PublicGames(models.Manager["Game"]):
    def get_queryset(self) -> GameQuerySet:
        return GameQuerySet(self.model, using=self._db).filter(audience="")


PublicGameManager = PublicGames.from_queryset(GameQuerySet)


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=8, default=new_game_id, editable=False)
    # Rises with every change, so that an old push can be told from a new one.
    version = models.PositiveIntegerField(default=0)

    rules = models.CharField(max_length=20, choices=rule_choices)
    clock = models.CharField(max_length=16, blank=True, help_text="3+2, 3d, or empty for none.")
    rated = models.BooleanField(default=False)
    rating_withheld = models.BooleanField(
        default=False, help_text="Asked for as rated, but the pair had reached the daily limit."
    )
    opening = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="How many moves are drawn by lot as the game starts."
    )
    origin = models.CharField(max_length=12, choices=origin_choices)
    audience = models.CharField(
        max_length=LONGEST_AUDIENCE, blank=True, help_text="Who may see it. Empty for everyone."
    )
    creator = models.ForeignKey(Player, models.PROTECT, related_name="created_games")
    creator_side = models.CharField(max_length=1, choices=MARKS, blank=True)
    invitee = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="challenges"
    )
    x = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="games_as_x"
    )
    o = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.PROTECT, related_name="games_as_o"
    )

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # The `Move` rows joined by spaces, so that a position costs no second query.
    transcript = models.TextField(blank=True)
    result = models.CharField(max_length=4, choices=RESULTS, blank=True)
    ending = models.CharField(max_length=12, choices=Ending, blank=True)
    abort_reason = models.CharField(max_length=16, choices=AbortReason, blank=True)
    aborted_by = models.CharField(max_length=1, choices=MARKS, blank=True)
    voided = models.BooleanField(default=False)
    in_explorer = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    turn_started_at = models.DateTimeField(null=True, blank=True)
    # When the invitation expires, the first move is overdue, or the flag falls.
    deadline = models.DateTimeField(null=True, blank=True)
    # Set while the computer is to move: when a server process should next take that turn up.
    computer_due_at = models.DateTimeField(null=True, blank=True)
    reminded_at_ply = models.PositiveSmallIntegerField(null=True, blank=True)

    draw_offer = models.CharField(max_length=1, choices=MARKS, blank=True)
    take_back_offer = models.CharField(max_length=1, choices=MARKS, blank=True)
    rematch_offer = models.CharField(max_length=1, choices=MARKS, blank=True)
    rematch = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="previous"
    )

    # Read and written through `Seat`. Ratings are as at the start; times are in milliseconds.
    x_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    o_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    x_provisional = models.BooleanField(default=False)
    o_provisional = models.BooleanField(default=False)
    x_time = models.PositiveIntegerField(default=0)
    o_time = models.PositiveIntegerField(default=0)
    x_lag_quota = models.PositiveSmallIntegerField(default=0)
    o_lag_quota = models.PositiveSmallIntegerField(default=0)
    x_away_since = models.DateTimeField(null=True, blank=True)
    o_away_since = models.DateTimeField(null=True, blank=True)
    # Set while the site owes the player a connection. Their timers stand still from then on.
    x_cut_off_at = models.DateTimeField(null=True, blank=True)
    o_cut_off_at = models.DateTimeField(null=True, blank=True)
    x_next_draw_ply = models.PositiveSmallIntegerField(default=0)
    o_next_draw_ply = models.PositiveSmallIntegerField(default=0)
    x_declined_offer = models.CharField(max_length=9, choices=OfferKind, blank=True)
    o_declined_offer = models.CharField(max_length=9, choices=OfferKind, blank=True)
    x_series_points = models.FloatField(default=0)
    o_series_points = models.FloatField(default=0)

    # A query leaves private games out unless it asks for them, so forgetting them leaks nothing.
    objects = PublicGameManager()
    with_private = GameQuerySet.as_manager()

    # Read along with the row by `statements.lock_game`, to save a round trip on each move.
    known_names: dict[int, tuple[str, str]] | None = None

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(
                name="game_by_deadline", fields=["deadline"], condition=Q(deadline__isnull=False)
            ),
            models.Index(
                name="game_awaiting_computer",
                fields=["computer_due_at"],
                condition=Q(computer_due_at__isnull=False),
            ),
            # Read on every page, and by a bot every few seconds.
            models.Index(name="game_offered_by", fields=["creator", "status"]),
            models.Index(name="game_offered_to", fields=["invitee", "status"]),
            models.Index(name="game_rematch_of_x", fields=["x"], condition=~Q(rematch_offer="")),
            models.Index(name="game_rematch_of_o", fields=["o"], condition=~Q(rematch_offer="")),
            models.Index(name="game_archive", fields=["status", *IN_ORDER]),
            models.Index(name="game_archive_by_kind", fields=[*KIND, *IN_ORDER]),
            models.Index(name="game_archive_of_x", fields=["x", *IN_ORDER_WITH_KIND]),
            models.Index(name="game_archive_of_o", fields=["o", *IN_ORDER_WITH_KIND]),
            models.Index(name="game_archive_of_pair", fields=["x", "o", *IN_ORDER_WITH_KIND]),
            models.Index(
                name="game_not_in_explorer",
                # Without `status`, SQLite would rather read the whole of `game_archive`.
                fields=["status", "ended_at"],
                condition=Q(status=Status.FINISHED, in_explorer=False),
            ),
        ]
        constraints = [
            models.CheckConstraint(name="game_has_two_players", condition=~Q(x=F("o"))),
            # A rating's history is public.
            models.CheckConstraint(
                name="private_game_is_casual", condition=Q(audience="") | Q(rated=False)
            ),
            models.CheckConstraint(
                name="game_is_seated_once_started",
                condition=Q(status__in=[Status.WAITING, Status.ABORTED], x=None, o=None)
                | (~Q(status=Status.WAITING) & Q(x__isnull=False, o__isnull=False)),
            ),
            models.CheckConstraint(
                name="game_has_result_once_finished",
                condition=(Q(status=Status.FINISHED) & ~Q(result="") & ~Q(ending=""))
                | (~Q(status=Status.FINISHED) & Q(result="", ending="")),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def moves(self) -> list[str]:
        return self.transcript.split()

    @property
    def ply(self) -> int:
        return self.transcript.count(" ") + 1 if self.transcript else 0

    @property
    def drawn_moves(self) -> list[str]:
        return self.moves[: self.opening]

    @property
    def moves_made(self) -> int:
        """By the players themselves: a move drawn by lot is nobody's."""
        return max(0, self.ply - self.opening)

    @property
    def both_have_moved(self) -> bool:
        return self.moves_made >= 2

    @property
    def position(self) -> Position:
        return position_after(self.rules, self.transcript)

    @property
    def ladder(self) -> str:
        return BOTS_LADDER if self.policy.on_bots_ladder else RULE_SETS[self.rules].ladder

    @property
    def policy(self) -> Policy:
        return POLICIES[self.origin]

    @property
    def time_control(self) -> TimeControl | None:
        return TimeControl.parse(self.clock) if self.clock else None

    @property
    def has_live_clock(self) -> bool:
        return (control := self.time_control) is not None and control.is_live

    @property
    def has_slow_clock(self) -> bool:
        return bool(self.clock) and not self.has_live_clock

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return Seat(self, Mark.X), Seat(self, Mark.O)

    @property
    def seat_to_move(self) -> Seat:
        return Seat(self, Mark.O if self.ply % 2 else Mark.X)

    @property
    def computer_is_to_move(self) -> bool:
        return self.policy.against_computer and self.seat_to_move.player_id != self.creator_id

    @property
    def player_ids(self) -> list[int]:
        """X, then O; nobody while the game waits."""
        return [player_id for player_id in (self.x_id, self.o_id) if player_id]

    @property
    def x_score(self) -> float:
        """What a finished game was worth to X."""
        return {Result.X: 1, Result.DRAW: 0.5, Result.O: 0}[Result(self.result)]

    @property
    def series_score(self) -> tuple[float, float]:
        """X's and O's points over a run of rematches, this game included once it is finished."""
        if self.status != Status.FINISHED:
            return self.x_series_points, self.o_series_points
        return self.x_series_points + self.x_score, self.o_series_points + 1 - self.x_score

    @cached_property
    def nicknames(self) -> dict[int, Nicknamed]:
        if not self.audience:
            return {}
        rows = Nickname.objects.filter(audience=self.audience, player__in=self.player_ids)
        return {row.player_id: Nicknamed(row.text) for row in rows}

    @property
    def shown_x(self) -> Player | Nicknamed | None:
        """X, for wherever a name is shown."""
        return self.nicknames.get(self.x_id or 0) or self.x

    @property
    def shown_o(self) -> Player | Nicknamed | None:
        return self.nicknames.get(self.o_id or 0) or self.o

    def is_visible_to(self, player_id: int | None) -> bool:
        if not self.audience or player_id in self.player_ids:
            return True
        return player_id is not None and is_in_audience(self.audience, player_id)

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    def charged_until(self, now: datetime) -> datetime:
        """The time by which this turn is judged: `now`, unless its player is cut off."""
        if (self.x_cut_off_at or self.o_cut_off_at) and (since := self.seat_to_move.cut_off_at):
            return min(now, max(since, self.turn_started_at or since))
        return now

    def is_overdue(self, now: datetime) -> bool:
        return self.deadline is not None and self.deadline <= self.charged_until(now)

    def clock_runs_for(self, seat: Seat) -> bool:
        ticking = self.status == Status.PLAYING and bool(self.clock) and self.both_have_moved
        return ticking and seat == self.seat_to_move

    def time_on_turn(self, now: datetime) -> int:
        return milliseconds(self.turn_started_at or now, self.charged_until(now))

    def time_left(self, seat: Seat, now: datetime) -> int:
        return (
            max(0, seat.time - self.time_on_turn(now)) if self.clock_runs_for(seat) else seat.time
        )

    def time_until_forfeit(self, seat: Seat, now: datetime) -> int | None:
        """How much longer the seat may stay empty before its opponent can claim the game."""
        if seat.away_since is None or not (self.has_live_clock and self.both_have_moved):
            return None
        return max(0, LONGEST_ABSENCE - milliseconds(seat.away_since, now))


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="move_rows", db_index=False)
    ply = models.PositiveSmallIntegerField(help_text="The number of moves before this one.")
    text = models.CharField(max_length=3)
    played_at = models.DateTimeField()
    time_left = models.PositiveIntegerField(
        null=True, blank=True, help_text="The mover's clock after the move, in milliseconds."
    )

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(name="one_move_per_ply", fields=["game", "ply"])]

    def __str__(self) -> str:
        return self.text
