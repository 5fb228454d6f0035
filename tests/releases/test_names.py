"""What a release let a program import can still be imported."""

from importlib import import_module
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "listing", sorted(Path(__file__).parent.glob("*/names.txt")), ids=lambda path: path.parent.name
)
def test_released_names_are_importable(listing):
    missing = {}
    for module, *names in map(str.split, listing.read_text().splitlines()):
        if gone := set(names) - set(dir(import_module(module))):
            missing[module] = gone
    assert missing == {}
