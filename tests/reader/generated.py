"""Seeded pages: ordinary markup and styles, mixed at random."""

import random
from dataclasses import dataclass, field

STYLE = """<style>
.before::before { content: "Pre" } .after::after { content: " post" } .clear::after { content: ""; display: block }
.attr::before { content: attr(title) } .alt::before { content: "*" / "Star" } .count::before { content: counter(n) ". " }
.icon::before { content: "\\f090" } .ruled td { border: 1px solid } .under td { border-bottom: 1px solid }
.striped tr:nth-child(odd) { background: #eee } .collapse { border-collapse: collapse }
</style>"""
# Custom elements are upgraded, and get their shadow roots, as they are parsed.
SCRIPT = """<script>if (!customElements.get("x-open")) {
const define = (tag, make) => customElements.define(tag, class extends HTMLElement { constructor() { super(); make(this) } });
define("x-open", (host) => host.attachShadow({ mode: "open" }).innerHTML = "<b>in</b> <slot>none</slot>");
define("x-closed", (host) => host.attachShadow({ mode: "closed" }).innerHTML = "<button><slot></slot></button>");
define("x-switch", (host) => Object.assign(host.attachInternals(), { role: "switch", ariaChecked: "true" }));
}</script>"""
# With this many elements before it, a page is read with the help of its style sheets.
PADDING = f"<div>{'<i role=none></i>' * 250}</div>"

WORDS = ["lamp", "Desk", "2", "10", "rug and mat", "it's", "Café", "x-ray", "a\n  b", "&nbsp;"]
SPACES = ["", "", " ", " ", "\n  "]
IDS = ["a", "b", "c", "d"]
INLINE = "span span span b em strong code a a a button label sup del time q abbr small x-open x-closed x-switch x-plain"
BLOCKS = (
    "div div div div p p h1 h3 section article nav main header footer aside form blockquote pre "
    "figure address dialog li summary"
)
ROLES = (
    "button link checkbox switch radio tab tablist tabpanel menu menuitem menuitemcheckbox listbox option "
    "combobox textbox slider progressbar tree treeitem group region dialog alert status img heading list "
    "listitem none presentation toolbar tooltip grid row gridcell separator navigation nonsense"
)
STYLES = (
    "display:block display:inline display:inline-block display:flex display:inline-flex display:none "
    "display:contents display:grid visibility:hidden visibility:visible cursor:pointer cursor:pointer "
    "text-transform:uppercase text-transform:capitalize white-space:pre white-space:pre-line float:left "
    "position:absolute position:relative overflow:auto opacity:0"
)
ATTRIBUTES = (
    "aria-label=Said title=Tip hidden inert aria-hidden=true tabindex=0 tabindex=-1 onclick=1 onmouseover=1 "
    "draggable=true aria-expanded=true aria-expanded=false aria-checked=true aria-checked=mixed "
    "aria-pressed=true aria-selected=true aria-disabled=true aria-required=true aria-invalid=true "
    "aria-readonly=true aria-level=3 aria-valuenow=7 aria-valuetext=Some aria-current=page contenteditable "
    "class=before class=after class=clear class=attr class=alt class=count class=icon lang=de"
)
INPUTS = "text text checkbox checkbox radio password email number search range date color file submit button hidden"
FIELD_ATTRIBUTES = "value=3 value=Text checked disabled readonly required placeholder=Hint"


@dataclass
class Tag:
    name: str
    attributes: list = field(default_factory=list)
    children: list = field(default_factory=list)

    def __str__(self):
        opening = f"<{' '.join([self.name, *self.attributes])}>"
        void = self.name in ("input", "img", "br", "hr")
        return opening if void else f"{opening}{''.join(map(str, self.children))}</{self.name}>"


def page(seed, size=12):
    return STYLE + SCRIPT + PADDING * (seed % 2) + str(body(seed, size))


def body(seed, size):
    maker = _Maker(seed)
    return Tag("div", [], [maker.element(3) for _ in range(size)])


class _Maker:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.free_ids = list(IDS)

    def one_of(self, words):
        return self.chance.choice(words.split())

    def maybe(self, likelihood, attribute):
        return [attribute] if self.chance.random() < likelihood else []

    def text(self):
        return "".join(self.chance.choice(each) for each in (SPACES, WORDS, SPACES))

    def tag(self, name, children=(), *attributes):
        given = [
            *attributes,
            *self.maybe(0.12, f"role={self.one_of(ROLES)}"),
            *self.maybe(0.2, f"style={self.one_of(STYLES)}"),
            *self.maybe(0.25, self.one_of(ATTRIBUTES)),
            *self.maybe(0.08, self.one_of(ATTRIBUTES)),
            *self.maybe(0.03, f"aria-labelledby={self.chance.choice(IDS)}"),
        ]
        if self.free_ids and self.chance.random() < 0.08:
            given.append(f"id={self.free_ids.pop()}")
        return Tag(name, given, list(children))

    def content(self, depth, inline=False):
        def part():
            roll = self.chance.random()
            if roll < 0.5 or depth <= 0:
                return self.text() if roll < 0.9 else " "
            return self.element(depth - 1, inline)

        return [part() for _ in range(self.chance.randint(0, 3))]

    def several(self, make):
        return [make() for _ in range(self.chance.randint(1, 3))]

    def element(self, depth, inline=False):
        roll = self.chance.random()
        if roll < 0.2:
            return self.leaf()
        if roll < 0.55 or inline:
            name = self.one_of(INLINE)
            own = {
                "a": self.maybe(0.8, "href=/to"),
                "label": self.maybe(0.4, f"for={self.chance.choice(IDS)}"),
            }
            return self.tag(name, self.content(depth, inline=True), *own.get(name, ()))
        if roll < 0.8:
            name = self.one_of(BLOCKS)
            return self.tag(
                name, self.content(depth, name in ("p", "h1", "h3")), *["open"] * (name == "dialog")
            )
        return self.structure(depth)

    def field(self):
        own = [self.one_of(FIELD_ATTRIBUTES) for _ in range(self.chance.randint(0, 2))]
        # A field's own parts belong to the browser, and another role would lay them bare.
        made = self.tag("input", [], f"type={self.one_of(INPUTS)}", *own)
        made.attributes = [
            each for each in made.attributes if not each.startswith(("role", "class"))
        ]
        return made

    def leaf(self):
        match self.one_of("input input labelled labelled img br hr select textarea svg progress"):
            case "input":
                return self.field()
            case "labelled":
                return self.tag(
                    "label",
                    self.chance.sample([self.field(), *self.content(1, True), self.text()], 2),
                )
            case "img":
                return self.tag(
                    "img",
                    [],
                    "width=9",
                    "height=9",
                    *self.maybe(0.8, self.one_of('alt=Photo alt=""')),
                )
            case "select":
                options = self.several(
                    lambda: Tag(
                        "option", self.maybe(0.3, self.one_of("selected disabled")), [self.text()]
                    )
                )
                return Tag(
                    "select",
                    self.maybe(0.5, self.one_of("multiple required disabled title=Tip")),
                    options,
                )
            case "textarea":
                return self.tag("textarea", [self.text()])
            case "svg":
                title = self.maybe(0.4, Tag("title", [], ["Drawn"]))
                return self.tag("svg", [*title, Tag("circle", ["r=4"])], "width=9", "height=9")
            case "progress":
                return self.tag("progress", [], *self.maybe(0.7, "value=0.3"))
            case name:
                return Tag(name)

    def structure(self, depth):
        def holding(name, *attributes):
            return self.tag(name, self.content(depth - 1), *attributes)

        match self.one_of("table table ul dl details fieldset widget"):
            case "table":
                rows = self.several(
                    lambda: self.tag(
                        "tr", self.several(lambda: holding(self.one_of("td td td td td th")))
                    )
                )
                look = self.maybe(0.5, f"class={self.one_of('ruled under striped collapse')}")
                return self.tag(
                    "table", [*self.maybe(0.2, holding("caption")), Tag("tbody", [], rows)], *look
                )
            case "ul":
                return self.tag(self.one_of("ul ol"), self.several(lambda: holding("li")))
            case "dl":
                return self.tag("dl", [holding("dt"), holding("dd")])
            case "details":
                return self.tag(
                    "details",
                    [*self.maybe(0.9, holding("summary")), *self.content(depth)],
                    *self.maybe(0.5, "open"),
                )
            case "fieldset":
                return self.tag(
                    "fieldset",
                    [holding("legend"), *self.content(depth)],
                    *self.maybe(0.3, "disabled"),
                )
            case _:
                outer, inner = self.one_of(
                    "listbox/option tree/treeitem tablist/tab menu/menuitem radiogroup/radio"
                ).split("/")
                return self.tag(
                    "div", self.several(lambda: holding("div", f"role={inner}")), f"role={outer}"
                )
