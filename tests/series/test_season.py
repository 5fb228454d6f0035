"""A series' page: its table, winners, downloads and seasons, and erasing its children."""

import json

import pytest
from django.core import serializers
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.carry_over import carry_over
from accounts.guests import create_guest
from accounts.models import Player
from accounts.personal_data import export
from accounts.personal_data.deletion import delete_account
from accounts.staff import account_status
from games.models import Game, Nickname, Status
from tests.records.files import download
from tests.support.players import client_of, make_player, play
from tests.support.voiding import void
from tests.tournaments.support import make_event, running_games, tick, win
from tournaments import audit
from tournaments.models import Entry, Member, ReturnCode
from tournaments.rules.season import Total, ranked
from tournaments.services import codes, entries, organising, seasons, series


class Group:
    """A class that plays one game a week. `event` is the one that is waiting."""

    def __init__(self, private=True):
        self.event = make_event(players=0, private=private, rated=not private)
        self.teacher, self.players, self.games = self.event.organiser, {}, []
        self.private = private

    def join(self, *names):
        for name in names:
            if name not in self.players:
                self.players[name] = create_guest() if self.private else make_player(name)
            entries.join(self.event.id, by=self.players[name], nickname=name)

    def start(self, *names):
        self.join(*names)
        organising.start(self.event.id, by=self.teacher)
        return running_games(self.event)[0]

    def week(self, winner, loser):
        self.games.append(self.start(winner, loser))
        win(self.games[-1], self.players[winner])
        tick(self.event)
        self.event = series.again(self.event.id, by=self.teacher)
        self.page = self.event.series.get_absolute_url()

    def json(self, query=""):
        return client_of(self.teacher).get(f"/api{self.page}{query}").json()

    def table(self, query=""):
        fields = "place", "name", "points", "events"
        return [tuple(map(row.get, fields)) for row in self.json(query)["standings"]]

    def post(self, path, **data):
        return client_of(self.teacher).post(self.page + path, data)


@pytest.fixture
def group(db):
    group = Group()
    group.week("Masha", "Petya")
    group.week("Masha", "Zoya")
    yield group
    seasons.store_all_scores()
    assert list(audit.differences()) == []


TABLE = [(1, "Masha", 2, 2), (2, "Petya", 0, 1), (2, "Zoya", 0, 1)]


def test_a_tie_goes_to_fewer_events_and_whoever_is_out_comes_last():
    totals = [Total(1, 9, 1, is_out=True), Total(2, 4, 3), Total(3, 4, 2), Total(4, 4, 2)]
    places = [(place, total.player) for place, total in ranked(totals)]
    assert places == [(1, 3), (1, 4), (3, 2), (None, 1)]


def test_json_has_the_events_in_order_and_their_points_added_up(group):
    events = list(group.event.series.events.order_by("number").values_list("id", flat=True))
    assert (group.json()["events"], group.json()["next"]) == (events, group.event.id)
    assert group.table() == TABLE
    teacher = client_of(group.teacher)
    assert teacher.get(f"/api/tournaments/{events[0]}/").json()["series"] == group.json()["id"]
    assert teacher.get(f"/api/tournaments/{make_event(players=0).id}/").json()["series"] is None


def test_only_a_finished_event_in_which_one_was_paired_counts(group):
    game = group.start("Petya", "Zoya")
    group.join("Late")
    win(game, group.players["Petya"])
    assert group.table() == TABLE
    organising.end(group.event.id, by=group.teacher)
    after = [(1, "Masha", 2, 2), (2, "Petya", 1, 2), (3, "Zoya", 0, 2)]
    assert group.table() == after

    group.event = series.again(group.event.id, by=group.teacher)
    win(group.start("Petya", "Zoya"), group.players["Zoya"])
    organising.cancel(group.event.id, by=group.teacher)
    assert group.table() == after


def test_page_shows_the_next_event_the_winners_and_ones_own_place(group):
    page = client_of(group.players["Zoya"]).get(group.page).text
    assert f'href="{group.event.get_absolute_url()}">Go to the tournament' in page
    assert page.count("Masha</bdi></b>") == 2
    assert "Your place: 2" in page
    assert "noindex" in page
    assert "Erase names" not in page
    projector = client_of(group.teacher).get(f"{group.page}projector/").text
    assert 'data-place="1"' in projector
    assert "Zoya" in projector


def test_csv_keeps_a_nickname_from_becoming_a_formula(group):
    group.week("-1-2", "Zoya")
    entries.remove(group.event.id, _entry(group, "Petya").id, by=group.teacher)
    text = download(client_of(group.teacher), f"{group.page[:-1]}.csv").decode("utf-8-sig")
    assert text.splitlines() == [
        "Place,Player,Points,Tournaments,Note",
        "1,Masha,2,2,",
        "2,'-1-2,1,1,",
        "3,Zoya,0,2,",
        ",Petya,0,1,out",
    ]


def _entry(group, name):
    return entries.join(group.event.id, by=group.players[name])


def test_a_removed_child_no_longer_sees_the_series(group):
    petya = client_of(group.players["Petya"])
    paths = [group.page, f"/api{group.page}", f"{group.page[:-1]}.csv", f"{group.page}projector/"]
    assert {petya.get(path).status_code for path in paths} == {200}
    entries.remove(group.event.id, _entry(group, "Petya").id, by=group.teacher)
    assert {petya.get(path).status_code for path in paths} == {404}


def test_a_child_can_neither_start_a_season_nor_erase(group):
    masha = client_of(group.players["Masha"])
    for path in "new-season/", "names/erase/", f"names/{Member.objects.first().id}/erase/":
        assert masha.post(group.page + path).status_code == 403
    assert group.table() == TABLE


def test_voiding_and_closing_correct_a_table_that_is_stored(db, client):
    group = Group(private=False)
    group.week("ann", "ben")
    group.week("ann", "ben")
    assert group.table() == [(1, "ann", 2, 2), (2, "ben", 0, 2)]
    void(group.games[0])
    assert group.table() == [(1, "ann", 1, 2), (2, "ben", 0, 2)]
    assert client.get(group.page).text.count("No winner") == 1

    account_status.close(group.players["ann"])
    assert group.table() == [(1, "ben", 0, 2), (None, "ann", 1, 2)]
    assert client.get(group.page).text.count("No winner") == 2
    account_status.reopen(group.players["ann"])
    assert client.get(group.page).text.count("No winner") == 1


def test_a_new_season_starts_afresh_once_and_keeps_the_old_one(group):
    for _press in range(2):
        assert group.post("new-season/", after=1).url == group.page
    assert (group.json()["season"], group.json()["events"]) == (2, [group.event.id])
    assert group.table() == []
    assert group.post("new-season/", after=2).status_code == 409
    group.week("Zoya", "Masha")
    assert group.table() == [(1, "Zoya", 1, 1), (2, "Masha", 0, 1)]
    assert group.table("?season=1") == TABLE
    teacher = client_of(group.teacher)
    assert 'class="podium"' in teacher.get(f"{group.page}?season=1").text
    for bad in "0", "3", "-1", "one", "9" * 5000:
        assert teacher.get(f"{group.page}?season={bad}").status_code == 404


def _all_that_is_stored():
    models = Entry, Member, Nickname, Player
    return "".join(serializers.serialize("json", model.objects.all()) for model in models)


def test_an_erased_child_leaves_results_and_nothing_that_leads_to_them(group):
    masha, running = group.players["Masha"], play(group.start("Masha", "Zoya"), "1 2")
    codes.issue_return_code(group.event.id, _entry(group, "Masha").id, by=group.teacher)
    erase = f"names/{masha.series_memberships.get().id}/erase/"
    for _press in range(2):
        assert group.post(erase).url == f"{group.page}names/"

    assert group.table() == [(1, "Deleted player", 2, 2), *TABLE[1:]]
    assert "Masha" not in _all_that_is_stored()
    assert not ReturnCode.objects.exists()
    assert Game.with_private.get(pk=running.pk).status == Status.FINISHED
    assert not Game.with_private.of(masha.id).exists()
    assert not masha.tournament_entries.exists()
    assert not masha.notices.exists()
    for path in group.page, group.games[0].get_absolute_url():
        assert client_of(masha).get(path).status_code == 404
        page = client_of(group.teacher).get(path).text
        assert "Deleted player" in page
        assert "Masha" not in page


def test_erasing_all_names_spares_an_account_and_its_other_events(group, alice):
    carry_over(group.players["Zoya"], alice)
    other = make_event(players=0, private=True)
    entries.join(other.id, by=alice, nickname="Elsewhere")
    group.post("names/erase/")
    assert [row[1:] for row in group.table()] == [("Deleted player", *row[2:]) for row in TABLE]
    assert not [name for name in group.players if name in _all_that_is_stored()]
    alice.refresh_from_db()
    assert (alice.is_active, alice.tournament_entries.get().nickname) == (True, "Elsewhere")
    assert "keeps no nicknames" in client_of(group.teacher).get(f"{group.page}names/").text


def test_a_childs_points_follow_them_to_an_account_and_outlast_it(group, alice):
    carry_over(group.players["Masha"], alice)
    assert "Your place: 1" in client_of(alice).get(group.page).text
    (joined,) = json.loads("".join(export.write(alice, "")))["series_joined"]
    assert (joined["series"], joined["nickname"]) == (group.event.series_id, "Masha")
    (organised,) = json.loads("".join(export.write(group.teacher, "")))["series_organised"]
    assert organised["id"] == group.event.series_id
    delete_account(alice)
    assert group.table() == [(1, "Deleted player", 2, 2), *TABLE[1:]]
    assert "Masha" not in _all_that_is_stored()


def test_a_season_reads_no_games_once_its_scores_are_stored(group):
    seasons.store_all_scores()
    with CaptureQueriesContext(connection) as queries:
        assert group.table() == TABLE
    assert not [each for each in queries if "tournaments_pairing" in each["sql"]]


def test_audit_finds_a_wrong_stored_score(group):
    seasons.store_all_scores()
    last = group.players["Masha"].tournament_entries.latest("id")
    Entry.objects.filter(pk=last.pk).update(points=3)
    stored, summed = audit.differences()
    assert f"entry {last.id} has the wrong points or place stored" in stored
    assert "has 4 points from 2 events; the games give 2 from 2" in summed
    Entry.objects.filter(pk=last.pk).update(points=1)
