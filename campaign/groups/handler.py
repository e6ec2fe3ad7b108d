"""Django's ASGI handler, for a site whose views are all plain functions."""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase


class OneThreadHandler(ASGIHandler):
    """Takes a request through all its middleware and its view in one go, on one thread.

    Django's own crosses between the event loop and the thread for each hook of each middleware, some twenty times.
    """

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)
