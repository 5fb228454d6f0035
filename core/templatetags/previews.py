"""`{% preview title picture %}description{% endpreview %}`: a page for messengers and crawlers.

With nothing given, it describes the site and names nobody. It is on every page, so it formats its
tags itself: a template would cost several times as much.
"""

from functools import cache
from html import escape

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.addresses import PREFIX, RUSSIAN, RUSSIAN_ROUTES

register = template.Library()

_PREVIEW = """<meta name="description" content="{description}">
<meta property="og:type" content="website">
<meta property="og:site_name" content="Kletka">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<meta property="og:image" content="{picture}">
<meta property="og:image:width" content="1200">
<meta property="og:image:height" content="630">
<meta name="twitter:card" content="summary_large_image">"""
_URL = '<meta property="og:url" content="{}">'
_ADDRESSES = """<link rel="canonical" href="{own}">
<link rel="alternate" hreflang="en" href="{plain}">
<link rel="alternate" hreflang="ru" href="{russian}">
<link rel="alternate" hreflang="x-default" href="{plain}">"""


@register.simple_block_tag(takes_context=True)
def preview(context: template.Context, content: str, title: str = "", picture: str = "") -> str:
    if not (request := context.get("request")):
        return ""
    site = f"{request.scheme}://{request.get_host()}"
    prefix = PREFIX if get_language() == RUSSIAN else ""
    description = " ".join(content.split()) or _(
        "Play Ultimate tic-tac-toe online with a friend, the computer or whoever is here."
        " Free, with no adverts, and no need to sign up."
    )
    html = _PREVIEW.format(
        title=_attribute(title or _("Ultimate tic-tac-toe")),
        description=_attribute(SafeString(description)),
        picture=escape(site + prefix + (picture or _site_picture())),
    )
    # An error page has no title of its own, and no address worth keeping.
    if title:
        html += _URL.format(escape(site + request.get_full_path()))
        if request.resolver_match.view_name in RUSSIAN_ROUTES:
            html += _ADDRESSES.format(
                own=escape(site + request.path),
                plain=escape(site + request.path_info),
                russian=escape(site + PREFIX + request.path_info),
            )
    return SafeString(html)


def _attribute(text: str) -> str:
    """Rendered text is escaped already, except for the quotes in a translation."""
    return text.replace('"', "&quot;") if isinstance(text, SafeString) else escape(str(text))


@cache
def _site_picture() -> str:
    return reverse("site_preview")
