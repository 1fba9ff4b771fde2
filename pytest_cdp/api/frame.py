"""Frames, as tests see them."""

from pytest_cdp.api.finders import Finders


class FrameLocator(Finders):
    """The document inside an iframe, from `frame_locator()`. It has only the finders."""

    def __repr__(self) -> str:
        return f"<FrameLocator {self._search.description}>"
