from django.db import migrations, models

import games.models.liveness


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_news_for_programs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Process",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("stamped_at", models.DateTimeField()),
                ("answered_until", models.DateTimeField()),
            ],
            options={
                "verbose_name_plural": "processes",
            },
        ),
        migrations.AddField(
            model_name="game",
            name="o_cut_off_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="x_cut_off_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="presence",
            name="process",
            field=models.CharField(
                blank=True, default=games.models.liveness.this_process, max_length=32
            ),
        ),
    ]
