"""Every door of the site, and who is let in. A new route or action needs a row here."""

from typing import NamedTuple

ANYONE = {"owner", "wrong player", "guest", "visitor", "closed account", "logged-out tab"}
# These are let in to their own things, never to Alice's.
PLAYERS = {"owner", "wrong player", "guest"}
ACCOUNTS = {"owner", "wrong player"}
OWNER = {"owner"}
NOBODY = set()

# Each action on a game, and the game of the scene in which Alice could take it.
GAME_ACTIONS = {
    "abort": "fresh",
    "claim-draw": "playing",
    "claim-win": "playing",
    "decline": "challenge",
    "decline-draw": "playing",
    "decline-rematch": "finished",
    "decline-take-back": "playing",
    "draw": "playing",
    "rematch": "finished",
    "resign": "playing",
    "take-back": "computer",
}
BOT_GAME_ACTIONS = GAME_ACTIONS | {"accept": "challenge"}
MOVE = {"move": "1-1", "ply": 2}
SOCKETS = {"ws/api/", "ws/lobby/", "ws/seek/", "ws/site/", "ws/games/", "ws/tournaments/"}


class Door(NamedTuple):
    request: str
    lets_in: set
    data: dict | None = None


def doors(lets_in, *requests):
    return [Door(request, lets_in) for request in requests]


PAGES = [
    *doors(
        ANYONE,
        "GET /",
        "GET /healthz",
        "GET /robots.txt",
        "GET /sitemap.xml",
        "GET /preview.png",
        "GET /analysis.png",
        "GET /privacy/",
        "GET /rules/",
        "GET /rules/site/",
        "GET /lesson/",
        "GET /local/",
        "GET /paper/",
        "GET /paper/rules/",
        "GET /paper/puzzles/",
        "GET /lobby/",
        "GET /seek/",
        "GET /seek/status/",
        "GET /updates/",
        "GET /games/live/",
        "GET /games/",
        "GET /games/new/",
        "GET /games/{playing}/",
        "GET /games/{finished}.utn",
        "GET /games/{finished}.png",
        "GET /games/{finished}/review/",
        "GET /leaderboard/",
        "GET /leaderboard.csv",
        "GET /bots/",
        "GET /following/",
        "GET /following/brief/",
        "GET /players/",
        "GET /players/bob/",
        "GET /players/bob/games.utn",
        "GET /explorer/",
        "GET /explorer/{finished}/",
        "GET /analysis/",
        "GET /analysis/play/",
        "GET /editor/",
        "GET /analysis/evaluation/?moves=0",
        "GET /games/{computer}/delay/",
        "GET /imports/",
        "GET /imports/all.utn",
        "GET /imports/progress/",
        "POST /imports/cancel/",
        "POST /imports/delete/",
        "GET /notices/",
        "GET /manifest.webmanifest",
        "GET /service-worker.js",
        "GET /offline/",
        "GET /settings/",
        "POST /settings/",
        "POST /settings/language/",
        "POST /settings/theme/",
    ),
    Door("POST /games/new/", ANYONE, {"rules": "classic"}),
    Door("POST /games/new/", ACCOUNTS, {"rules": "classic", "rated": "on"}),
    Door("POST /seek/new/", ANYONE, {"pool": "classic 1+0"}),
    Door("POST /seek/new/", ANYONE, {"pool": "any"}),
    Door("POST /seek/{seek}/join/", ANYONE),
    Door("POST /seek/new/", ACCOUNTS, {"pool": "classic 1+0", "rated": "on"}),
    Door("POST /imports/", ANYONE, {"text": "5-5"}),
    Door("POST /games/{playing}/move/", OWNER, MOVE),
    Door("POST /games/{playing}/say/", OWNER, {"phrase": "good-luck"}),
    Door("POST /games/{playing}/mute/", OWNER, {"muted": "on"}),
    *doors(
        OWNER,
        *(f"POST /games/{{{game}}}/{action}/" for action, game in GAME_ACTIONS.items()),
        "POST /games/{challenge}/join/",
        "POST /games/{computer}/hint/",
        "GET /imports/{imported}/",
        "GET /imports/{imported}.utn",
        "POST /imports/{imported}/delete/",
        "POST /settings/tokens/{token}/revoke/",
    ),
    *doors(
        PLAYERS, "POST /seek/cancel/", "POST /players/bob/block/", "POST /players/dana/unblock/"
    ),
    *doors(
        PLAYERS,
        "POST /notices/dismiss/",
        "POST /notices/1/dismiss/",
        "GET /notices/push/",
        "POST /notices/push/start/",
        "POST /notices/push/stop/",
    ),
    # The link from a mail lets in whoever holds it.
    Door("POST /notices/unsubscribe/?token=1.wants_turn_mail:unsigned", NOBODY),
    # Nobody in the scene has beaten the computer.
    Door("POST /games/{computer}/next-level/", NOBODY),
    Door("POST /players/bob/follow/", ACCOUNTS),
    Door("POST /players/bob/unfollow/", PLAYERS),
    Door("POST /players/bob/report/", ACCOUNTS, {"reason": "other"}),
    Door("POST /bots/token/", ACCOUNTS, {"understood": "on"}),
    Door("POST /settings/tokens/new/", ACCOUNTS, {"name": "another"}),
    *doors(ACCOUNTS, "GET /settings/data/", "POST /settings/delete/", "POST /settings/bot/"),
    # Nobody in the scene is staff, and its site has no terms.
    *doors(NOBODY, "GET /status/", "GET /metrics", "GET /terms/"),
    # There is no puzzle before there is a review.
    Door("GET /games/{finished}/review/1/", NOBODY),
    Door("GET /learn/mistakes/{finished}/1/", NOBODY),
]

PUZZLES = doors(
    ANYONE,
    "GET /puzzles/",
    "GET /puzzles/daily/",
    "GET /puzzles/themes/",
    "GET /puzzles/leaderboard/",
    "GET /puzzles/run/",
    "POST /puzzles/run/",
    "GET /puzzles/{puzzle}/",
    "GET /puzzles/{puzzle}.png",
    "POST /puzzles/{puzzle}/move/",
    "POST /puzzles/{puzzle}/hint/",
    "GET /api/puzzles/",
    "GET /learn/",
    "GET /learn/mistakes/",
    "GET /learn/mistakes/next/",
    "GET /learn/taking/",
    "GET /learn/taking/1/",
    "POST /learn/taking/1/",
) + doors(PLAYERS, "POST /puzzles/replay/", "POST /puzzles/{puzzle}/again/")

# Alice organises both events. She plays in the arena, as does Bob.
TOURNAMENTS = [
    *doors(
        ANYONE,
        "GET /tournaments/",
        "GET /tournaments/new/",
        "GET /tournaments/status/",
        "GET /join/",
        "GET /tournaments/{arena}/",
        "GET /tournaments/{arena}/projector/",
        "GET /tournaments/{arena}/join/",
        "POST /tournaments/{arena}/join/",
        "GET /tournaments/{arena}.csv",
        "GET /tournaments/{arena}.utn",
        "GET /api/tournaments/",
        "GET /api/tournaments/{arena}/",
    ),
    Door("POST /series/{series}/terms/", OWNER, {"name": "Cup"}),
    Door("POST /series/{weekly}/skip/", OWNER, {"day": "2031-03-01"}),
    Door("POST /tournaments/new/", ACCOUNTS, {"name": "Cup"}),
    *doors(
        OWNER,
        "GET /tournaments/{lesson}/projector/",
        "GET /tournaments/{lesson}.csv",
        "GET /tournaments/{lesson}.utn",
        "GET /api/tournaments/{lesson}/",
        "POST /tournaments/{lesson}/door/",
        "GET /series/{series}/",
        "GET /series/{series}.csv",
        "GET /series/{series}/projector/",
        "GET /series/{series}/names/",
        "GET /series/{series}/terms/",
        "POST /tournaments/{last_week}/again/",
        "GET /api/series/{series}/",
        *(
            f"{method} /series/{{series}}/{step}/"
            for method in ("GET", "POST")
            for step in ("code", "end", "new-season", "names/erase", "names/{member}/erase")
        ),
        *(
            f"{method} /tournaments/{{lesson}}/players/{{child}}/{step}/"
            for method in ("GET", "POST")
            for step in ("rename", "let-back-in")
        ),
        "GET /tournaments/{arena}/players/",
        "GET /tournaments/{arena}/games/",
        "POST /tournaments/{arena}/second-organiser/",
        "POST /tournaments/{arena}/pause/",
        *(
            f"{method} /tournaments/{{arena}}/{step}/"
            for method in ("GET", "POST")
            for step in ("start", "end", "cancel", "players/{entry}/remove")
        ),
    ),
]

ACCOUNT_PAGES = [
    *doors(
        ANYONE,
        "GET /accounts/signup/",
        "GET /accounts/login/",
        "GET /accounts/logout/",
        "GET /accounts/inactive/",
        "GET /accounts/confirm-email/",
        "GET /accounts/confirm-email/a-key/",
        "GET /accounts/password/reset/",
        "GET /accounts/password/reset/done/",
        "GET /accounts/password/reset/key/1-a-key/",
        "GET /accounts/password/reset/key/done/",
    ),
    *doors(
        ACCOUNTS,
        "GET /accounts/email/",
        "GET /accounts/password/change/",
        "GET /accounts/password/set/",
        "GET /accounts/reauthenticate/",
        "GET /accounts/reauthenticate/code/",
        "GET /accounts/reauthenticate/code/confirm/",
        "GET /accounts/2fa/",
        "GET /accounts/2fa/reauthenticate/",
        "GET /accounts/2fa/totp/activate/",
        "GET /accounts/2fa/recovery-codes/generate/",
        # Steps of a log-in, from which someone who is logged in is sent home.
        "GET /accounts/login/code/confirm/",
        "GET /accounts/2fa/authenticate/",
    ),
    *doors(
        OWNER,
        "GET /accounts/2fa/totp/deactivate/",
        "GET /accounts/2fa/recovery-codes/",
        "GET /accounts/2fa/recovery-codes/download/",
    ),
]

# Alice and the wrong player are bots here. A cookie alone opens nothing.
API = [
    *doors(
        ANYONE,
        "GET /api/",
        "GET /api/docs/",
        "GET /api/openapi.json",
        "GET /api/games/",
        "GET /api/games/{playing}/",
        "GET /api/games/{finished}/review/",
        "GET /api/players/?prefix=a",
        "GET /api/players/bob/",
        "GET /api/leaderboards/ultimate/",
        "GET /api/leaderboards/bots/",
        "GET /api/levels/",
        "GET /api/explorer/",
        "GET /api/lobby/",
    ),
    *doors(
        ACCOUNTS,
        "GET /api/me/",
        "GET /api/me/games/",
        "GET /api/me/challenges/",
        "DELETE /api/seek/",
    ),
    Door("GET /api/seek/", OWNER),
    Door("POST /api/seek/", ACCOUNTS, {"rules": "classic", "clock": "1+0"}),
    Door("POST /api/challenges/", ACCOUNTS, {"rules": "classic", "opponent": "bob"}),
    Door("POST /api/computer-games/", ACCOUNTS, {"rules": "classic", "level": 1}),
    Door("POST /api/games/{playing}/move/", OWNER, MOVE),
    *doors(
        OWNER,
        *(f"POST /api/games/{{{game}}}/{action}/" for action, game in BOT_GAME_ACTIONS.items()),
    ),
    Door("GET /api/no-such-thing/", NOBODY),
]

DOORS = PAGES + PUZZLES + TOURNAMENTS + ACCOUNT_PAGES + API
