"""Holding a profile against the tool's own list of its calls."""

from collections.abc import Iterator, Mapping
from typing import Any

from jsonschema import exceptions, validators  # type: ignore[import-untyped]
from referencing import Registry
from referencing.exceptions import Unresolvable

from pytest_cdp.base.text import nearest, printable, shorten
from pytest_cdp.harness.drivers.placeholders import names_in
from pytest_cdp.harness.drivers.profile import CallTemplate, Profile


def find_drift(profile: Profile, schemas: Mapping[str, Any]) -> dict[str, list[str]]:
    """By operation, what the tool would not take or would silently ignore."""
    drift: dict[str, list[str]] = {}
    for name, call in profile.all_calls():
        for problem in _problems(call, schemas):
            if (line := printable(f"{name}: {problem}")) not in drift.setdefault(name, []):
                drift[name].append(line)
    return drift


def _problems(call: CallTemplate, schemas: Mapping[str, Any]) -> Iterator[str]:
    if call.tool is None:  # Resources may come and go, and a command line lists nothing.
        return
    if call.tool not in schemas:
        near = nearest(call.tool, schemas)
        yield f"the tool has no {call.tool}" + (f" (it has {near})" if near else "")
        return
    schema = schemas[call.tool]
    known = schema.get("properties", {})
    # A schema that lists no arguments at all may take any.
    lists_them = "properties" in schema or schema.get("additionalProperties") is False
    for name, template in call.arguments.items():
        if name not in known:
            if lists_them:
                yield f"{call.tool} has no argument {name} (it has {', '.join(known) or 'none'})"
        elif not names_in(template):
            part = {"properties": {name: known[name]}, "$defs": schema.get("$defs", {})}
            if problem := invalid(part, {name: template}):
                yield f"{call.tool}: {problem}"
    for name in schema.get("required", ()):
        if name not in call.arguments and "default" not in known.get(name, {}):
            yield f"{call.tool} needs the argument {name}"


def invalid(schema: Mapping[str, Any], arguments: Mapping[str, Any]) -> str | None:
    """Why the schema does not take these arguments."""
    known = schema.get("properties", {})
    # Some SDKs list an argument that has a default as required.
    required = [each for each in schema.get("required", ()) if "default" not in known.get(each, {})]
    # With a registry of its own, it fetches nothing that a schema refers to.
    validator = validators.validator_for(schema, validators.Draft202012Validator)(
        {**schema, "required": required}, registry=Registry()
    )
    try:
        error = exceptions.best_match(validator.iter_errors(arguments))
    except (Unresolvable, exceptions.UnknownType):
        return None
    if error is None:
        return None
    where = "".join(f"argument {name}: " for name in list(error.absolute_path)[:1])
    return where + shorten(str(error.message), 200)


def typed(arguments: dict[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """A ref or an id that was cut out of text is sent as a number where the tool wants one."""

    def convert(value: Any, wanted: Any) -> Any:
        if not isinstance(wanted, dict):
            return value
        kinds = str([each.get("type") for each in (wanted, *wanted.get("anyOf", ()))])
        numeric = ("integer" in kinds or "number" in kinds) and "string" not in kinds
        return int(value) if numeric and isinstance(value, str) and value.isdecimal() else value

    known = schema.get("properties", {})
    return {name: convert(value, known.get(name)) for name, value in arguments.items()}
