import io

import pytest
from PIL import Image, ImageColor

from accounts.personal_data.deletion import delete_account
from games.records.preview.card import BOARD_CORNER, BOARD_SIZE, Card
from games.records.preview.pen import INKS, can_write
from tests.support.players import CLASSIC_X_WINS, MEGA_WIN_FOR_X, make_player, play, start_game


@pytest.fixture
def game(alice, bob):
    return start_game(alice, bob, "classic", played=CLASSIC_X_WINS)


def test_picture_shows_the_marks_where_they_were_played(client, game):
    response = client.get(f"/games/{game.id}.png")
    picture = Image.open(io.BytesIO(response.content))
    assert (response["Content-Type"], picture.size) == ("image/png", (1200, 630))
    (left, top), side = BOARD_CORNER, BOARD_SIZE // 3

    def mark_in(row, column):
        x, y = left + column * side, top + row * side
        colours = {rgb for _, rgb in picture.crop((x, y, x + side, y + side)).getcolors(side**2)}
        return "".join(mark for mark in "xo" if ImageColor.getrgb(INKS[mark]) in colours) or "."

    assert "".join(mark_in(*divmod(cell, 3)) for cell in range(9)) == "xxxoo...."


def test_picture_is_kept_until_a_name_in_it_changes(client, game, bob):
    first = client.get(f"/games/{game.id}.png")
    assert first["Cache-Control"] == "public, max-age=3600"
    known = {"If-None-Match": first["ETag"]}
    assert client.get(f"/games/{game.id}.png", headers=known).status_code == 304
    delete_account(bob)
    changed = client.get(f"/games/{game.id}.png", headers=known)
    assert changed.status_code == 200
    assert changed.content != first.content


@pytest.mark.parametrize("name", ["Крестик_1", "Łukasz-ßæ", "Ελένη", "Әлия", "Їжак"])
def test_fonts_cover_the_alphabets(name):
    assert can_write(name)


def test_name_that_no_font_has_is_not_drawn_as_boxes(alice):
    game = start_game(make_player("田中"), alice, played=MEGA_WIN_FOR_X)
    assert Card.of(game).names == ("Player", "alice")


def test_running_games_picture_follows_its_moves(client, alice, bob):
    game = start_game(alice, bob)
    before = client.get(f"/games/{game.id}.png")
    assert before["Cache-Control"] == "public, max-age=0"
    play(game, "5-5")
    assert client.get(f"/games/{game.id}.png").content != before.content
