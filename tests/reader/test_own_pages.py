"""Our script reads a page as Chromium's accessibility tree has it: the practice site, and generated pages."""

import os

import pytest
from reader import generated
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
# The pages on which we are known to fall short, each with the markup that is to blame.
KNOWN = {
    25: "the text after an open details element with display: contents",
    34: "a space in a link's name, between a counter and a quotation",
    43: "the printed text of a row that is another element's label",
    49: "an empty inline element that can be dragged",
    52: "the printed text of a row whose empty clickable is named by a field",
    72: "a space beside an empty, inert inline block in a slot",
    74: "a counter in a legend, whose digits are also in the legend's text",
    79: "a heading that holds only an inert select",
}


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
        assert bool(fault) == (seed in KNOWN), f"seed {seed}: {fault or 'no longer a known fault'}"


@pytest.mark.slow
@pytest.mark.parametrize("name", PATTERNS)
@pytest.mark.parametrize("padding", ["", generated.PADDING], ids=["small", "large"])
async def test_markup_of_real_sites(show, name, padding):
    page = await show(padding + PATTERNS[name])
    assert await disagreement(page) == ""
    assert await unfound(page) == []
