"""Reviewing many changes: in groups, in Markdown, and in a browser."""

import base64
import http.client
import io
import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from PIL import Image

from pytest_cdp import expect
from pytest_cdp.snapshots.pending import Pending, pending_files

SITE = """
import os, pytest

@pytest.mark.parametrize("page", range(4))
def test_page(ax_snapshot, page):
    new = '\\n    link "``` <img src=x>"' * ("EDIT" in os.environ)
    menu, footer = ("", new) if page == 3 else (new, "")
    assert f'''document "Page {page}"
  navigation
    link "Home"{menu}
  contentinfo
    link "Home"{footer}''' == ax_snapshot
"""


def review(project, *arguments, answers=b""):
    return project.run(sys.executable, "-m", "pytest_cdp", "review", *arguments, stdin=answers)


def test_the_same_change_is_shown_and_decided_once(project, monkeypatch, tmp_path):
    project.makepyfile(test_site=SITE)
    project.runpytest("--snapshot-update")
    monkeypatch.setenv("EDIT", "1")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(github := tmp_path / "step.md"))
    github.write_text("Earlier\n")
    project.runpytest().stdout.fnmatch_lines(["4 changes to review (2 distinct): *"])
    summary = (project.path / "cdp-results/snapshot-review.md").read_text()
    assert github.read_text() == f"Earlier\n\n{summary}"
    assert summary.count("<img src=x>") == summary.count("````diff\n") == 2
    assert "### In 3 snapshots: `1 node added`" in summary

    result = review(project, answers=b"e\nr\nq\n")
    result.stdout.fnmatch_lines(["[[]1/2] The same change in 3 snapshots*", "*Rejected*[[]0]*"])
    result = review(project, answers=b"a\ns\n")
    assert result.stdout.str().count("<img src=x>") == 2
    accepted = [
        path.name for path in project.path.glob("snapshots/*/*") if "img" in path.read_text()
    ]
    assert sorted(accepted) == ["test_page[1].ax.txt", "test_page[2].ax.txt"]
    assert "1 snapshot to review" in (project.path / "cdp-results/snapshot-review.md").read_text()


def png(colour):
    Image.new("RGB", (400, 100), colour).save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


class Served:
    """A project with 300 pending changes, and `review --web` on them."""

    def __init__(self, project):
        self.root, self.output = project.path, project.path / "cdp-results"
        project.makepyfile(test_it="")
        for number in range(299):
            label = "Shared" if number < 100 else f"<b>Own {number}</b>"
            self.add(f"o{number:03}.ax.txt", "main\n", f'main\n  link "{label}"\n')
        told = {"summary": "all red", "elements": ['img "Logo"'], "digest": "1"}
        self.add("a.shot.png", png("blue"), png("red"), picture=told | {"difference": png("grey")})

    def add(self, name, old, new, **more):
        pending = Pending(
            f"test_it.py::{name}", "test_it.py", f"snapshots/{name}", old, new, **more
        )
        pending.compared = "" if more else old
        pending.kind.write(self.root / pending.snapshot, old)
        pending.write(self.output)
        return pending

    def text(self, name):
        return (self.root / "snapshots" / name).read_text()

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=30)
        connection.request(method, path, json.dumps(body) if method == "POST" else None, headers)
        with connection.getresponse() as response:
            answer = response.status, response.read().decode(errors="replace")
        connection.close()
        return answer


@pytest.fixture
def served(project, monkeypatch):
    served = Served(project)
    monkeypatch.setenv("BROWSER", "true")
    command = [sys.executable, "-m", "pytest_cdp", "review", "--web"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as served.process:
        try:
            served.url = re.search(r"http://\S+", served.process.stdout.readline())[0]
            yield served
        finally:
            served.process.kill()


async def test_deciding_in_a_browser(served, cdp_page):
    page = cdp_page
    await page.goto(served.url)
    status, sections = page.locator("#left"), page.locator("section:not([hidden])")
    await expect(status).to_have_text("201 changes left")
    await expect(sections.first).to_contain_text("The same change in 100 snapshots")

    await sections.first.get_by_text("The 100 snapshots").click()
    await page.locator("[aria-label='Reject only snapshots/o001.ax.txt']").click()
    await page.keyboard.press("a")
    await expect(sections.first.locator("header .outcome")).to_have_text("Accepted, Rejected")
    assert [n for n in range(100) if "Shared" not in served.text(f"o{n:03}.ax.txt")] == [1]

    picture = page.locator("section.current")
    await expect(picture).to_contain_text('img "Logo"')
    await page.wait_for_function("[...document.images].every(each => each.naturalWidth == 400)")

    async def colours():
        shown = Image.open(io.BytesIO(await picture.locator(".slider").screenshot()))
        return [shown.getpixel((x, 50))[0] for x in (50, 150, 350)]

    assert await colours() == [0, 0, 255]
    await page.keyboard.press("ArrowLeft")
    assert await colours() == [0, 255, 255]
    await picture.locator("[data-decision=accept]").click()
    await expect(status).to_have_text("199 changes left")
    assert (served.root / "snapshots/a.shot.png").read_bytes() == base64.b64decode(png("red"))

    # Behind the page's back, one file is edited and another gets a newer change.
    (served.root / "snapshots/o250.ax.txt").write_text("dialog\n")
    served.add("o251.ax.txt", "main\n", 'main\n  link "Unseen"\n')
    await page.keyboard.press("/")
    await page.keyboard.type("::o25 own")
    await expect(status).to_have_text("199 changes left, 10 shown")
    await expect(sections.first.locator("ins")).to_have_text('link "<b>Own 250</b>"')
    await page.locator("#all").click()
    await expect(status).to_have_text("191 changes left, 2 shown")
    await expect(page.locator(".problem:not(:empty)")).to_contain_text(
        ["has changed since this run", "A newer run has another change"]
    )
    assert (served.text("o250.ax.txt"), served.text("o251.ax.txt")) == ("dialog\n", "main\n")
    assert page.diagnostics.errors == [] and page.diagnostics.console == []

    await page.locator("#finish").click()
    assert served.process.communicate(timeout=30)[0].endswith("191 changes still pending.\n")
    assert served.process.returncode == 0

    await page.goto((served.output / "snapshot-review.html").as_uri())
    await page.locator("#filter").fill("unseen")
    await expect(sections).to_have_count(1)
    await expect(page.locator("button")).to_have_count(0)


def test_only_its_own_page_can_use_the_review(served):
    _, host, secret, *_ = urlsplit(served.url)
    own = {"Origin": f"http://{host}"}
    status, page = served.ask("GET", secret)
    ids = re.findall(r'data-id="(\w+)"', page)[:1]
    assert status == 200 and ids and host.startswith("127.0.0.1:")
    for method, path, headers in [
        ("GET", "/", {}),
        ("GET", f"{secret[:-2]}/", {}),
        ("GET", secret, {"Host": "shop.example"}),
        ("POST", "/accept", own),
        ("POST", f"{secret}accept", {}),
        ("POST", f"{secret}accept", {"Origin": "null"}),
        ("POST", f"{secret}accept", {"Origin": "http://127.0.0.1:1"}),
        ("POST", f"{secret}accept", own | {"Host": "shop.example"}),
    ]:
        status, said = served.ask(method, path, ids, **headers)
        assert status == 403 and secret not in said, (method, path, headers)
    assert served.ask("GET", f"{secret}accept")[0] == 404
    assert served.ask("GET", f"{secret}../snapshots/o000.ax.txt")[0] == 404
    assert served.ask("POST", f"{secret}accept", {"snapshot": "x"}, **own)[0] == 400
    unseen = served.add("later.ax.txt", "main\n", "dialog\n")
    named = [unseen.fingerprint, unseen.snapshot]
    assert json.loads(served.ask("POST", f"{secret}accept", named, **own)[1]).keys() == set(named)
    assert len(pending_files(served.output)) == 301
    assert served.ask("POST", f"{secret}accept", ids, **own) == (200, "{}")
    assert len(pending_files(served.output)) == 300
