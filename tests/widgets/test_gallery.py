"""Real widgets, judged by what their application believes. `make widgets` runs all of them."""

import os

import pytest
from widgets.cases import CASES
from widgets.gallery import FOLDER, QUICK, SECONDS, ByLocator, answer, fault

from pytest_cdp import CDPError, NotFoundError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.harness.site.server import Server

CHOSEN = [
    pytest.param(
        case,
        id=case.name,
        marks=pytest.mark.xfail(bool(case.known_fault), reason=case.known_fault, strict=True),
    )
    for case in CASES
    if os.environ.get("WIDGETS") == "all" or case.library in QUICK
]


class ByRef(ByLocator):
    """As an agent does it: from the outline alone."""

    async def role(self, role, name=None):
        async def in_outline():
            nodes = (await self.page.outline(max_chars=0)).find_all(role)
            for node in reversed(nodes) if name else nodes:
                if (name or "") in f"{node.name} {node.text}":
                    return self.page.ref(node)
            raise NotYet(f"The outline has no {role} {name or ''}", NotFoundError)

        return await retry(in_outline, SECONDS)

    async def text(self, text):
        return self.page.ref(await self.page.find_by_text(text, exact=True))


@pytest.fixture(scope="module")
def port():
    assert (FOLDER / "dist").is_dir(), "run `make test` or `make widgets`, which build the gallery"
    server = Server(answer)
    yield server.port
    server.stop()


@pytest.mark.cdp(timeout=SECONDS)
@pytest.mark.parametrize("user", [ByLocator, ByRef])
@pytest.mark.parametrize("case", CHOSEN)
async def test_widget(cdp_page, port, case, user):
    assert await fault(case, user(cdp_page), port, CDPError) is None
