"""`pytest-cdp review`: decide on pending snapshot changes, with no browser and no rerun."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from pytest_cdp.base.errors import FileFormatError, NotFoundError
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import counted, printable
from pytest_cdp.snapshots.pending import Pending, pending_files
from pytest_cdp.snapshots.review_page import review_command, write_review_page

_ANSWERS = {"a": "accept", "r": "reject", "s": "skip", "q": "quit"}


def main(name: str, arguments: Sequence[str]) -> int:
    options = _parser(name).parse_args(arguments)
    output = _output_folder(options.output)
    files, failures = {}, 0
    for path in pending_files(output):
        try:
            files[path] = Pending.read(path)
        except FileFormatError as error:
            failures += _complain(error)
    names = options.accept or options.reject or []
    chosen = _named(files, names) if names else dict(files)
    if not chosen:
        print(
            f"No snapshot changes are pending in {output}.",
            file=sys.stderr if options.list else None,
        )
    if options.list:
        for pending in chosen.values():
            print("\t".join(map(printable, (pending.snapshot, pending.test, pending.summary))))
        return 2 if failures else 0
    for_all = "accept" if options.accept is not None else None
    for_all = "reject" if options.reject is not None else for_all
    try:
        for number, (path, pending) in enumerate(chosen.items(), start=1):
            decision = for_all or _ask(pending, f"[{number}/{len(chosen)}]")
            if decision == "quit":
                break
            try:
                if decision == "accept":
                    pending.accept(_root_of(pending))
            except (FileFormatError, NotFoundError) as error:
                failures += _complain(error)
                continue
            if decision != "skip":
                path.unlink(missing_ok=True)
                del files[path]
                print(f"{decision.capitalize()}ed {printable(pending.snapshot)}")
    finally:
        if chosen:
            write_review_page(output, list(files.values()), review_command(output, Path.cwd()))
    if files:
        print(f"{counted(len(files), 'change')} still pending.")
    return 2 if failures else 0


def _parser(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"pytest-cdp {name}",
        description="Show each snapshot change of the last run, and ask what to do with it.",
        epilog="A NAME is a test's id or name, or a snapshot's path or file name.",
    )
    parser.add_argument("--output", "--cdp-output", type=Path, help="the run's output folder")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--list", action="store_true", help="print a line for each change")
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


def _root_of(pending: Pending) -> Path:
    """The project that we are in, since the run may have been on another machine."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        # The installed suite's modules are in no project, but its tool views are.
        if (folder / pending.module).is_file() or (folder / pending.snapshot).is_file():
            return folder
    raise NotFoundError(
        f"{printable(pending.module)} is not here. Run the review in the project's folder."
    )


def _ask(pending: Pending, position: str) -> str:
    colour = not os.environ.get("NO_COLOR") and bool(
        sys.stdout.isatty() or os.environ.get("FORCE_COLOR")
    )
    print(f"\n{position} {printable(pending.test)}")
    print(f"{printable(pending.snapshot)}: {pending.summary}\n")
    print("\n".join(pending.change.lines(colour=colour)), end="\n\n")
    while True:
        try:
            answer = input("[a]ccept, [r]eject, [s]kip or [q]uit? ").strip().lower()
        except EOFError:
            print()
            return "quit"
        if answer in _ANSWERS or answer in _ANSWERS.values():
            return _ANSWERS[answer[0]]


def _complain(error: Exception) -> int:
    print(f"pytest-cdp review: {error}", file=sys.stderr)
    return 1
