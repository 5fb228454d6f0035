from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.management.checks import require_site
from games import audit as games
from games.models import Game, Rating
from puzzles import audit as puzzles
from tournaments import audit as tournaments


class Command(BaseCommand):
    help = (
        "Replays every game against the rules and every puzzle attempt against its solution,"
        " and recomputes every rating from its history and every tournament's standings."
        " It changes nothing, and is safe while games are running."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        found = 0
        for difference in chain(
            games.differences(), puzzles.differences(), tournaments.differences()
        ):
            self.stdout.write(difference)
            found += 1
        if found:
            raise CommandError(f"Differences found: {found}.")
        checked = f"{Game.with_private.count()} games and {Rating.objects.count()} ratings"
        self.stdout.write(f"Checked {checked}: no difference.")
