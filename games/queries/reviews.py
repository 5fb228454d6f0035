from django.db.models import QuerySet

from games.models import Review


def unfinished() -> QuerySet[Review]:
    """The queue of reviews, in the order in which they are done."""
    return Review.objects.filter(due_at__isnull=False).order_by("requested_at")


def ahead_of(review: Review) -> int:
    return unfinished().filter(requested_at__lt=review.requested_at).count()
