import re

from games.api.services import BOT_ACTIONS
from tests.support.servers import ROOT


def test_page_shows_every_route_of_the_schema_and_has_no_dead_link(client, db):
    schema = client.get("/api/openapi.json").json()
    html = client.get("/api/docs/").text
    routes = {(verb.upper(), path) for path, verbs in schema["paths"].items() for verb in verbs}
    assert set(re.findall(r">([A-Z]+)</b> (/api/[^<]+)", html)) == routes
    assert set(re.findall('href="#(.+?)"', html)) <= set(re.findall(' id="(.+?)"', html))


def test_schema_defines_all_that_it_refers_to(client, db):
    response = client.get("/api/openapi.json")
    referred = set(re.findall(r"#/components/schemas/(\w+)", response.text))
    assert {"Error", "GameState"} <= referred <= set(response.json()["components"]["schemas"])


def test_manual_names_every_action():
    manual = (ROOT / "docs/api.md").read_text()
    assert [action for action in BOT_ACTIONS if f"`{action}`" not in manual] == []
