"""How the caller spells what an error advises: in Python, in an MCP call or in a shell."""

from contextvars import ContextVar
from typing import NamedTuple


class Terms(NamedTuple):
    """The defaults are Python's."""

    force: str = "force=True"
    unverified: str = "verify=False"
    type_blindly: str = "keyboard.type(verify=False)"
    fill: str = "fill"
    type: str = "type"
    press: str = "press()"
    check: str = "check"
    select: str = "select_option"
    upload: str = "set_input_files"
    outline_a_part: str = "locator.outline()"
    narrow_down: str = "Narrow it down: exact=True, filter(has_text=...), first, last or nth()."
    takes_refs: bool = False
    """Whether the caller names elements by ref, so that a list of candidates should have refs."""


_PYTHON = Terms()

terms: ContextVar[Terms] = ContextVar("terms", default=_PYTHON)
