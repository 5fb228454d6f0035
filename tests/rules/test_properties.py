import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import RULE_SETS, IllegalMove, Mark, Move, Position, position_after
from games.rules.symmetry import SYMMETRIES, canonical

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)


@st.composite
def games(draw):
    """A whole random game, as its moves and every position along the way."""
    dice = draw(st.randoms(use_true_random=True))
    positions, moves = [Position.start(draw(st.sampled_from(list(RULE_SETS))))], []
    while legal := positions[-1].legal_moves():
        moves.append(dice.choice(legal))
        positions.append(positions[-1].play(moves[-1]))
    return moves, positions


@seeded
@given(games())
def test_moves_run_out_exactly_when_there_is_a_result(game):
    _, positions = game
    assert [bool(p.result) for p in positions] == [False] * (len(positions) - 1) + [True]
    assert [p.ply for p in positions] == list(range(len(positions)))


@seeded
@given(games())
def test_recorded_moves_give_the_position_that_playing_them_did(game):
    moves, positions = game
    texts = list(map(str, moves))
    for ply, position in enumerate(positions):
        assert Position.recorded(position.rules, texts[:ply]) == position


@seeded
@given(games())
def test_only_listed_moves_can_be_played(game):
    for position in game[1][::7]:
        boards = [None] if position.rules.is_classic else range(1, 10)
        everything = {Move(board, cell) for board in boards for cell in range(1, 10)}
        for move in everything - set(position.legal_moves()):
            with pytest.raises(IllegalMove):
                position.play(move)


@seeded
@given(games())
def test_decided_board_keeps_its_owner(game):
    final = game[1][-1]
    for position in game[1]:
        assert all(o in (None, final.outcomes[n]) for n, o in enumerate(position.outcomes))


@seeded
@given(games())
def test_winner_could_always_still_win(game):
    final = game[1][-1]
    if count := final.deciding_count():
        assert (count[0] > count[1]) == (final.result != "draw")
    else:
        assert bool(final.winning_lines()) == (final.result != "draw")
    if final.result != "draw":
        assert all(position.can_still_win(Mark(final.result)) for position in game[1])


@seeded
@given(games(), st.sampled_from(SYMMETRIES))
def test_turned_game_is_the_same_game(game, symmetry):
    moves, positions = game
    half = len(moves) // 2
    transcript = " ".join(str(symmetry.move(move)) for move in moves[:half])
    turned = position_after(positions[0].rules.key, transcript)
    assert turned == symmetry.position(positions[half])
    assert symmetry.inverse().position(turned) == positions[half]
    assert canonical(turned)[0] == canonical(positions[half])[0]
