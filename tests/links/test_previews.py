"""What a shared link shows in a messenger, and offers to a stranger who opens it."""

import io
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from accounts.personal_data import deletion
from games.models import Game, Terms
from games.play.services import endings
from games.play.starting import invitations
from games.records.preview.card import Card
from puzzles.models import Solver
from tests.links.support import SITE, language_of, preview_of
from tests.puzzles.support import puzzle_where
from tests.support.players import CLASSIC_X_WINS, client_of, make_player, play, start_game
from tests.support.private_games import NICKNAMES, start_private
from tests.tournaments.support import make_event
from tournaments.services.series import create_weekly

pytestmark = pytest.mark.django_db

LESSON = "New to this game?"


def test_every_shared_page_has_a_title_a_description_and_a_picture(client, alice, bob):
    finished = start_game(alice, bob, "classic", played=CLASSIC_X_WINS).get_absolute_url()
    event = make_event(name='Cup "<b>" & co', players=0)
    titles = {
        finished: "alice – bob",
        f"{finished}review/": "Game review",
        start_game(bob, alice).get_absolute_url(): "bob – alice",
        "/players/alice/": "alice",
        event.get_absolute_url(): 'Cup "<b>" & co',
        "/analysis/?moves=5-5+5-1&at=1": "Analysis board",
        "/learn/": "Ultimate tic-tac-toe strategy: a course",
    }
    pictures = set()
    for path, title in titles.items():
        preview = preview_of(client.get(path))
        assert (preview["title"], preview["url"]) == (title, SITE + path)
        assert preview["description"]
        pictures.add(preview["image"])
    assert len(pictures) == 4
    for picture in pictures:
        assert Image.open(io.BytesIO(Client().get(picture).content)).size == (1200, 630)


def test_invitation_names_its_sender(client, alice):
    game = invitations.invite(Terms("closed", "3+2"), by=alice)
    preview = preview_of(client.get(game.get_absolute_url()))
    assert preview["title"] == "alice invites you to play."
    assert "3+2" in preview["description"]
    assert Card.of(game).names == ("alice",)
    assert client.get(preview["image"])["Content-Type"] == "image/png"


def test_invitation_is_previewed_in_its_senders_language(client):
    game = invitations.invite(Terms("closed"), by=make_player("Аня", language="ru"))
    page = client.get(game.get_absolute_url())
    assert preview_of(page)["title"] == "Аня приглашает вас сыграть."
    assert preview_of(page)["image"] == f"{SITE}/ru/games/{game.id}.png?waiting=0"
    assert "Join the game" in page.text


def test_game_review_and_event_are_previewed_in_their_makers_language(client, bob):
    anya = make_player("Аня", language="ru")
    game = start_game(anya, bob, "classic", played=CLASSIC_X_WINS).get_absolute_url()
    events = [make_event(players=0, by=anya, private=private) for private in (False, True)]
    for path in (game, f"{game}review/", *(event.invitation_path for event in events)):
        page = Client().get(path, follow=True)
        assert re.search("[а-я]{5}", preview_of(page)["description"]), path
        assert preview_of(page)["image"].startswith(f"{SITE}/ru/")
        assert language_of(page) == "en"
    assert preview_of(client.get(f"{game}review/"))["description"].startswith("Аня – bob")


def test_russian_reader_shares_a_position_by_its_russian_address(client):
    for path in ("/analysis/?moves=5-5", "/editor/"):
        assert f'value="{SITE}/analysis/?' in client.get(path).text
        assert f'value="{SITE}/ru/analysis/?' in Client().get(f"/ru{path}").text


def test_no_picture_of_an_unfinished_game_outlives_its_position(client, alice, bob):
    def picture():
        url = preview_of(client.get(game.get_absolute_url()))["image"]
        response = client.get(url)
        return url, response["ETag"], "max-age=0" in response["Cache-Control"]

    game = invitations.invite(Terms("classic"), by=alice)
    seen = [picture()]
    game = invitations.join(game.id, by=bob)
    seen.append(picture())
    game = play(play(game, "5"), "1")
    seen.append(picture())
    endings.resign(game.id, by=bob)
    urls, tags, expire_at_once = zip(*seen, picture(), strict=True)
    assert len(set(urls)) == len(set(tags)) == 4
    assert expire_at_once == (True, True, True, False)


def test_deleted_player_is_named_in_no_preview(client, alice, bob):
    game = start_game(alice, bob, "classic", played=CLASSIC_X_WINS)
    deletion.delete_account(alice)
    assert "alice" not in client.get(game.get_absolute_url()).text
    assert Card.of(Game.objects.get()).names == ("Deleted player", "bob")


def test_russian_page_has_a_russian_picture_that_sets_no_cookie(client):
    picture = Client().get(preview_of(client.get("/ru/"))["image"])
    assert picture.content != Client().get("/preview.png").content
    assert not picture.cookies


def test_private_game_names_nobody_even_to_its_players(alice, bob):
    game, reader = start_private(alice, bob), client_of(alice)
    assert preview_of(reader.get(game.get_absolute_url())) == preview_of(reader.get("/privacy/"))
    assert not {"alice", "bob", *NICKNAMES} & set(Card.of(game).names)
    for path in (f"/games/{game.id}.png", f"/ru/games/{game.id}.png"):
        assert Client().get(path).status_code == 404


@pytest.mark.parametrize("private", [False, True])
def test_only_a_public_event_or_series_is_named(alice, private):
    terms = {"name": "Class of Alice", "kind": "swiss", "rules": "classic", "private": private}
    event = create_weekly(by=alice, starts_at=timezone.now() + timedelta(days=1), **terms)
    organiser = client_of(alice)
    pages = [
        Client().get(event.invitation_path, follow=True),
        organiser.get(event.get_absolute_url()),
        organiser.get(event.series.get_absolute_url()),
    ]
    assert ("Alice" in pages[0].text.partition("</head>")[0]) != private
    for preview in map(preview_of, pages):
        assert preview["title"] == ("A private tournament" if private else "Class of Alice")
        assert "alice" not in preview["description"].lower()
        assert preview["image"] == f"{SITE}/preview.png"


def test_position_that_cannot_be_read_has_no_picture(client):
    assert client.get("/analysis.png?moves=5-5+4-4").status_code == 404


def test_only_a_stranger_is_offered_the_lesson(client, alice, bob):
    invitation = invitations.invite(Terms("closed"), by=bob)
    finished = start_game(alice, bob, "classic", played=CLASSIC_X_WINS).get_absolute_url()
    pages = [
        each.get_absolute_url() for each in (start_game(alice, bob), invitation, puzzle_where())
    ]
    for path in (*pages, f"{finished}review/", "/analysis/?moves=5-5"):
        assert client.get(path).text.count(LESSON) == 1
        assert LESSON not in client_of(alice).get(path).text


def test_puzzle_offers_the_lesson_to_a_guest_until_they_have_tried_a_few():
    guest, path = make_player("guest-1", kind="guest"), puzzle_where().get_absolute_url()
    assert LESSON in client_of(guest).get(path).text
    Solver.objects.create(player=guest, attempts=3)
    assert LESSON not in client_of(guest).get(path).text
