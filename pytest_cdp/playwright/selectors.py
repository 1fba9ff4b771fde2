"""`playwright.selectors`."""

from pytest_cdp.api import selectors as ours
from pytest_cdp.base.files import StrPath
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.translation import Translation


class Selectors(Translation[ours.Selectors]):
    def __init__(self) -> None:
        super().__init__(ours.selectors)
        self._registered: set[str] = set()

    async def register(
        self,
        name: str,
        script: str | None = None,
        *,
        path: StrPath | None = None,
        content_script: bool | None = None,
    ) -> None:
        if name in self._registered:
            raise Error(f'"{name}" selector engine has been already registered')
        self._engine.register(name, script, path=path, content_script=bool(content_script))
        self._registered.add(name)

    def set_test_id_attribute(self, attribute_name: str) -> None:
        self._engine.set_test_id_attribute(attribute_name)
