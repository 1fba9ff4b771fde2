"""A tab's screencast, as a WebM file in true time."""

import asyncio
import base64
import importlib.util
import io
import logging
import tempfile
import uuid
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CDPError, SettingError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.screenshot import screenshot
from pytest_cdp.tab.tab import Tab

logger = logging.getLogger("pytest_cdp")

_SECONDS_PER_FRAME = 0.04
_MILLISECOND = Fraction(1, 1000)


def require_encoder() -> None:
    if importlib.util.find_spec("av") is None:
        raise SettingError("Video needs the video extra: pip install 'path/to/pytest-cdp[video]'.")


class Screencast:
    """Frames wait in a temporary file, so that a video that is not kept is never encoded."""

    def __init__(self, tab: Tab, size: tuple[int, int] | None = None) -> None:
        self._tab = tab
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._frames: list[tuple[float, int]] = []
        self._ended: float | None = None
        self._size = [side + side % 2 for side in size or tab.viewport]
        tab.session.on("Page.screencastFrame", self._on_frame)
        tab.session.on("ended", lambda _: self.stop())

    async def start(self) -> None:
        width, height = self._size
        cast = {"format": "jpeg", "quality": 80, "maxWidth": width, "maxHeight": height}
        await self._tab.session.send("Page.startScreencast", cast)

    def stop(self) -> None:
        self._ended = self._ended or clock.wall()

    def discard(self) -> None:
        self.stop()
        self._spool.close()
        self._tab.session.off("Page.screencastFrame", self._on_frame)
        if not self._tab.video:
            self._tab.session.post("Page.stopScreencast")

    def _add(self, jpeg: bytes, at: float) -> None:
        self._frames.append((at, self._spool.write(jpeg)))

    def _on_frame(self, event: JSON) -> None:
        if self._ended is None:
            self._add(
                base64.b64decode(event["data"]), event["metadata"].get("timestamp", clock.wall())
            )
            # Chromium sends the next one after our answer, which so sets the rate.
            session, answer = self._tab.session, {"sessionId": event["sessionId"]}
            session.loop.call_later(
                _SECONDS_PER_FRAME, session.post, "Page.screencastFrameAck", answer
            )

    async def save(self, path: Path) -> None:
        if not self._tab.session.ended:
            # The screencast's last frame may still be on its way.
            with suppress(CDPError):
                self._add(await screenshot(self._tab.main, 0, format="jpeg"), clock.wall())
        self.stop()
        if not self._frames:
            raise CDPError("The tab never drew anything.")
        write_atomically(path, await asyncio.to_thread(self._encode))

    def _encode(self) -> bytes:
        import av

        film = io.BytesIO()
        decoder = av.CodecContext.create("mjpeg", "r")
        start, last = self._frames[0][0], -1
        self._spool.seek(0)
        with av.open(film, "w", format="webm") as container:
            stream = container.add_stream("libvpx", 25, {"deadline": "realtime", "cpu-used": "8"})
            assert isinstance(stream, av.VideoStream) and isinstance(decoder, av.VideoCodecContext)
            stream.width, stream.height = self._size
            stream.pix_fmt, stream.bit_rate = "yuv420p", 2_000_000
            stream.codec_context.time_base = _MILLISECOND
            # Chromium sends frames only for changes, so the last one is held until the end.
            for at, size in [*self._frames, (self._ended or clock.wall(), 0)]:
                if size:
                    (picture,) = decoder.decode(av.Packet(self._spool.read(size)))
                frame = picture.reformat(stream.width, stream.height, "yuv420p")
                frame.pts = last = max(round((at - start) * 1000), last + 1)
                frame.time_base, frame.pict_type = _MILLISECOND, av.video.frame.PictureType.NONE
                container.mux(stream.encode(frame))
            container.mux(stream.encode())
        return film.getvalue()


class Film:
    """What the `record_video_dir` setting asks for: a file that is written when its tab closes."""

    def __init__(self, tab: Tab, folder: Path) -> None:
        require_encoder()
        self.tab = tab
        self.path = folder.absolute() / f"{uuid.uuid4().hex}.webm"
        self.screencast = Screencast(tab, tab.settings.record_video_size)
        self._written: asyncio.Future[None] = asyncio.Future()
        self._writing: asyncio.Task[None] | None = None
        tab.events.on("close", lambda _: self._start_writing())
        tab.context.before_close.append(self.finish)

    async def finish(self) -> None:
        await self._start_writing()

    async def wait(self) -> Path:
        """Until the tab has closed and the file is there."""
        await asyncio.shield(self._written)
        return self.path

    def _start_writing(self) -> "asyncio.Task[None]":
        self._writing = self._writing or asyncio.create_task(self._write())
        return self._writing

    async def _write(self) -> None:
        try:
            await self.screencast.save(self.path)
        except (CDPError, OSError) as error:
            logger.warning("%s could not be made: %s", self.path, error)
            self._written.set_exception(CDPError(f"There is no video: {error}"))
            self._written.exception()  # Nobody has to ask for it.
        else:
            self._written.set_result(None)
        finally:
            self.screencast.discard()
