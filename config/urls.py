from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from config import crawlers, policies, views
from config.status import views as status
from tournaments.views.classroom import enter_code

# Staff log in through allauth too, with its limits and its second factor.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("status/", status.status, name="status"),
    path("metrics", status.metrics, name="metrics"),
    path("robots.txt", crawlers.robots),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
    path("privacy/", policies.privacy, name="privacy"),
    path("terms/", policies.terms, name="terms"),
    path("admin/", admin.site.urls),
    path("api/", include("config.api")),
    path("learn/mistakes/", include("puzzles.mistakes.urls")),
    path("learn/", include("puzzles.course.urls")),
    path("paper/", include("puzzles.paper.urls")),
    path("puzzles/", include("puzzles.urls")),
    # Short, since a class copies it from the wall.
    path("join/", enter_code, name="join_class"),
    path("tournaments/", include("tournaments.urls")),
    path("series/", include("tournaments.series_urls")),
    path("", include("games.urls")),
    path("", include("accounts.urls")),
]

handler500 = views.server_error
