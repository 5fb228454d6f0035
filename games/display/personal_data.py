"""All that the site holds about a player, as one JSON document written a piece at a time."""

import json
from collections.abc import Iterable, Iterator

from django.core.serializers.json import DjangoJSONEncoder

from accounts.export import personal_data
from accounts.models import Player
from games.display.records import record_of, record_of_import
from games.models import Game, ImportedGame
from games.notation import write_record
from games.queries import exports

RATING = ("ladder", "value", "established", "wins", "draws", "losses")


def write_personal_data(player: Player, site: str) -> Iterator[str]:
    yield f'{{\n"account": {_json(personal_data(player))}'
    yield from _list("ratings", player.ratings.order_by("ladder").values(*RATING))
    yield from _list("games", (_game(game, player, site) for game in exports.every_game(player.id)))
    yield from _list("imported_games", map(_imported, exports.imported_games(player.id)))
    yield "\n}\n"


def _list(name: str, items: Iterable[object]) -> Iterator[str]:
    yield f',\n"{name}": ['
    for index, item in enumerate(items):
        yield f"{',' if index else ''}\n{_json(item)}"
    yield "\n]"


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


def _game(game: Game, player: Player, site: str) -> dict[str, object]:
    seat = game.seat_of(player.id)
    return {
        "id": game.id,
        "side": seat and seat.mark,
        "status": game.status,
        "result": game.result or None,
        "voided": game.voided,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "utn": write_record(record_of(game, site)),
        "moves": [
            {"move": move.text, "played_at": move.played_at, "time_left": move.time_left}
            for move in game.move_rows.all()
        ],
        "rating_changes": [
            {"ladder": change.ladder, "before": change.before, "after": change.after}
            for change in game.rating_changes.all()
            if change.player_id == player.id
        ],
    }


def _imported(game: ImportedGame) -> dict[str, object]:
    return {"imported_at": game.imported_at, "utn": write_record(record_of_import(game))}
