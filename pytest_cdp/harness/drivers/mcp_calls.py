"""Making the calls that a profile lists for an operation."""

from collections.abc import Mapping, Sequence
from typing import Any

from pytest_cdp.base.text import printable
from pytest_cdp.harness.driver import Call, Drift, ProtocolError
from pytest_cdp.harness.drivers.drift import invalid, typed
from pytest_cdp.harness.drivers.mcp_client import McpClient
from pytest_cdp.harness.drivers.placeholders import filled
from pytest_cdp.harness.drivers.profile import CallTemplate, Profile
from pytest_cdp.harness.drivers.replies import Answer, raise_for_failure


class Caller:
    def __init__(
        self,
        profile: Profile,
        mcp: McpClient,
        schemas: Mapping[str, Any],
        values: Mapping[str, Any],
    ) -> None:
        self.calls: list[Call] = []
        self._profile = profile
        self._mcp = mcp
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
        schema = self._schemas[call.tool]
        try:
            arguments = typed(filled(call.arguments, values), schema)
        except KeyError as missing:
            raise ProtocolError(
                f"{call.tool} needs {missing}, but no reply so far matched its `remember` pattern."
            ) from None
        # Sent as it is, it would come back as an error that looks like a refusal.
        if problem := invalid(schema, arguments):
            raise Drift(printable(f"{call.tool} would not take the call: {problem}"))
        self.calls.append(Call(call.tool, arguments, ""))
        answer = await self._mcp.call(call.tool, arguments, call.timeout)
        self.calls[-1] = Call(call.tool, arguments, answer.text)
        for name, pattern in self._profile.remember.items():
            if match := pattern.search(answer.text):
                self._values[name] = match[1]
        raise_for_failure(answer, call, self._profile.failure)
        return answer
