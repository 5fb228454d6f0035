from random import Random

import pytest

from games.rules import RULE_SETS, Move, replay
from games.rules.lot import draw_opening, even_openings
from games.rules.symmetry import canonical

ULTIMATE = [key for key, rules in RULE_SETS.items() if not rules.is_classic]


@pytest.mark.parametrize("rules", ["ultimate", "closed"])
def test_list_has_500_legal_openings_and_no_two_alike_under_symmetry(rules):
    openings = even_openings(rules)
    images = {canonical(replay(rules, opening))[0] for opening in openings}
    assert len(images) == len(openings) >= 500
    assert {len(opening) for opening in openings} == {4}
    assert Move(5, 5) not in {opening[0] for opening in openings}


@pytest.mark.parametrize("rules", ULTIMATE)
def test_rule_set_draws_from_the_list_of_its_family(rules):
    family = "closed" if rules.startswith("closed") else "ultimate"
    assert even_openings(rules) == even_openings(family)
    assert even_openings("closed") != even_openings("ultimate")


def test_drawn_opening_is_a_listed_one_turned_any_way():
    listed = {replay("closed", opening) for opening in even_openings("closed")}
    dice = Random(1)
    drawn = {replay("closed", draw_opening("closed", dice)) for _ in range(50)}
    assert drawn - listed
    assert {canonical(each)[0] for each in drawn} <= {canonical(each)[0] for each in listed}


def test_draw_can_avoid_the_last_opening():
    last = draw_opening("ultimate", Random(1))
    assert draw_opening("ultimate", Random(1)) == last
    assert draw_opening("ultimate", Random(1), other_than=last) != last


def test_classic_has_no_list():
    with pytest.raises(ValueError, match="classic"):
        even_openings("classic")
