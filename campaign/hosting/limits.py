"""Refuses a huge request as it arrives. Django would first write all of it to disk, whoever had sent it."""

from collections.abc import Mapping
from typing import Any

from campaign.groups.live.streams import Application, Receive, Send
from campaign.transfer.saves import archive

MOST_BYTES = 32 * 1024 * 1024
"""Well over the limit for a picture, so that a photo that is somewhat too large gets its message at the field."""

TOO_LARGE = b"That is too large to send. A picture can be up to 10 MB."

IMPORT_PATH = "/import/"
MOST_IMPORTED = archive.MOST_BYTES + archive.MB
TOO_LARGE_TO_IMPORT = f"That file is over {archive.MOST_BYTES // archive.MB} MB. {archive.BY_COMMAND}".encode()


def with_body_limit(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        most, why = (MOST_IMPORTED, TOO_LARGE_TO_IMPORT) if scope["path"] == IMPORT_PATH else (MOST_BYTES, TOO_LARGE)
        if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
            return await _refuse(send, why)
        received = 0

        async def receive_within_limit() -> Mapping[str, Any]:
            """A chunked request does not say its length beforehand."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
            await _refuse(send, why)
            return {"type": "http.disconnect"}

        return await inner(scope, receive_within_limit, send)

    return application


async def _refuse(send: Send, why: bytes) -> None:
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(why)),
        (b"content-security-policy", b"default-src 'none'"),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": why})
