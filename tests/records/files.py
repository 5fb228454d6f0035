from pathlib import Path

from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.notation.support import WON

SAMPLES = Path(__file__).parents[1] / "notation" / "samples"


@async_to_sync
async def chunks_of(response):
    """It fails on a stream that an ASGI server would have to read whole."""
    assert response.is_async
    return [chunk async for chunk in response.streaming_content]


def download(client, path, **options):
    response = client.get(path, **options)
    assert response.status_code == 200
    return b"".join(chunks_of(response)) if response.streaming else response.content


def many_games(count):
    return "".join(f'[X "Игрок {number}"]\n1. {WON} 1-0\n\n' for number in range(count)).encode()


def upload(client, content, **fields):
    file = SimpleUploadedFile("games.txt", content)
    return client.post("/imports/", {"file": file, **fields}, follow=True)


def paste(client, text, **fields):
    return client.post("/imports/", {"text": text, **fields}, follow=True)
