import pytest

from tests.support.browsers import expect_connected
from tests.support.players import MEGA_WIN_FOR_X, start_game

BYTES_SENT = """
    ["navigation", "resource"]
        .flatMap(kind => performance.getEntriesByType(kind))
        .reduce((total, entry) => total + entry.transferSize, 0)
"""


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_game_page_weighs_150_kb_or_less_on_a_first_visit(visit, alice, bob, locale):
    game = start_game(alice, bob, clock="10+5", played=MEGA_WIN_FOR_X[: 4 * 60])
    page = visit(alice, game.get_absolute_url(), locale=locale)
    expect_connected(page)
    page.evaluate("document.fonts.ready")
    weight = page.evaluate(BYTES_SENT)
    print(f"The game page in {locale}: {weight / 1000:.0f} KB")
    assert 20_000 < weight <= 150_000
