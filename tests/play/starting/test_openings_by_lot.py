import pytest

from games import audit
from games.analysis.queries import verdict_of
from games.browse.explorer import counting
from games.engine import Candidate, Evaluation
from games.engine.review import positions
from games.lobby import seeks
from games.models import Game, OpeningCount, Rating, Review, Terms
from games.models.policy import POLICIES
from games.notation import read_records
from games.play import notices
from games.play.services import endings, take_backs
from games.play.starting import invitations, rematches
from games.play.timing import first_moves
from games.records import imports
from games.rules import Move
from tests.api.programs import make_bot
from tests.notices.helpers import told
from tests.play.helpers import refused, stored, tag_of
from tests.support.duels import ORIGIN, POLICY
from tests.support.players import client_of, play
from tests.support.private_games import start_between
from tests.support.voiding import void


@pytest.fixture
def by_lot(monkeypatch, alice, bob):
    """Starts a game in which alice is X."""
    monkeypatch.setitem(POLICIES, ORIGIN, POLICY)

    def start(rules="ultimate", clock="3+2", rated=False):
        terms = Terms(rules, clock, rated)
        if rated:
            return stored(start_between(alice, bob, terms, origin=ORIGIN, by_lot=True))
        game = invitations.invite(terms, by=alice, side="x", by_lot=True)
        return invitations.join(game.id, by=bob)

    return start


def play_on(game, count):
    for _ in range(count):
        game = play(game, str(stored(game).position.legal_moves()[0]))
    return game


def finished(game):
    game = play_on(game, 2)
    return endings.resign(game.id, by=game.o)


def create(player, **fields):
    fields = {"rules": "ultimate", "opening": "lot", **fields}
    return client_of(player).post("/games/new/", fields)


def test_opening_is_drawn_only_once_both_are_seated(alice, bob):
    create(alice)
    game = Game.objects.get()
    assert (game.opening, game.moves) == (4, [])
    assert "Opening by lot" in client_of(bob).get(game.get_absolute_url()).text
    invitations.join(game.id, by=bob)
    state = client_of(None).get(f"/api/games/{game.id}/").json()
    assert (state["opening"], state["ply"], state["turn"], state["voided"]) == (4, 4, "x", False)
    assert [row.text for row in game.move_rows.all()] == state["moves"]
    assert list(audit.differences()) == []


@pytest.mark.parametrize(
    "fields",
    [{"rules": "classic"}, {"opponent": "computer", "level": 1}, {"opening": "free"}],
)
def test_other_games_begin_on_an_empty_board(alice, fields):
    create(alice, side="x", **fields)
    assert Game.objects.values_list("opening", "transcript").get() == (0, "")


def test_unknown_kind_of_opening_is_refused(alice):
    assert create(alice, opening="lots").status_code == 400
    assert not Game.objects.exists()


def test_challenge_says_that_its_opening_is_drawn(alice, bob):
    create(alice, opponent="player", name="bob")
    assert "Opening by lot" in client_of(bob).get("/notices/").text
    assert invitations.join(Game.objects.get().id, by=bob).ply == 4


def test_bot_is_neither_challenged_to_such_a_game_nor_joins_one(alice):
    robot = make_bot("robot")
    assert create(alice, opponent="player", name="robot").status_code == 403
    create(alice)
    with refused("people_only"):
        invitations.join(Game.objects.get().id, by=robot)


@pytest.mark.parametrize(
    ("terms", "rating", "drawn"),
    [
        (Terms("ultimate", "3+2", True), 1400, 4),
        (Terms("ultimate", "3+2", True), 1399, 0),
        (Terms("ultimate", "3+2", False), 1400, 0),
        (Terms("classic", "3+2", True), 1400, 0),
    ],
)
@pytest.mark.parametrize("way", ["pairing", "link", "lobby", "challenge", "rematch"])
def test_rated_game_draws_from_1400_on_however_arranged(alice, bob, terms, rating, drawn, way):
    if way == "challenge":
        game = invitations.challenge(terms, bob, by=alice)
    elif way != "pairing":
        game = invitations.invite(terms, by=alice, in_lobby=way == "lobby")
    if way == "rematch":
        endings.abort(invitations.join(game.id, by=bob).id, by=bob)
        rematches.offer_or_accept(game.id, by=alice)
    # It is the rating at the start that counts, not the one at the invitation.
    Rating.objects.update_or_create(player=bob, ladder=terms.rules, defaults={"value": rating})
    if way == "pairing":
        game = seeks.join(seeks.seek(terms, by=alice).id, by=bob).game
    elif way == "rematch":
        game = rematches.offer_or_accept(game.id, by=bob)
    else:
        game = invitations.join(game.id, by=bob)
    game = stored(game)
    assert (game.opening, game.ply) == (drawn, drawn)


def test_organiser_may_let_strong_players_open_freely(by_lot, alice, bob):
    Rating.objects.create(player=alice, ladder="ultimate", value=1400)
    assert start_between(alice, bob, Terms("ultimate", "3+2", True), origin=ORIGIN).ply == 0


def test_clocks_start_once_both_have_made_a_move_of_their_own(clock, by_lot):
    game = by_lot(rated=True)
    for _ in range(2):
        clock.advance(seconds=20)
        game = play_on(game, 1)
    assert (game.x_time, game.o_time) == (180_000, 180_000)
    clock.advance(seconds=20)
    assert play_on(game, 1).x_time == 162_000


@pytest.mark.parametrize(("made", "absent"), [(0, "x"), (1, "o")])
def test_missed_first_move_aborts_and_rates_nobody(clock, by_lot, made, absent):
    game = play_on(by_lot(rated=True), made)
    clock.advance(seconds=31)
    endings.end_overdue()
    game = stored(game)
    assert (game.abort_reason, game.aborted_by) == ("no_first_move", absent)
    assert not game.rating_changes.exists()
    assert list(audit.differences()) == []


@pytest.mark.parametrize(("made", "waits"), [(0, True), (1, True), (2, False)])
def test_only_first_moves_are_extended_under_load(monkeypatch, clock, by_lot, made, waits):
    monkeypatch.setattr("core.concurrency.admission.is_overloaded", lambda: True)
    game = play_on(by_lot(), made)
    Game.objects.update(deadline=clock.now)
    first_moves.extend_under_load()
    assert (stored(game).deadline > clock.now) == waits


def test_game_can_be_aborted_until_both_have_moved(by_lot, bob):
    assert endings.abort(play_on(by_lot(), 1).id, by=bob).status == "aborted"
    with refused("too_late_to_abort"):
        endings.abort(play_on(by_lot(), 2).id, by=bob)


def test_take_back_stops_at_the_drawn_moves(by_lot, alice, bob):
    game = play_on(by_lot(), 1)
    with refused("nothing_to_take_back"):
        take_backs.ask_or_accept(game.id, by=bob)
    take_backs.ask_or_accept(game.id, by=alice)
    game = take_backs.ask_or_accept(game.id, by=bob)
    assert (game.ply, game.x_time, game.o_time) == (4, 180_000, 180_000)
    with refused("nothing_to_take_back"):
        take_backs.ask_or_accept(game.id, by=alice)


def test_players_are_told_of_the_start_until_their_own_first_move(by_lot, alice, bob):
    game = play_on(by_lot(), 1)
    assert notices._begun(alice, [game.id]) == {}
    assert told(bob) == ["Your game with alice has begun."]


def test_rematch_swaps_sides_on_the_same_opening_and_the_next_draws_again(by_lot, alice, bob):
    games = [by_lot(clock="3d")]
    for _ in range(4):
        rematches.offer_or_accept(finished(games[-1]).id, by=alice)
        games.append(rematches.offer_or_accept(games[-1].id, by=bob))
    a, b, c, d, e = (game.moves for game in games)
    assert a == b != c == d != e
    assert [game.x for game in games] == [alice, bob, alice, bob, alice]
    assert list(audit.differences()) == []


def test_explorer_leaves_the_game_out_and_voiding_it_takes_nothing_out(by_lot):
    game = finished(by_lot(rated=True))
    assert counting.count_finished_games() == 1
    assert not OpeningCount.objects.exists()
    assert void(game)


def test_review_does_not_judge_the_drawn_moves(by_lot):
    game = finished(by_lot())
    # By these figures, every move threw away a won game.
    evaluations = []
    for position, played in zip(
        positions(game.rules, game.moves), [*map(Move.parse, game.moves), None], strict=True
    ):
        best = 0.1 if position.ply % 2 else 0.9
        better = position.legal_moves()[-1] if position.legal_moves()[-1] != played else None
        better = better or position.legal_moves()[0]
        candidates = [Candidate(better, best, is_checked=True)]
        candidates += [Candidate(played, 1 - best, is_checked=True)] if played else []
        evaluations.append(Evaluation(best, candidates=tuple(candidates)).to_json())
    verdict = verdict_of(Review(game=game, evaluations=evaluations))
    assert [mistake.ply for mistake in verdict.mistakes] == [4, 5]
    assert verdict.swings == []


def test_record_carries_the_opening_and_reads_back(by_lot, alice):
    game = finished(by_lot())
    text = client_of(alice).get(f"/games/{game.id}.utn").text
    assert '[Opening "4"]' in text
    imports.store_new(read_records(text), by=alice)
    imported = alice.imports.get()
    assert imported.moves == game.moves
    assert 'class="by-lot"' in client_of(alice).get(imported.get_absolute_url()).text


def test_page_explains_the_marks_and_shows_no_running_clock_until_both_have_moved(by_lot, alice):
    game = by_lot()
    page = client_of(alice).get(game.get_absolute_url()).text
    assert '/rules/site/#lot" target="_blank">drawn by lot</a>, for an even start' in page
    assert "data-beginning" in tag_of(page, 'id="game-state"')
    assert "Abort" in page
    # The one timer that runs is that of the first move.
    assert page.count("data-running") == 1

    page = client_of(alice).get(play_on(game, 2).get_absolute_url()).text
    assert "for an even start" not in page
    assert "Resign" in page
    assert 'class="by-lot"' in page


def test_audit_notices_lost_drawn_moves(by_lot):
    game = by_lot()
    game.move_rows.all().delete()
    Game.objects.update(transcript="")
    assert list(audit.differences()) == [f"game {game.id}: it lacks some of the moves drawn by lot"]
