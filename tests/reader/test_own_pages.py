"""Our script reads a page as Chromium's accessibility tree has it: the practice site, and generated pages."""

import os

import pytest
from reader import generated
from reader.oddities import ODDITIES
from reader.patterns import PATTERNS
from reader.readings import disagreement, unfound

from pytest_cdp.harness.site.catalogue_pages import PAGES

PRACTICE = [
    "/",
    "/login",
    "/books/",
    "/quotes/",
    "/quotes/login",
    *(f"/checks/{name}" for name in sorted(PAGES)),
]
SEEDS = range(int(os.environ.get("SEEDS", "100")))
IN_A_TEST = 10


@pytest.mark.slow
@pytest.mark.parametrize("path", PRACTICE)
async def test_the_practice_site(cdp_page, cdp_site, path):
    await cdp_page.goto(cdp_site.url(path))
    assert await disagreement(cdp_page) == ""
    assert await unfound(cdp_page, most=8) == []


@pytest.mark.parametrize(
    "first", [pytest.param(n, marks=[pytest.mark.slow] if n else []) for n in SEEDS[::IN_A_TEST]]
)
async def test_generated_pages(show, first):
    for seed in SEEDS[first : first + IN_A_TEST]:
        page = await show(generated.page(seed))
        fault = await disagreement(page) or await unfound(page, most=3)
        assert not fault, f"seed {seed}: {fault}"


@pytest.mark.slow
@pytest.mark.parametrize("name", PATTERNS)
@pytest.mark.parametrize("padding", ["", generated.PADDING], ids=["small", "large"])
async def test_markup_of_real_sites(show, name, padding):
    page = await show(padding + PATTERNS[name])
    assert await disagreement(page) == ""
    assert await unfound(page) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ODDITIES)
async def test_rare_markup(show, name):
    page = await show(generated.STYLE + generated.SCRIPT + ODDITIES[name])
    assert await disagreement(page) == ""
    assert await unfound(page) == []
