from django.urls import include, path
from django.views.i18n import set_language

from accounts.views import theme

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("settings/", theme.set_theme, name="settings"),
    path("settings/theme/", theme.set_theme, name="set_theme"),
    path("settings/language/", set_language, name="set_language"),
]
