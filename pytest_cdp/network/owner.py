"""What the network's parts know of the tab or the service worker that they serve."""

from typing import Any, Protocol

from pytest_cdp.base.events import Changes
from pytest_cdp.base.recent import Recent
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import Session
from pytest_cdp.dom.frame import Frame


class Frames(Protocol):
    main: Frame

    def get(self, frame_id: str | None) -> Frame | None: ...


class Log(Protocol):
    last_bodies: Recent[tuple[object, bytes]]


class Owner(Protocol):
    session: Session
    changes: Changes

    @property
    def public(self) -> Any: ...

    @property
    def frames(self) -> Frames | None:
        """None for a service worker."""

    @property
    def network(self) -> Log: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def as_playwright(self) -> bool: ...

    def emit(self, event: str, payload: Any) -> None: ...
