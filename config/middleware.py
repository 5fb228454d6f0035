from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressTextMiddleware(GZipMiddleware):
    """Django's gzip, but for pictures, which gain nothing, and streams.

    Django 5.2 gzips each chunk of an async stream apart, and browsers read only the first.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.streaming or response.get("Content-Type") == "image/png":
            return response
        return super().process_response(request, response)
