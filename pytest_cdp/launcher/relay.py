"""A port that leads to another. Chromium takes its port at its start, and cannot change it."""

from collections.abc import Callable
from contextlib import suppress

# By name, since the relay works while a test runs, and that may mock these modules' members.
from socket import IPPROTO_TCP, SHUT_RDWR, TCP_NODELAY, create_server, socket
from threading import Thread

BareAccept = Callable[[socket], Callable[[], tuple[int, object]]]
"""Gives a listener's way to accept a connection as a descriptor, out of reach of mocks."""


class Relay:
    """Raises OSError if `port` is taken. A connection lasts until either side ends it."""

    def __init__(self, port: int, target: int, bare_accept: BareAccept) -> None:
        self._listener = create_server(("127.0.0.1", port))
        self._listener.setblocking(True)
        self._target = target
        self._next_client = bare_accept(self._listener)
        self._thread = Thread(target=self._accept, daemon=True)
        self._thread.start()

    def close(self) -> None:
        # The first wakes accept() on Linux, and the second on macOS.
        with suppress(OSError):
            self._listener.shutdown(SHUT_RDWR)
        self._listener.close()
        self._thread.join(1)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                descriptor, _ = self._next_client()
                Thread(target=self._serve, args=(socket(fileno=descriptor),), daemon=True).start()

    def _serve(self, client: socket) -> None:
        with client, suppress(OSError), socket() as browser:
            for side in (client, browser):
                side.setblocking(True)
                side.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
            browser.connect(("127.0.0.1", self._target))
            answers = Thread(target=_copy, args=(browser, client), daemon=True)
            answers.start()
            _copy(client, browser)
            answers.join()


def _copy(source: socket, sink: socket) -> None:
    with suppress(OSError):
        while data := source.recv(2**18):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(SHUT_RDWR)
