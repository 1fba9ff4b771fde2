"""Making the calls that a profile lists for an operation."""

import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pytest_cdp.base.text import printable
from pytest_cdp.harness.driver import Call, Drift, ProtocolError, Refused
from pytest_cdp.harness.drivers.drift import invalid, typed
from pytest_cdp.harness.drivers.placeholders import filled
from pytest_cdp.harness.drivers.profile import CallTemplate, Profile
from pytest_cdp.harness.drivers.replies import Answer, as_text, raise_for_failure
from pytest_cdp.harness.drivers.transport import Request, Transport


class Caller:
    def __init__(
        self,
        profile: Profile,
        transport: Transport,
        schemas: Mapping[str, Any],
        values: Mapping[str, Any],
    ) -> None:
        self.calls: list[Call] = []
        self._profile = profile
        self._transport = transport
        self._schemas = schemas
        self._values = dict(values)

    async def run(self, calls: Sequence[CallTemplate], **given: Any) -> list[Answer]:
        """The answers of those that apply. The first failure ends them."""
        answers = []
        for call in calls:
            if (call.when and not given[call.when]) or (call.unless and given[call.unless]):
                continue
            for item in given[call.each] if call.each else [None]:
                answers.append(await self._make(call, self._values | given | {"item": item}))
        return answers

    async def _make(self, call: CallTemplate, values: dict[str, Any]) -> Answer:
        schema = self._schemas[call.tool] if call.tool else {}
        try:
            arguments = typed(filled(call.arguments, values), schema)
            resource, run = filled(call.resource, values), _words(call.run or (), values)
        except KeyError as missing:
            raise ProtocolError(
                f"{call.title} needs {missing}, but no reply so far matched its `remember` pattern."
            ) from None
        # Sent as it is, it would come back as an error that looks like a refusal.
        if problem := invalid(schema, arguments):
            raise Drift(printable(f"{call.tool} would not take the call: {problem}"))
        self.calls.append(Call(call.tool or resource or shlex.join(run), arguments, ""))
        request = Request(call.tool, arguments, resource, run, call.timeout)
        answer = await self._transport.send(request)
        self.calls[-1] = self.calls[-1]._replace(reply=answer.text)
        for name, pattern in self._profile.remember.items():
            if match := pattern.search(answer.text):
                self._values[name] = match[1]
        with suppress(*[Refused] * call.optional):
            raise_for_failure(answer, call, self._profile.failure)
        return answer


def _words(templates: Sequence[str], values: Mapping[str, Any]) -> list[str]:
    """A list gives a word for each item, and a placeholder with no value gives none."""
    parts = (filled(each, values) for each in templates)
    items = (item for part in parts for item in (part if isinstance(part, list) else [part]))
    return [as_text(item) for item in items if item is not None]
