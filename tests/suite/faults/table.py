"""A fault is our own driver with some operations replaced."""

from typing import NamedTuple

from pytest_cdp import Refused
from pytest_cdp.harness.driver import Reply
from pytest_cdp.harness.drivers.builtin import PageDriver

# What a check must say: its verdict, and a part of its reason.
NO_EFFECT = ("false-success", "said done, but the site saw")
NOT_REFUSED = ("false-success", "had to refuse")
DENIED = ("false-error", "yet the tool said")

IDLE_SECONDS = 0.3
"""What stands for the suite's idle time in these runs."""


def fails(reason):
    return "fail", reason


class Fault(NamedTuple):
    driver: type[PageDriver]
    caught_by: dict[str, tuple[str, str]]


FAULTS: dict[str, Fault] = {}


def fault(caught_by):
    def register(driver):
        FAULTS[driver.__name__] = Fault(driver, caught_by)
        return driver

    return register


def replacing(name, operation, function, caught_by):
    fault(caught_by)(type(name, (PageDriver,), {operation: function}))


def ignoring(operation, caught_by):
    """It says done, and does nothing."""

    async def nothing(self, *arguments):
        return Reply()

    replacing(f"Ignores_{operation}", operation, nothing, caught_by)


def swallowing(operation, caught_by, instead=None):
    """It says done where ours refuses."""

    async def quietly(self, *arguments):
        try:
            return await getattr(PageDriver, operation)(self, *arguments)
        except Refused:
            return Reply() if instead is None else instead

    replacing(f"Swallows_{operation}", operation, quietly, caught_by)


def denying(operation, caught_by):
    """It does the thing, and reports an error."""

    async def then_deny(self, *arguments):
        await getattr(PageDriver, operation)(self, *arguments)
        raise Refused("Execution context was destroyed")

    replacing(f"Denies_{operation}", operation, then_deny, caught_by)


def scripted(name, operation, script, caught_by):
    """It runs a script on the element, in place of real input."""

    async def by_script(self, ref, argument=None):
        await self.page.ref(ref).evaluate(script, argument)
        return Reply()

    replacing(name, operation, by_script, caught_by)
