import re

import pytest

from pytest_cdp import AmbiguousError, FileFormatError, Node, NotFoundError, Outline
from pytest_cdp.outline.partial import parse_template, why_not_contained

PAGE = Outline.parse("""
    document "Orders"
      heading "Orders" level=1
      list
        listitem
          link "Order 17"
          button "Say \\"no\\"" disabled #ref=2
        listitem
          link "Order 18"
          checkbox "Paid" checked
      textbox "Search" value="lamp"
""")


def test_find_and_in():
    assert PAGE.find("button").ref == "2"
    assert [node.name for node in PAGE.find_all("link", re.compile(r"\d"))] == [
        "Order 17",
        "Order 18",
    ]
    assert 'Say "no"' in PAGE and 'checkbox "Paid" checked' in PAGE and "paid" not in PAGE
    with pytest.raises(NotFoundError, match=r'no link "Order"\.\nNearest:\n  link "Order 17"'):
        PAGE.find("link", "Order")
    with pytest.raises(
        AmbiguousError, match='2 nodes match link:\n  link "Order 17"\n  link "Order 18"'
    ):
        PAGE.find("link")


@pytest.mark.parametrize(
    ("template", "why"),
    [
        ("heading\ntextbox value=/^la/", None),
        ('document\n  link /\\d+$/\n  checkbox "Paid" checked', None),
        ('listitem\n  link "Order 18"\n  checkbox', None),
        ("listitem\nlistitem", None),
        ("listitem\nlistitem\nlistitem", "not in this order or nesting: listitem"),
        ('listitem\n  link "Order 17"\n  checkbox', "not in this order or nesting: listitem"),
        ("textbox\nheading", "not in this order or nesting: heading"),
        ('list\n  link "Order"', 'nothing matches: link "Order"'),
        ("checkbox disabled", "nothing matches: checkbox disabled"),
        ("heading level=2", "nothing matches: heading level=2"),
    ],
)
def test_containing(template, why):
    found = why_not_contained(parse_template(template), PAGE.roots)
    assert found is None if why is None else found.endswith(why)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('document\n  button "Save', "Line 2 .* check its quotes"),
        ("button Save", '"Save" is not a quoted name'),
        ('- button "Save"', "starts with a role"),
        ('text "C:\\data"', "written twice"),
        ("document\n... 3 more lines", "max_chars=0"),
        ("<<<<<<< HEAD", "merge conflict"),
        ("button /Save/", "only to_contain_outline"),
    ],
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(FileFormatError, match=message):
        Outline.parse(text)


def test_a_template_that_could_not_fail_or_match_is_refused():
    with pytest.raises(FileFormatError, match="empty"):
        parse_template(" \n")
    with pytest.raises(ValueError, match="Did you mean 'button'"):
        parse_template("buton")


@pytest.mark.parametrize(
    ("text", "masks", "stored"),
    [
        ("on 2024-03-15 and 15.03.2024, 3/15/24", ["date"], "on <date> and <date>, <date>"),
        ("Friday, March 15th, 2024 or 15 Mar 2024", ["date"], "<date> or <date>"),
        ("version 1.2.3 of 10.0.0.1", ["date", "time"], "version 1.2.3 of 10.0.0.1"),
        ("9:05 PM to 23:59:59.123, 10:00-11:00", ["time"], "<time> to <time>, <time>-<time>"),
        ("2024-03-15T10:00:00+01:00", ["date", "time"], "<date>T<time>"),
        ("3 p.m., 11 AM, 3:05\u202fp.m. or 7pm", ["time"], "<time>, <time>, <time> or <time>"),
        ("from noon to Midnight", ["time"], "from <time> to <time>"),
        ("afternoon, 3 amps, 13 pm", ["time"], "afternoon, 3 amps, 13 pm"),
        ("5 minutes ago, an hour ago, 3d ago", ["ago"], "<ago>, <ago>, <ago>"),
        ("1\xa0day, 2\xa0hours ago; about 2 years ago", ["ago"], "<ago>; <ago>"),
        ("Just now, yesterday or in 3 days", ["ago"], "<ago>, <ago> or <ago>"),
        ("Chicago, 5 minutes, in 3 steps", ["ago"], "Chicago, 5 minutes, in 3 steps"),
        ("id 123E4567-e89b-12d3-a456-426614174000.", ["uuid"], "id <uuid>."),
        ("Order 17 of 3", [r"(?<=Order )\d+"], "Order <masked> of 3"),
        ("ab 1", [re.compile("[a-z]*")], "<masked> 1"),
        (
            "http://127.0.0.1:5123/a localhost:80 [::1]:99",
            [],
            "http://127.0.0.1:<port>/a localhost:<port> [::1]:<port>",
        ),
        ("shop.test:8123, other.test:8123", [], "shop.test:<port>, other.test:8123"),
    ],
)
def test_the_stored_form(text, masks, stored):
    outline = Outline([Node("textbox", text, text, ref="1")], url="http://shop.test:8123/")
    once = outline.stored(masks)
    assert str(once) == f'textbox "{stored}" value="{stored}"'
    assert once.stored(masks) == once


def table(rows):
    return Outline(
        [
            Node(
                "table",
                children=[Node("row", children=[Node("cell", c) for c in row]) for row in rows],
            )
        ]
    )


def test_large_diffs_are_as_small_as_the_change():
    rows = [(f"Item {n}", "same", "same") for n in range(2500)]
    edited = [("First", "same", "same"), *rows[:900], *rows[901:-1], ("Item 2499", "other", "same")]
    assert (
        table(edited).diff(table(rows)).summary == "4 nodes added, 4 nodes removed, 1 node changed"
    )
    renamed = [(name, "same", "new") for name, *_ in rows]
    assert table(renamed).diff(table(rows)).summary == "2500 nodes changed"
    alike = [("x",)] * 5000
    assert table([("a",), *alike, ("b",)]).diff(table(alike)).summary == "4 nodes added"


def test_a_diff_in_colour():
    assert Outline.parse("list\n  link").diff(Outline.parse("list\n  tab")).lines(colour=True) == [
        "\x1b[2m  list\x1b[0m",
        "\x1b[31m-   tab\x1b[0m",
        "\x1b[32m+   link\x1b[0m",
    ]
