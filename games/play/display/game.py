"""A game as the HTML fragments of its page. The page and every push use the same ones."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from django.utils import translation
from django.utils.safestring import SafeString

from games import signals
from games.board import labels
from games.board.fragments import cache_html, fill, fragment
from games.board.grid import render_board
from games.board.replay import render_moves, render_steps
from games.models import Status, Terms
from games.models.policy import POLICIES
from games.play.display import aids
from games.play.display.result import result_actions
from games.play.display.snapshot import Snapshot
from games.play.display.status import render_status
from games.rules import Mark, Move, position_after
from games.rules.clock import DAY, TimeControl

# The page offers the phrase “Good luck” for this many moves.
GOOD_LUCK_MOVES = 10


class ComputerOptions(NamedTuple):
    """What the computer can offer in a game, as far as its engine is available."""

    hints: bool = False
    rematch: bool = True
    next_level: int | None = None


@cache_html(megabytes=0.5)
def render_push(snapshot: Snapshot, side: Mark | None, language: str) -> str:
    """Cached, so that all spectators share one rendering. They ask for it one after another."""
    return "".join(GameScreen(snapshot, side, language).fragments().values())


@dataclass
class GameScreen:
    """The game as seen from one side, or by a spectator; in a replay, after `shown_ply` moves."""

    game: Snapshot
    side: Mark | None
    language: str
    shown_ply: int | None = None

    def __post_init__(self) -> None:
        self.moves = self.game.transcript.split()
        shown = self.moves[: self.shown_ply]
        self.ply = len(shown)
        self.position = position_after(self.game.rules, " ".join(shown))
        self.last_move = Move.parse(shown[-1]) if shown else None
        self.is_rewound = self.ply < len(self.moves)
        self.is_playing = self.game.status == Status.PLAYING
        self.is_over = self.game.is_over
        # A player who looks back through a running game is still told how it stands now.
        self.played = len(self.moves)
        self.moves_made = max(0, self.played - self.game.opening)
        self.is_beginning = self.is_playing and self.moves_made < 2
        self.present = position_after(self.game.rules, self.game.transcript)
        self.is_own_turn = self.is_playing and self.side == self.present.turn
        self.control = TimeControl.parse(self.game.clock) if self.game.clock else None
        # Index into the snapshot's pairs. A player's own seat is the one below the board.
        self.near, self.far = (1, 0) if self.side == Mark.O else (0, 1)

    def fragments(self) -> dict[str, SafeString]:
        return {
            "state": self._state(),
            "board": render_board(
                self.position,
                moves=self.moves[: self.ply],
                playable=self.is_own_turn and not self.is_rewound,
                show_open=self.is_playing or self.is_rewound,
                language=self.language,
            ),
            "terms": self._terms(),
            "far_seat": self._seat("far", self.far),
            "far_clock": self._clock("far", self.far),
            "near_seat": self._seat("near", self.near),
            "near_clock": self._clock("near", self.near),
            "status": self._status(),
            "countdown": self._countdown(),
            "controls": self._controls(),
            "replay": render_steps(self.ply, self.played, self.language, is_over=self.is_over),
            "moves": render_moves(
                self.moves,
                self.ply,
                self.language,
                is_over=self.is_over,
                by_lot=bool(self.game.opening),
            ),
            "losing_moves": self._losing_moves(),
        }

    def _losing_moves(self) -> SafeString:
        if not (self.side and aids.is_against_first_levels(self.game)):
            return SafeString()
        frame = fragment("games/play/aids.html#losing_moves", self.language)
        moves = aids.losing_moves(self.present) if self.is_own_turn else []
        return fill(frame, moves=" ".join(moves))

    def _state(self) -> SafeString:
        frame = fragment(
            "games/play/parts.html#state",
            self.language,
            status=self.game.status,
            side=self.side,
            is_own_turn=self.is_own_turn,
            is_opening=self.is_playing and self.moves_made < GOOD_LUCK_MOVES,
            is_beginning=self.is_beginning,
            measures_lag=bool(self.is_playing and self.side and self.control),
        )
        return fill(frame, version=self.game.version, played=self.played)

    def _status(self) -> SafeString:
        position, last_move = self.position, self.last_move
        if self.is_playing and self.is_rewound:
            position, last_move = self.present, Move.parse(self.moves[-1])
        return render_status(position, last_move, self.language, game=self.game, side=self.side)

    def _terms(self) -> SafeString:
        game = self.game
        terms = Terms(game.rules, game.clock, game.rated)
        return fragment(
            "games/play/parts.html#terms",
            self.language,
            terms=terms,
            voided=game.voided,
            by_lot=bool(game.opening),
        )

    def _seat(self, place: str, index: int) -> SafeString:
        return fragment(
            "games/play/parts.html#seat",
            self.language,
            place=place,
            mark="xo"[index],
            player=self.game.players[index] if self.game.players else None,
            is_playing=self.is_playing,
        )

    def _clock(self, place: str, index: int) -> SafeString:
        time_left = self.game.timers.clocks[index]
        is_to_move = self.is_playing and self.played % 2 == index
        # A game of days allows as long for the first move as for any other, so its clock runs.
        first_move = self.game.timers.first_move
        counts_first_move = bool(is_to_move and self.control and not self.control.is_live)
        if counts_first_move and first_move is not None:
            time_left = first_move
        is_counting = is_to_move and (self.moves_made >= 2 or counts_first_move)
        frame = fragment(
            "games/play/parts.html#clock",
            self.language,
            place=place,
            mark="xo"[index],
            is_shown=bool(self.control and self.game.players),
            in_days=bool(self.control and not self.control.is_live),
            is_to_move=is_to_move,
            is_over=self.is_over,
            is_running=is_counting and not self.game.timers.is_stopped,
        )
        return fill(frame, ms=time_left, face=self._face(time_left))

    def _countdown(self) -> SafeString:
        timers = self.game.timers
        until_claim = timers.until_forfeit[self.far] if self.side else None
        time_left = until_claim or timers.first_move or 0
        frame = fragment(
            "games/play/parts.html#countdown",
            self.language,
            until="claim" if until_claim else "abort" if timers.first_move else None,
            is_running=bool(until_claim) or not timers.is_stopped,
            warns_of_casual=self.game.rematch_would_be_casual
            or (self.game.rating_withheld and self.is_beginning),
            explains_lot=self.is_beginning and bool(self.game.opening),
        )
        return fill(frame, ms=time_left, face=self._face(time_left)) if time_left else frame

    def _face(self, milliseconds: int) -> str:
        if milliseconds < DAY:
            return labels.clock_face(milliseconds)
        with translation.override(self.language):
            return labels.time_left(milliseconds)

    def _controls(self) -> SafeString:
        game, side = self.game, self.side
        policy = POLICIES[game.origin]
        computer = ComputerOptions()
        if policy.against_computer:
            answers = signals.finding_computer_options.send(None, game=game, side=side)
            computer = cast(ComputerOptions, answers[0][1])
        actions = None
        if self.is_over:
            actions = result_actions(
                game,
                policy,
                is_player=side is not None,
                may_rematch=game.may_meet_again and computer.rematch,
                has_next_level=computer.next_level is not None,
            )
        return fragment(
            "games/play/controls.html#controls",
            self.language,
            game_id=game.id,
            status=game.status,
            is_player=side is not None,
            both_have_moved=self.moves_made >= 2,
            may_abort=policy.may_abort,
            allows_draws=policy.draws_from is not None and len(self.moves) >= policy.draws_from,
            may_offer_draw=bool(side and game.players[self.near].may_offer_draw),
            may_claim=bool(side and game.timers.until_forfeit[self.far] == 0),
            last_offer=game.offers_made,
            next_offer=game.offers_made + 1,
            last_take_back=game.take_backs_asked,
            next_take_back=game.take_backs_asked + 1,
            draw_offer=self._whose(game.draw_offer),
            allows_take_backs=policy.take_backs and not game.rated,
            take_back_offer=self._whose(game.take_back_offer),
            declined=side and (game.x_declined_offer, game.o_declined_offer)[self.near],
            terms=Terms(game.rules, game.clock, game.rated or game.rating_withheld),
            rematch_offer=self._whose(game.rematch_offer),
            rematch_id=game.rematch_id,
            next_level=computer.next_level,
            actions=actions,
            gives_hints=computer.hints,
        )

    def _whose(self, offer: str) -> str:
        """Not its side, so that with no offer both players share one rendering."""
        return offer and ("own" if offer == self.side else "theirs")
