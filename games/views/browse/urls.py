from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("players/<str:name>/", RedirectView.as_view(url="/"), name="player")]
