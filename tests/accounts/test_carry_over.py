"""What a browser did as a guest goes to the account that it signs up for or logs in to."""

from datetime import date, timedelta

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.management import call_command
from django.utils import timezone

from accounts import following
from accounts.carry_over import carry_over
from accounts.guests import create_guest
from accounts.models import Player, PushSubscription, Report
from games.lobby import seeks
from games.models import Game, ImportedGame, ImportJob, Phrase, Terms
from games.play.starting import invitations
from games.records import import_jobs, imports
from puzzles import services as solving
from puzzles.models import Attempt, SolvedExercise, Solver
from puzzles.queries import failures
from tests.accounts.helpers import log_in, player_of, reset_password, sign_up
from tests.notices.helpers import slow_game, told
from tests.play.helpers import at_once, stored
from tests.puzzles.support import fail, puzzle_where, solve
from tests.support.players import (
    CLASSIC_X_WINS,
    PASSWORD,
    client_of,
    make_player,
    start_game,
    with_confirmed_email,
)
from tests.tournaments.support import finish_round, make_event, points, running_games
from tournaments.models import Entry
from tournaments.services import entries, organising, series

pytestmark = pytest.mark.usefixtures("clock")

# Any other key to a player must be moved by `carry_over`, and have a row in `busy_guest`.
NEVER_A_GUESTS = {
    "account.EmailAddress.user",
    "accounts.ApiToken.player",
    "accounts.Follow.followed",
    "accounts.Follow.follower",
    "accounts.Player_groups.player",
    "accounts.Player_user_permissions.player",
    "accounts.Report.reporter",
    "admin.LogEntry.user",
    "games.EventCursor.player",
    "games.Game.invitee",
    "games.Rating.player",
    "games.RatingChange.player",
    "games.Voiding.player",
    "games.Voiding.started_by",
    "mfa.Authenticator.user",
    "tournaments.Series.organiser",
    "tournaments.Series.second_organiser",
    "tournaments.Tournament.organiser",
    "tournaments.Tournament.second_organiser",
}
LAPSES_BY_ITSELF = {"accounts.OnlineLease.player"}


def rows_of(player):
    """How many rows point at the player, by each key that a guest's things hang on."""
    keys = [each.field for each in Player._meta.get_fields(include_hidden=True) if is_key(each)]
    return {
        str(key): key.model._base_manager.filter(**{key.name: player}).count()
        for key in keys
        if str(key) not in NEVER_A_GUESTS | LAPSES_BY_ITSELF
    }


def is_key(field):
    return field.auto_created and not field.concrete


@pytest.fixture
def guest():
    return create_guest()


@pytest.fixture
def busy_guest(guest, bob, carol):
    lesson = make_event(players=0, private=True)
    entries.join(lesson.id, by=guest, nickname="Vera")
    entries.join(lesson.id, by=bob)
    organising.start(lesson.id, by=lesson.organiser)
    finish_round(lesson)
    series.again(lesson.id, by=lesson.organiser)
    Phrase.objects.create(game=slow_game(guest, bob), speaker=guest, key="good-luck")
    start_game(bob, guest, "classic", played=CLASSIC_X_WINS)
    invitations.invite(Terms("closed", "3d"), by=guest)
    seeks.seek(Terms("closed", "3+2"), by=guest)
    solve(puzzle_where(), guest)
    SolvedExercise.objects.create(player=guest, chapter="taking", number=1)
    ImportedGame.objects.create(owner=guest, imported_at=timezone.now() - timedelta(days=1))
    import_jobs.queue(b"1. 5-5 *", by=guest)
    PushSubscription.objects.create(player=guest, endpoint="1", created_at=timezone.now())
    following.block(carol, by=guest)
    following.block(guest, by=carol)
    Report.objects.create(reporter=carol, reported=guest, reason="other")
    return guest


def logs_in(guest, player):
    client = client_of(guest)
    log_in(client, player.username, PASSWORD)
    assert player_of(client) == player
    call_command("audit")
    return client


def by_signing_up(client, outbox):
    sign_up(client, "erin")


def by_password(client, outbox):
    log_in(client, make_player("erin").username, PASSWORD)


def by_second_factor(client, outbox):
    erin, guest = make_player("erin"), player_of(client)
    TOTP.activate(erin, generate_totp_secret())
    code = RecoveryCodes.activate(erin).get_unused_codes()[0]
    log_in(client, "erin", PASSWORD)
    assert player_of(client) == guest
    assert not any(rows_of(erin).values())
    client.post("/accounts/2fa/authenticate/", {"code": code})


def by_reset(client, outbox):
    reset_password(client, with_confirmed_email("erin").email, outbox)


@pytest.mark.parametrize("way_in", [by_signing_up, by_password, by_second_factor, by_reset])
def test_every_row_of_a_guest_goes_to_the_account(busy_guest, mailoutbox, way_in):
    client = client_of(busy_guest)
    client.get("/rules/")  # Any page clears the notices that no longer hold.
    before = rows_of(busy_guest)
    assert [key for key, count in before.items() if not count] == []
    way_in(client, mailoutbox)
    erin = player_of(client)
    assert erin.username == "erin"
    assert rows_of(erin) == before
    assert not any(rows_of(busy_guest).values())
    call_command("audit")


def test_running_game_goes_on_under_the_accounts_name(guest, alice, bob):
    game = slow_game(guest, bob)
    client = logs_in(guest, alice)
    assert told(alice) == ["Your move against bob"]
    client.post(f"/games/{game.id}/move/", {"move": "1-1", "ply": 2})
    shown = client.get(f"/api/games/{game.id}/").json()
    assert (shown["x"], shown["moves"][-1]) == ("alice", "1-1")


def test_game_against_the_computer_and_an_invitation_go_on_too(guest, alice, bob):
    link = invitations.invite(Terms("classic", ""), by=guest)
    client = client_of(guest)
    form = {"rules": "classic", "opponent": "computer", "level": 1, "side": "x"}
    address = client.post("/games/new/", form).url
    log_in(client, "alice", PASSWORD)
    assert client.post(f"{address}move/", {"move": "5", "ply": 0}).status_code == 302
    assert Game.objects.get(x=alice).computer_is_to_move
    assert set(invitations.join(link.id, by=bob).player_ids) == {alice.id, bob.id}


@pytest.mark.django_db(transaction=True)
def test_log_in_that_is_sent_twice_moves_everything_once(busy_guest, alice):
    before = rows_of(busy_guest)
    at_once(*[lambda: carry_over(busy_guest, alice)] * 2)
    assert rows_of(alice) == before
    call_command("audit")


def test_game_against_the_account_itself_stays_the_guests_and_ends(guest, alice):
    game = slow_game(guest, alice)
    logs_in(guest, alice)
    assert (stored(game).x, stored(game).result) == (guest, "o")
    assert told(alice) == [f"You won your game with {guest.display_name}."]


def test_block_or_report_between_the_two_is_not_turned_on_the_account(guest, alice):
    following.block(guest, by=alice)
    Report.objects.create(reporter=alice, reported=guest, reason="other")
    logs_in(guest, alice)
    assert not (alice.blocks_received.exists())
    assert not (alice.reports_received.exists())


def test_bot_takes_nothing(guest, bob):
    game = slow_game(guest, bob)
    logs_in(guest, make_player("robot", kind="bot"))
    assert stored(game).x == guest


def test_second_tap_stays_on(guest, alice):
    Player.objects.filter(pk=guest.pk).update(confirm_moves=True)
    assert player_of(logs_in(guest, alice)).confirm_moves


def test_failure_moves_nothing_and_leaves_the_guest_a_guest(guest, alice, bob, monkeypatch):
    game, client = slow_game(guest, bob), client_of(guest)
    monkeypatch.setattr("accounts.carry_over._move_blocks", None)
    with pytest.raises(TypeError):
        log_in(client, "alice", PASSWORD)
    assert player_of(client) == stored(game).x == guest


def test_account_over_its_limit_still_takes_the_imports(guest, alice, monkeypatch):
    monkeypatch.setattr(imports, "MOST_PER_PLAYER", 1)
    for owner in alice, alice, guest:
        ImportedGame.objects.create(owner=owner, imported_at=timezone.now())
    logs_in(guest, alice)
    assert ImportedGame.objects.filter(owner=alice).count() == 3


def test_accounts_own_running_import_is_not_disturbed(guest, alice):
    own = import_jobs.queue(b"1. 5-5 *", by=alice)
    import_jobs.queue(b"1. 5-1 *", by=guest)
    logs_in(guest, alice)
    assert ImportJob.objects.get() == own


@pytest.mark.parametrize("private", [False, True])
def test_place_in_a_finished_event_goes_along(guest, alice, bob, private):
    event = make_event(players=0, private=private)
    entries.join(event.id, by=guest, nickname="Vera")
    entries.join(event.id, by=bob)
    organising.start(event.id, by=event.organiser)
    (game,) = running_games(event)
    finish_round(event, "draw")
    assert event.is_over
    client = logs_in(guest, alice)
    assert points(event) == {"Vera" if private else "alice": 0.5, "bob": 0.5}
    assert client.get(game.get_absolute_url()).status_code == 200
    assert Game.with_private.get().seat_of(alice.id)


def test_two_places_in_an_event_that_has_not_begun_become_one(guest, alice):
    event = make_event(players=[guest, alice])
    logs_in(guest, alice)
    assert event.entries.get().player == alice


def test_where_both_have_played_the_guests_place_keeps_its_games_and_is_paused(
    guest, alice, bob, carol
):
    event = make_event(players=[guest, alice, bob, carol], started=True)
    logs_in(guest, alice)
    states = dict(event.entries.values_list("player", "state"))
    assert (states[guest.id], states[alice.id]) == ("paused", "active")
    assert Game.objects.of(alice.id).count() == Game.objects.of(guest.id).count() == 1


@pytest.mark.parametrize("removed", ["the guest", "the account"])
def test_logging_in_undoes_no_removal(guest, alice, removed):
    event = make_event(players=[guest] if removed == "the guest" else [guest, alice])
    entries.remove(event.id, event.entries.latest("pk").id, by=event.organiser)
    logs_in(guest, alice)
    assert event.entries.get(player=alice).state == Entry.State.REMOVED


@pytest.fixture
def puzzles():
    return [puzzle_where(themes=f"win-{length}") for length in (2, 3, 4)]


def rating(player):
    return Solver.objects.get(player=player).rating


def outcomes(player):
    return dict(Attempt.objects.filter(player=player).values_list("puzzle", "outcome"))


def test_account_new_to_puzzles_takes_the_guests_rating(guest, alice, puzzles):
    solving.offer(puzzles[0].id, to=alice)
    solve(puzzles[0], guest)
    earned = rating(guest)
    logs_in(guest, alice)
    assert rating(alice) == earned > 1200


def test_rated_account_gains_nothing_then_or_later_from_what_the_guest_saw(guest, alice, puzzles):
    own, solved, failed = puzzles
    solve(own, alice)
    before = rating(alice)
    solve(solved, guest)
    fail(failed, guest)
    client = logs_in(guest, alice)
    assert outcomes(alice) == {own.id: "solved", solved.id: "solved", failed.id: "failed"}
    assert [attempt.puzzle for attempt in failures(alice.id)] == [failed]
    assert ">None<" not in client.get(solved.get_absolute_url()).text
    for puzzle in solved, failed:
        solving.start_again(puzzle, by=alice)
        solve(puzzle, alice)
    assert rating(alice) == before


@pytest.mark.parametrize(("as_account", "as_guest"), [(fail, solve), (solve, fail)])
def test_accounts_first_try_stands_and_either_failure_waits_to_be_replayed(
    guest, alice, puzzles, as_account, as_guest
):
    as_account(puzzles[0], alice)
    before = rating(alice), outcomes(alice)
    as_guest(puzzles[0], guest)
    logs_in(guest, alice)
    assert (rating(alice), outcomes(alice)) == before
    assert failures(alice.id).count() == 1


@pytest.mark.parametrize("due_in", ["next", "a run"])
def test_puzzle_that_was_due_cannot_be_failed_for_free_as_a_guest(guest, alice, puzzles, due_in):
    solve(puzzles[0], alice)
    before = rating(alice)
    if due_in == "next":
        solving.offer(puzzles[1].id, to=alice)
    else:
        Solver.objects.update(run_puzzle=puzzles[1])
    fail(puzzles[1], guest)
    logs_in(guest, alice)
    assert rating(alice) < before
    assert Solver.objects.get().run_puzzle is None


@pytest.mark.parametrize(
    ("last_day", "days", "streak"), [(12, 2, 7), (11, 3, 6), (13, 2, 2), (9, 1, 5), (10, 8, 8)]
)
def test_streaks_join_unless_a_day_lies_between(guest, alice, last_day, days, streak):
    Solver.objects.create(player=alice, last_daily=date(2027, 1, 10), streak=5)
    Solver.objects.create(player=guest, last_daily=date(2027, 1, last_day), streak=days)
    logs_in(guest, alice)
    solver = Solver.objects.get()
    assert (solver.last_daily.day, solver.streak) == (max(10, last_day), streak)
