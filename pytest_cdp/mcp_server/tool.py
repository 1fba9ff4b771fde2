"""A function as a tool: its short schema, and the check of a call's arguments."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError, create_model

from pytest_cdp.base.text import squash
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.workspace import Workspace
from pytest_cdp.operations.result import briefly

Function = Callable[..., Awaitable[JSON]]

# A ref is a number to look at, and is often sent as one.
_STRICTNESS = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

F = TypeVar("F", bound=Function)

_READ_ONLY: set[Function] = set()
_SHOWING_THE_PAGE: set[Function] = set()


def read_only(function: F) -> F:
    """It changes nothing in the browser, and no file that the user has."""
    _READ_ONLY.add(function)
    return function


def shows_the_page(function: F) -> F:
    """Its reply has an outline or changes, so the tool also takes `brief`."""
    _SHOWING_THE_PAGE.add(function)
    return function


class ServerTool:
    """The function's first parameter is the workspace. Its docstring's first paragraph is listed,
    and the rest is for `browser_help`."""

    def __init__(self, function: Function) -> None:
        self.name = f"browser_{function.__name__.rstrip('_')}"
        self.read_only = function in _READ_ONLY
        self._function = function
        listed, _, more = (inspect.getdoc(function) or "").partition("\n\n")
        self.description, self.details = squash(listed), squash(more)
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in list(inspect.signature(function).parameters.values())[1:]
        }
        if function in _SHOWING_THE_PAGE:
            fields["brief"] = (bool, False)
        self._model = create_model(self.name, __config__=_STRICTNESS, **fields)

    @property
    def schema(self) -> JSON:
        whole = self._model.model_json_schema()
        properties = {name: _short(each) for name, each in whole["properties"].items()}
        required = {"required": whole["required"]} if "required" in whole else {}
        return {"type": "object", "properties": properties} | required

    async def call(self, workspace: Workspace, arguments: JSON) -> JSON:
        checked = self._checked(arguments)
        brief = checked.pop("brief", False)
        data = await self._function(workspace, **checked)
        return briefly(data) if brief else data

    def _checked(self, arguments: JSON) -> JSON:
        """The error repeats no value, since one may be a password."""
        try:
            return dict(self._model(**{k: v for k, v in arguments.items() if v is not None}))
        except ValidationError as error:
            problems = "; ".join(
                f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()
            )
            takes = ", ".join(self._model.model_fields) or "no arguments"
            raise ValueError(f"{problems}. {self.name} takes {takes}.") from None


def _short(schema: JSON) -> JSON:
    """Without what says nothing: titles, and that an optional argument may be null or false."""
    if "anyOf" in schema:
        (kind,) = (each for each in schema["anyOf"] if each.get("type") != "null")
        schema = schema | kind
    idle = ("title", "anyOf", "additionalProperties")
    return {
        key: _short(value) if key == "items" else value
        for key, value in schema.items()
        if key not in idle and (key != "default" or value)
    }
