"""Joining the pieces of inline text that Chromium reports one by one."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from pytest_cdp.base.text import squash
from pytest_cdp.outline.node import Node


@dataclass(slots=True)
class Piece:
    """Text that may yet be joined with its neighbours."""

    text: str
    source: int | None = None
    names_another: bool = False
    raised: bool = False


Item = Node | Piece


def join_runs(items: Iterable[Item]) -> list[Node]:
    """Turn each run of pieces into a text node, unless all of it is another node's name."""
    nodes: list[Node] = []
    for _, group in itertools.groupby(items, type):
        run = list(group)
        nodes += [item for item in run if isinstance(item, Node)]
        pieces = [item for item in run if isinstance(item, Piece)]
        visible = [piece for piece in pieces if piece.text.strip()]
        if all(piece.names_another for piece in visible):
            continue
        text = ""
        for piece in pieces:
            # Ten squared must not read as 102.
            is_power = piece.raised and text[-1:].isdigit() and piece.text[:1].isdigit()
            text += "^" * is_power + piece.text
        text = text.strip()
        # Only preformatted text still has line breaks here, and its layout means something.
        if text := text if "\n" in text else squash(text):
            nodes.append(Node("text", text, source=visible[0].source))
    return nodes
