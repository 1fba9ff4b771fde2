"""From a selector in Playwright's syntax to steps."""

import json
import re

from pytest_cdp.base.text import did_you_mean, printable, quote
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom import steps
from pytest_cdp.dom.css import parse_css
from pytest_cdp.dom.engines import registry
from pytest_cdp.dom.steps import ByEngine, InPage, IntoFrame, Step, Unusable

_ATTRIBUTE_ENGINES = ("id", "data-testid", "data-test-id", "data-test")
BUILT_IN_ENGINES = ("css", "text", "xpath", "role", "nth", "visible", *_ATTRIBUTE_ENGINES)
# Playwright writes its own locators with `internal:` engines, and suites copy them from its logs.
_TAKE_A_SELECTOR: dict[str, tuple[str, JSON]] = {
    "and": ("and", {}),
    "or": ("or", {}),
    "chain": ("within", {}),
    "has": ("has", {"wanted": True}),
    "has-not": ("has", {"wanted": False}),
}
_TAKE_A_TEXT: dict[str, tuple[str, JSON]] = {
    "text": ("text", {}),
    "label": ("label", {}),
    "has-text": ("hasText", {"wanted": True}),
    "has-not-text": ("hasText", {"wanted": False}),
}
_CAPTURE = {"wanted": True, "captures": True}
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_PATTERN = r"/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\])+/[a-z]*"
# An apostrophe in the middle of an unquoted text opens no string.
_PART = re.compile(
    rf"""\s*\*?text\s*=\s*(?![\s"'])(?:(?!>>).)*|(?:\\.|{_STRING}|(?!>>).)*""", re.DOTALL
)
_ROLE_OPTION = re.compile(
    rf"\s*\[\s*([\w-]+)\s*(?:([*^$|~]?=)\s*({_STRING}|{_PATTERN}|[^\s\]]+)\s*([iIsS])?\s*)?\]"
)
_ROLE_STATES = ("checked", "disabled", "expanded", "include-hidden", "pressed", "selected")
_NAME_OPERATORS = {
    "=": "^{}$",
    "*=": "{}",
    "^=": "^{}",
    "$=": "{}$",
    "|=": "^{}(-|$)",
    "~=": "(^| ){}( |$)",
}


def parse_selector(selector: str) -> tuple[Step, ...]:
    if not isinstance(selector, str):
        raise TypeError(f"A selector is a string, not {selector!r}.")
    parts = _split(selector)
    parsed: list[Step] = []
    captured = None
    for part in parts:
        try:
            if re.match(r"\*[\w-]+\s*=", part):
                if captured is not None:
                    raise ValueError("only one part can have a *")
                captured, part = len(parsed) + 1, part[1:]
            parsed.append(_step(part, selector))
        except ValueError as error:
            where = f" in {quote(selector)}" if len(parts) > 1 else ""
            problem = str(error).rstrip(".")
            end = "" if problem.endswith("?") else "."
            return (Unusable(f"{quote(part)}{where} is not a valid selector: {problem}{end}"),)
    if captured is None or captured == len(parsed):
        return tuple(parsed)
    # The part with the star is the result, and those after it are what that must hold.
    return (*parsed[:captured], InPage("has", _CAPTURE, tuple(parsed[captured:])))


def _split(selector: str) -> list[str]:
    parts, position = [], 0
    while position <= len(selector):
        part = _PART.match(selector, position)
        assert part
        parts.append(part[0].strip())
        position = part.end() + len(">>")
    return parts


def _step(part: str, selector: str) -> Step:
    if named := re.match(r"([\w:+-]+)\s*=", part):
        engine, body = named[1], part[named.end() :].strip()
    elif re.fullmatch(_STRING, part, re.DOTALL):
        engine, body = "text", part
    else:
        engine, body = "xpath" if re.match(r"\(*//|\.\.", part) else "css", part
    if engine == "css:light":
        engine, body = "css", f":light({body})"
    if engine in registry.engines:
        return ByEngine(registry.engines[engine], body)
    if engine == "internal:control" and body == "enter-frame":
        return IntoFrame(f"The frame in {quote(selector)}")
    if engine.startswith("internal:") and (step := _internal(engine.partition(":")[2], body)):
        return step
    if engine not in BUILT_IN_ENGINES:
        hint = did_you_mean(engine, [*BUILT_IN_ENGINES, *registry.engines])
        raise ValueError(
            f'there is no {engine}= engine. Unknown engine "{engine}" while parsing selector '
            f"{printable(selector)}.{hint}"
        )
    if not body:
        raise ValueError("it is empty")
    if engine == "css":
        return InPage("css", {"selectors": parse_css(body), "written": body})
    if engine == "xpath":
        return InPage("xpath", {"path": body})
    if engine == "text":
        return _text(body)
    if engine == "role":
        return _role(body)
    if engine == "nth":
        if not re.fullmatch(r"-?[0-9]+", body):
            raise ValueError("nth= takes a whole number")
        return steps.by_index(int(body))
    if engine == "visible":
        return steps.by_visibility(_boolean("visible", body))
    return steps.by_attribute([engine], {"equals": _unquoted(body)})


def _internal(engine: str, body: str) -> InPage | None:
    if engine in _TAKE_A_SELECTOR:
        kind, arguments = _TAKE_A_SELECTOR[engine]
        if not re.fullmatch(_STRING, body, re.DOTALL):
            raise ValueError("it takes a selector in quotes")
        return InPage(kind, arguments, parse_selector(json.loads(body)))
    if engine in _TAKE_A_TEXT:
        kind, arguments = _TAKE_A_TEXT[engine]
        return InPage(kind, {"matcher": _flagged_text(body), **arguments})
    if engine in ("attr", "testid") and (test := re.fullmatch(r"\[([\w,:-]+)=(.+)\]", body)):
        return steps.by_attribute(test[1].split(","), _flagged_text(test[2]))
    return _role(body, ignoring_case="*=") if engine == "role" else None


def _flagged_text(body: str) -> JSON:
    """A pattern, or a text in quotes. With an `i` after those, a part in any case is enough."""
    if re.fullmatch(_PATTERN, body):
        return _pattern(body)
    if not (text := re.fullmatch(rf"({_STRING})([is]?)", body, re.DOTALL)):
        raise ValueError("it takes a text in quotes, or a /pattern/")
    return {"text": _unquoted(text[1]), "exact": text[2] != "i"}


def _text(body: str) -> InPage:
    if re.fullmatch(_STRING, body, re.DOTALL):
        return steps.by_text("ownText", _unquoted(body), exact=True)
    if re.fullmatch(r"/.+/[dgimsuvy]*", body, re.DOTALL):
        return InPage("text", {"matcher": _pattern(body)})
    return steps.by_text("text", body)


def _role(body: str, ignoring_case: str = "=") -> InPage:
    """`ignoring_case` is the operator that `=` stands for with an `i` after the text."""
    role = re.match(r"[\w-]*", body)
    assert role
    hint, position = None, role.end()
    texts: JSON = {}
    wanted: JSON = {}
    while position < len(body):
        if not (option := _ROLE_OPTION.match(body, position)):
            raise ValueError(f'write {quote(body[position:])} as in [name="Save"] or [checked]')
        key, operator, value, case = option.groups()
        if key in ("name", "description") and value:
            operator = ignoring_case if (operator, case) == ("=", "i") else operator
            texts[key] = _name(operator, value, case)
            hint = _unquoted(value) if key == "name" else hint
        elif key == "level" and operator == "=" and value.isdecimal():
            wanted["level"] = int(value)
        elif key in ("checked", "pressed") and operator == "=" and _unquoted(value) == "mixed":
            wanted["mixed"] = True
        elif key in _ROLE_STATES and operator in (None, "="):
            wanted[key.replace("-", "_")] = _boolean(key, value or "true")
        else:
            known = ", ".join(("name=", "description=", "level=", *_ROLE_STATES))
            raise ValueError(f"a role takes no {option[0].strip()}. There are: {known}")
        position = option.end()
    checked = steps.checked_role(role[0].lower())
    return steps.by_role(checked, texts.get("name"), wanted, hint, texts.get("description"))


def _name(operator: str, value: str, case: str | None) -> JSON:
    if operator == "=" and re.fullmatch(_PATTERN, value):
        return _pattern(value)
    literal = re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", " ".join(_unquoted(value).split()))
    flags = "i" if case in ("i", "I") else ""
    return {"source": _NAME_OPERATORS[operator].format(literal), "flags": flags, "written": value}


def _pattern(literal: str) -> JSON:
    source, _, flags = literal[1:].rpartition("/")
    return {"source": source, "flags": flags, "written": source}


def _boolean(key: str, value: str) -> bool:
    if value not in ("true", "false"):
        raise ValueError(f"{key} is true or false")
    return value == "true"


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(_STRING, text, re.DOTALL)
    return re.sub(r"\\(.)", r"\1", text[1:-1], flags=re.DOTALL) if quoted else text
