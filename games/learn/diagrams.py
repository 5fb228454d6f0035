"""Pictures of real positions, with an arrow for where the last move sent the opponent."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.board.picture import render_picture
from games.board.sending import sending_arrow
from games.rules import Move, replay


class Diagram(NamedTuple):
    picture: SafeString
    arrow: str


def diagram(rules: str, transcript: str, *, shows_sending: bool = False) -> Diagram:
    moves = transcript.split()
    picture = render_picture(replay(rules, moves), moves=moves, show_open=shows_sending)
    return Diagram(picture, sending_arrow(Move.parse(moves[-1])) if shows_sending else "")
