"""Seeded properties of the builder and the text form. No browser."""

import json
import random
import re

import pytest

from pytest_cdp import Node, Outline
from pytest_cdp.ax import build_tree
from pytest_cdp.outline.dom_facts import DomFacts
from pytest_cdp.outline.from_chromium import source_nodes
from pytest_cdp.outline.node import walk

SEEDS = range(60)
CONTROLS = ["button", "link", "checkbox", "textbox", "tab", "DisclosureTriangle", "Date"]
CONTAINERS = [
    "generic", "none", "paragraph", "list", "listitem", "table", "row", "cell", "heading",
    "LabelText", "emphasis", "group", "main", "SomethingNew", "columnheader", "dialog",
]  # fmt: skip
WORDS = [
    "lamp",
    "é",
    "日本",
    '"',
    "\\",
    "\n",
    "\r",
    " #ref=7",
    "\x00",
    "\x85",
    "\u2028",
    "\ud800",
    "/x/",
    "... 3",
]


def raw_tree(seed):
    """Raw nodes in no particular order, and the backend ids of the controls among them."""
    chance = random.Random(seed)
    nodes = [
        {"nodeId": "1", "backendDOMNodeId": 1, "role": {"value": "RootWebArea"}, "childIds": []}
    ]
    parents, controls = [nodes[0]], set()
    for number in range(2, chance.randint(3, 120)):
        role = chance.choice(CONTROLS + CONTAINERS + ["StaticText"] * 8)
        parent = chance.choice(parents[-6:])
        named = role not in CONTAINERS or chance.random() < 0.2
        text = " ".join(chance.choices(WORDS, k=chance.randint(1, 5)))
        node = {"nodeId": str(number), "backendDOMNodeId": number, "parentId": parent["nodeId"]}
        node |= {"role": {"value": role}, "name": {"value": text * named}, "childIds": []}
        if role in CONTROLS:
            controls.add(number)
            state = chance.choice(["checked", "disabled", "expanded", "required"])
            node["properties"] = [
                {"name": state, "value": {"value": chance.choice([True, "mixed"])}}
            ]
            node["value"] = {"value": chance.choice(WORDS)}
        elif role in CONTAINERS:
            parents.append(node)
        parent["childIds"].append(node["nodeId"])
        nodes.append(node)
    chance.choice(parents)["childIds"] += ["1", "missing"]
    chance.shuffle(nodes)
    return nodes, controls


def built(raw_nodes):
    """Each ref is the node's backend id."""
    tree = build_tree(source_nodes(raw_nodes, DomFacts()))
    for node in tree.actionable:
        node.ref = str(node.source)
    return tree.roots


def outline_of(seed):
    return Outline(built(raw_tree(seed)[0]), max_chars=0)


def fields(outline):
    return [(d, n.role, n.name, n.value, n.level, n.states, n.ref) for d, n in walk(outline.roots)]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_control_appears_once_and_nothing_internal_does(seed):
    outline = outline_of(seed)
    assert sorted(int(node.ref) for node in outline if node.ref) == sorted(raw_tree(seed)[1])
    assert all(node.role.islower() and node.role not in ("generic", "none") for node in outline)


@pytest.mark.parametrize("seed", SEEDS)
def test_parsing_undoes_rendering(seed):
    outline = outline_of(seed)
    text = str(outline).encode().decode()
    assert len(text.splitlines()) == len(list(outline))
    assert fields(Outline.parse(text)) == fields(outline)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_budget_holds_and_counts_what_it_cut(seed):
    outline = outline_of(seed)
    lines = str(outline).split("\n")
    for budget in (1, 18, 25, 100, 500, len(str(outline)) - 1, len(str(outline))):
        text = str(outline.view(max_chars=budget))
        assert len(text) <= budget
        if 20 <= budget < len(str(outline)):
            *kept, notice = text.split("\n")
            assert kept == lines[: len(kept)]
            assert notice.startswith(f"... {len(lines) - len(kept)} more line")
    assert text == str(outline)


@pytest.mark.parametrize("seed", SEEDS)
def test_chunks_open_with_their_path_and_lose_nothing(seed):
    outline = outline_of(seed)
    lines, joined = str(outline).split("\n"), []
    for chunk in outline.chunks(1200):
        assert len(chunk) <= 1200
        path, depth = [], len(lines[len(joined)]) - len(lines[len(joined)].lstrip())
        for line in reversed(joined):
            if (indent := len(line) - len(line.lstrip())) < depth:
                path, depth = [line, *path], indent
        assert chunk.split("\n")[: len(path)] == path
        joined += chunk.split("\n")[len(path) :]
    assert joined == lines


@pytest.mark.parametrize("role", ["text", "cell"])
def test_a_line_longer_than_a_chunk_continues_in_the_next(role):
    words = 'so "many" words\n' * 200
    chunks = Outline(
        [Node("document", children=[Node(role, words), Node("button", ref="1")])]
    ).chunks(200)
    assert max(map(len, chunks)) <= 200 and chunks[-1].endswith("  button #ref=1")
    assert "".join(map(json.loads, re.findall(r'text (".*")', "\n".join(chunks)))) == words


@pytest.mark.parametrize("seed", SEEDS)
def test_a_diff_accounts_for_every_line(seed):
    old, new = outline_of(seed), outline_of(seed + 1 if seed % 2 else seed)
    chance = random.Random(seed)
    for _ in range(3):
        siblings = chance.choice(
            [node for node in new if node.children or node is new.roots[0]]
        ).children
        siblings.insert(chance.randint(0, len(siblings)), Node("button", "new"))
        del siblings[chance.randrange(len(siblings))]
    change = new.diff(old)
    gone = {*change.removed, *(before for before, _ in change.changed)}
    come = {*change.added, *(after for _, after in change.changed)}
    assert [n.line(refs=False) for n in old if n not in gone] == [
        n.line(refs=False) for n in new if n not in come
    ]
    assert bool(change) == (old != new)


def test_nesting_5000_deep():
    def deep(name):
        nodes = [
            {
                "nodeId": str(n),
                "parentId": str(n - 1),
                "childIds": [str(n + 1)],
                "backendDOMNodeId": n,
            }
            | {"role": {"value": "list" if n % 2 else "generic"}}
            for n in range(10_000)
        ]
        del nodes[0]["parentId"]
        nodes[-1] |= {"role": {"value": "button"}, "name": {"value": name}}
        return Outline(built(nodes))

    outline = deep("A")
    assert max(depth for depth, _ in walk(outline.roots)) == 4999
    assert len(str(outline)) <= 20_000 and outline.records() == []
    assert str(outline.view(interactive=True)) == 'button "A" #ref=9999'
    assert Outline.parse(str(outline.stored())) == outline
    assert deep("B").diff(outline).summary == "1 node changed"
    with pytest.raises(ValueError, match="Allow more than"):
        outline.chunks(1000)
