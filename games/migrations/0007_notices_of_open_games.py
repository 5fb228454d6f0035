from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.utils import timezone


def give_notices(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Challenges and turns from before there were notices. None is sent out by mail or push."""
    database = schema_editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(database)
    Notice = apps.get_model("accounts", "Notice")
    challenges = games.filter(status="waiting").exclude(invitee=None)
    slow = games.filter(status="playing", clock__endswith="d").exclude(origin="computer")
    owed = [("challenge", game.id, game.invitee_id) for game in challenges] + [
        ("turn", game.id, game.o_id if len(game.transcript.split()) % 2 else game.x_id)
        for game in slow
    ]
    now = timezone.now()
    sent = {"given_at": now, "mailed_at": now, "owes_push": False}
    Notice.objects.using(database).bulk_create(
        (Notice(kind=kind, subject=subject, player_id=pk, **sent) for kind, subject, pk in owed),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_notices"), ("games", "0006_stopped_clocks")]

    operations = [migrations.RunPython(give_notices, migrations.RunPython.noop)]
