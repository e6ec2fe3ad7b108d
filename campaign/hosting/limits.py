"""Refuses a huge request as it arrives. Django would first write all of it to disk, whoever had sent it."""

from collections.abc import Mapping
from typing import Any

from campaign.groups.live.streams import Application, Receive, Send

MOST_BYTES = 32 * 1024 * 1024
"""Well over the limit for a picture, so that a photo that is somewhat too large gets its message at the field."""

TOO_LARGE = b"That is too large to send. A picture can be up to 10 MB."


def with_body_limit(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > MOST_BYTES:
            return await _refuse(send)
        received = 0

        async def receive_within_limit() -> Mapping[str, Any]:
            """A chunked request does not say its length beforehand."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= MOST_BYTES:
                return message
            await _refuse(send)
            return {"type": "http.disconnect"}

        return await inner(scope, receive_within_limit, send)

    return application


async def _refuse(send: Send) -> None:
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(TOO_LARGE)),
        (b"content-security-policy", b"default-src 'none'"),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": TOO_LARGE})
