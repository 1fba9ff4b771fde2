"""`await` at pdb's prompt, on the event loop that the test's browser belongs to."""

import ast
import asyncio
import inspect
import re
import sys
from collections.abc import Callable
from typing import Any

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.threads import run_on, running_loop

_IN_THE_LOOP = (
    "The event loop cannot go on while the test stands in the middle of it. Stop with `await "
    "page.pause()`, or let the test fail here and run it with --pdb."
)


def teach_await(debugger: Any, loop: asyncio.AbstractEventLoop) -> None:
    """pdb hands a line that is none of its commands to `default`."""
    usual: Callable[[str], object] = debugger.default

    def default(line: str) -> object:
        if not re.search(r"\b(await|async)\b", line):
            return usual(line)
        try:
            _run(line.removeprefix("!").strip(), debugger, loop)
        except (Exception, KeyboardInterrupt) as error:
            debugger.error(f"{type(error).__name__}: {error}")
        return None

    debugger.default = default


def _run(line: str, debugger: Any, loop: asyncio.AbstractEventLoop) -> None:
    code = compile(line + "\n", "<stdin>", "single", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    frame = debugger.curframe
    # Before Python 3.13, pdb keeps its own dict, since reading the frame's undoes assignments.
    names = frame.f_locals if sys.version_info >= (3, 13) else debugger.curframe_locals
    result = eval(code, frame.f_globals, names)
    if not code.co_flags & inspect.CO_COROUTINE:
        return
    if running_loop():
        result.close()
        raise CDPError(_IN_THE_LOOP)
    run_on(loop, result)
