"""`{name}` in a profile. Braces around anything but one plain word are just text."""

import re
from collections.abc import Mapping
from typing import Any

# Doubled, they stand for themselves: {{url}} gives {url}.
_PLACEHOLDER = re.compile(r"\{(\{[a-z_]+\})\}|\{([a-z_]+)\}")


def names_in(template: Any) -> set[str]:
    if isinstance(template, str):
        return {match[2] for match in _PLACEHOLDER.finditer(template) if match[2]}
    if isinstance(template, dict):
        template = list(template.values())
    return set().union(*map(names_in, template)) if isinstance(template, list) else set()


def filled(template: Any, values: Mapping[str, Any]) -> Any:
    """A string that is one placeholder takes its value's type. A key with None is left out."""
    if isinstance(template, dict):
        pairs = ((key, filled(each, values)) for key, each in template.items())
        return {key: value for key, value in pairs if value is not None}
    if isinstance(template, list):
        return [filled(each, values) for each in template]
    if not isinstance(template, str):
        return template
    if (whole := _PLACEHOLDER.fullmatch(template)) and whole[2]:
        return values[whole[2]]
    return _PLACEHOLDER.sub(lambda match: match[1] or str(values[match[2]]), template)
