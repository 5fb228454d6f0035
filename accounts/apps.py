from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import deletion, online
        from accounts.models import OnlineLease
        from core import duties

        duties.register_async("say who is online", online.keeper.keep, every=1)
        duties.register("forget who was online", online.forget_lapsed, every=3600)
        deletion.register(online.forget, models=[OnlineLease])
