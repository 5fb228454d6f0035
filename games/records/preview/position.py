"""A position with no players: the analysis board's picture, and the site's own."""

from collections.abc import Sequence
from functools import cache

from django.utils import translation
from django.utils.translation import gettext as _

from games.board.labels import rules_name
from games.lobby import demo
from games.records.preview import pen as inks
from games.records.preview.card import finish_card, position_card
from games.rules import Position, replay


def position_png(position: Position, moves: Sequence[str]) -> bytes:
    to_move = _("%(mark)s to move") % {"mark": position.turn.upper()}
    return finish_card(
        position_card(position, moves),
        (_("Analysis board"), 170, 64, inks.INK),
        ("" if position.result else to_move, 270, 54, inks.INKS[position.turn]),
        (rules_name(position.rules.key), 360, 34, inks.SOFT_INK),
    )


@cache
def site_png(language: str) -> bytes:
    moves = demo.MOVES.split()[:-1]
    with translation.override(language):
        first, second = _("Ultimate tic-tac-toe").split(maxsplit=1)
        return finish_card(
            position_card(replay(demo.RULES, moves), moves),
            (first, 170, 76, inks.INK),
            (second, 255, 76, inks.INK),
            (_("Nine boards in one."), 360, 40, inks.SOFT_INK),
            (_("Free, with no adverts."), 415, 40, inks.SOFT_INK),
        )
