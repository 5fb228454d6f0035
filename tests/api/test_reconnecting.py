"""A program that was away learns what one that stayed was told. Against a real daphne."""

import json
from datetime import timedelta

from django.db.models import F

from games.lobby import seeks
from games.models import EventCursor, Game, Seek, Terms
from games.play.services import draws, endings
from games.play.starting import invitations, rematches
from games.play.timing import presence
from tests.api.programs import next_event, send, socket_to
from tests.support.players import CLASSIC_X_WINS, make_player, play, start_game
from tests.support.servers import wait_until

CASUAL = Terms("classic")
SLOW = Terms("classic", "3d")


class Memory:
    """What a program believes, from the messages that it has read."""

    def __init__(self):
        self.games, self.challenges = {}, {}

    def read(self, socket):
        """Everything up to the answer to a ping."""
        send(socket, "ping")
        while (event := json.loads(socket.recv(timeout=30)))["type"] != "pong":
            match event:
                case {"type": "game", "game": game}:
                    # These two also move when the program itself comes and goes.
                    self.games[game["id"]] = game | {"clocks": None, "version": None}
                case {"type": "challenge", "challenge": {"id": game_id}}:
                    self.challenges[game_id] = "open"
                case {"type": "challenge_gone", "id": game_id}:
                    self.challenges[game_id] = "gone"
        return self


def test_reconnecting_program_ends_up_knowing_what_a_connected_one_does(
    live_site, program, robot, alice, bob
):
    won, drawish = (start_game(alice, robot, "classic", "3d", played="1 4") for _ in range(2))
    declined = invitations.challenge(CASUAL, alice, by=robot)
    accepted = invitations.challenge(CASUAL, bob, by=robot)
    withdrawn = invitations.challenge(CASUAL, robot, by=alice)
    with socket_to(live_site, program.headers) as socket:
        away = Memory().read(socket)
    assert away.challenges == {withdrawn.id: "open"}

    with socket_to(live_site, program.headers) as socket:
        stayed = Memory().read(socket)
        rematches.offer_or_accept(play(won, "2 5 3").id, by=alice)
        draws.offer_or_accept(drawish.id, by=alice)
        invitations.decline(declined.id, by=alice)
        invitations.join(accepted.id, by=bob)
        endings.abort(withdrawn.id, by=alice)
        fresh = invitations.challenge(CASUAL, robot, by=bob)
        seeks.seek(SLOW, by=robot)
        seeks.seek(SLOW, by=(stranger := make_player("dana")), accepts_bots=True)
        paired = wait_until(lambda: Seek.objects.get(player=stranger).game_id)
        endings.abort(paired, by=stranger)

        def has_heard_all():
            games = stayed.read(socket).games
            return stayed.challenges == {withdrawn.id: "gone", fresh.id: "open"} and (
                games[won.id]["rematch_offer"],
                games[drawish.id]["draw_offer"],
                games[declined.id]["status"],
                games[accepted.id]["status"],
                games.get(paired, {}).get("status"),
            ) == ("x", "x", "aborted", "playing", "aborted")

        wait_until(has_heard_all)

    with socket_to(live_site, program.headers) as socket:
        away.read(socket)
    assert vars(away) == vars(stayed)


def test_news_waits_however_long_the_break_and_then_stops(live_site, program, robot, alice):
    old, missed = (start_game(alice, robot, "classic", played=CLASSIC_X_WINS) for _ in range(2))
    with socket_to(live_site, program.headers) as socket:
        Memory().read(socket)
    EventCursor.objects.update(sent_until=F("sent_until") - timedelta(days=2))
    for game, days in (old, 3), (missed, 1):
        Game.objects.filter(pk=game.pk).update(ended_at=F("ended_at") - timedelta(days=days))
    for news in {missed.id}, set():
        with socket_to(live_site, program.headers) as socket:
            assert Memory().read(socket).games.keys() == news


def test_late_offer_of_a_rematch_reaches_a_program(live_site, program, robot, alice):
    game = start_game(alice, robot, "classic", "3d", played=CLASSIC_X_WINS)
    Game.objects.update(ended_at=F("ended_at") - timedelta(days=1))
    with socket_to(live_site, program.headers) as socket:
        assert not Memory().read(socket).games
        rematches.offer_or_accept(game.id, by=alice)
        next_event(socket, "game", id=game.id, rematch_offer="x")


def test_hello_says_whether_the_seek_outlived_the_break(live_site, program, robot):
    for seeking in False, True:
        with socket_to(live_site, program.headers) as socket:
            assert next_event(socket, "hello")["seeking"] is seeking
        program.post("seek")


def test_programs_offer_of_a_rematch_lasts_as_long_as_its_socket(live_site, program, robot, alice):
    game = start_game(alice, robot, "classic", "3+2", played=CLASSIC_X_WINS)
    with socket_to(live_site, program.headers) as socket:
        send(socket, "rematch", game=game.id)
        next_event(socket, "game", rematch_offer="o")
        own = game.presences.filter(player=robot)
        wait_until(own.exclude(connection=presence.REQUESTS).exists)
    wait_until(lambda: Game.objects.get().rematch_offer == "")
