"""What assertions claim of a page or of a locator's elements, and how each claim is looked at."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pytest_cdp.base.secrets import MASK, masked_url
from pytest_cdp.base.text import TextMatch, describe_match, indent, quote, shorten, squash
from pytest_cdp.dom.evaluate import evaluate_on
from pytest_cdp.dom.matchers import Accessible, Matchers, TextKind
from pytest_cdp.dom.script import Script
from pytest_cdp.network.urls import UrlMatch, describe_url_match, url_comes_to_match
from pytest_cdp.outline.aria_snapshot import as_yaml
from pytest_cdp.outline.aria_template import parse_template
from pytest_cdp.tab.comparing import Comparison, same_value
from pytest_cdp.tab.expectation import Claim, Seen
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.tab import Tab

Texts = TextMatch | Sequence[TextMatch]

_LONGEST_SNAPSHOT = 20_000
_PROPERTY = """(element, name) => {
    const value = name.split(".").reduce((owner, part) => owner?.[part], element);
    return [value !== undefined, value, element.type === "password" && name === "value"];
}"""


def url(tab: Tab, wanted: UrlMatch, ignore_case: bool) -> Claim:
    async def look() -> Seen:
        tab.session.ensure_alive()
        now = tab.main.url
        if isinstance(wanted, re.Pattern) or (tab.as_playwright and isinstance(wanted, str)):
            holds = Comparison(tab.as_playwright, ignore_case).exactly(wanted, now)
        elif ignore_case and isinstance(wanted, str):
            base_url = tab.settings.base_url
            holds = await url_comes_to_match(
                wanted.lower(), now.lower(), base_url and base_url.lower()
            )
        else:
            holds = await url_comes_to_match(wanted, now, tab.settings.base_url)
        return Seen(holds, f"it is {_shown(now)}", masked_url(now, 2000))

    return Claim(f"have the URL {describe_url_match(wanted)}", look)


def title(tab: Tab, wanted: TextMatch) -> Claim:
    async def look() -> Seen:
        now = await tab.main.document.script.title()
        return Seen(Comparison(tab.as_playwright).as_text(wanted, now), f"it is {_shown(now)}", now)

    return Claim(f"have the title {_described(wanted)}", look)


def attached(search: Search) -> Claim:
    async def look() -> Seen:
        if await search.present():
            return Seen(True, "it is in the page", "attached")
        return Seen(False, "nothing matches")

    return Claim("be attached", look)


def visible(search: Search, *, may_be_absent: bool) -> Claim:
    async def look() -> Seen:
        element = await (search.present() if may_be_absent else search.one())
        why = await element.why_hidden() if element else "absent"
        return Seen(not why, f"it is {why or 'visible'}", "hidden" if why else "visible")

    return Claim("be visible", look)


def in_viewport(search: Search, ratio: float, *, may_be_absent: bool) -> Claim:
    if not 0 <= ratio <= 1:
        raise ValueError(f"ratio is {ratio!r}; give a number from 0 to 1.")

    async def look() -> Seen:
        element = await (search.present() if may_be_absent else search.one())
        share = await Matchers.of(element).share_in_viewport() if element else 0
        # Chromium works the share out in single precision.
        holds = share > 0 and share > ratio - 1e-6
        return Seen(holds, f"{share:.0%} of it is", f"viewport ratio {share:g}")

    return Claim("be in the viewport" + (f" by {ratio:.0%}" if ratio else ""), look)


def enabled(search: Search) -> Claim:
    async def look() -> Seen:
        return _state(not await search.ask(Script.is_disabled), "enabled", "disabled")

    return Claim("be enabled", look)


def editable(search: Search) -> Claim:
    async def look() -> Seen:
        state = await search.ask(Script.is_editable)
        if state is None:
            return Seen(None, "it is no field")
        return _state(state, "editable", "readonly")

    return Claim("be editable", look)


def checked(search: Search, *, mixed: bool) -> Claim:
    async def look() -> Seen:
        state = await search.ask(Script.checked_state)
        if state is None:
            return Seen(None, "it is no checkbox, radio or switch")
        shown = "mixed" if state == "mixed" else "checked" if state else "unchecked"
        return Seen(shown == ("mixed" if mixed else "checked"), f"it is {shown}", shown)

    return Claim("be indeterminate" if mixed else "be checked", look)


def focused(search: Search) -> Claim:
    async def look() -> Seen:
        if await search.ask(Script.has_focus):
            return Seen(True, "it has", "focused")
        return Seen(False, "it has not", "inactive")

    return Claim("have the focus", look)


def empty(search: Search) -> Claim:
    async def look() -> Seen:
        script = Matchers.of(await search.one())
        if not (now := await script.contents()):
            return Seen(True, "it is", "empty")
        return Seen(
            False, f"it has {MASK if await script.is_secret() else _shown(now)}", "notEmpty"
        )

    return Claim("be empty", look)


def count(search: Search, wanted: int) -> Claim:
    async def look() -> Seen:
        now = len((await search.all()).keys)
        return Seen(now == wanted, f"it has {now}", now)

    return Claim(f"have a count of {wanted}", look)


def text(search: Search, wanted: Texts, *, inner: bool, whole: bool, ignore_case: bool) -> Claim:
    def fits(match: TextMatch, now: str) -> bool:
        return _comparison(search, ignore_case).as_text(match, now, whole=whole)

    kind: TextKind = "innerText" if inner else "textContent"
    words = f"{'have' if whole else 'contain'} the text"
    return _of_one_or_each(search, words, wanted, kind, fits, all_of_them=whole)


def classes(search: Search, wanted: Texts) -> Claim:
    return _of_one_or_each(search, "have the class", wanted, "class", _comparison(search).exactly)


def some_classes(search: Search, wanted: str | Sequence[str]) -> Claim:
    if not all(isinstance(each, str) for each in _listed(wanted)):
        raise ValueError("to_contain_class takes names, not patterns. Use to_have_class for those.")

    def fits(names: Any, now: str) -> bool:
        return set(names.split()) <= set(now.split())

    return _of_one_or_each(search, "contain the class", wanted, "class", fits)


def value(search: Search, wanted: TextMatch, *, to_hold: bool) -> Claim:
    described = _described(wanted)

    async def look() -> Seen:
        script = (await search.one()).script
        if (now := await script.value()) is None:
            return Seen(None, "it is no field")
        holds = _comparison(search).exactly(wanted, now)
        # Neither side is shown, since either may be the password.
        if holds is not to_hold and await script.is_secret():
            return _password(holds)
        return Seen(holds, f"it has {_shown(now)} against {described}", now)

    return Claim("have the given value", look)


def values(search: Search, wanted: Sequence[TextMatch]) -> Claim:
    if isinstance(wanted, str | re.Pattern):
        raise ValueError("to_have_values takes a list. For one value, use to_have_value.")

    async def look() -> Seen:
        now = await Matchers.of(await search.one()).chosen_values()
        if now is None:
            return Seen(None, "it is no <select multiple>")
        holds = len(now) == len(wanted) and all(map(_comparison(search).exactly, wanted, now))
        return Seen(holds, f"it has {_all_shown(now)}", now)

    return Claim(f"have the values [{', '.join(map(_described, wanted))}]", look)


def attribute(search: Search, name: str, wanted: TextMatch | None, ignore_case: bool) -> Claim:
    async def look() -> Seen:
        now = await search.ask(lambda script: script.attribute(name))
        if now is None:
            return Seen(False, "it has no such attribute")
        holds = wanted is None or _comparison(search, ignore_case).exactly(wanted, now)
        return Seen(holds, f"it is {_shown(now)}", now)

    ending = "" if wanted is None else f"={_described(wanted)}"
    return Claim(f"have the attribute {name}{ending}", look)


def element_id(search: Search, wanted: TextMatch) -> Claim:
    async def read(script: Matchers) -> str:
        return await script.attribute("id") or ""

    return _reads(search, "have the id", wanted, read, _comparison(search).exactly)


def css(search: Search, name: str, wanted: TextMatch, pseudo: str | None) -> Claim:
    if pseudo not in (None, "before", "after"):
        raise ValueError(f'pseudo is {pseudo!r}; give "before" or "after".')
    words = f"have the style {name}:"
    return _reads(
        search, words, wanted, lambda script: script.css(name, pseudo), _comparison(search).exactly
    )


def js_property(search: Search, name: str, wanted: object, seconds: float) -> Claim:
    async def look() -> Seen:
        element = await search.one()
        is_there, now, is_secret = await evaluate_on(element, _PROPERTY, name, max(seconds, 3))
        if not is_there:
            return Seen(False, "it has no such property")
        holds = same_value(wanted, now)
        if is_secret:
            return _password(holds)
        return Seen(holds, f"it is {shorten(repr(now), 300)} against {shorten(repr(wanted))}", now)

    return Claim(f"have the given value of the property {name}", look)


def accessible(
    search: Search, what: Accessible, wanted: TextMatch, ignore_case: bool = False
) -> Claim:
    fits = _comparison(search, ignore_case).as_text
    words = f"have the accessible {what}"
    return _reads(search, words, wanted, lambda script: script.accessible(what), fits)


def aria_snapshot(search: Search, wanted: str) -> Claim:
    template = parse_template(wanted)

    async def look() -> Seen:
        nodes = await Matchers.of(await search.one()).aria_nodes()
        now = shorten(as_yaml(nodes), _LONGEST_SNAPSHOT)
        return Seen(template.is_found_in(nodes), f"it has:\n{indent(now)}\n", now)

    return Claim("match the given aria snapshot", look)


def _of_one_or_each(
    search: Search,
    words: str,
    wanted: Texts,
    kind: TextKind,
    fits: Callable[[TextMatch, str], bool],
    *,
    all_of_them: bool = True,
) -> Claim:
    """A list is about all of the matches, or else about some of them, in their order."""
    if not isinstance(wanted, Sequence) or isinstance(wanted, str):
        return _reads(search, words, wanted, lambda script: script.text(kind), fits, squashed=True)

    async def look() -> Seen:
        found = await search.all()
        now = await Matchers(found.document).texts(found.keys, kind)
        remaining = iter(now)
        in_order = all(any(fits(match, each) for each in remaining) for match in wanted)
        holds = in_order and (not all_of_them or len(now) == len(wanted))
        return Seen(holds, f"it has {_all_shown([squash(each) for each in now[:20]])}", now)

    return Claim(f"{words} {', '.join(map(_described, wanted))}", look)


def _reads(
    search: Search,
    words: str,
    wanted: TextMatch,
    read: Callable[[Matchers], Awaitable[str]],
    fits: Callable[[TextMatch, str], bool],
    *,
    squashed: bool = False,
) -> Claim:
    async def look() -> Seen:
        now = await read(Matchers.of(await search.one()))
        return Seen(fits(wanted, now), f"it has {_shown(squash(now) if squashed else now)}", now)

    return Claim(f"{words} {_described(wanted)}", look)


def _comparison(search: Search, ignore_case: bool = False) -> Comparison:
    return Comparison(search.tab.as_playwright, ignore_case)


def _state(holds: bool, if_so: str, if_not: str) -> Seen:
    word = if_so if holds else if_not
    return Seen(holds, f"it is {word}", word)


def _password(holds: bool) -> Seen:
    return Seen(holds, "the password field has " + ("it" if holds else "another"), MASK, True)


def _listed(wanted: Texts) -> Sequence[TextMatch]:
    return wanted if isinstance(wanted, Sequence) and not isinstance(wanted, str) else [wanted]


def _described(wanted: object) -> str:
    if not isinstance(wanted, str | re.Pattern):
        kind = type(wanted).__name__
        raise ValueError(f"The expected value must be a string or regular expression, not {kind}.")
    return describe_match(wanted)


def _shown(now: str) -> str:
    return quote(masked_url(now, 300))


def _all_shown(texts: Sequence[str]) -> str:
    return f"[{', '.join(map(_shown, texts))}]"
