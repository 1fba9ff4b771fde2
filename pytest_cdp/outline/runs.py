"""Joining the pieces of inline text that Chromium reports one by one."""

from collections.abc import Sequence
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


def join_runs(items: Sequence[Item]) -> list[Node]:
    """Turn each run of pieces into a text node, unless all of it is another node's name."""
    nodes: list[Node] = []
    pieces: list[Piece] = []
    for item in (*items, None):
        if isinstance(item, Piece):
            pieces.append(item)
            continue
        if pieces:
            nodes += _text_of(pieces)
            pieces = []
        if item is not None:
            nodes.append(item)
    return nodes


def _text_of(pieces: list[Piece]) -> list[Node]:
    source = next((piece for piece in pieces if piece.text.strip()), pieces[0]).source
    text, says_more = "", False
    for piece in pieces:
        says_more = says_more or bool(not piece.names_another and piece.text.strip())
        # Ten squared must not read as 102.
        is_power = piece.raised and text[-1:].isdigit() and piece.text[:1].isdigit()
        text += "^" * is_power + piece.text
    text = text.strip()
    # Only preformatted text still has line breaks here, and its layout means something.
    text = text if "\n" in text else squash(text)
    return [Node("text", text, source=source)] if text and says_more else []
