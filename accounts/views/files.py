"""Responses that the browser saves as a file."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.guests import current_player
from core import limits
from core.batches import forbid_iterator
from core.concurrency import admission
from core.concurrency.executors import wait_for_queued_moves

CHUNK_CHARACTERS = 32 * 1024


def streamed(
    request: HttpRequest, pieces: Iterator[str], name: str, content_type: str
) -> StreamingHttpResponse:
    """A file of any length, made as it is sent. Raises `LimitExceeded`.

    The reader may be slow, so no database connection is kept between two chunks. `pieces` reads
    long lists with `core.batches.read_in_batches`.
    """
    limits.spend("export", limits.key_of(request, current_player(request)))
    admission.release_connection()
    chunks = _in_chunks(iter(()) if request.method == "HEAD" else pieces)
    return StreamingHttpResponse(chunks, content_type=content_type, headers=saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, name))}


async def _in_chunks(pieces: Iterator[str]) -> AsyncIterator[str]:
    # Under ASGI, Django would read a plain iterator to its end before sending any of it.
    while True:
        async with admission.downloads.hold():
            chunk = await _next_chunk(pieces)
        if not chunk:
            return
        yield chunk


@sync_to_async
def _next_chunk(pieces: Iterator[str]) -> str:
    wait_for_queued_moves()
    chunk = ""
    try:
        with forbid_iterator():
            for piece in pieces:
                chunk += piece
                if len(chunk) >= CHUNK_CHARACTERS:
                    break
        return chunk
    finally:
        admission.release_connection()
