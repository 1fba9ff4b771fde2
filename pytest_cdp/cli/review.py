"""`pytest-cdp review`: decide on pending snapshot changes, with no browser and no rerun."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base.errors import FileFormatError, NotFoundError
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import counted, printable
from pytest_cdp.snapshots.groups import grouped
from pytest_cdp.snapshots.kinds import PICTURE
from pytest_cdp.snapshots.pending import Pending
from pytest_cdp.snapshots.review import Decision, Review, review_command

_MOST_NAMES = 10


def main(name: str, arguments: Sequence[str]) -> int:
    options = _parser(name).parse_args(arguments)
    output = _output_folder(options.output)
    review = Review(output, review_command(output, Path.cwd()))
    failures = sum(map(_complain, review.unreadable.values()))
    names = options.accept or options.reject or []
    chosen = list((_named(review.changes, names) if names else review.changes).values())
    if not chosen:
        print(
            f"No snapshot changes are pending in {output}.",
            file=sys.stderr if options.list else None,
        )
    if options.list or not chosen:
        for pending in chosen:
            print("\t".join(map(printable, (pending.snapshot, pending.test, pending.summary))))
        return 2 if failures else 0
    try:
        if options.web:
            review = _serve(review)
        elif options.accept is not None or options.reject is not None:
            failures += _decide(review, chosen, "reject" if options.accept is None else "accept")
        else:
            failures += _go_through(review, grouped(chosen))
    finally:
        review.write_pages()
    if review.changes:
        print(f"{counted(len(review.changes), 'change')} still pending.")
    return 2 if failures else 0


def _serve(review: Review) -> Review:
    from pytest_cdp.cli.review_server import ReviewServer

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    ReviewServer(review).run()
    return Review(review.output, review.command)


def _go_through(review: Review, groups: list[list[Pending]]) -> int:
    failures = 0
    # A group that is taken apart puts its members next in the list.
    for number, group in enumerate(groups, start=1):
        answer = _ask(group, f"[{number}/{len(groups)}]", review.command)
        if answer == "quit":
            break
        if answer == "each":
            groups[number:number] = [[pending] for pending in group]
        elif answer != "skip":
            failures += _decide(review, group, "accept" if answer == "accept" else "reject")
    return failures


def _decide(review: Review, changes: list[Pending], decision: Decision) -> int:
    """Returns how many could not be decided."""
    failures = 0
    for pending in changes:
        try:
            review.decide(pending, decision)
        except (FileFormatError, NotFoundError) as error:
            failures += _complain(error)
        else:
            print(f"{decision.capitalize()}ed {printable(pending.snapshot)}")
    return failures


def _parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Show each snapshot change of the last run, and ask what to do with it.",
        epilog="A NAME is a test's id or name, or a snapshot's path or file name.",
    )
    parser.add_argument("--output", "--cdp-output", type=Path, help="the run's output folder")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--list", action="store_true", help="print a line for each change")
    mode.add_argument("--web", action="store_true", help="decide in a browser, with pictures")
    mode.add_argument("--accept", nargs="*", metavar="NAME", help="store all, or the named ones")
    mode.add_argument("--reject", nargs="*", metavar="NAME", help="drop all, or the named ones")
    return parser


def _output_folder(given: Path | None) -> Path:
    if given and not given.is_dir():
        raise NotFoundError(f"There is no folder {given}. Give the run's output folder.")
    near = (folder / Settings.output for folder in (Path.cwd(), *Path.cwd().parents))
    usual = next(filter(Path.is_dir, near), Settings.output)
    flags = {"output": given} if given else {}
    return resolve(defaults={"output": usual}, flags=flags).output.absolute()


def _named(files: dict[Path, Pending], names: Sequence[str]) -> dict[Path, Pending]:
    """Whole names only, so that `test_cart` does not also accept `test_cart_empty`."""
    chosen: dict[Path, Pending] = {}
    for name in names:
        found = {path: pending for path, pending in files.items() if name in _names_of(pending)}
        if not found:
            listed = "".join(f"\n  {printable(each.snapshot)}" for each in files.values())
            raise NotFoundError(f"No pending change is named {name!r}. Pending:{listed or ' none'}")
        chosen |= found
    return chosen


def _names_of(pending: Pending) -> set[str]:
    file = Path(pending.snapshot).name
    module, _, test = pending.test.partition("::")
    plain, bracket, parameters = test.partition("[")
    function = plain.rpartition("::")[2]
    by_test = {pending.test, module, test, function, function + bracket + parameters}
    return by_test | {pending.snapshot, file, file.removesuffix(pending.kind.suffix)}


def _ask(group: list[Pending], position: str, command: str) -> str:
    colour = not os.environ.get("NO_COLOR") and bool(
        sys.stdout.isatty() or os.environ.get("FORCE_COLOR")
    )
    first, answers = group[0], ["accept", "reject", "skip", "quit"]
    if len(group) == 1:
        lines = [f"{position} {first.test}", f"{first.snapshot}: {first.summary}"]
    else:
        lines = [f"{position} The same change in {len(group)} snapshots: {first.summary}"]
        lines += [f"  {each.snapshot}" for each in group[:_MOST_NAMES]]
        lines += [f"  ... {len(group) - _MOST_NAMES} more"] * (len(group) > _MOST_NAMES)
        answers.insert(2, "each")
    lines += [first.other_machine] * bool(first.other_machine)
    shown = first.change.lines(colour=colour)
    shown += [f"To see the picture: {command} --web"] * (first.kind is PICTURE)
    print("", *map(printable, lines), "", *shown, "", sep="\n")
    *most, last = (f"[{each[0]}]{each[1:]}" + " alone" * (each == "each") for each in answers)
    while True:
        try:
            given = input(f"{', '.join(most)} or {last}? ").strip().lower()
        except EOFError:
            print()
            return "quit"
        if answer := next((each for each in answers if given in (each, each[0])), None):
            return answer


def _complain(error: Exception) -> int:
    print(f"pytest-cdp review: {error}", file=sys.stderr)
    return 1
