import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitesettings",
            name="source_url",
            field=models.CharField(
                blank=True,
                help_text="Starts with https:// or http://. Linked from the footer and the bots’ page.",
                max_length=200,
                validators=[django.core.validators.URLValidator(schemes=["http", "https"])],
                verbose_name="address of the source code",
            ),
        ),
    ]
