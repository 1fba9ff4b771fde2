"""All HTML comes from the package's templates, with escaping on."""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2  # Slow, and most runs render nothing.

    return jinja2.Environment(
        loader=jinja2.PackageLoader("pytest_cdp"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)
