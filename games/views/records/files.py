"""A record that the browser saves as a file. The helpers for long files were released here too."""

from django.http import HttpResponse

from accounts.views.files import PIECES_PER_CHUNK, saved_as, site_of, streamed  # noqa: F401

UTN = "text/plain; charset=utf-8"


def as_file(text: str, name: str, content_type: str) -> HttpResponse:
    return HttpResponse(text, content_type=content_type, headers=saved_as(name))
