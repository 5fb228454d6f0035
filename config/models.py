"""What the site records about itself, for its operator."""

from enum import StrEnum

from django.db import models


class Reading(models.Model):
    """One process's latest word on its queues, its engine and its disk."""

    process = models.CharField(primary_key=True, max_length=32)
    host = models.CharField(max_length=255)
    started_at = models.DateTimeField()
    taken_at = models.DateTimeField()
    queues = models.JSONField()
    # Why its engine cannot run, if it cannot.
    engine_fault = models.TextField(blank=True)
    disk_free = models.BigIntegerField()
    disk_size = models.BigIntegerField()

    def __str__(self) -> str:
        return self.process


class Tally(models.Model):
    """What all processes counted in one minute. The earliest row has the totals of all time."""

    minute = models.DateTimeField(primary_key=True)
    counts = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.minute.isoformat()


class Chore(models.Model):
    """When something was last done."""

    class Name(StrEnum):
        BACKUP = "backup"
        REPORTS_MAIL = "reports mail"

    name = models.CharField(primary_key=True, max_length=16)
    done_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
