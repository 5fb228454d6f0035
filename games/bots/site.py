"""A Kletka site, over its JSON API."""

import re
from http import HTTPStatus
from typing import Any

import httpx

from games.bots.process import TOKEN_VARIABLE
from games.bots.reports import Fatal
from games.bots.schemas import Game, Profile
from games.rules import BOTS_RULES

TIMEOUT = 10

_FATAL_CODES = {
    "bad_token": f"The site does not know the token in {TOKEN_VARIABLE}. Get one at {{url}}/bots/",
    "bots_only": "This token is a person's. A program needs an account of its own: {url}/bots/",
}


class Unreachable(Exception):
    """The site is down, or gives server errors. It is worth retrying."""


class Throttled(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"The site limits how fast a bot may go. Waiting {seconds} s.")
        self.seconds = seconds


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Site:
    def __init__(self, address: str, token: str) -> None:
        self.url = _read_address(address)
        self.headers = {"Authorization": f"Bearer {_read_token(token, self.url)}"}
        # httpx follows no redirect, so the token goes nowhere else.
        self._client = httpx.Client(
            base_url=f"{self.url}/api/", headers=self.headers, timeout=TIMEOUT
        )

    def close(self) -> None:
        self._client.close()

    def link(self, game: Game) -> str:
        return f"{self.url}/games/{game.id}/"

    def check_not_fatal(self, code: str) -> None:
        if code in _FATAL_CODES:
            raise Fatal(_FATAL_CODES[code].format(url=self.url))

    def me(self) -> Profile:
        return Profile.model_validate(self._request("GET", "me"))

    def game(self, game_id: str) -> Game:
        return Game.model_validate(self._request("GET", f"games/{game_id}"))

    def act(self, game_id: str, action: str, **body: object) -> Game:
        return Game.model_validate(self._request("POST", f"games/{game_id}/{action}", body))

    def level_ratings(self) -> dict[int, int]:
        return {each["level"]: each["rating"] for each in self._request("GET", "levels")["levels"]}

    def play_level(self, level: int, clock: str) -> Game:
        terms = {"level": level, **_rated_terms(clock)}
        return Game.model_validate(self._request("POST", "computer-games", terms))

    def seek(self, clock: str) -> None:
        self._request("POST", "seek", _rated_terms(clock))

    def stop_seeking(self) -> Game | None:
        """The game, if it was too late."""
        self._request("DELETE", "seek")
        try:
            game_id = self._request("GET", "seek")["game"]
        except Refused:
            return None
        return self.game(game_id) if game_id else None

    def _request(self, method: str, path: str, body: dict[str, Any] | None = None) -> Any:
        try:
            response = self._client.request(method, f"{path}/", json=body)
        except httpx.RequestError as error:
            raise Unreachable(str(error).rstrip(".") or type(error).__name__) from error
        status = response.status_code
        if status == HTTPStatus.NO_CONTENT:
            return None
        if response.has_redirect_location:
            elsewhere = response.headers["Location"].partition("/api/")[0]
            raise Fatal(f"{self.url} redirects to {elsewhere}. If you trust that, give it instead.")
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            wait = response.headers.get("Retry-After", "")
            raise Throttled(max(1, int(wait)) if wait.isdecimal() else 10)
        try:
            answer = response.json()
        except ValueError:
            answer = None
        match answer:
            case dict() if response.is_success:
                return answer
            case {"error": {"code": str(code), "message": str(message)}} if (
                response.is_client_error or code == "engine_missing"
            ):
                self.check_not_fatal(code)
                raise Refused(code, message)
        if response.is_server_error:
            raise Unreachable(f"it answers with status {status}")
        raise Unreachable(f"{response.url} answers with status {status}, and not as Kletka does")


def _rated_terms(clock: str) -> dict[str, Any]:
    return {"rules": BOTS_RULES, "clock": clock, "rated": True}


def _read_address(address: str) -> str:
    problem = "The site's address should be like https://kletka.example or http://127.0.0.1:8000"
    try:
        url = httpx.URL(address.strip())
    except httpx.InvalidURL:
        raise Fatal(problem) from None
    is_port = (url.port or 0) < 2**16
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or not is_port:
        raise Fatal(problem)
    # A site is always at the root, so the address of any of its pages will do.
    return f"{url.scheme}://{url.netloc.decode()}"


def _read_token(token: str, url: str) -> str:
    if not token.strip():
        raise Fatal(f"Set {TOKEN_VARIABLE} to your bot's token. Get one at {url}/bots/")
    # A library would refuse anything else as a header, and print it.
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,200}", token.strip()):
        raise Fatal(f"{TOKEN_VARIABLE} does not hold a token. One looks like kletka_...")
    return token.strip()
