from django.urls import path

from games.analysis.state import Tab
from games.analysis.views import board, editor, review

urlpatterns = [
    path("analysis/", board.board, name="analysis"),
    path("analysis.png", board.picture, name="analysis_preview"),
    path("analysis/evaluation/", board.evaluation, name="evaluation"),
    path("analysis/play/", board.board, {"tab": Tab.PLAY}, name="play_out"),
    path("editor/", editor.editor, name="editor"),
    path("explorer/", board.board, {"tab": Tab.EXPLORER}, name="explorer"),
    path("explorer/<game:game_id>/", board.opening_of_game, name="explore_game"),
    path("games/<game:game_id>/review/", review.review, name="review"),
    path("games/<game:game_id>/review/<int:number>/", review.retry, name="retry_mistake"),
]
