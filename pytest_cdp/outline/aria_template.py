"""What `to_match_aria_snapshot` is given: a part of an aria snapshot, maybe with patterns."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pytest_cdp.base.text import TextMatch, did_you_mean, squash
from pytest_cdp.outline.aria_snapshot import STATES, AriaNode, AriaNodes

_KEY = re.compile(
    r"""\s*(?P<role>[a-zA-Z-]+)
    \s*(?:(?P<name>"(?:[^"\\]|\\.)*") | /(?P<pattern>(?:\[(?:[^\]\\]|\\.)*\]|[^/\\\[]|\\.)*)/)?
    (?P<states>(?:\s*\[[^\]]*\])*)\s*""",
    re.VERBOSE,
)
_MODES = ("contain", "equal", "deep-equal")
_WORDS = {"true": True, "false": False} | {each: each for each in ("mixed", "grammar", "spelling")}


@dataclass
class Template:
    """A text among its children stands for a text."""

    role: str = ""
    name: TextMatch = ""
    states: dict[str, object] = field(default_factory=dict)
    props: dict[str, str] = field(default_factory=dict)
    children: list["Template | str"] = field(default_factory=list)
    mode: str | None = None

    def is_found_in(self, nodes: AriaNodes) -> bool:
        """At any depth. Several nodes must be the children of one."""
        root = AriaNode("", "", {}, {}, nodes)
        is_alone = len(self.children) == 1 and self.mode in (None, "contain")
        wanted = self.children[0] if is_alone else self
        return any(_fits(wanted, node, "contain") for node in _walk(root))


def parse_template(text: str) -> Template:
    import yaml  # Few runs need it, and it is slow to import.

    try:
        # This loader leaves every value a text, so that `no` and `1.0` stay as they are written.
        items = yaml.load(text.removeprefix("\ufeff"), yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"The aria snapshot is not valid YAML: {error}") from None
    if not items or not isinstance(items, list):
        raise ValueError('Aria snapshot must be a YAML sequence, such as: - heading "Title"')
    return _filled(Template(), items)


def _filled(template: Template, items: Sequence[object]) -> Template:
    for item in items:
        if not isinstance(item, str | dict):
            raise ValueError(f"In an aria snapshot, {item!r} is neither a node nor a text.")
        for key, value in {item: []}.items() if isinstance(item, str) else item.items():
            _add(template, key, value)
    return template


def _add(template: Template, key: str, value: object) -> None:
    if key == "/children":
        if value not in _MODES:
            raise ValueError(f"/children is {value!r}; give one of {', '.join(_MODES)}.")
        template.mode = str(value)
    elif key == "text" or key.startswith("/"):
        if not isinstance(value, str):
            raise ValueError(f"In an aria snapshot, {key} takes a text, as in '- {key}: words'.")
        if key == "text":
            template.children.append(value)
        else:
            template.props[key[1:]] = value
    elif isinstance(value, list):
        template.children.append(_filled(_parse_key(key), value))
    elif isinstance(value, str):
        template.children.append(_filled(_parse_key(key), [{"text": value}] * bool(value)))
    else:
        raise ValueError(f"In an aria snapshot, each line under {key!r} must start with '- '.")


def _parse_key(key: str) -> Template:
    if not (parts := _KEY.fullmatch(key)):
        raise ValueError(f'In an aria snapshot, {key!r} is not of the form: role "name" [state]')
    template = Template(parts["role"])
    try:
        if parts["pattern"]:
            template.name = _compiled(parts["pattern"])
        elif parts["name"]:
            template.name = squash(json.loads(parts["name"], strict=False))
    except (re.error, ValueError) as error:
        raise ValueError(f"In an aria snapshot, the name in {key!r} is wrong: {error}") from None
    for state, word in re.findall(r"\[\s*([^\]=\s]*)\s*=?\s*([^\]]*?)\s*\]", parts["states"]):
        if state not in STATES:
            raise ValueError(f"Unsupported attribute [{state}].{did_you_mean(state, STATES)}")
        if not (word.isdecimal() if state == "level" else (word or "true") in _WORDS):
            kind = "a number" if state == "level" else "true, false or mixed"
            raise ValueError(f"In an aria snapshot, [{state}] is {word!r}; give {kind}.")
        template.states[state] = int(word) if state == "level" else _WORDS[word or "true"]
    return template


def _compiled(pattern: str) -> re.Pattern[str]:
    """Templates are written with JavaScript's patterns, which name a group without the P."""
    return re.compile(re.sub(r"(?<!\\)\(\?<(?=\w)", "(?P<", pattern))


def _walk(root: AriaNode) -> Iterator[AriaNode | str]:
    pending: list[AriaNode | str] = [root]
    while pending:
        yield (node := pending.pop())
        pending += () if isinstance(node, str) else node.children


def _fits(wanted: Template | str, node: AriaNode | str, inherited: str) -> bool:
    if isinstance(wanted, str) or isinstance(node, str):
        return isinstance(wanted, str) and isinstance(node, str) and _text_fits(wanted, node)
    name = wanted.name
    if not (
        wanted.role in ("", node.role)
        and (name in ("", node.name) if isinstance(name, str) else name.search(node.name))
        and all(node.states.get(state) == value for state, value in wanted.states.items())
        and all(_text_fits(text, node.props.get(prop)) for prop, text in wanted.props.items())
    ):
        return False
    mode = wanted.mode or inherited
    if mode != "contain" and len(wanted.children) != len(node.children):
        return False
    below, remaining = mode if mode == "deep-equal" else "contain", iter(node.children)
    return all(any(_fits(each, child, below) for child in remaining) for each in wanted.children)


def _text_fits(wanted: str, text: str | None) -> bool:
    """What stands between slashes may be a pattern, or a path."""
    if text is None:
        return False
    if text in (wanted, squash(wanted)):
        return True
    if len(wanted) > 2 and wanted[0] == wanted[-1] == "/":
        with suppress(re.error):
            return _compiled(wanted[1:-1]).search(text) is not None
    return False
