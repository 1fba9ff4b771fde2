"""The pages of the catalogue's checks, under /checks/. A control's id is made of its name."""

import time
from pathlib import Path

from pytest_cdp.harness.site import data
from pytest_cdp.harness.site.pages import page
from pytest_cdp.harness.site.server import Request, Response, redirect

PAGES = frozenset(
    path.stem for path in (Path(__file__).parents[2] / "templates/site/checks").glob("*.html")
)
_SLOW_SECONDS = 0.5
_NO_STORE = ("Cache-Control", "no-store")


def answer(request: Request, port: int, news: str) -> Response | None:
    """None for a path that is not one of these."""
    if not request.path.startswith("/checks/"):
        return None
    if "slow" in request.query:
        time.sleep(_SLOW_SECONDS)
    match request.path.removeprefix("/checks/"):
        case "redirect":
            return redirect("/checks/landing?name=redirected")
        case "news":
            return Response(news, headers=[_NO_STORE], content_type="text/plain")
        case "hang-up":
            raise ConnectionAbortedError
        case "api/stock" | "api/advert":
            return Response("{}", headers=[_NO_STORE], content_type="application/json")
        case "api/orders":
            return Response("{}", 503, [_NO_STORE], "application/json")
        case "report.csv":
            saved = ("Content-Disposition", "attachment")
            return Response("a,b\n", headers=[saved, _NO_STORE], content_type="text/csv")
        case "cookies":
            cookies = ("theme=dark; Path=/", "token=t-4711; Path=/; HttpOnly")
            return page("checks/landing", *(("Set-Cookie", each) for each in cookies), name="jar")
        case name if name in PAGES:
            return page(
                f"checks/{name}",
                name=request.query.get("name", ""),
                other_host=f"http://localhost:{port}",
                books=data.BOOKS,
            )
    return None
