"""The ASGI wrapper that carries a page's WebSocket on, once a Django view has allowed it.

The handshake goes to the view as a plain GET. After that an open page holds no thread or database connection.
Each message is the name of an event, a newline, and its data.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings

from campaign.live.hub import hub
from campaign.live.panels import SCOPE_KEY, Watch
from campaign.live.pushing import END, SENT_AWAY, Message

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

HEARTBEAT_SECONDS = 5
REFUSED = (302, 403, 404)
NORMAL_CLOSURE, TRY_AGAIN_LATER = 1000, 1013
HTTP_SCHEMES = {"ws": "http", "wss": "https"}


def with_streams(django: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await receive()
            with suppress(OSError):  # ASGI's way of saying that the browser has gone
                await _connect(django, scope, receive, send)
        else:
            await django(scope, receive, send)

    return application


async def _connect(django: Application, scope: Scope, receive: Receive, send: Send) -> None:
    request = scope | {"type": "http", "method": "GET", "scheme": HTTP_SCHEMES[scope["scheme"]]}
    if not _is_from_our_page(request):
        await send({"type": "websocket.close"})
        return
    response = await _response_head(django, request)
    # The session may have been renewed.
    cookies = [header for header in response["headers"] if header[0].lower() == b"set-cookie"]
    # Accepted whatever the view said: a page cannot tell why a handshake failed.
    await send({"type": "websocket.accept", "headers": cookies})
    code = NORMAL_CLOSURE
    if SCOPE_KEY in request:
        await _stream(request[SCOPE_KEY], receive, send)
    elif response["status"] in REFUSED:
        await _say(send, SENT_AWAY)
    else:
        code = TRY_AGAIN_LATER
    await send({"type": "websocket.close", "code": code})


def _is_from_our_page(request: Scope) -> bool:
    """A browser lets any site open a WebSocket with its user's cookies, but always says which site it is."""
    headers = {name: value.decode("latin-1") for name, value in request["headers"]}
    ours = [f"{request['scheme']}://{headers.get(b'host')}", *settings.CSRF_TRUSTED_ORIGINS]
    return b"origin" not in headers or headers[b"origin"] in ours


async def _response_head(django: Application, request: Scope) -> Mapping[str, Any]:
    received: asyncio.Queue[Mapping[str, Any]] = asyncio.Queue()
    received.put_nowait({"type": "http.request"})
    head: dict[str, Any] = {}

    async def keep_head(message: Mapping[str, Any]) -> None:
        if message["type"] == "http.response.start":
            head.update(message)

    await django(request, received.get, keep_head)
    return head


async def _say(send: Send, message: Message) -> None:
    await send({"type": "websocket.send", "text": "\n".join(message)})


async def _pass_on(queue: asyncio.Queue[Message], send: Send) -> bool:
    """One message, which is then not held while the next is awaited. Returns whether the stream goes on."""
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS):
            name, data = await queue.get()
    except TimeoutError:
        name, data = "beat", ""  # A page's script cannot see the protocol's own pings.
    if (name, data) == END:
        return False
    await _say(send, (name, data))
    return name != "go"


async def _stream(watch: Watch, receive: Receive, send: Send) -> None:
    queue = hub.join(watch)

    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "websocket.disconnect":
            pass
        queue.put_nowait(END)

    async def say(name: str, data: str) -> None:
        queue.put_nowait((name, data))

    tasks = [asyncio.ensure_future(end_on_disconnect())]
    if watch.task:
        tasks.append(asyncio.ensure_future(watch.task(say)))
    try:
        while await _pass_on(queue, send):
            pass
    finally:
        for task in tasks:
            task.cancel()
        hub.leave(watch)
