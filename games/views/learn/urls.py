from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path(f"{name}/", RedirectView.as_view(url="/"), name=name)
    for name in ("rules", "lesson", "local")
]
