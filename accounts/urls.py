from django.urls import include, path, re_path

from accounts.views import app, auth, blocks_and_reports, notices, personal_data, settings

# Ours come first, and so stand in for allauth's at the same addresses.
auth_urls = [
    path("signup/", auth.SignupView.as_view(), name="account_signup"),
    path("password/reset/", auth.PasswordResetView.as_view(), name="account_reset_password"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        auth.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("", include("allauth.urls")),
]

urlpatterns = [
    path("accounts/", include(auth_urls)),
    path("settings/", settings.settings, name="settings"),
    path("settings/bot/", settings.declare_bot, name="declare_bot"),
    path("settings/data/", personal_data.download_data, name="download_data"),
    path("settings/delete/", personal_data.delete_account, name="delete_account"),
    path("settings/language/", settings.set_language, name="set_language"),
    path("settings/theme/", settings.set_theme, name="set_theme"),
    path("settings/tokens/new/", settings.new_token, name="new_token"),
    path("settings/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
    path("notices/", notices.notices, name="notices"),
    path("notices/dismiss/", notices.dismiss, name="dismiss_notices"),
    path("notices/<int:notice_id>/dismiss/", notices.dismiss, name="dismiss_notice"),
    path("notices/push/", notices.push_state),
    path("notices/push/start/", notices.start_push, name="start_push"),
    path("notices/push/stop/", notices.stop_push, name="stop_push"),
    path("notices/unsubscribe/", notices.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker),
    path("offline/", app.offline),
    path("players/<str:username>/block/", blocks_and_reports.block, name="block"),
    path("players/<str:username>/unblock/", blocks_and_reports.unblock, name="unblock"),
    path("players/<str:username>/report/", blocks_and_reports.report, name="report"),
]
