import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0005_following"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                ("id", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("rules", models.CharField(max_length=16)),
                ("goal", models.CharField(max_length=4)),
                ("length", models.PositiveSmallIntegerField()),
                ("rating", models.PositiveSmallIntegerField()),
                ("attempts", models.PositiveIntegerField(db_default=0)),
                ("day", models.PositiveSmallIntegerField(null=True, unique=True)),
                ("themes", models.TextField()),
                ("moves", models.TextField()),
                ("steps", models.TextField()),
            ],
            options={
                "indexes": [models.Index(fields=["rules", "rating"], name="puzzles_by_rating")],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("solved", "Solved"), ("failed", "Failed")],
                        max_length=6,
                    ),
                ),
                ("number", models.PositiveIntegerField(null=True)),
                ("rated_at", models.DateTimeField(null=True)),
                ("rating_before", models.PositiveSmallIntegerField(null=True)),
                ("rating_after", models.PositiveSmallIntegerField(null=True)),
                ("puzzle_rating", models.PositiveSmallIntegerField(null=True)),
                ("transcript", models.TextField(blank=True)),
                ("detour", models.CharField(blank=True, max_length=3)),
                ("shows_hint", models.BooleanField(default=False)),
                ("is_revealed", models.BooleanField(default=False)),
                ("is_faultless", models.BooleanField(default=True)),
                ("failed_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "puzzle"), name="one_attempt_per_puzzle"
                    ),
                    models.UniqueConstraint(fields=("player", "number"), name="attempts_in_order"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("number", None), ("outcome", ""), ("rating_after", None)),
                            models.Q(
                                models.Q(("outcome", ""), _negated=True),
                                ("number__isnull", False),
                                ("rating_after__isnull", False),
                            ),
                            _connector="OR",
                        ),
                        name="attempt_is_rated_when_over",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Solver",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("rating", models.PositiveSmallIntegerField(default=1200)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("solved", models.PositiveIntegerField(default=0)),
                ("last_daily", models.DateField(null=True)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("run_score", models.PositiveSmallIntegerField(default=0)),
                ("best_run", models.PositiveSmallIntegerField(default=0)),
                (
                    "run_puzzle",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="puzzles.puzzle",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["-rating", "player"], name="solvers_by_rating")],
            },
        ),
    ]
