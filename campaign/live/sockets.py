"""uvicorn's WebSocket, made to hold little memory, since every open page has one."""

from collections.abc import Sequence
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

REMEMBERED_BYTES = 4096
SHORT_BYTES = 16
"""A message of no more than this, such as a heartbeat, goes as it is."""


class Deflate(PerMessageDeflate):
    """Each message has a compressor of its own, which starts from the end of what the browser has been sent.

    One that was kept would take 45 kB even with a window of 4 kB, which is too small to find the last row like this
    one. To the browser this is ordinary ``permessage-deflate``.
    """

    def __init__(self, agreed: PerMessageDeflate) -> None:
        # Told that neither side carries anything over, the library keeps no state of zlib's.
        super().__init__(True, True, agreed.remote_max_window_bits, agreed.local_max_window_bits)
        self._may_refer_back = not agreed.local_no_context_takeover
        self._sent = b""

    def encode(self, frame: Frame) -> Frame:
        """uvicorn sends each message as one frame."""
        if frame.opcode is not Opcode.TEXT or len(frame.data) <= SHORT_BYTES:
            return frame
        self.compress_settings = {"zdict": self._sent}
        if self._may_refer_back:
            self._sent = (self._sent + frame.data)[-REMEMBERED_BYTES:]
        encoded = super().encode(frame)
        self.compress_settings = {}
        return encoded


class DeflateFactory(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        return answer, Deflate(agreed)


EXTENSIONS = [DeflateFactory(client_no_context_takeover=True)]


class PageSocket(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = EXTENSIONS  # uvicorn has no setting for it.

    async def send(self, message: Any) -> None:
        await super().send(message)
        if message["type"] == "websocket.accept":
            # The handshake's would be kept for as long as the page is open.
            self.request.headers.clear()
            self.response.headers.clear()
