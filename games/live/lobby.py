"""The home page's lists, read and drawn once for everybody in this process."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.template.loader import render_to_string
from django.utils import translation

from core.lanes import chores
from games.live.pages import PageSocket
from games.queries import lobby

Row = TypeVar("Row")

_sockets: set["LobbySocket"] = set()


class SharedList(Generic[Row]):
    def __init__(
        self, name: str, read: Callable[[], Sequence[Row]], state: Callable[[Row], Any]
    ) -> None:
        self._name, self._read, self._state = name, read, state
        self._rows: Sequence[Row] | None = None
        self._drawn: dict[str, str] = {}

    async def refresh(self) -> None:
        if not _sockets:
            self._rows = None
        elif await chores.run(self._reread, {socket.language for socket in _sockets}):
            for socket in list(_sockets):
                await self.show(socket)

    async def show(self, socket: "LobbySocket") -> None:
        if self._rows is None or socket.language not in self._drawn:
            await chores.run(self._draw_missing, socket.language)
        await socket.send(self._drawn[socket.language])

    def _reread(self, languages: set[str]) -> bool:
        rows = self._read()
        if self._rows is not None and list(map(self._state, rows)) == list(
            map(self._state, self._rows)
        ):
            return False
        self._rows = rows
        self._drawn = {language: self._draw(language) for language in languages | set(self._drawn)}
        return True

    def _draw_missing(self, language: str) -> None:
        if self._rows is None:
            self._reread({language})
        elif language not in self._drawn:
            self._drawn[language] = self._draw(language)

    def _draw(self, language: str) -> str:
        with translation.override(language):
            return render_to_string(f"games/home/{self._name}.html", {self._name: self._rows})


open_games = SharedList("open_games", lobby.open_games, lambda row: row.game.id)
live_games = SharedList("live_games", lobby.live_games, lambda game: (game.id, game.transcript))


class LobbySocket(PageSocket):
    async def open(self) -> None:
        _sockets.add(self)
        await open_games.show(self)
        await live_games.show(self)
        await super().open()

    async def closed(self) -> None:
        _sockets.discard(self)
