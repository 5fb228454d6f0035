from django.urls import path, re_path

from games.live.api import ApiSocket
from games.live.game import GameSocket
from games.live.lobby import LobbySocket
from games.live.pages import PageSocket
from games.live.seek import SeekSocket
from games.models.game import ID_PATTERN

websocket_urlpatterns = [
    re_path(rf"^ws/games/(?P<game_id>{ID_PATTERN})/$", GameSocket.as_asgi()),
    path("ws/api/", ApiSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
    path("ws/seek/", SeekSocket.as_asgi()),
    path("ws/site/", PageSocket.as_asgi()),
]
