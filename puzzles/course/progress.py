"""Which exercises a player has solved, and where they go on."""

from typing import NamedTuple

from django.urls import reverse

from accounts.models import Player
from core import limits
from puzzles.course.chapters import CHAPTERS, Chapter
from puzzles.models import SolvedExercise


class Step(NamedTuple):
    number: int
    url: str
    is_solved: bool


class ChapterProgress(NamedTuple):
    chapter: Chapter
    solved: set[int]

    @property
    def steps(self) -> list[Step]:
        slug = self.chapter.slug
        return [
            Step(number, reverse("course:exercise", args=[slug, number]), number in self.solved)
            for number in self.chapter.numbers
        ]

    @property
    def is_done(self) -> bool:
        return self.solved.issuperset(self.chapter.numbers)

    def next_unsolved(self, after: int = 0) -> Step | None:
        """The first after that number, or else the first of all."""
        unsolved = [step for step in self.steps if not step.is_solved and step.number != after]
        return min(unsolved, key=lambda step: step.number < after, default=None)

    @property
    def url(self) -> str:
        """Where to go on. A chapter begins with its idea."""
        step = self.next_unsolved() if self.solved else None
        return step.url if step else self.chapter.url


def progress_of(player_id: int | None) -> dict[str, ChapterProgress]:
    """For every chapter in order, by its slug."""
    progress = {slug: ChapterProgress(chapter, set()) for slug, chapter in CHAPTERS.items()}
    if player_id:
        rows = SolvedExercise.objects.filter(player=player_id)
        for slug, number in rows.values_list("chapter", "number"):
            if slug in progress:
                progress[slug].solved.add(number)
    return progress


def next_chapter(progress: dict[str, ChapterProgress], after: int = 0) -> ChapterProgress | None:
    """The first unfinished one after that number, or else the first of all."""
    left = [each for each in progress.values() if not each.is_done and each.chapter.number != after]
    return min(left, key=lambda each: each.chapter.number < after, default=None)


def record_solved(chapter: Chapter, number: int, *, by: Player) -> None:
    limits.spend("puzzle", by.id)
    solved = SolvedExercise(player=by, chapter=chapter.slug, number=number)
    SolvedExercise.objects.bulk_create([solved], ignore_conflicts=True)


def carry_over(guest: Player, player: Player, **_signal: object) -> None:
    theirs = SolvedExercise.objects.filter(player=guest)
    copies = [
        SolvedExercise(player=player, **row)
        for row in theirs.values("chapter", "number", "solved_at")
    ]
    SolvedExercise.objects.bulk_create(copies, ignore_conflicts=True)
    theirs.delete()
