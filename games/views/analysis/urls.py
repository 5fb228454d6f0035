from django.urls import path

from games.views.analysis import board, computer, puzzles, review

urlpatterns = [
    path("analysis/", board.analysis, name="analysis"),
    path("analysis/evaluation/", board.evaluation, name="evaluation"),
    path("computer/delay/", computer.delay, name="computer_delay"),
    path("games/<game:game_id>/hint/", computer.hint, name="hint"),
    path("games/<game:game_id>/review/", review.review, name="review"),
    path("games/<game:game_id>/review/<int:number>/", puzzles.puzzle, name="puzzle"),
]
