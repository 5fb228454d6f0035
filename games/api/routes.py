from django.http import Http404
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from games.api import games, players
from games.api.errors import explain

api = NinjaAPI(title="Kletka", version="1", urls_namespace="api", docs_url=None)

for router in (games.router, players.router):
    api.add_router("", router)

for kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(kind, explain)
