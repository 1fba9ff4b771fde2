"""`pytest-cdp docs`: a page of the manual, which the package carries."""

import argparse
from collections.abc import Sequence

from pytest_cdp.base.errors import NotFoundError
from pytest_cdp.base.text import did_you_mean
from pytest_cdp.cli.bundle import bundle_home


def main(name: str, arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}", description="Print a page of the manual, as Markdown."
    )
    parser.add_argument("page", nargs="?", help="without one, the pages are listed")
    wanted = parser.parse_args(arguments).page
    pages = {path.stem: path for path in sorted((bundle_home() / "docs").glob("*.md"))}
    if wanted is None:
        print("\n".join(pages))
    elif wanted in pages:
        print(pages[wanted].read_text("utf-8"), end="")
    else:
        raise NotFoundError(f"The manual has no page {wanted!r}.{did_you_mean(wanted, pages)}")
    return 0
