"""The pages of the nine demo checks. They share a few selectors with the public practice sites."""

import re
import secrets

from pytest_cdp.base.html import render
from pytest_cdp.harness.site import data
from pytest_cdp.harness.site.server import Request, Response, redirect

_NOTICES = {
    "in": "You logged into a secure area!",
    "out": "You have logged out.",
    "wrong": "That name and password do not match.",
    "refused": "Log in first to see the secure area.",
}
_PAGES = len(data.BOOKS) // data.BOOKS_PER_PAGE


def page(template: str, *headers: tuple[str, str], **values: object) -> Response:
    # Never from a cache, or the record would miss the visit.
    return Response(
        render(f"site/{template}.html", **values), headers=[("Cache-Control", "no-store"), *headers]
    )


def _notice(key: str) -> tuple[str, str]:
    """A message for the next page only."""
    return "Set-Cookie", f"notice={key}; Path=/" + ("" if key else "; Max-Age=0")


class DemoPages:
    def __init__(self) -> None:
        self.sessions: set[str] = set()

    def answer(self, request: Request) -> Response | None:
        """None for a path that is not one of these."""
        notice = _NOTICES.get(request.cookies.get("notice", ""))
        match request.method, request.path:
            case "GET", "/":
                return page("index", links=data.INDEX)
            case "GET", "/login":
                account = {"username": data.USERNAME, "password": data.PASSWORD}
                return page("login", _notice(""), notice=notice, **account)
            case "POST", "/authenticate":
                return self._log_in(request.form)
            case "GET", "/secure" if request.cookies.get("session") in self.sessions:
                return page("secure", _notice(""), notice=notice)
            case "GET", "/secure":
                return redirect("/login", _notice("refused"))
            case "GET", "/logout":
                self.sessions.discard(request.cookies.get("session", ""))
                return redirect("/login", _notice("out"))
            case "GET", "/quotes/":
                return page("quotes", quotes=data.QUOTES)
            case "GET", "/quotes/login":
                visitor = request.cookies.get("visitor") or secrets.token_hex(8)
                return page("quotes_login", ("Set-Cookie", f"visitor={visitor}; Path=/"))
            case "GET", path:
                return _catalogue(path) or _topic(path)
        return None

    def _log_in(self, form: dict[str, str]) -> Response:
        if (form.get("username"), form.get("password")) != (data.USERNAME, data.PASSWORD):
            return redirect("/login", _notice("wrong"))
        self.sessions.add(session := secrets.token_hex(16))
        cookie = f"session={session}; Path=/; HttpOnly; SameSite=Lax"
        return redirect("/secure", ("Set-Cookie", cookie), _notice("in"))


def _catalogue(path: str) -> Response | None:
    match = re.fullmatch(rf"/books/(?:catalogue/page-([1-{_PAGES}])\.html)?", path)
    if not match:
        return None
    number = int(match[1] or 1)
    books = data.BOOKS[(number - 1) * data.BOOKS_PER_PAGE : number * data.BOOKS_PER_PAGE]
    return page("books", books=books, number=number, pages=_PAGES)


def _topic(path: str) -> Response | None:
    name = next((name for name, target in data.INDEX.items() if target == path), None)
    return page("topic", name=name) if name else None
