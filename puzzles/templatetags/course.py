"""How the course appears on its list of chapters, and on other apps' pages."""

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import Player
from games.board.picture import render_picture
from games.models import Game, Status
from games.rules import RULE_SETS, Result
from puzzles.course.chapters import Chapter
from puzzles.course.progress import next_chapter, progress_of

register = template.Library()


@register.simple_tag
def chapter_picture(chapter: Chapter) -> SafeString:
    example = chapter.example
    return render_picture(example.position, moves=example.moves.split(), show_open=True)


@register.simple_tag
def course_step(player: Player, *, only_if_begun: bool) -> str:
    """An offer of the next chapter, for a player who is in the course or has just lost a game."""
    progress = progress_of(player.id)
    is_begun, own = any(each.solved for each in progress.values()), next_chapter(progress)
    if own is None or not (is_begun or (not only_if_begun and _lost_last_game(player))):
        return ""
    context = {"own": own, "is_begun": is_begun}
    return render_to_string("puzzles/course/contents.html#next_step", context)


def _lost_last_game(player: Player) -> bool:
    finished = Game.with_private.of(player.id, status=Status.FINISHED)
    last = finished.order_by("ended_at").only("rules", "x", "result").last()
    if last is None or RULE_SETS[last.rules].is_classic:
        return False
    return last.result == (Result.O if last.x_id == player.id else Result.X)
