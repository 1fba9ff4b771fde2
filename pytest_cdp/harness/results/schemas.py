"""How a tool's calls changed between two versions. Descriptions are left out of it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

_PROSE = ("description", "title", "examples", "$schema")


def schema_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[str]:
    for name in sorted(old.keys() | new.keys()):
        if name not in new:
            yield f"{name}: removed"
        elif name not in old:
            yield f"{name}: added"
        else:
            yield from (f"{name}: {change}" for change in _argument_changes(old[name], new[name]))


def _argument_changes(old_schema: Any, new_schema: Any) -> Iterator[str]:
    old, new = _arguments(old_schema), _arguments(new_schema)
    added = [name for name in new if name not in old]
    for name, shape in old.items():
        if name in new:
            if new[name] != shape:
                yield f"argument {name} was {shape}, is now {new[name]}"
        elif twin := _renamed(name, old, new, added):
            added.remove(twin)
            yield f"argument {name} renamed to {twin}"
        else:
            yield f"argument {name} removed"
    yield from (f"argument {name} added, {new[name]}" for name in added)


def _renamed(name: str, old: dict[str, str], new: dict[str, str], added: list[str]) -> str | None:
    """A guess: the first new argument that has the same shape."""
    return next((each for each in added if new[each] == old[name]), None)


def _arguments(schema: Any) -> dict[str, str]:
    """Each one's shape, as text."""
    if not isinstance(schema, dict) or not isinstance(schema.get("properties"), dict):
        return {}
    required = schema["required"] if isinstance(schema.get("required"), list) else []
    return {
        name: f"{'required' if name in required else 'optional'} {_shape(each)}"
        for name, each in schema["properties"].items()
    }


def _shape(schema: Any) -> str:
    bare = _without_prose(schema)
    if isinstance(bare, dict) and bare.keys() == {"type"}:
        return str(bare["type"])
    return json.dumps(bare, sort_keys=True)


def _without_prose(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_prose(each) for each in value]
    if not isinstance(value, dict):
        return value
    # A table under such a key is an argument that has that name.
    kept = {k: v for k, v in value.items() if k not in _PROSE or isinstance(v, dict)}
    return {key: _without_prose(each) for key, each in kept.items()}
