"""Stores a small site as this version leaves it: python -m tests.releases.record

Run it once for each release, and never change what it wrote.
"""

import gzip
import json
import tomllib
from pathlib import Path

from games.rules import replay
from puzzles.course.chapters import CHAPTERS
from tests.support.servers import ROOT, Kletka, wait_until
from tests.support.visitor import Visitor, play, start_game

NAMES = ("Крестик", "nought")
ULTIMATE = "5-5 5-1 1-9 9-5 5-3 3-7"


def populate(site):
    x, o = (Visitor(site).sign_up(name, email=f"{n}@example.com") for n, name in enumerate(NAMES))
    won = start_game(x, o, "1 4 2 5 3", rules="classic", rated="on")
    resigned = start_game(x, o, ULTIMATE, rules="closed-both", rated="on", clock="3+2")
    o.post(f"/games/{resigned}/resign/")
    x.post(f"/games/{won}/review/")
    with_guest = start_game(x, Visitor(site), "8 3 7 9 6 4 1 5 2", rules="classic")
    aborted = start_game(x, o, "5-5", rules="ultimate")
    o.post(f"/games/{aborted}/abort/")
    computer = x.new_game(rules="classic", opponent="computer", level=2, side="o")
    wait_until(lambda: x.game(computer)["moves"] and "story" in x.get(f"/games/{won}/review/").text)
    by_lot = start_game(x, o, rules="closed-most", opening="lot", clock="3d")
    events = [*hold_swiss(x, o, rated="on"), *hold_swiss(x, Visitor(site), private="on")]
    solo = lose_a_solo_game(o)
    x.post("/players/nought/follow/")
    attempt_a_puzzle(x)
    solved = solve_an_exercise(x)
    running = [
        start_game(x, o, ULTIMATE, rules="ultimate", rated="on", clock=clock)
        for clock in ("3d", "30+10")
    ]
    x.post("/imports/", text=f'[X "Бабушка"]\n{ULTIMATE}')
    x.post("/settings/tokens/new/", name="a token")
    ids = [won, resigned, with_guest, aborted, computer, by_lot, solo, *running]
    paths = events + [f"/api/games/{game_id}/" for game_id in ids]
    paths += ["/api/players/%D0%9A%D1%80%D0%B5%D1%81%D1%82%D0%B8%D0%BA/", "/api/players/nought/"]
    return {
        "answers": {path: json.loads(x.get(path).text) for path in paths},
        "pages": {solved: 'class="solved"'},
        "running": running,
        "records": x.get("/players/nought/games.utn").text,
    }


def hold_swiss(organiser, other, **terms):
    """One round, and the next event of its series. Returns where the API shows them."""
    terms |= {"name": "Кубок", "kind": "swiss", "rules": "classic", "clock": "3+2", "rounds": 3}
    path = organiser.post("/tournaments/new/", **terms).path
    for player, nickname in ((organiser, "Учитель"), (other, "Ученик")):
        player.post(f"{path}join/", nickname=nickname)
    organiser.post(f"{path}start/")
    [game] = json.loads(organiser.get(f"/api{path}").text)["games"]
    play(game["id"], organiser, other, "1 4 2 5 3")
    wait_until(lambda: json.loads(organiser.get(f"/api{path}").text)["status"] == "finished")
    organiser.post(f"{path}again/")
    series = json.loads(organiser.get(f"/api{path}").text)["series"]
    return f"/api{path}", f"/api/games/{game['id']}/", f"/api/series/{series}/"


def lose_a_solo_game(player):
    game_id = player.new_game(rules="closed", opponent="computer", level=1, rated="on")

    def is_own_turn():
        game = player.game(game_id)
        return game["xo"[len(game["moves"]) % 2]] in NAMES

    for _ in range(2):
        wait_until(is_own_turn)
        moves = player.game(game_id)["moves"]
        move = replay("closed", moves).legal_moves()[0]
        player.post(f"/games/{game_id}/move/", move=move, ply=len(moves))
    assert player.post(f"/games/{game_id}/resign/").status == 200
    return game_id


def solve_an_exercise(player):
    chapter = next(iter(CHAPTERS.values()))
    path = f"/learn/{chapter.slug}/1/"
    assert 'class="solved"' in player.post(path, move=chapter.exercise(1).best.move).text
    return path


def attempt_a_puzzle(player):
    [puzzle] = json.loads(player.get("/api/puzzles/?size=1").text)["puzzles"]
    move = replay(puzzle["rules"], puzzle["moves"]).legal_moves()[0]
    page = player.post(f"/puzzles/{puzzle['id']}/move/", move=move, ply=len(puzzle["moves"]))
    assert page.status == 200, page.text


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = Path(__file__).parent / version
    folder.mkdir()
    with Kletka() as site:
        expected = populate(site)
        site.stop()
        backup = Path(site.manage("backup").stdout.strip())
        (folder / "kletka.sqlite3.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
    (folder / "games.utn").write_text(expected.pop("records"))
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main()
