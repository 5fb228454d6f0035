"""Russian addresses: `/ru/rules/` is `/rules/` in Russian, whatever the browser asks for.

Django's `i18n_patterns` would make every address with no prefix English. Here those follow the
reader, and `reverse()` never adds the prefix, so cached HTML serves both kinds of address.
"""

from django.urls import is_valid_path
from django.utils.translation import get_language

RUSSIAN = "ru"
PREFIX = f"/{RUSSIAN}"

# Names of routes. The sitemap lists these, and the chapters of the course.
LISTED_PAGES = (
    "home",
    "rules",
    "regulations",
    "lesson",
    "local",
    "course:contents",
    "puzzles:themes",
    "paper:boards",
    "paper:rules",
    "paper:puzzles",
    "analysis",
    "explorer",
    "editor",
    "tournaments:list",
    "leaderboard",
    "games",
    "bots",
)
RUSSIAN_ROUTES = {
    *LISTED_PAGES,
    "course:chapter",
    "puzzles:next",
    "puzzles:daily",
    "puzzles:puzzle",
    # A messenger names no language when it fetches a preview's picture.
    "site_preview",
    "game_preview",
    "analysis_preview",
    "puzzles:picture",
}


def in_russian(url: str) -> str:
    """The Russian address of a path, with any query, or the same one if it has none."""
    match = is_valid_path(url.partition("?")[0])
    return PREFIX + url if match and match.view_name in RUSSIAN_ROUTES else url


def to_share(url: str) -> str:
    """A Russian reader passes on the Russian address, which a messenger previews in Russian."""
    return in_russian(url) if get_language() == RUSSIAN else url


def without_prefix(path: str) -> str:
    """Only where a route is left, since `/ru//host` would become a link to another site."""
    if not path.startswith(f"{PREFIX}/"):
        return path
    rest = path.removeprefix(PREFIX)
    return rest if is_valid_path(rest) else path
