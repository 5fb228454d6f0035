from django.urls import path

from games.views.learn.lesson import lesson
from games.views.learn.local import local
from games.views.learn.rules import rules

urlpatterns = [
    path("rules/", rules, name="rules"),
    path("lesson/", lesson, name="lesson"),
    path("local/", local, name="local"),
]
