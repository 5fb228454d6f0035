from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.databases import require_site
from games.models import Game, Rating
from games.queries.audit import differences


class Command(BaseCommand):
    help = (
        "Replays every game against the rules and recomputes every rating from its history."
        " It changes nothing, and is safe while games are running."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        require_site()
        found = 0
        for difference in differences():
            self.stdout.write(difference)
            found += 1
        if found:
            raise CommandError(f"Differences found: {found}.")
        checked = f"{Game.objects.count()} games and {Rating.objects.count()} ratings"
        self.stdout.write(f"Checked {checked}: no difference.")
