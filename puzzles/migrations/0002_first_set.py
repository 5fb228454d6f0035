from django.db import migrations

from puzzles.sets.loading import load_set


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [load_set(1)]
