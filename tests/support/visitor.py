"""Someone using a real server over plain HTTP, as a browser with no JavaScript would."""

import json
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

PASSWORD = "nine boards of nine"


class Visitor:
    def __init__(self, site):
        self.site = site
        self._jar = CookieJar()
        self._opener = build_opener(HTTPCookieProcessor(self._jar), ProxyHandler({}))

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self._jar}

    def get(self, path, headers=None):
        return self._open(Request(self.site.url + path, headers=headers or {}))

    def post(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.get("/accounts/signup/")
        form = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})
        return self._open(Request(self.site.url + path, form.encode()))

    def sign_up(self, name, **fields):
        page = self.post(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD, **fields
        )
        assert page.path != "/accounts/signup/", page.text
        return self

    def is_logged_in(self):
        return self.get("/accounts/password/change/").path == "/accounts/password/change/"

    def new_game(self, **fields):
        """Returns the game's id."""
        page = self.post("/games/new/", **fields)
        assert page.status == 200, page.text
        assert page.path != "/games/new/", page.text
        return page.path.split("/")[2]

    def game(self, game_id):
        return json.loads(self.get(f"/api/games/{game_id}/").text)

    def socket(self, path):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return connect(
            self.site.ws_url + path,
            origin=self.site.url,
            additional_headers={"Cookie": cookie},
            proxy=None,
        )

    def _open(self, request):
        """The answer after any redirects, whatever its status."""
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            body = response.read()
        return SimpleNamespace(
            status=response.status,
            path=urlsplit(response.url).path,
            headers=response.headers,
            body=body,
            text=body.decode(errors="replace"),
        )


def start_game(creator, joiner, moves="", **fields):
    """A game by link, in which the creator asks for X. Returns its id."""
    game_id = creator.new_game(opponent="link", side="x", **fields)
    joiner.post(f"/games/{game_id}/join/")
    play(game_id, creator, joiner, moves)
    return game_id


def play(game_id, one, other, moves):
    """Each move is made by whichever of the two has the turn."""
    for ply, move in enumerate(moves.split(), len(one.game(game_id)["moves"])):
        pages = (side.post(f"/games/{game_id}/move/", move=move, ply=ply) for side in (one, other))
        assert any(page.status == 200 for page in pages), f"Neither could play {move}."
