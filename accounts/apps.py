from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import password_reset
        from django.contrib.auth.signals import user_logged_in

        from accounts import idle_guests, mail, online, tokens
        from accounts.auth import sessions
        from accounts.notices import by_mail, by_push, services
        from core import cleanup, periodic
        from core.concurrency import executors

        password_reset.connect(tokens.revoke_on_reset)
        user_logged_in.connect(sessions.on_logged_in)

        periodic.register_async("say who is online", online.renewer.renew_connected, every=1)
        cleanup.register("forget who was online", online.delete_expired)

        periodic.register(
            "mail notices", by_mail.send_due, every=60, executor=executors.slow_executor
        )
        periodic.register("push notices", by_push.send_due, every=2, executor=by_push.executor)
        cleanup.register("clear old notices", services.delete_old)
        cleanup.register("clear dead subscriptions", by_push.delete_logged_out)

        cleanup.register("clear idle guests", idle_guests.delete_idle)
        cleanup.register("clear filed mail", mail.delete_old_files)
