from django.urls import path

from games.views.learn.lesson import lesson
from games.views.learn.local import local
from games.views.learn.next_level import play_next_level
from games.views.learn.rules import rules

urlpatterns = [
    path("rules/", rules, name="rules"),
    path("lesson/", lesson, name="lesson"),
    path("local/", local, name="local"),
    path("games/<game:game_id>/next-level/", play_next_level, name="next_level"),
]
