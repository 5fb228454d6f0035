"""Django's ASGI handler, with each request in one thread, and the threads kept.

The stock handler gives a request a new thread, and so a new SQLite connection, whose opening is a
quarter of a page's cost. It also crosses between thread and event loop at several middlewares.
"""

from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, connections
from django.http import HttpRequest, HttpResponseBase

from core.lanes import let_moves_pass

# More run at once only while some wait, as for a password's hash.
THREADS_KEPT = 6


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._idle: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "page")
        respond = sync_to_async(self._respond, thread_sensitive=False, executor=thread)
        try:
            return await respond(request)
        finally:
            if len(self._idle) < THREADS_KEPT:
                self._idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        let_moves_pass()
        try:
            return self.get_response(request)
        finally:
            close_old_connections()
