from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0023_rulings")]

    operations = [
        migrations.AddField("pulse", "asleep_until", models.DateTimeField(null=True)),
    ]
