"""Rated games among bots, and against the computer's levels."""

from dataclasses import replace

import pytest

from accounts.staff import account_status
from games import audit
from games.browse.explorer import counting
from games.browse.queries import profiles
from games.browse.queries.leaderboard import leaderboard_of
from games.computer import services as computer_games
from games.engine.levels import BOTS_LEVELS, LEVELS
from games.lobby import queries as lobby
from games.lobby import seeks
from games.models import Game, OpeningCount, Rating, Terms
from games.play.services import endings, take_backs
from games.play.starting import invitations, pairing_limits, rematches
from games.rules import Mark, elo
from tests.api.programs import Program, make_bot
from tests.play.helpers import refused, stored
from tests.support.players import play, start_game
from tests.support.voiding import void

RATED = Terms("closed-most", "3+2", rated=True)


@pytest.fixture
def robot(db):
    return make_bot("robot")


@pytest.fixture
def droid(db):
    return make_bot("droid")


def won_by(winner, game):
    game = play(game, "5-5 5-1")
    return endings.resign(game.id, by=game.o if game.x_id == winner.id else game.x)


def challenge(one, other):
    return invitations.join(invitations.challenge(RATED, other, by=one).id, by=other)


def ratings(player):
    return {rating.ladder: rating.value for rating in player.ratings.all() if rating.games}


def listed(ladder="bots"):
    return [row.rating.player.username for row in leaderboard_of(ladder).everyone()]


def test_game_between_bots_counts_on_their_ladder_alone(robot, droid):
    won_by(robot, challenge(robot, droid))
    assert (ratings(robot), ratings(droid)) == ({"bots": 1220}, {"bots": 1180})
    assert (listed()[-2:], listed("closed")) == (["robot", "droid"], [])
    assert list(audit.differences()) == []


def test_people_play_the_same_rules_on_the_closed_ladder(alice, bob):
    won_by(alice, start_game(alice, bob, *RATED))
    assert ratings(alice) == {"closed": 1220}
    assert len(listed()) == len(BOTS_LEVELS)


def test_level_keeps_its_rating_and_counts_its_results(robot):
    won_by(robot, computer_games.start(RATED, 1, by=robot))
    assert ratings(robot) == {"bots": elo.rating_after(1200, 0, LEVELS[1].rating, 1)}
    rows = {row.rating.player.level: row.rating for row in leaderboard_of("bots").everyone()}
    assert [rows[n].value for n in BOTS_LEVELS] == [LEVELS[n].rating for n in BOTS_LEVELS]
    assert (rows[1].losses, rows[2].losses) == (1, 0)


def test_audit_and_voiding_outlast_a_change_of_a_levels_rating(robot, monkeypatch):
    first = won_by(robot, computer_games.start(RATED, 1, by=robot))
    running = computer_games.start(RATED, 1, by=robot)
    monkeypatch.setitem(LEVELS, 1, replace(LEVELS[1], rating=1500))
    assert list(audit.differences()) == []
    gain = won_by(robot, running).rating_changes.get(player=robot).difference
    counting.count_finished_games()
    assert not OpeningCount.objects.exists()
    assert void(first)
    assert gain > 20
    assert ratings(robot) == {"bots": 1200 + gain}
    assert list(audit.differences()) == []


def test_audit_sees_a_level_whose_rating_moved(robot):
    game = won_by(robot, computer_games.start(RATED, 1, by=robot))
    game.rating_changes.exclude(player=robot).update(after=101)
    assert any(game.id in fault for fault in audit.differences())


def test_levels_have_no_daily_limit_and_give_x_in_turns(robot):
    games = [
        won_by(robot, computer_games.start(RATED, 1, by=robot, side=Mark.X))
        for _ in range(pairing_limits.DAILY_LIMIT_PER_PAIR + 1)
    ]
    games.append(rematches.offer_or_accept(games[-1].id, by=robot))
    assert {(game.rated, game.ladder) for game in games} == {(True, "bots")}
    sides = "".join(game.seat_of(robot.id).mark for game in games)
    assert sides in ("xo" * 6, "ox" * 6)


def test_aborts_against_a_level_cost_nothing(robot):
    for _ in range(pairing_limits.FREE_ABORTS + 2):
        endings.abort(computer_games.start(RATED, 1, by=robot).id, by=robot)
    assert seeks.seek(RATED, by=robot).rated


def test_rated_game_against_a_level_has_no_hint_and_no_take_back(robot):
    game = play(computer_games.start(RATED, 1, by=robot), "5-5 5-1")
    with refused("casual_only"):
        computer_games.hint(game.id, by=robot)
    with refused("no_take_backs"):
        take_backs.ask_or_accept(game.id, by=robot)


def test_other_games_against_the_computer_are_not_on_it(robot, alice):
    assert computer_games.start(RATED, 1, by=alice).ladder == "solo"
    assert not computer_games.start(RATED._replace(rules="closed"), 1, by=robot).rated


def test_no_way_leads_to_a_rated_game_between_a_bot_and_a_person(robot, droid, alice):
    link = invitations.invite(RATED, by=alice)
    for attempt in (
        lambda: invitations.join(link.id, by=robot),
        lambda: invitations.challenge(RATED, robot, by=alice),
        lambda: invitations.challenge(RATED, alice, by=robot),
        lambda: invitations.invite(RATED, by=robot),
        lambda: invitations.invite(RATED, by=robot, in_lobby=True),
        lambda: invitations.challenge(RATED._replace(rules="closed"), droid, by=robot),
    ):
        with refused("casual_only"):
            attempt()


def test_rated_seek_of_a_bot_meets_only_a_bot_however_far_apart(robot, droid, alice):
    Rating.objects.create(player=droid, ladder="bots", value=2200)
    persons = seeks.seek(RATED, by=alice, accepts_bots=True)
    bots = seeks.seek(RATED, by=robot)
    seeks.pair_waiting()
    assert lobby.listed_seeks() == [persons]
    for seek, joiner in (persons, droid), (bots, alice):
        with refused("seek_gone"):
            seeks.join(seek.id, by=joiner)
    game = seeks.seek(RATED, by=droid).game
    assert (set(game.player_ids), game.ladder, game.rated) == ({robot.id, droid.id}, "bots", True)


def test_paired_bots_share_x_and_are_kept_apart_after_the_daily_limit(robot, droid):
    for _ in range(pairing_limits.DAILY_LIMIT_PER_PAIR):
        seeks.seek(RATED, by=robot)
        won_by(robot, seeks.seek(RATED, by=droid).game)
    assert Game.objects.filter(x=robot).count() == Game.objects.filter(o=robot).count()
    seeks.seek(RATED, by=robot)
    assert seeks.seek(RATED, by=droid).game is None
    assert not challenge(robot, droid).rated


def test_rematch_between_bots_stays_on_their_ladder(robot, droid):
    game = won_by(robot, challenge(robot, droid))
    rematches.offer_or_accept(game.id, by=robot)
    rematch = rematches.offer_or_accept(game.id, by=droid)
    assert (rematch.ladder, rematch.rated, rematch.x_id) == ("bots", True, game.o_id)


def test_account_that_became_a_bot_keeps_its_two_records_apart(alice, bob, robot):
    won_by(alice, start_game(alice, bob, *RATED))
    account_status.declare_bot(alice)
    won_by(robot, challenge(alice, robot))
    records = [(r.ladder, r.rated.total, r.rank) for r in profiles.career_of(alice).ladders]
    assert records == [("bots", (0, 0, 1), len(BOTS_LEVELS) + 2), ("closed", (1, 0, 0), None)]
    assert list(audit.differences()) == []


def test_established_bot_stands_among_the_levels(robot, droid):
    won_by(robot, challenge(robot, droid))
    robot.ratings.update(established=True, value=LEVELS[7].rating)
    board = leaderboard_of("bots")
    top = [(row.rank, row.rating.player.username) for row in board.page(size=4)]
    assert top == [(1, "computer-8"), (2, "computer-7"), (2, "robot"), (4, "computer-6")]
    assert board.standing_of(robot).rank == 2
    account_status.close(robot)
    assert "robot" not in listed()


def test_peoples_games_are_shown_before_those_of_bots(robot, droid, alice, bob):
    Rating.objects.create(player=droid, ladder="bots", value=2200)
    games = [challenge(robot, droid), start_game(alice, bob)]
    Game.objects.update(x_away_since=None)
    assert list(lobby.being_played()) == games[::-1]


def test_program_plays_a_level_and_reads_its_rating(robot):
    program = Program(robot)
    levels = program.get("levels").json()["levels"]
    assert (levels[0]["level"], levels[0]["rating"]) == (1, LEVELS[1].rating)
    assert program.post("seek", **RATED._asdict()).json()["rated"]
    answer = program.post("computer-games", level=1, **RATED._asdict()).json()
    won_by(robot, stored(Game(pk=answer["id"])))
    own = program.get("me").json()["ratings"]
    assert (answer["rated"], list(own), own["bots"]["wins"]) == (True, ["bots"], 1)
    last = program.get("leaderboards/bots").json()["players"][-2:]
    assert [row["kind"] for row in last] == ["computer", "bot"]
