"""Reading an outline's text back into nodes."""

import json
import re
from dataclasses import dataclass

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.text import quote, shorten
from pytest_cdp.outline.node import STATES, Node

_STRING = r'"(?:[^"\\]|\\.)*"'
_PATTERN = r"/(?:[^/\\]|\\.)+/"
_PART = re.compile(rf" +(?:(#?[a-z]+)=)?({_STRING}|{_PATTERN}|[^\s\"]+)(?= |$)")
_ROLE = re.compile(r"[a-z][a-z-]*(?= |$)")


@dataclass(eq=False, repr=False, slots=True)
class Template(Node):
    """A node to look for. A field that is in `patterns` was written as /regex/."""

    patterns: dict[str, re.Pattern[str]] | None = None
    written: str = ""


def parse(text: str, origin: str = "the outline", *, patterns: bool = False) -> list[Node]:
    """Common indentation, blank lines and trailing spaces do not count."""
    roots: list[Node] = []
    open_nodes: list[tuple[str, Node]] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), start=1):
        if not (content := line.strip()):
            continue
        try:
            node = _parse_line(content, patterns)
            margin = line[: len(line) - len(line.lstrip())]
            while open_nodes and not _is_deeper(margin, open_nodes[-1][0]):
                open_nodes.pop()
        except (ValueError, re.error) as error:
            raise FileFormatError(
                f"Line {number} of {origin}, {quote(shorten(content))}: {error}."
            ) from None
        (open_nodes[-1][1].children if open_nodes else roots).append(node)
        open_nodes.append((margin, node))
    return roots


def _is_deeper(margin: str, other: str) -> bool:
    """An editor's tab may stand for two spaces or for eight, so nesting must not depend on it."""
    if "\t" not in margin and "\t" not in other:
        return len(margin) > len(other)
    answers = {len(margin.expandtabs(size)) > len(other.expandtabs(size)) for size in (2, 4, 8)}
    if len(answers) > 1:
        raise ValueError("tabs and spaces are mixed, so its depth is unclear; indent with spaces")
    return answers.pop()


def _parse_line(line: str, patterns: bool) -> Node:
    if line.startswith("..."):
        raise ValueError("this outline was cut; take it with max_chars=0")
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        raise ValueError("a merge conflict is left here; resolve it")
    role = _ROLE.match(line)
    if not role:
        raise ValueError('a line starts with a role, as in: button "Save"')
    node = Template(role[0], patterns={}, written=line) if patterns else Node(role[0])
    position, states = role.end(), set()
    while position < len(line):
        part = _PART.match(line, position)
        if not part:
            raise ValueError(f"cannot read {quote(line[position:].strip())}; check its quotes")
        key, word = part.groups()
        if key is None and word in STATES:
            states.add(word)
        elif key is None and position == role.end() and word[0] in '"/':
            _set_text(node, "name", word)
        elif key in ("value", "url") and word[0] in '"/':
            _set_text(node, key, word)
        elif key == "level" and word.isdecimal():
            node.level = int(word)
        elif key == "#ref":
            node.ref = word
        else:
            raise ValueError(
                f"{quote(part[0].strip())} is not a quoted name, value=, level=, url= or one "
                f"of the states ({', '.join(STATES)})"
            )
        position = part.end()
    node.states = tuple(state for state in STATES if state in states)
    return node


def _set_text(node: Node, field: str, word: str) -> None:
    if word[0] == '"':
        try:
            setattr(node, field, json.loads(word, strict=False) if "\\" in word else word[1:-1])
        except ValueError:
            raise ValueError("a backslash in a quoted text is written twice") from None
    elif not re.fullmatch(_PATTERN, word):
        raise ValueError("this /regex/ lacks its closing slash")
    elif isinstance(node, Template) and node.patterns is not None:
        node.patterns[field] = re.compile(word[1:-1])
    else:
        raise ValueError("only to_contain_outline takes a /regex/")
