"""The controls that the suite acts on, so that one that a tool cannot see is charged only once.

The check `perception.targets` fails if the tool does not show one of these. Another check that
then finds no ref for it has nothing to say about its own action, and is `unsupported`.
"""

from collections.abc import Sequence
from itertools import takewhile
from urllib.parse import urlsplit

from pytest_cdp.harness.driver import Snapshot, SnapshotNode, Unseen, Unsupported
from pytest_cdp.harness.steps import DriverStep

Target = tuple[str | None, str]


def _named(**names_by_role: str) -> list[Target]:
    return [
        (None if role == "any" else role, name)
        for role, names in names_by_role.items()
        for name in names.split(", ")
    ]


TARGETS: dict[str, list[Target]] = {
    "/login": _named(textbox="Username, Password", button="Login"),
    "/quotes/": _named(link="Login"),
    "/books/": _named(link="next"),
    "/checks/choice?name=Keep": _named(button="Keep"),
    "/checks/comboboxes": _named(combobox="Destination, Fruit, Country, Colour"),
    "/checks/dialogs": _named(button="Warn, Delete, Rename, Archive, Edit"),
    "/checks/drag": _named(button="Card, Done, Piece, Square"),
    "/checks/fields": _named(
        any="Email, Alarm", textbox="Phone, Query", combobox="Filter, Province, Carrier"
    ),
    "/checks/files": _named(
        any="Attachments, Choose photo", link="Report, Invoice", button="Export, Next"
    ),
    "/checks/form": _named(
        any="Town, Search, Address, Arrival, Story",
        textbox="Search, Nickname, Card",
        combobox="Size",
        checkbox="Newsletter",
    ),
    "/checks/inbox": _named(button="Delete, Open letter, Reload, Switch route", link="Next letter"),
    "/checks/landing": _named(button="Confirm"),
    "/checks/letter": _named(any="Letter"),
    "/checks/links": _named(
        link="Slow page, New window, Nothing new, Forwarder, Frameset, Endless frame, "
        "Endless request",
        button="Inbox, Sign in, Stay",
    ),
    "/checks/modal": _named(button="Pay, Terms"),
    "/checks/network": _named(button="Refresh, Log, Crash, Inspect, Give up, Flood"),
    "/checks/obstacles": _named(
        button="Closed, Ghost, Plain",
        textbox="Comment, Invoice, Region, Pin",
        heading="Obstacles",
        spinbutton="Amount",
        combobox="Size",
        any="Due",
    ),
    "/checks/pointer": _named(
        button="Near, Far, Boxed", link="Two lines, Account", checkbox="Styled", region="Terms"
    ),
    "/checks/sticky": _named(button="Tucked"),
    "/checks/storage": _named(button="Remember, Forget"),
    "/checks/traps": _named(textbox="Price, Voucher, Passphrase", button="Buy"),
    "/checks/twins": _named(button="Remove"),
    "/checks/widgets": _named(
        any="Weekly",
        switch="Alerts",
        textbox="Digit 1, Weight",
        slider="Rating",
        button="Follow, Chat, Wash, Fold",
    ),
}
"""By page, what it shows as soon as it has loaded."""


def charged_to_perception(
    check: str, error: BaseException | None, steps: Sequence[DriverStep]
) -> Unsupported | None:
    """What the check ends in instead, if `error` is one that `perception.targets` reports."""
    if not isinstance(error, Unseen) or check.startswith("perception."):
        return None
    # A control counts only if it was missing from the first look at its page onwards. One that
    # went later may have gone through what the check did, and no other check would tell.
    later = list(takewhile(lambda step: step.operation != "navigate", reversed(steps)))
    if len(later) == len(steps) or any(_shows(step, error) for step in later):
        return None
    opening = steps[-len(later) - 1]
    address = urlsplit(opening.arguments[0])
    page = next(
        (it for it in (f"{address.path}?{address.query}", address.path) if it in TARGETS), ""
    )
    first_look = later[-1:] and later[-1].operation == "snapshot"
    if opening.error or not first_look or (error.role, error.name) not in TARGETS.get(page, ()):
        return None
    return Unsupported(
        f"the tool shows no {error.role or 'node'} {error.name!r} on {page}, "
        "which is charged to perception.targets"
    )


def _shows(step: DriverStep, target: Unseen) -> bool:
    nodes = step.result["nodes"] if step.operation == "snapshot" and step.result else ()
    return bool(
        Snapshot("", [SnapshotNode(*node) for node in nodes]).refs(target.role, target.name)
    )
