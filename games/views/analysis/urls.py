from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("analysis/", RedirectView.as_view(url="/"), name="analysis"),
    path("games/<game:game_id>/review/", RedirectView.as_view(url="/"), name="review"),
]
