from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["creator", "status"], name="game_offered_by"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["invitee", "status"], name="game_offered_to"),
        ),
    ]
