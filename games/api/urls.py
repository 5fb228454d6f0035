from django.urls import URLPattern, include, path, re_path
from django.views.generic import RedirectView

from games.api import gate, reference
from games.api.routes import api

routes, application, namespace = api.urls
for route in routes:
    assert isinstance(route, URLPattern)
    route.callback = gate.gated(route.callback)

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api_docs")),
    path("docs/", reference.page, name="api_docs"),
    path("", include((routes, application), namespace)),
    re_path("", gate.gated(gate.no_such_route)),
]
