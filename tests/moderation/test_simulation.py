"""The limits were set on seeds 0 to 29. These are others."""

from random import Random

import pytest

from benchmarks.farming import honest, ladder
from benchmarks.farming.farms import CAUGHT, farmer_after
from games.queries.fairness import DAILY_LIMIT_PER_PAIR
from games.rules import elo


def test_simulation_has_the_sites_daily_limit():
    assert ladder.DAILY_LIMIT == DAILY_LIMIT_PER_PAIR


@pytest.mark.parametrize("name", CAUGHT)
def test_farm_is_caught(name):
    assert all(farmer_after(CAUGHT[name], Random(seed)).flagged_at for seed in range(500, 503))


def test_fewer_than_one_honest_player_in_a_hundred_is_ever_flagged():
    people = [each for seed in range(500, 504) for each in honest.honest_site(Random(seed)).people]
    # Those who play once cannot be flagged, and must not flatter the figure.
    active = [each for each in people if len(each.games) >= elo.ESTABLISHED_GAMES]
    assert {honest.STAR, honest.RIVAL, honest.RESIGNER} <= {each.group for each in active}
    assert sum(each.flagged_at is not None for each in people) < len(active) / 100
