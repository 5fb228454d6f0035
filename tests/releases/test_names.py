"""What a release let a program import can still be imported."""

from importlib import import_module
from pathlib import Path

import pytest

from core.pool import Priority

# Internals with nothing left to stand for: the lobby's lists, the inbox and the review's page were
# rebuilt, and the other two were hooks of the server's own.
RETIRED = {
    "games.display.review": {"LINE_SHOWN"},
    "games.events": {"outbox"},
    "games.live.lobby": {"Row", "SharedList", "live_games", "open_games"},
    "games.live.sweeper": {"STAMP_EVERY"},
    "games.templatetags.games": {"inbox"},
}


@pytest.mark.parametrize(
    "listing", sorted(Path(__file__).parent.glob("*/names.txt")), ids=lambda path: path.parent.name
)
def test_released_names_are_importable(listing):
    missing = {}
    for module, *names in map(str.split, listing.read_text().splitlines()):
        if gone := set(names) - set(dir(import_module(module))):
            missing[module] = gone
    assert missing == RETIRED


def test_priorities_keep_their_released_names():
    assert list(Priority) == [Priority.MOVE, Priority.ANALYSIS, Priority.REVIEW]
