from django.urls import path

from games.views.browse import archive, explorer, leaderboard, players

urlpatterns = [
    path("explorer/", explorer.explorer, name="explorer"),
    path("explorer/<game:game_id>/", explorer.opening_of_game, name="explore_game"),
    path("games/", archive.archive, name="games"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/", players.find, name="players"),
    path("players/<str:name>/", players.profile, name="player"),
]
