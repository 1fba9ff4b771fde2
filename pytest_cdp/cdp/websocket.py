"""A WebSocket that calls back with each message.

websockets' own asyncio client passes every message through a queue and a task, which takes
longer than Chromium does to answer a small call.
"""

import asyncio
import logging
import os
import select
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self, cast

from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame
from websockets.protocol import State
from websockets.uri import parse_uri

# Its debug lines would copy every message, typed passwords included, into captured logs.
_LOGGER = logging.getLogger("pytest_cdp.socket")
_LOGGER.setLevel(logging.WARNING)

_SECONDS_TO_WRITE = 5


class Socket(asyncio.Protocol):
    """It sends no pings, which a breakpoint would miss, and takes no proxy."""

    def __init__(self, protocol: ClientProtocol) -> None:
        self.on_message: Callable[[bytes], None] = lambda _message: None
        self.on_lost: Callable[[], None] = lambda: None
        self._protocol = protocol
        self._fragments: list[bytes] = []
        self._flush_is_due = False
        self._descriptor: int | None = None
        self.answered = asyncio.Event()
        self._lost = asyncio.Event()

    @classmethod
    async def open(cls, url: str) -> Self:
        uri = parse_uri(url)
        protocol = ClientProtocol(uri, max_size=None, logger=_LOGGER)
        _, socket = await asyncio.get_running_loop().create_connection(
            lambda: cls(protocol), uri.host, uri.port, ssl=uri.secure
        )
        try:
            await socket.answered.wait()
            if protocol.state is not State.OPEN:
                raise protocol.handshake_exc or ConnectionError("it hung up")
        except BaseException:
            await socket.close()
            raise
        return socket

    def send(self, text: bytes) -> None:
        """Messages of one turn of the loop go out together, and wake Chromium once."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text)
            if not self._flush_is_due:
                self._flush_is_due = True
                asyncio.get_running_loop().call_soon(self._flush)

    @contextmanager
    def served_by_this_loop(self) -> Iterator[None]:
        """For another thread's loop, while the transport's own loop is blocked."""
        if self._transport.get_extra_info("ssl_object") or self._transport.get_write_buffer_size():
            raise BlockingIOError("the connection is encrypted, or is still sending")
        loop = asyncio.get_running_loop()
        descriptor = self._transport.get_extra_info("socket").fileno()

        def read() -> None:
            try:
                data = os.read(descriptor, 2**18)
            except BlockingIOError:
                return
            except OSError:
                data = b""
            if data:
                self.data_received(data)
            else:
                # The transport will find that the connection is lost, once its loop goes on.
                loop.remove_reader(descriptor)

        self._descriptor = descriptor
        loop.add_reader(descriptor, read)
        try:
            self._flush()
            yield
        finally:
            self._flush()
            loop.remove_reader(descriptor)
            self._descriptor = None

    async def close(self) -> None:
        """With no closing handshake, which a hung browser would never finish."""
        self._flush()
        self._transport.abort()
        await self._lost.wait()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._fragments.append(bytes(event.data))
                if event.fin:
                    message, self._fragments = b"".join(self._fragments), []
                    self.on_message(message)
        self._flush()
        if self._protocol.handshake_exc or self._protocol.close_expected():
            self._transport.abort()
        if self._protocol.state is not State.CONNECTING:
            self.answered.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._protocol.receive_eof()
        self.answered.set()
        self._lost.set()
        self.on_lost()

    def _flush(self) -> None:
        self._flush_is_due = False
        if not (data := b"".join(self._protocol.data_to_send())) or self._transport.is_closing():
            return
        if self._descriptor is None:
            self._transport.write(data)
            return
        with suppress(OSError):
            while data and select.select([], [self._descriptor], [], _SECONDS_TO_WRITE)[1]:
                data = data[os.write(self._descriptor, data) :]
