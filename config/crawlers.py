"""What search engines are told: the sitemap and robots.txt."""

from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps import views as sitemaps
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from core.addresses import LISTED_PAGES, RUSSIAN, in_russian
from puzzles.course.chapters import CHAPTERS


class PageSitemap(Sitemap):  # type: ignore[type-arg]
    """The site's own pages. Players, games and events are left out: they have no end."""

    i18n = alternates = x_default = True

    def items(self) -> list[str]:
        return [*map(reverse, LISTED_PAGES), *(chapter.url for chapter in CHAPTERS.values())]

    def location(self, item: str) -> str:
        return in_russian(item) if get_language() == RUSSIAN else item


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    return sitemaps.sitemap(request, {"pages": PageSitemap})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"sitemap": request.build_absolute_uri(reverse("sitemap"))}
    return render(request, "robots.txt", context, content_type="text/plain; charset=utf-8")
