"""What a pytest run in another process came to."""

from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree


def seconds_of_tests(
    report: Path, name_of: Callable[[ElementTree.Element], str]
) -> dict[str, float | None]:
    """From a JUnit file. None for a test that did not pass, be it only in its teardown."""
    cases = list(ElementTree.parse(report).iter("testcase"))
    others = (
        case for case in cases if {"error", "failure", "skipped"} & {each.tag for each in case}
    )
    seconds = {name_of(case): float(case.attrib["time"]) for case in cases}
    return seconds | dict.fromkeys(map(name_of, others))
