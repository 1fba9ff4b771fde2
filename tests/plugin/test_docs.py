"""The manual's examples run, and it names all that there is."""

import re
from pathlib import Path

from pytest_cdp.base.settings import OPTIONS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_examples_pass(project):
    project.makeconftest("""
        import pytest
        from pytest_cdp.harness.site.site import PracticeSite

        @pytest.fixture(scope="session")
        def base_url():
            site = PracticeSite()
            yield site.url()
            site.close()
    """)
    examples = {
        f"test_{page.stem.lower().replace('-', '_')}_{number}": code
        for page in PAGES
        for number, code in enumerate(re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text()))
    }
    project.makepyfile(**examples)
    result = project.runpytest_subprocess("--snapshot-update", "-Werror")
    assert result.ret == 0 and result.parseoutcomes()["passed"] >= 12
    assert (project.path / "snapshots/test_readme_0/test_login.ax.txt").read_text() in PAGES[
        0
    ].read_text()


def test_every_setting_is_listed_with_its_help():
    page = (ROOT / "docs/options.md").read_text().replace("`", "")
    for name, option in OPTIONS.items():
        assert re.search(rf"(?m)^\| {name}\b.*{re.escape(option.help)}", page), name


def test_links_lead_somewhere():
    for page in PAGES:
        for name, part in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name}: {name}"
            assert not part or part in anchors(target), f"{page.name}: {name}#{part}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
