"""Finding the repeated structure of a table, list or card grid, as rows of named fields."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pytest_cdp.outline import roles
from pytest_cdp.outline.node import Node, walk

Record = dict[str, str]

_ITEMS = ("listitem", "article", "group", "figure", "clickable", "link", "treeitem", "option")
_PAGE_FURNITURE = ("navigation", "banner", "contentinfo", "combobox", "menu", "menubar")


def find_records(roots: Sequence[Node]) -> list[Record]:
    """The structure with the most text. Menus and the like count only if there is no other."""
    best: tuple[tuple[bool, int], list[Record]] = ((False, 0), [])
    furniture_depth = None
    for depth, parent in walk([Node("", children=list(roots))]):
        if furniture_depth is None or depth <= furniture_depth:
            furniture_depth = depth if parent.role in _PAGE_FURNITURE else None
        found = [_table(parent)] if parent.role in roles.TABLES else _repeats(parent.children)
        for records in found:
            # Only fields that most rows have, so that a page's few big sections do not win.
            counts = Counter(key for record in records for key in record)
            shared = {key for key, count in counts.items() if count * 2 > len(records)}
            size = sum(len(record.get(key, "")) for record in records for key in shared)
            score = (furniture_depth is None, size * min(len(records), 4))
            if size and score > best[0]:
                best = (score, records)
    return best[1]


def _table(table: Node) -> list[Record]:
    rows = _grid([row.children for row in table.children if row.role == "row"])
    heads = list(itertools.takewhile(lambda row: _is_header(list(row.values())), rows))
    width = max((max(row, default=-1) + 1 for row in rows), default=0)
    names = []
    for column in range(width):
        above = dict.fromkeys(row[column].text for row in heads if column in row)
        names.append(" ".join(filter(None, above)) or f"column {column + 1}")
    keys = _numbered(names)
    body = filter(None, rows[len(heads) :])
    return [{keys[column]: _content(row[column]) for column in sorted(row)} for row in body]


def _grid(rows: Sequence[Sequence[Node]]) -> list[dict[int, Node]]:
    """Each row's cells by column. One that spans stands in every place that it covers."""
    grid: list[dict[int, Node]] = [{} for _ in rows]
    for number, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while column in grid[number]:
                column += 1
            across, down = cell.span
            for covered in grid[number : number + down]:
                covered.update(dict.fromkeys(range(column, column + across), cell))
    return grid


def _is_header(cells: Sequence[Node]) -> bool:
    kinds = {cell.role for cell in cells if cell.name or cell.children}
    return "columnheader" in kinds and kinds <= roles.HEADERS


def _repeats(siblings: Sequence[Node]) -> Iterator[list[Record]]:
    """Siblings of one role, and unprinted wrappers side by side, as a card grid has."""
    groups: defaultdict[object, list[Sequence[Node]]] = defaultdict(list)
    for node in siblings:
        if node.role in _ITEMS:
            groups[node.role].append([node])
    pending = [(0, siblings)]
    while pending:
        level, nodes = pending.pop()
        boxed = [(node.boxes[level : level + 1], node) for node in nodes]
        for box, members in itertools.groupby(boxed, lambda pair: pair[0]):
            if box:
                card = [node for _, node in members]
                # Cards in different rows of one grid are at the same level.
                groups[level].append(card)
                pending.append((level + 1, card))
    order = {node: index for index, node in enumerate(siblings)}
    for items in groups.values():
        records = [_fields(item) for item in sorted(items, key=lambda item: order[item[0]])]
        if len(alike := _alike(records)) > 1 and not _holds_repeats(alike):
            yield alike


def _alike(records: list[Record]) -> list[Record]:
    """Without the odd ones out, such as a toolbar beside the cards."""
    usual = set(Counter(frozenset(record) for record in records).most_common(1)[0][0])
    return [record for record in records if record and len(usual & set(record)) * 2 >= len(usual)]


def _holds_repeats(records: list[Record]) -> bool:
    """A row of a grid has several headings or pictures: its cards are the records."""
    first = records[0]
    doubled = [key for key in first if " " not in key and f"{key} 2" in first]
    singles = [key for key in first if " " not in key and key not in doubled]
    return len(doubled) > 1 and not singles


def _fields(item: Sequence[Node]) -> Record:
    """Fields are named by role, or by the term before them, or by a form control's own name."""
    fields: list[tuple[str, str]] = []
    term = ""
    for _, node in walk(item):
        if node.role == "term":
            term = node.text.rstrip(":")
        elif node.value is not None or node.role in ("checkbox", "radio", "switch"):
            fields.append((node.name or node.role, _content(node)))
        elif node.name and (node.role != "option" or node is item[0]):
            plain = node.role in ("listitem", "article", "definition")
            fields.append((term or ("text" if plain else node.role), node.name))
            term = ""
        if node.url is not None:
            fields.append(("url", node.url))
    keys = _numbered(key for key, _ in fields)
    return dict(zip(keys, (value for _, value in fields), strict=True))


def _content(node: Node) -> str:
    if node.role in ("checkbox", "radio", "switch"):
        return "checked" if "checked" in node.states else ""
    if node.role in ("textbox", "searchbox", "spinbutton") or node.value is not None:
        return node.value or ""
    return node.text


def _numbered(names: Iterable[str]) -> list[str]:
    """`text`, `text 2`, `text 3`: no field may overwrite another."""
    taken: dict[str, None] = {}
    counts: Counter[str] = Counter()
    for name in names:
        key = name
        while key in taken:
            counts[name] += 1
            key = f"{name} {counts[name] + 1}"
        taken[key] = None
    return list(taken)
