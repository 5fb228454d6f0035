from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import Player
from core import limits
from puzzles.models import Solver


@contextmanager
def changing(player: Player) -> Iterator[Solver]:
    """The one way to change what a player has in the trainer. Their tabs take turns here."""
    limits.spend("puzzle", player.id)
    with transaction.atomic():
        solver, _created = Solver.objects.select_for_update().get_or_create(player=player)
        yield solver
        solver.save()
