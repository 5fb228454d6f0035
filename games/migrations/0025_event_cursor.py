from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0024_sleep")]

    operations = [
        migrations.RenameModel(old_name="Bookmark", new_name="EventCursor"),
        migrations.RenameField("eventcursor", old_name="told_until", new_name="sent_until"),
    ]
