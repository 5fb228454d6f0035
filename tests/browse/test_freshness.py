"""Pages are made of cached fragments, yet none is stale or another reader's."""

import gc
import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache

import pytest
from django.core.cache import caches
from django.utils import timezone

from accounts.models import Notice, OnlineLease, Player
from accounts.personal_data import deletion
from accounts.staff import account_status, renaming
from games.browse.leaderboard_table import Row
from games.lobby import demo, seeks
from games.models import Game, Rating, Terms
from games.play.services import privacy
from games.play.starting import invitations
from tests.browse.helpers import finished, listed_games, words
from tests.support.players import CLASSIC_X_WINS, client_of, play, start_game, win_rated_game
from tests.support.private_games import AUDIENCE, NICKNAMES, start_private
from tests.support.voiding import void

LEADERBOARD = "/leaderboard/?ladder=classic"
LISTS = ["/", "/games/", LEADERBOARD, "/players/alice/", "/players/bob/"]

_Cache = type(lru_cache(print))
_TOKENS = re.compile(r'(csrfmiddlewaretoken" value="|X-CSRFToken": ")\w+')


@pytest.fixture
def game(alice, bob):
    return win_rated_game(alice, bob)


def read(client, game):
    addresses = [*LISTS, game.get_absolute_url()]
    return {address: _TOKENS.sub("", client.get(address).text) for address in addresses}


def forget_fragments():
    """Leave this process as a worker that has only just started."""
    caches["template_fragments"].clear()
    for each in gc.get_objects():
        if type(each) is _Cache and each.__module__.startswith(("games.", "puzzles.")):
            each.cache_clear()


def rename(player, name):
    player.username = name
    player.save()


# Those that only update rows send no signal, like any change that another worker makes.
CHANGES = {
    "rename": lambda bob, game: rename(bob, "robert"),
    "closing": lambda bob, game: account_status.close(bob),
    "deletion": lambda bob, game: deletion.delete_account(bob),
    "voiding": lambda bob, game: (void(game), Notice.objects.all().delete()),
    "a new game": lambda bob, game: win_rated_game(bob, Player.objects.get(username="alice")),
    "a name's row": lambda bob, game: Player.objects.filter(pk=bob.pk).update(username="Bob"),
    "a kind's row": lambda bob, game: Player.objects.filter(pk=bob.pk).update(kind="bot"),
    "a game's row": lambda bob, game: Game.objects.update(voided=True),
    "a rating's row": lambda bob, game: Rating.objects.update(established=True),
    "coming online": lambda bob, game: OnlineLease.objects.create(
        player=bob, expires_at=timezone.now() + timedelta(hours=1)
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_after_a_change_an_old_worker_shows_what_a_new_one_does(alice, bob, game, change):
    client = client_of(alice)
    before = read(client, game)
    CHANGES[change](bob, game)
    after = read(client, game)
    forget_fragments()
    assert after == read(client, game)
    assert after != before


def test_a_leaderboard_row_has_a_new_key_whichever_field_of_its_rating_changes(alice, game):
    def key():
        return Row(1, alice.ratings.get(), None, is_online=False, is_me=False).cache_key()

    before = key()
    assert key() == before
    alice.ratings.update(last_played_at=datetime(2026, 3, 14, tzinfo=UTC))
    assert key() != before


def test_a_deleted_players_name_is_gone_at_once(alice, bob, game):
    start_game(game.x, game.o, played=demo.MOVES)
    client = client_of(alice)
    assert all("bob" in page for page in read(client, game).values())
    deletion.delete_account(bob)
    pages = read(client, game)
    del pages["/players/bob/"]
    assert [address for address, page in pages.items() if re.search(r"\bbob\b", page)] == []


def test_the_lobby_follows_names_labels_and_ratings(client, alice, bob, carol, game):
    invitations.invite(Terms("classic", "3d"), by=alice, in_lobby=True)
    seeks.seek(Terms("closed", "3+2"), by=carol)

    def part(name):
        return client.get("/").context["parts"][name]

    assert "alice" in part("open_games")
    for player, name in ((alice, "Hypatia"), (carol, "Emmy")):
        renaming.rename(player, name)
        assert name in part("open_games")
    Rating.objects.update(value=1777)
    assert "1777" in part("open_games")
    start_game(alice, bob, played=demo.MOVES)
    assert "BOT" not in part("featured")
    Player.objects.filter(pk=bob.pk).update(kind="bot")
    assert "BOT" in part("featured")


def test_each_reader_gets_what_they_would_as_the_first(alice, bob, carol, game):
    readers = [client_of(player) for player in (alice, bob, carol, None, alice, alice)]
    readers[-2].cookies.load({"django_language": "ru", "theme": "dark"})
    readers[-1].cookies.load({"timezone": "Pacific/Kiritimati"})
    # Opening a game spends its players' notices about it.
    for reader in readers:
        read(reader, game)
    in_turn = [read(reader, game) for reader in readers]
    for reader, pages in zip(readers, in_turn, strict=True):
        forget_fragments()
        assert read(reader, game) == pages


@pytest.mark.parametrize("address", ["/games/", "/players/alice/"])
def test_a_listed_game_has_the_readers_day_and_language(client, alice, bob, address):
    finished(alice, bob, ended_at=datetime(2026, 3, 14, 23, tzinfo=UTC))
    assert "March 14, 2026" in words(client.get(address))
    client.cookies["timezone"] = "Asia/Tokyo"
    assert "March 15, 2026" in words(client.get(address))
    assert "15 марта 2026" in words(client.get(address, headers={"accept-language": "ru"}))


def test_a_private_game_leaves_no_trace_for_the_next_reader(alice, bob, carol, game):
    private = play(start_private(alice, bob, "classic"), CLASSIC_X_WINS)
    running = start_private(alice, bob)
    for each in (private, running):
        assert NICKNAMES[1] in read(client_of(alice), each)[each.get_absolute_url()]
        assert client_of(carol).get(each.get_absolute_url()).status_code == 404
    seen = "".join(read(client_of(carol), game).values())
    assert [secret for secret in (*NICKNAMES, private.id, running.id) if secret in seen] == []


def test_a_new_nickname_shows_at_once(alice, bob):
    address, client = start_private(alice, bob).get_absolute_url(), client_of(alice)
    assert all(NICKNAMES[1] in client.get(page).text for page in ("/", address))
    privacy.rename(AUDIENCE, bob.id, "Ptolemy")
    for page in (client.get("/").text, client.get(address).text):
        assert "Ptolemy" in page
        assert NICKNAMES[1] not in page


def test_a_running_games_row_follows_its_moves(client, alice, bob):
    game = start_game(alice, bob, played="5-5")
    assert "1 move" in words(client.get("/players/alice/"))
    play(game, "5-1")
    page = client.get("/players/alice/")
    assert listed_games(page) == [game.id]
    assert "2 moves" in words(page)
