"""What a case is, and running one with any tool whose page looks like ours."""

import json
import mimetypes
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from pytest_cdp.harness.site.server import Response

FOLDER = Path(__file__).parent
QUICK = set(json.loads((FOLDER / "package.json").read_text())["dependencies"])
SECONDS = 10

_PAGE = """<!doctype html><html lang=en><meta charset=utf-8><link rel=icon href="data:,">{style}
<div id=stage style="margin: 40px; width: 500px"></div><script src=/dist/{library}.js></script>"""
# Frameworks commit a little after the event, so the belief gets some time to become the wanted one.
_BELIEF = """async ([wanted, seconds]) => {
    const end = performance.now() + 1000 * seconds;
    while (JSON.stringify(belief()) !== JSON.stringify(wanted) && performance.now() < end) {
        await new Promise(requestAnimationFrame);
    }
    return belief();
}"""


@dataclass(frozen=True)
class Case:
    library: str
    scene: str
    act: Callable[..., Awaitable[None]]
    wanted: object
    """What the application must believe afterwards."""
    may_refuse: bool = False
    """The widget may not take this action. Raising is then right, and returning in vain is not."""
    known_fault: str = ""
    """Why we get it wrong. It counts against us."""

    @property
    def name(self):
        return f"{self.library}-{self.scene}-{self.act.__name__}"


def answer(request):
    """`/library?scene` is a page of the gallery; anything deeper is a file."""
    path = request.path.lstrip("/")
    if "/" not in path:
        styled = (FOLDER / f"dist/{path}.css").exists()
        style = f"<link rel=stylesheet href=/dist/{path}.css>" * styled
        return Response(_PAGE.format(style=style, library=path))
    file = FOLDER / path
    if ".." in file.parts or not file.is_file():
        return Response("Not found", status=404)
    return Response(file.read_bytes(), content_type=mimetypes.guess_type(file)[0] or "text/plain")


async def fault(case, user, port, refusal):
    """What went wrong, or None. `refusal` is the class of the tool's errors."""
    await user.page.goto(f"http://127.0.0.1:{port}/{case.library}?{case.scene}")
    await user.page.wait_for_function("Boolean(window.belief)")
    try:
        await case.act(user)
    except refusal as error:
        return None if case.may_refuse else f"refused: {error}"
    believed = await user.page.evaluate(_BELIEF, [case.wanted, SECONDS / 2])
    return None if believed == case.wanted else f"returned, but the page has {believed!r}"


class ByLocator:
    """How a case names things. Both methods give a locator."""

    def __init__(self, page):
        self.page = page

    async def role(self, role, name=None):
        """The first of that role, or the last with that name, since a popup comes late."""
        found = self.page.get_by_role(role, name=name)
        return found.last if name else found.first

    async def text(self, text):
        """The last with just that text."""
        return self.page.get_by_text(text, exact=True).last

    async def drag(self, source, target, hold=0):
        await source.drag_to(target, hold=hold)
