from django.urls import path

from games.records import views

urlpatterns = [
    path("games/<game:game_id>.utn", views.game_record, name="game_record"),
    path("games/<game:game_id>.png", views.game_preview, name="game_preview"),
    path("preview.png", views.site_preview, name="site_preview"),
    path("players/<str:name>/games.utn", views.player_records, name="player_records"),
    path("leaderboard.csv", views.leaderboard_csv, name="leaderboard_csv"),
    path("imports/", views.imports_page, name="imports"),
    path("imports/all.utn", views.download_imports, name="download_imports"),
    path("imports/progress/", views.import_progress, name="import_progress"),
    path("imports/cancel/", views.cancel_import, name="cancel_import"),
    path("imports/delete/", views.delete_imports, name="delete_imports"),
    path("imports/<int:import_id>/", views.imported_game, name="imported_game"),
    path("imports/<int:import_id>.utn", views.download_import, name="download_import"),
    path("imports/<int:import_id>/delete/", views.delete_import, name="delete_import"),
]
