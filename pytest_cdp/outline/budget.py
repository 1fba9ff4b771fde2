"""Fitting an outline into a number of characters."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pytest_cdp.base.text import counted, quote
from pytest_cdp.outline.node import Node, walk

_LEAST_ROOM = 24


def cut(lines: Sequence[str], max_chars: int) -> str:
    """As many whole lines as fit together with a last one that counts the rest."""
    if not max_chars or sum(map(len, lines)) + len(lines) - 1 <= max_chars:
        return "\n".join(lines)

    def notice(kept: int) -> str:
        return f"... {counted(len(lines) - kept, 'more line')}"

    kept = used = 0
    while (used := used + len(lines[kept]) + 1) + len(notice(kept + 1)) <= max_chars:
        kept += 1
    return "\n".join([*lines[:kept], notice(kept)])[:max_chars]


def split(roots: Sequence[Node], max_chars: int) -> list[str]:
    """Chunks of at most `max_chars`, each opening with the lines of its ancestors."""
    chunks: list[list[str]] = [[]]
    path: list[str] = []
    used = 0
    for depth, node in walk(roots):
        del path[depth:]
        opening = sum(len(line) + 1 for line in path)
        # A parent's line opens later chunks too, so it must leave room for its children.
        room = max_chars - opening
        whole = "  " * depth + node.line()
        long = len(whole) > (max(room // 2, room - 80) if node.children else room)
        for line in _pieces(node, depth, room, max_chars) if long else [whole]:
            if used + len(line) > max_chars:
                chunks.append(path.copy())
                used = sum(len(each) + 1 for each in path)
            chunks[-1].append(line)
            used += len(line) + 1
            if len(path) == depth and node.role != "text":
                path.append(line)
    return ["\n".join(chunk) for chunk in chunks if chunk]


def _pieces(node: Node, depth: int, room: int, max_chars: int) -> Iterator[str]:
    """A node too long for one chunk: its name and value continue as text lines under it."""
    rest = " ".join(filter(None, (node.name, node.value, node.url)))
    if node.role != "text":
        head = "  " * depth + replace(node, name="", value=None, url=None).line()
        whole = "  " * depth + node.line()
        if len(whole) <= len(head) + _LEAST_ROOM * 2 and len(whole) <= room:
            head, rest = whole, ""
        _need(len(head), room, max_chars)
        yield head
        room, depth = room - len(head) - 1, depth + 1
    prefix = "  " * depth + "text "
    while rest:
        _need(len(prefix) + _LEAST_ROOM, room, max_chars)
        size = room - len(prefix) - 2
        while len(prefix) + len(quote(rest[:size])) > room:
            size = size * 3 // 4
        if size < len(rest):
            size = rest.rfind(" ", size // 2, size) + 1 or size
        yield prefix + quote(rest[:size])
        rest = rest[size:]


def _need(needed: int, room: int, max_chars: int) -> None:
    if needed > room:
        raise ValueError(
            f"A chunk of {max_chars} characters cannot hold a line with its path from the root. "
            f"Allow more than {max_chars + needed - room}, or take a subtree's outline."
        )
