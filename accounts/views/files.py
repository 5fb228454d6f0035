"""Answers that the browser saves as a file."""

from collections.abc import AsyncIterator, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.guests import current_player
from core import limits, places

PIECES_PER_CHUNK = 200


def streamed(
    request: HttpRequest, pieces: Iterator[str], name: str, content_type: str
) -> StreamingHttpResponse:
    """A file of any length, made as it is sent. Raises `LimitExceeded`.

    `pieces` must read in batches, and not by `QuerySet.iterator`: the reader may be slow, so no
    database connection is kept between two chunks.
    """
    limits.spend("export", limits.key_of(request, current_player(request)))
    places.release_connection()
    return StreamingHttpResponse(
        _in_chunks(pieces), content_type=content_type, headers=saved_as(name)
    )


def site_of(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


async def _in_chunks(pieces: Iterator[str]) -> AsyncIterator[str]:
    # Under ASGI, Django would read a plain iterator to its end before sending any of it.
    while True:
        async with places.downloads.held():
            chunk = await _next_chunk(pieces)
        if not chunk:
            return
        yield chunk


@sync_to_async
def _next_chunk(pieces: Iterator[str]) -> str:
    try:
        return "".join(islice(pieces, PIECES_PER_CHUNK))
    finally:
        places.release_connection()
