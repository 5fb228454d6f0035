from django.urls import URLPattern, include, path

from games.api.gate import gated
from games.api.routes import api

routes, app_name_, namespace = api.urls
for route in routes:
    assert isinstance(route, URLPattern)
    route.callback = gated(route.callback)

urlpatterns = [
    path("", include((routes, app_name_), namespace)),
]
