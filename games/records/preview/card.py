"""The text and the layout of a game's preview image."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple, Self

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from games.board.labels import clock_name, rules_name
from games.models import Game, Status
from games.records.preview import pen as inks
from games.records.preview.board import draw_board, draw_shape
from games.records.preview.pen import Pen, can_write
from games.rules import Position, Result

WIDTH, HEIGHT = 1200, 630
SQUARE = 30
MARGIN = 60
BOARD_CORNER, BOARD_SIZE = (90, 45), 540
TEXT_LEFT, TEXT_ROOM = 690, 470


class Card(NamedTuple):
    """All that the picture depends on."""

    position: Position
    moves: tuple[str, ...]
    # X and O, or only the sender of an invitation.
    names: tuple[str, ...]
    result: str
    outcome: str
    rules: str
    terms: str

    @classmethod
    def of(cls, game: Game) -> Self:
        stakes = _("Rated") if game.rated else _("Casual")
        stakes = _("Voided") if game.voided else stakes
        return cls(
            game.position,
            tuple(game.moves),
            _names(game),
            game.result or "",
            _outcome(game),
            rules_name(game.rules),
            f"{clock_name(game.clock)} · {stakes}",
        )

    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:32]

    def png(self) -> bytes:
        pen = position_card(self.position, self.moves)
        if len(self.names) == 1:
            pen.write(self.names[0], (TEXT_LEFT, 270), 84, inks.INKS["x"], room=TEXT_ROOM)
        else:
            for mark, name, baseline in zip("xo", self.names, (150, 240), strict=True):
                draw_shape(pen, mark, (TEXT_LEFT - 10, baseline - 52), 62, inks.INKS[mark], 6)
                pen.write(name, (TEXT_LEFT + 66, baseline), 64, inks.INK, room=TEXT_ROOM - 66)
        return finish_card(
            pen,
            (self.outcome, 360, 54, inks.INKS.get(self.result, inks.INK)),
            (self.rules, 420, 34, inks.SOFT_INK),
            (self.terms, 465, 34, inks.SOFT_INK),
        )


def _names(game: Game) -> tuple[str, ...]:
    if game.audience:
        # Whoever may see the picture may also pass it on.
        return _("Player"), _("Player")
    return tuple(map(_name, (game.x, game.o) if game.x and game.o else [game.creator]))


def _name(player: Player) -> str:
    # Our fonts have no Chinese, Japanese or Korean. The link's title still gives the name.
    name = player.display_name if can_write(player.display_name) else _("Player")
    return f"{name} ({_('BOT')})" if player.kind == Player.Kind.BOT else name


def _outcome(game: Game) -> str:
    if game.status == Status.WAITING:
        return _("invites you to play")
    if game.status == Status.PLAYING:
        return _("Being played now")
    if game.status == Status.ABORTED:
        return _("Game aborted")
    if game.voided:
        return _("Game voided")
    if game.result == Result.DRAW:
        return pgettext("result", "Draw")
    is_mega_win = game.position.winning_lines() and not game.position.rules.is_classic
    words = _("A mega-win for %(mark)s") if is_mega_win else _("%(mark)s won")
    return words % {"mark": game.result.upper()}


def position_card(position: Position, moves: Sequence[str]) -> Pen:
    pen = blank_card()
    draw_board(pen, position, moves, BOARD_CORNER, BOARD_SIZE)
    return pen


def blank_card() -> Pen:
    """A page of squared paper, with a clear sheet for the board."""
    pen = Pen(WIDTH, HEIGHT)
    for x in range(0, WIDTH, SQUARE):
        pen.stroke([(x, 0), (x, HEIGHT)], inks.RULE_LINE, 1.5)
    for y in range(0, HEIGHT, SQUARE):
        pen.stroke([(0, y), (WIDTH, y)], inks.RULE_LINE, 1.5)
    pen.stroke([(MARGIN, 0), (MARGIN, HEIGHT)], inks.MARGIN_LINE, 2.5)
    pen.fill(BOARD_CORNER, BOARD_SIZE, inks.SHEET)
    return pen


def finish_card(pen: Pen, *lines: tuple[str, int, int, str]) -> bytes:
    """Write the lines and the site's name beside the board, and return the PNG."""
    for text, baseline, size, ink in (*lines, ("Kletka", 570, 48, inks.INKS["x"])):
        pen.write(text, (TEXT_LEFT, baseline), size, ink, room=TEXT_ROOM)
    return pen.png()
