from random import Random

import pytest

from games.notation import NotationError, read_position, write_position
from games.rules import replay
from tests.notation.support import random_game


def position_of(*boards, rest="x -"):
    return "/".join([*boards, *["." * 9] * (9 - len(boards))]) + f" {rest}"


def test_position_is_boards_side_and_target():
    assert write_position(replay("closed", ["1-2"])) == position_of(".x.......", rest="o 2")
    assert write_position(replay("classic", ["5"])) == "....x.... o -"


@pytest.mark.parametrize("rules", ["classic", "closed", "closed-both"])
def test_position_reads_back_the_same(rules):
    dice = Random(rules)
    for length in range(100):
        _, position = random_game(rules, dice, length)
        assert read_position(write_position(position), rules) == position


@pytest.mark.parametrize("rules", ["ultimate", "ultimate-both"])
def test_notebook_position_reads_back_the_same_or_is_refused(rules):
    dice, refusals = Random(rules), []
    for length in range(100):
        _, position = random_game(rules, dice, length)
        try:
            assert read_position(write_position(position), rules) == position
        except NotationError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 60
    assert all("does not say who won it first" in refusal for refusal in refusals)


def test_position_is_read_as_typed():
    assert read_position(" ….Х.…\xa0О – \n", "classic") == replay("classic", ["5"])


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        ("....x.... o -", "closed", "nine boards"),
        (position_of(), "classic", "classic position"),
        (position_of(rest="x 0"), "closed", "nine boards"),
        (position_of("xx......."), "closed", "do not fit the side to move"),
        (position_of("xxxooo..."), "closed", "these rules do not allow"),
        ("xxxoo.o.. x -", "classic", "after the game was won"),
    ],
)
def test_impossible_position_is_refused_with_its_cause(text, rules, cause):
    with pytest.raises(NotationError, match=cause):
        read_position(text, rules)
