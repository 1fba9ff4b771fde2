"""alert, confirm, prompt and beforeunload."""

from typing import Any

from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.translation import Translation, translated
from pytest_cdp.tab import dialogs as ours


class Dialog(Translation[ours.Dialog], of=ours.Dialog):
    _is_handled = False

    @property
    def type(self) -> str:
        return self._engine.type

    @property
    def message(self) -> str:
        return self._engine.message

    @property
    def default_value(self) -> str:
        return self._engine.default_value

    @property
    def page(self) -> Any:
        return translated(self._engine.page)

    async def accept(self, prompt_text: str | None = None) -> None:
        if self._needs_answer("accept"):
            await self._engine.accept(prompt_text or "")

    async def dismiss(self) -> None:
        if self._needs_answer("dismiss"):
            await self._engine.dismiss()

    def _needs_answer(self, verb: str) -> bool:
        """It needs none if it has gone with its page or its document."""
        if self._is_handled:
            raise Error(f"Cannot {verb} dialog which is already handled!")
        self._is_handled = True
        return self._engine.accepted is None

    def __repr__(self) -> str:
        told = f"type={self.type} message={self.message} default_value={self.default_value}"
        return f"<Dialog {told}>"
