"""The verbs of the shell and of the MCP server, each written once.

An action waits for the page to settle, and returns what the page has become; see result.py.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pytest_cdp.actions import modifier_keys
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.page import Page
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.operations.result import aftermath, jsonable
from pytest_cdp.operations.watch import Watch
from pytest_cdp.tab.storage.state_file import read_state

Move = Literal["back", "forward", "reload"]


@dataclass(frozen=True)
class Operator:
    """Carries out one call on one tab. A target of None stands for the page, or its focus."""

    page: Page
    watch: Watch
    secrets: Secrets
    seconds: float
    own_timeout: float | None = None
    """The timeout that this very call named, if it named one."""
    force: bool = False

    def find(self, ref: str | None, selector: str | None) -> Locator | None:
        if ref is not None and selector is not None:
            raise ValueError("Give a ref or a selector, not both.")
        if selector is not None:
            return self.page.locator(selector)
        return None if ref is None else self.page.ref(ref)

    # Going and looking

    async def goto(self, url: str) -> JSON:
        response = await self.page.goto(url, timeout=self.seconds)
        return {"status": response and response.status}

    async def go(self, move: Move) -> JSON:
        page = self.page
        method = {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[move]
        response = await method(timeout=self.seconds)
        return {"status": response and response.status}

    async def show(self) -> JSON:
        """The whole outline, from which later changes are then counted."""
        self.watch.shown[self.page] = outline = await self.page.outline(timeout=self.seconds)
        return aftermath(None, outline)

    async def evaluate(self, script: str, target: Locator | None = None) -> JSON:
        value = await (target or self.page).evaluate(script, timeout=self.seconds)
        return {"value": jsonable(value, self.secrets)}

    async def find_text(self, text: str, *, exact: bool) -> JSON:
        node = await self.page.find_by_text(text, exact=exact, timeout=self.seconds)
        return {"outline": str(node), "ref": node.ref}

    async def html(self, target: Locator | None = None) -> str:
        html = await (target.inner_html(timeout=self.seconds) if target else self.page.content())
        return self.secrets.scrub(html, keep_public=True)

    async def screenshot(self, file: Path, *, full_page: bool) -> JSON:
        await self._have_it_drawn()
        await self.page.screenshot(path=file, full_page=full_page, timeout=self.seconds)
        return {"file": file.absolute()}

    async def save_storage(self, file: Path, *, all_origins: bool, indexed_db: bool) -> JSON:
        if file.exists() and file.stat().st_size:
            try:
                read_state(file)
            except FileFormatError:
                raise FileFormatError(
                    f"{file} holds something else. Choose another path."
                ) from None
        targets = state_of(self.page).context.targets
        earlier = list(targets.notices)
        saved = await self.page.save_storage_state(
            file, all_origins=all_origins, indexed_db=indexed_db
        )
        counts = {"file": file, "cookies": len(saved["cookies"]), "origins": len(saved["origins"])}
        notices = [each for each in targets.notices if each not in earlier]
        return counts | ({"notices": notices} if notices else {})

    async def wait(
        self, target: Locator | None, text: str | None, url: str | None, state: str
    ) -> None:
        """For the one of the three that is given. `state` is a target's or a text's."""
        if target:
            await target.wait_for(state=state, timeout=self.seconds)
        elif text is not None and state == "visible":
            await self.page.find_by_text(text, timeout=self.seconds)
        elif text is not None:
            await self.page.get_by_text(text).first.wait_for(state=state, timeout=self.seconds)
        elif url is not None:
            await self.page.wait_for_url(url, timeout=self.seconds)

    # Acting

    async def act(
        self, target: Locator | None, action: Callable[[Locator], Awaitable[object]]
    ) -> JSON:
        """Act, settle, and tell what the page has become since it was last shown."""
        page, watch = self.page, self.watch
        watch.follow(page)
        await self._have_it_drawn()
        before = watch.shown.get(page) or await page.outline(timeout=self.seconds)
        after = await page.act_on(target, action, timeout=self.seconds)
        if not page.is_closed():
            watch.shown[page] = after
        return aftermath(before, after)

    async def click(
        self, target: Locator, *, button: str, double: bool, modifiers: Sequence[str] = ()
    ) -> JSON:
        async def click(element: Locator) -> None:
            await element.click(
                button=button, click_count=1 + double, modifiers=modifiers, **self._how
            )

        return await self.act(target, click)

    async def click_at(
        self, x: float, y: float, *, button: str, double: bool, modifiers: Sequence[str] = ()
    ) -> JSON:
        """In CSS pixels of the viewport, on whatever is there."""
        page = self.page
        width, height = await page.evaluate("[innerWidth, innerHeight]", timeout=self.seconds)
        if not (0 <= x < width and 0 <= y < height):
            raise ValueError(
                f"{x:g}, {y:g} is outside the viewport, which is {width}x{height}. Scroll first."
            )

        async def click(_page: Locator) -> None:
            async with state_of(page).devices.holding(modifier_keys(modifiers)):
                await page.mouse.click(x, y, button=button, click_count=1 + double)

        return await self.act(None, click)

    async def hover(self, target: Locator) -> JSON:
        return await self.act(target, lambda it: it.hover(**self._how))

    async def type(
        self,
        target: Locator | None,
        text: str,
        *,
        append: bool,
        submit: bool,
        paste: bool,
        verify: bool,
    ) -> JSON:
        if target and paste and append:
            raise ValueError("paste replaces what the field holds, so it does not go with append.")
        keyboard = self.page.keyboard

        async def enter(field: Locator) -> None:
            if target and paste:
                await field.fill(text, verify=verify, **self._how)
            elif target:
                await field.type(text, clear=not append, verify=verify, **self._how)
            elif paste and verify:
                # By default, the keyboard waits only a moment for a field to get the focus.
                await keyboard.insert_text(text, timeout=self.own_timeout)
            else:
                await keyboard.type(text, verify=verify, timeout=self.own_timeout)
            if submit:
                await keyboard.press("Enter")

        return await self.act(target, enter)

    async def press(self, target: Locator | None, key: str) -> JSON:
        if target is None:
            return await self.act(None, lambda _page: self.page.keyboard.press(key))
        return await self.act(target, lambda it: it.press(key, timeout=self.seconds))

    async def select(self, target: Locator, options: Sequence[str]) -> JSON:
        return await self.act(target, lambda it: it.select_option(options, **self._how))

    async def drag(self, target: Locator, onto: Locator) -> JSON:
        return await self.act(target, lambda it: it.drag_to(onto, **self._how))

    async def upload(self, target: Locator, files: Sequence[Path]) -> JSON:
        return await self.act(target, lambda it: it.set_input_files(files, timeout=self.seconds))

    async def scroll(self, target: Locator | None, dx: float, dy: float) -> JSON:
        moved: JSON = {}

        async def scroll(_element: Locator) -> None:
            scrolled = await (target or self.page).scroll(dx, dy, timeout=self.seconds)
            moved.update(scrolled._asdict())

        return await self.act(target, scroll) | {"moved": moved}

    async def dismiss_consent(self, choice: str) -> JSON:
        told: JSON = {}

        async def answer(_page: Locator) -> None:
            told["pressed"] = await self.page.dismiss_consent(choice, timeout=self.seconds)

        return await self.act(None, answer) | told

    @property
    def _how(self) -> JSON:
        return {"force": self.force, "timeout": self.seconds}

    async def _have_it_drawn(self) -> None:
        """A tab behind another draws no frames, unless it is ours and so has the focus emulated."""
        if state_of(self.page).context.borrowed:
            await self.page.bring_to_front()
