"""Answers that the browser saves as a file."""

from collections.abc import AsyncIterator, Generator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.guests import current_player
from core import limits

PIECES_PER_CHUNK = 200


def streamed(
    request: HttpRequest, pieces: Iterator[str], name: str, content_type: str
) -> StreamingHttpResponse:
    """A file of any length, made as it is sent. Raises `LimitExceeded`."""
    limits.spend("export", limits.key_of(request, current_player(request)))
    return StreamingHttpResponse(
        _one_by_one(_chunks(pieces)), content_type=content_type, headers=saved_as(name)
    )


def site_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


def _chunks(pieces: Iterator[str]) -> Generator[str, None, None]:
    while chunk := "".join(islice(pieces, PIECES_PER_CHUNK)):
        yield chunk


async def _one_by_one(chunks: Generator[str, None, None]) -> AsyncIterator[str]:
    # Under ASGI, Django would read a plain iterator to its end before sending any of it.
    try:
        while chunk := await sync_to_async(lambda: next(chunks, ""))():
            yield chunk
    finally:
        # If the reader hangs up, a database cursor is still closed in the thread that opened it.
        await sync_to_async(chunks.close)()
