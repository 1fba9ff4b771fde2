"""A profile: how the driver contract maps to a tool's calls."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from pytest_cdp.harness.driver import OPERATIONS, OWN_BROWSER, REFS, RESTART
from pytest_cdp.harness.drivers.placeholders import names_in

T = TypeVar("T")

BROWSER = ("endpoint", "websocket", "port")
"""A profile that uses none of these placeholders is for a tool that opens its own browser."""
EVERYWHERE = (*BROWSER, "folder", "python", "chromium", "server_port")
POINTS = {"ref": ("x", "y"), "onto": ("onto_x", "onto_y")}
"""What a tool that acts by coordinates has beside each target."""

PLACEHOLDERS: dict[str, tuple[str, ...]] = dict.fromkeys(OPERATIONS, ()) | {
    "navigate": ("url",),
    "click": ("ref",),
    "hover": ("ref",),
    "fill": ("ref", "text"),
    "type": ("ref", "text"),
    "press": ("ref", "key"),
    "select": ("ref", "option"),
    "drag": ("ref", "onto"),
    "upload": ("ref", "paths"),
    "download": ("ref", "path"),
    "scroll": ("ref", "dy", "direction", "distance"),
    "evaluate": ("function",),
    "find_text": ("text",),
    "wait_for_text": ("text",),
    "answer_dialog": ("ref", "accept", "answer", "text"),
    "open_tab": ("url",),
    "select_tab": ("index", "tab"),
    "close_tab": ("index", "tab"),
    "save_state": ("path",),
    "load_state": ("path",),
    "block": ("glob", "pathname"),
    "screenshot": ("path",),
}
"""Each operation's own."""


def _compiled(pattern: object) -> object:
    try:
        return re.compile(pattern, re.MULTILINE) if isinstance(pattern, str) else pattern
    except re.error as error:
        raise ValueError(f"not a regular expression: {error}") from None


Pattern = Annotated[re.Pattern[str], BeforeValidator(_compiled)]
Several = Annotated[list[T], BeforeValidator(lambda it: it if isinstance(it, list) else [it])]
Seconds = Annotated[float, Field(gt=0, lt=1000)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Read(_Table):
    """Where a value is in a reply. With nothing set, it is the whole text."""

    path: str | None = None
    pattern: Pattern | None = None
    file: bool = False


class CallTemplate(_Table):
    """One of `tool`, `resource` and `run` says what is called."""

    tool: str | None = None
    arguments: dict[str, Any] = {}
    resource: str | None = None
    run: list[str] | None = None
    when: str | None = None
    unless: str | None = None
    each: str | None = None
    optional: bool = False
    refused: Pattern | None = None
    timeout: Seconds | None = None

    @model_validator(mode="after")
    def _calls_one_thing(self) -> Self:
        if [self.tool, self.resource, self.run].count(None) != 2:
            raise ValueError("give one of `tool`, `resource` and `run`")
        if self.arguments and not self.tool:
            raise ValueError("`arguments` go with `tool`")
        return self

    @property
    def title(self) -> str:
        return self.tool or self.resource or " ".join(self.run or ())

    @property
    def placeholders(self) -> set[str]:
        return names_in([self.arguments, self.resource, self.run])


class Limits(_Table):
    """What an operation cannot do. A check that asks for it is unsupported."""

    files: Annotated[int, Field(ge=1)] | None = None
    chords: bool = True


class Operation(_Table):
    calls: list[CallTemplate] = []
    limits: Limits = Limits()
    unsupported: str | None = None
    read: Several[Read] = [Read()]
    rows: Pattern | None = None
    fields: dict[str, str] = {}

    @model_validator(mode="before")
    @classmethod
    def _one_call_needs_no_list(cls, data: Any) -> Any:
        if (
            not isinstance(data, dict)
            or "calls" in data
            or not {"tool", "resource", "run"} & {*data}
        ):
            return data
        call = {key: data[key] for key in data if key in CallTemplate.model_fields}
        return {key: data[key] for key in data if key not in call} | {"calls": [call]}

    @model_validator(mode="after")
    def _says_how_or_why_not(self) -> Self:
        if bool(self.calls) == bool(self.unsupported):
            raise ValueError("give one of `tool`, `resource`, `run`, `calls` and `unsupported`")
        return self


class PageFormat(_Table):
    """How the tool shows a page."""

    nodes: Several[Pattern] = []
    roles: dict[str, Several[str]] = {}
    """For a tool that names tags: the roles that each may stand for."""
    ref: str = "{ref}"
    ref_marks: Pattern | None = None
    after_action: Several[Read] = []


class Failure(_Table):
    """How the tool says no, other than by isError."""

    ok: str | None = None
    message: str | None = None
    refused: Pattern | None = None
    protocol: Several[Pattern] = []
    rpc_refusals: Several[Pattern] = []


class OwnBrowser(_Table):
    """What replaces `args` and `env` in the checks where the tool launches its own browser."""

    args: list[str] | None = None
    env: dict[str, str] | None = None
    needed_for: list[str] = []
    """Operations that the tool has only in a browser of its own."""


class Profile(_Table):
    name: Annotated[str, Field(min_length=1)]
    tool: str
    """The name of the first profile in its line of `extends`."""
    command: Annotated[list[str], Field(min_length=1)]
    args: list[str] = []
    url: str | None = None
    """Where the command serves streamable HTTP. Without it, the server speaks on stdio."""
    env: dict[str, str] = {}
    own_browser: OwnBrowser | None = None
    pass_env: list[str] = []
    files: dict[str, str] = {}
    install: str = ""
    version_args: list[str] = []
    pid_files: list[str] = []
    timeout: Seconds | None = None
    targets: Several[Literal["ref", "css", "point"]] = ["ref"]
    start: list[CallTemplate] = []
    stop: list[CallTemplate] = []
    keys: dict[str, str] = {}
    """The tool's own names for keys, by the DOM's."""
    remember: dict[str, Pattern] = {}
    page: PageFormat = PageFormat()
    failure: Failure = Failure()
    operations: dict[str, Operation]

    def all_calls(self) -> Iterator[tuple[str, CallTemplate]]:
        """Each with its operation, or with `start` or `stop`."""
        yield from (("start", call) for call in self.start)
        yield from (("stop", call) for call in self.stop)
        for name, operation in self.operations.items():
            yield from ((name, call) for call in operation.calls)

    @property
    def placeholders(self) -> set[str]:
        own = names_in([self.command, self.args, self.url, self.env, self.files])
        return own.union(*(call.placeholders for _, call in self.all_calls()))

    @property
    def is_command_line(self) -> bool:
        return any(call.run is not None for _, call in self.all_calls())

    def for_check(self, needs: Collection[str]) -> Self:
        own = {OWN_BROWSER, *(self.own_browser.needed_for if self.own_browser else ())}
        return self if own.isdisjoint(needs) else self._with_own_browser()

    def _with_own_browser(self) -> Self:
        own = self.own_browser or OwnBrowser()
        return self.model_copy(update=own.model_dump(exclude_none=True, exclude={"needed_for"}))

    def lacks(self, need: str) -> str | None:
        if need == OWN_BROWSER:
            launches = self._with_own_browser().placeholders.isdisjoint(BROWSER)
            return None if launches else f"{self.name} has no own_browser in its profile"
        if need == RESTART:
            by_port = self.placeholders & {*BROWSER} and "websocket" not in self.placeholders
            return None if by_port else f"{self.name} does not attach to a port of ours"
        if need == REFS:
            other = "selectors" if "css" in self.targets else "coordinates"
            return None if "ref" in self.targets else f"{self.name} has no refs, only {other}"
        operation = self.operations.get(need)
        if operation and operation.calls:
            return None
        return f"{self.name} has no {need}" + (f": {operation.unsupported}" if operation else "")
