"""A moment that is read from the clock each time a query runs."""

from datetime import timedelta
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import DateTimeField, Expression
from django.utils import timezone


class Ago(Expression):
    """So long before the query runs, for a queryset that is built once and run many times.

    Unlike `Now()`, it goes by the same clock as the times that we store.
    """

    def __init__(self, span: timedelta = timedelta()) -> None:
        super().__init__(DateTimeField())
        self.span = span

    def as_sql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, tuple[Any]]:
        return "%s", (connection.ops.adapt_datetimefield_value(timezone.now() - self.span),)
