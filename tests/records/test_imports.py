import html
import json
import re

import pytest

from accounts.models import Player
from core import limits
from games.models import Game, ImportedGame
from games.notation import read_records
from games.notation.decoding import MOST_BYTES
from games.records import imports
from tests.records.files import SAMPLES, download, paste, upload
from tests.support.players import client_of

EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


@pytest.fixture
def client(alice):
    return client_of(alice)


def kept_text(response):
    return response.context["form"]["text"].value()


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_gives_its_games_or_none(client, name):
    response = upload(client, (SAMPLES / name).read_bytes())
    expected = EXPECTED[name].get("games", [])
    assert response.status_code == (200 if expected else 400)
    for game, wanted in zip(ImportedGame.objects.all(), expected, strict=True):
        stored = {"rules": game.rules, "moves": game.transcript, "result": game.result}
        assert (stored | {"x": game.x_name, "o": game.o_name}).items() >= wanted.items()
    assert not Game.objects.exists()


def test_page_says_which_rules_were_taken(client):
    assert "closed boards were taken" in paste(client, "5-5 5-1").text
    assert (
        "notebook rules were" in upload(client, (SAMPLES / "typed-no-tags.txt").read_bytes()).text
    )


def test_chosen_rules_serve_a_game_that_names_none(client):
    assert paste(client, "5-5", rules="ultimate-both").context["game"].rules == "ultimate-both"


def test_one_bad_game_imports_none_and_gives_the_file_back_to_mend(client):
    text = '[X "Крестик"]\n1. 5-5 *\n\n1. 5-5 5-1 2. 2-9 *'
    response = upload(client, text.encode("utf-16"))
    assert "Game 2, move 3 (line 4): 2-9 had to be in board 1." in response.text
    assert kept_text(response) == text
    assert not ImportedGame.objects.exists()


@pytest.mark.parametrize(("notation", "move"), [("utn", "4-4"), ("codingame", "5-5")])
def test_ambiguous_upload_asks_and_needs_no_second_upload(client, notation, move):
    question = upload(client, b"44")
    assert f'name="notation" value="{notation}"' in question.text
    assert not ImportedGame.objects.exists()
    assert paste(client, kept_text(question), notation=notation).context["game"].moves == [move]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0", "not plain text"),
        (b" " * (MOST_BYTES + 1), "limit of 2 MB"),
        (b'[X "a"] 5-5 *\n' * 5001, "5000 games"),
        (b"1,2,3,4\n" * (MOST_BYTES // 8), "already taken"),
        (b"Dear diary\n" * (MOST_BYTES // 11), "no moves in it"),
        (b'[X "\\u0000"] 5-5', "not text"),
    ],
    ids=["empty", "picture", "too large", "too many", "digits", "prose", "nul"],
)
def test_bad_file_is_refused_with_its_cause(client, content, cause):
    response = upload(client, content)
    assert response.status_code == 400
    assert cause in str(response.context["form"].errors).replace(",", "")


@pytest.mark.parametrize("text", ["", " \r\n", "5-5\0"])
def test_bad_text_makes_no_guest(db, text):
    assert paste(client_of(None), text).status_code == 400
    assert not Player.objects.exists()


def test_names_and_tags_stay_text(client):
    record = '[X "<b>x"] [O "\\"o\\""] [items "<b>tag"] [Rules "closed"] 1. 5-5 *'
    replay = paste(client, record)
    assert "&lt;b&gt;tag" in replay.text
    for page in (replay.text, client.get("/imports/").text):
        assert "&lt;b&gt;x" in page
        assert "<b>" not in page
    assert read_records(download(client, "/imports/all.utn")) == read_records(record)


def test_guest_may_import_and_nobody_else_sees_or_deletes_it(client):
    guest = client_of(None)
    address = paste(guest, '[X "Secret"] 5-5').context["game"].get_absolute_url()
    for other in (client, client_of(None)):
        assert other.get(address).status_code == 404
        assert other.get(address.rstrip("/") + ".utn").status_code == 404
        assert other.post(address + "delete/").status_code == 404
        assert b"Secret" not in download(other, "/imports/") + download(other, "/imports/all.utn")
        other.post("/imports/delete/")
    assert guest.get(address).status_code == 200


def test_list_has_the_latest_file_first_in_its_own_order(client, django_assert_max_num_queries):
    paste(client, '[X "old"] 5-5')
    paste(client, "".join(f'[X "{number}"]\n1. 5-5 *\n' for number in range(22)))
    with django_assert_max_num_queries(10):
        first = client.get("/imports/").context["page"]
    second = client.get("/imports/?page=2").context["page"]
    assert [game.x_name for game in (*first, *second)] == [*map(str, range(22)), "old"]


def test_games_are_deleted_only_once_confirmed(client):
    paste(client, "1. 5-5 *\n1. 1-1 *\n1. 2-2 *")
    first = ImportedGame.objects.first()
    for path, before, after in ((f"/imports/{first.id}/delete/", 3, 2), ("/imports/delete/", 2, 0)):
        assert client.get(path).status_code == 200
        assert ImportedGame.objects.count() == before
        client.post(path)
        assert ImportedGame.objects.count() == after


@pytest.mark.parametrize(("ply", "shown"), [("0", 0), ("2", 2), ("", 3), ("99", 3), ("-1", 3)])
def test_replay_shows_the_position_that_its_link_names(client, ply, shown):
    game = paste(client, "5-5 5-1 1-9").context["game"]
    assert client.get(game.get_absolute_url(), {"ply": ply}).text.count("data-mark=") == shown


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize("ply", [0, 2, 3])
def test_analysis_opens_at_the_move_being_shown(client, ply, headers):
    game = paste(client, "5-5 5-1 1-9").context["game"]
    replay = client.get(game.get_absolute_url(), {"ply": ply}, headers=headers)
    [link] = re.findall(r'href="(/analysis/\?.+?)"', replay.text)
    assert client.get(html.unescape(link)).text.count("data-mark=") == ply


def test_importing_a_file_twice_says_so_and_opens_the_game(client):
    first, again = (upload(client, b'[X "a"] [Site "b"] 5-5 5-1') for _ in range(2))
    assert "imported this before" in again.text
    assert again.context["game"] == first.context["game"] == ImportedGame.objects.get()


def test_file_that_has_grown_adds_only_its_new_games(client, bob):
    paste(client_of(bob), "1. 1-1 *")
    paste(client, "1. 5-5 *")
    page = paste(client, '1. 5-5 *\n1. 5-5 1-0\n[Date "today"] 1. 5-5 *\n1. 1-1 *\n1. 1-1 *')
    assert "4 games were imported. 1 game was left out" in page.text
    assert page.context["page"].paginator.count == 5


def test_game_that_was_played_again_move_for_move_is_not_taken_for_a_repeat(client):
    paste(client, "1. 5-5 1-0\n")
    assert "2 games were imported. 1 game was left out" in paste(client, "1. 5-5 1-0\n" * 3).text
    assert "imported this before" in paste(client, "1. 5-5 1-0\n" * 3).text
    assert ImportedGame.objects.count() == 3


def test_number_too_large_for_the_database_is_not_found(client):
    assert client.get(f"/imports/{10**30}/").status_code == 404


def test_full_shelf_takes_none_of_a_file(client, monkeypatch):
    monkeypatch.setattr(imports, "MOST_PER_PLAYER", 2)
    paste(client, "5-5")
    assert "imported games is 2." in paste(client, "1. 2-2 *\n1. 1-1 *").text
    assert ImportedGame.objects.count() == 1


def test_too_many_imports_are_refused_and_the_text_is_kept(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.LIMITS, "import", limits.Limit(1, 10**9))
    paste(client, "5-5")
    response = paste(client, "1-1")
    assert (response.status_code, kept_text(response)) == (429, "1-1")
    assert ImportedGame.objects.count() == 1
