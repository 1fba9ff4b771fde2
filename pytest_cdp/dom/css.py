"""Taking a CSS selector apart, for css.js.

The browser matches each compound selector, such as `a.big[href]`. Combinators and the
pseudo-classes that take selectors are ours, since the browser's stop at shadow roots.
"""

import re

from pytest_cdp.cdp.connection import JSON

_ESCAPE = r"\\(?:[0-9a-fA-F]{1,6}\s?|.)"
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_TOKEN = re.compile(rf"{_ESCAPE}|{_STRING}|/\*.*?\*/|::?[\w-]+|.", re.DOTALL)
_TAKE_SELECTORS = {":is": "is", ":where": "is", ":not": "not", ":has": "has"}
_TAKE_TEXT = {":has-text": "hasText", ":text": "text", ":text-is": "ownText"}
_BY_LAYOUT = (":above", ":below", ":left-of", ":near", ":right-of")
_TAKE_OTHERS = (":light", ":nth-match", ":text-matches")
_TAKE_ARGUMENTS = (*_TAKE_SELECTORS, *_TAKE_TEXT, *_BY_LAYOUT, *_TAKE_OTHERS)
_NO_ELEMENTS = (":after", ":before", ":first-letter", ":first-line")


def parse_css(css: str) -> list[list[JSON]]:
    """For each selector of the list, its compounds. Raises ValueError."""
    return [_compounds(tokens) for tokens in _between_commas(_tokens(css))]


def _tokens(css: str) -> list[str]:
    """What is in brackets makes one token with them."""
    tokens: list[str] = []
    depth = 0
    for token in _TOKEN.findall(css):
        if token.startswith("/*"):
            continue
        if depth:
            tokens[-1] += token
        else:
            tokens.append(token)
        depth = max(depth + (token in ("(", "[")) - (token in (")", "]")), 0)
    return tokens


def _between_commas(tokens: list[str]) -> list[list[str]]:
    lists: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            lists.append([])
        else:
            lists[-1].append(token)
    return lists


def _compounds(tokens: list[str]) -> list[JSON]:
    compounds: list[JSON] = []
    combinator: str | None = " "
    pending = tokens[::-1]
    while pending:
        token = pending.pop()
        if token.isspace():
            combinator = combinator or " "
        elif token in (">", "+", "~"):
            if combinator not in (None, " "):
                raise ValueError(f"nothing is between {combinator} and {token}")
            combinator = token
        else:
            if combinator:
                compounds.append({"combinator": combinator, "native": "", "tests": []})
                combinator = None
            called = token[0] == ":" and pending and pending[-1][0] == "("
            brackets = pending.pop() if called else ""
            if test := _test(token.lower(), brackets):
                compounds[-1]["tests"].append(test)
            else:
                compounds[-1]["native"] += token + brackets
    if combinator not in (None, " "):
        raise ValueError(f"nothing follows {combinator}")
    if not compounds:
        raise ValueError("a selector is missing")
    return compounds


def _test(name: str, brackets: str) -> JSON | None:
    """None for what the browser can match."""
    if name.startswith("::") or name in _NO_ELEMENTS:
        raise ValueError(f"{name} is a pseudo-element, and a locator finds only elements")
    if name in (":host", ":host-context"):
        raise ValueError(f"{name} is not supported; every combinator crosses open shadow roots")
    if name in (":scope", ":visible"):
        if brackets:
            raise ValueError(f"{name} takes no arguments")
        return {"kind": name[1:]}
    if name not in _TAKE_ARGUMENTS:
        return None
    if not brackets.endswith(")"):
        raise ValueError(f"{name} needs an argument in brackets")
    inside = brackets[1:-1]
    if name in _TAKE_SELECTORS:
        return {"kind": _TAKE_SELECTORS[name], "selectors": parse_css(inside)}
    if name == ":light":
        return {"kind": "light", "css": inside}
    if name in _BY_LAYOUT:
        limited = re.fullmatch(r"(.*),\s*(\d+\.?\d*)\s*", inside, re.DOTALL)
        css, within = (limited[1], float(limited[2])) if limited else (inside, None)
        return {"kind": "layout", "side": name[1:], "selectors": parse_css(css), "within": within}
    if name == ":nth-match":
        css, _, number = inside.rpartition(",")
        if not re.fullmatch(r"\s*[1-9][0-9]*\s*", number):
            raise ValueError(":nth-match takes a selector and a number from 1")
        return {"kind": "nthMatch", "selectors": parse_css(css), "index": int(number) - 1}
    texts = ["".join(each).strip() for each in _between_commas(_tokens(inside))]
    most = 2 if name == ":text-matches" else 1
    if len(texts) > most or not all(re.fullmatch(_STRING, each, re.DOTALL) for each in texts):
        raise ValueError(f'{name} takes a text in quotes, as in {name}("Save")')
    text, flags, *_ = [*map(_string, texts), ""]
    if name == ":text-matches":
        return {"kind": "text", "matcher": {"source": text, "flags": flags, "written": text}}
    return {"kind": _TAKE_TEXT[name], "matcher": {"text": text, "exact": name == ":text-is"}}


def _string(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        rest = escape[0][1:]
        is_code = re.match("[0-9a-fA-F]", rest)
        return chr(min(int(rest, 16), 0x10FFFF)) if is_code else rest

    return re.sub(_ESCAPE, character, literal[1:-1], flags=re.DOTALL)
