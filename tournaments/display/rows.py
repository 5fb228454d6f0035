"""Rows of standings and small boards, as values that can be compared and used as cache keys."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from accounts import names
from accounts.models import Player
from core.faults import log_and_continue
from games.board.picture import render_picture
from games.rules.position import position_after
from tournaments.models import Entry, Pairing, Tournament
from tournaments.queries.standings import Table
from tournaments.rules.scoring import Score, Standing

# A long arena gives more games than fit in a row.
MAX_RESULTS = 20
SCORES = {"x": "1–0", "o": "0–1", "draw": "½–½"}


class Name(NamedTuple):
    """An entry's name. With a nickname, it holds nothing that identifies the player."""

    nickname: str
    kind: str = ""
    username: str = ""

    @classmethod
    def of(cls, entry: Entry) -> "Name":
        if entry.nickname:
            return cls(entry.nickname)
        return cls("", entry.player.kind, entry.player.username)

    def __str__(self) -> str:
        return self.nickname or names.display_name(self.kind, self.username)

    @property
    def has_profile(self) -> bool:
        return self.kind == Player.Kind.ACCOUNT


class Row(NamedTuple):
    entry_id: int
    name: Name
    state: str
    # False until there is something to rank by.
    is_ranked: bool = False
    place: int | None = None
    points: float = 0
    tie_breaks: tuple[float, ...] = ()
    is_on_a_streak: bool = False
    results: tuple[tuple[Score | None, Name | None], ...] = ()
    has_earlier_results: bool = False


class Board(NamedTuple):
    game_id: str
    rules: str
    transcript: str
    x: Name
    o: Name
    is_over: bool
    score: str

    def picture(self) -> SafeString:
        """Empty for a damaged game, which must not break the whole page."""
        with log_and_continue("show game", self.game_id):
            return render_picture(
                position_after(self.rules, self.transcript),
                moves=self.transcript.split(),
                is_over=self.is_over,
                show_open=bool(self.transcript) and not self.is_over,
            )
        return SafeString("")


def rows_of(tournament: Tournament, table: Table) -> dict[int, Row]:
    """By player id, in the order of the standings."""
    name_of: dict[int | None, Name] = {pk: Name.of(entry) for pk, entry in table.entries.items()}
    rounds = range(1, max((pairing.round for pairing in table.pairings), default=0) + 1)

    def row(entry: Entry, standing: Standing) -> Row:
        shown: list[Score | None]
        if tournament.is_arena:
            shown, tie_breaks = list(standing.scores[-MAX_RESULTS:]), [float(standing.games)]
        else:
            # Each round has its column, which is empty for whoever missed it.
            by_round = {score.round: score for score in standing.scores}
            shown = [by_round.get(number) for number in rounds]
            tie_breaks = [standing.buchholz, standing.sonneborn_berger]
        state = Entry.State.ACTIVE if tournament.is_over else entry.state
        return Row(
            entry.id,
            name_of[entry.id],
            Entry.State.REMOVED if entry.is_out else state,
            bool(table.pairings),
            standing.place if table.pairings else None,
            standing.points,
            tuple(tie_breaks),
            standing.is_on_a_streak and not tournament.is_over,
            tuple((score, name_of.get(score.opponent) if score else None) for score in shown),
            len(shown) < len(standing.scores),
        )

    return {entry.player_id: row(entry, standing) for entry, standing in table.rows}


def boards_of(tournament: Tournament, pairings: list[Pairing], table: Table) -> list[Board]:
    counted = (each for each in table.pairings if each.counts and not each.voided_for)
    results = {each.game_id: each.result for each in counted}
    return [
        Board(
            game.id,
            tournament.rules,
            game.transcript,
            Name.of(table.entries[pairing.x_id]),
            Name.of(table.entries[pairing.o_id]),
            game.ended_at is not None,
            SCORES.get(results.get(game.id, ""), ""),
        )
        for pairing in pairings
        if (game := pairing.game) and pairing.o_id
    ]
