from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_take_backs_and_phrases"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="opening",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=0,
                help_text="How many moves are drawn by lot as the game starts.",
            ),
        ),
    ]
