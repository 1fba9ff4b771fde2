"""An aria snapshot: roles, names and texts as YAML, in the format that Playwright has."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pytest_cdp.base.secrets import MASK

STATES = ("checked", "disabled", "expanded", "invalid", "level", "pressed", "required", "selected")
_LONGEST_NAME = 900
# What YAML would read as something other than this very text.
_NOT_PLAIN = re.compile(
    r"""^$ | ^[-\s&*\],?!>|@"'\#%\[] | \s$ | [\x00-\x1f\x7f-\x9f{}`] | :(\s|$) | \s\#
    | ^(?i:y|n|yes|no|true|false|on|off|null|~)$
    | ^\+?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|Infinity)$ | ^0(?i:x[0-9a-f]+|o[0-7]+|b[01]+)$""",
    re.VERBOSE | re.ASCII,
)


@dataclass(frozen=True)
class AriaNode:
    role: str
    name: str
    states: dict[str, bool | int | str]
    """Without those that its role cannot have."""
    props: dict[str, str]
    children: Sequence["AriaNode | str"]
    box: Sequence[int] = ()
    secret: bool = False


AriaNodes = Sequence[AriaNode | str]


def from_json(text: str) -> AriaNodes:
    nodes: AriaNodes = json.loads(
        text, object_hook=lambda each: AriaNode(**each) if "role" in each else each
    )
    return nodes


def as_yaml(nodes: AriaNodes, depth: int | None = None, *, passwords: bool = False) -> str:
    """With `depth`, only so many levels under the top one."""

    def lines(node: AriaNode | str, level: int) -> Iterator[str]:
        dash = "  " * level + "- "
        if isinstance(node, str):
            yield f"{dash}text: {_value(node)}"
            return
        children = _children(node, passwords)
        if not node.props and len(children) == 1 and isinstance(children[0], str):
            yield f"{dash}{_key(node)}: {_value(children[0])}"
            return
        if depth and level >= depth:
            children = ()
        yield dash + _key(node) + ":" * bool(node.props or children)
        for name, value in node.props.items():
            yield f"  {dash}/{name}: {_value(value)}"
        for child in children:
            yield from lines(child, level + 1)

    return "\n".join(line for node in nodes for line in lines(node, 0))


def as_data(
    nodes: AriaNodes, depth: int | None = None, *, passwords: bool = False
) -> list[dict[str, Any]]:
    """The tree of `as_yaml`, as lists and dicts."""

    def data(node: AriaNode, level: int) -> dict[str, Any]:
        fields: dict[str, Any] = {"role": node.role} | ({"name": node.name} if node.name else {})
        fields |= {state: value for state in STATES if (value := node.states.get(state))}
        if node.box:
            fields["box"] = dict(zip(("x", "y", "width", "height"), node.box, strict=True))
        fields |= node.props
        children = _children(node, passwords)
        if len(children) == 1 and isinstance(children[0], str):
            fields["text"] = children[0]
        elif children and not (depth and level >= depth):
            fields["children"] = [
                each if isinstance(each, str) else data(each, level + 1) for each in children
            ]
        return fields

    return [
        {"role": "text", "text": each} if isinstance(each, str) else data(each, 0) for each in nodes
    ]


def _children(node: AriaNode, passwords: bool) -> AriaNodes:
    return [MASK] if node.secret and node.children and not passwords else node.children


def _key(node: AriaNode) -> str:
    words = [node.role]
    if 0 < len(node.name) <= _LONGEST_NAME:
        words.append(json.dumps(node.name, ensure_ascii=False))
    for state in STATES:
        if value := node.states.get(state):
            words.append(f"[{state}]" if value is True else f"[{state}={value}]")
    if node.box:
        words.append(f"[box={','.join(map(str, node.box))}]")
    key = " ".join(words)
    return "'" + key.replace("'", "''") + "'" if _NOT_PLAIN.search(key) else key


def _value(text: str) -> str:
    if not _NOT_PLAIN.search(text):
        return text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return (
        '"' + re.sub("[\x00-\x1f\x7f-\x9f]", lambda each: f"\\x{ord(each[0]):02x}", escaped) + '"'
    )
