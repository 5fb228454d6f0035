"""The cache of HTML behind the board and the game's push."""

import re

import pytest
from django.utils.safestring import SafeString

from games.board.fragments import cache_html, fill, fragment
from games.board.replay import render_moves

RATING = "games/play/status.html#new_rating"


def test_slot_escapes_text_and_keeps_markup():
    frame = fragment("games/board/replay.html#move", "en", is_link=False, is_current=False)
    assert 'data-at="&quot;&gt;&lt;b&gt;"><span>&quot;&gt;&lt;b&gt;<' in fill(frame, move='"><b>')
    assert "<span><b></span>" in fill(frame, move=SafeString("<b>"))


def test_text_is_not_taken_for_the_markup_that_equals_it():
    assert "<b>" in fragment(RATING, "en", before=SafeString("<b>"), after=1)
    assert "&lt;b&gt;" in fragment(RATING, "en", before="<b>", after=1)


def test_each_language_has_its_own_copy():
    assert "Your rating" in fragment(RATING, "en", before=1, after=2)
    assert "рейтинг" in fragment(RATING, "ru", before=1, after=2)


def test_cache_holds_many_small_results_or_few_large_ones():
    @cache_html(megabytes=1)
    def render(size, number):
        return "x" * size

    for number in range(500):
        render(10, number)
    assert render.cache_info().currsize == 500
    for number in range(50):
        render(300_000, number)
    assert 1 <= render.cache_info().currsize <= 3


@pytest.mark.parametrize("count", [1, 8, 9, 10, 17, 20])
def test_a_running_games_moves_are_listed_in_order_with_their_plies(count):
    moves = [f"{n % 9 + 1}-{n // 9 + 1}" for n in range(count)]
    html = render_moves(moves, count, "en", is_over=False)
    plies = [*map(str, range(1, count)), ""]
    assert re.findall(r'"\?ply=(\d*)">(.*?)<', html) == list(zip(plies, moves, strict=True))
