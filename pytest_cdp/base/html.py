"""All HTML comes from the package's templates, with escaping on."""

import base64
import functools
import hashlib
from importlib import resources
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


@functools.cache
def _environment() -> "jinja2.Environment":
    import jinja2  # Slow, and most runs render nothing.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pytest_cdp"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["script"] = _script
    return environment


def _script(name: str) -> dict[str, str]:
    """A template's script, and the hash by which its page's policy lets only that one run."""
    text = (resources.files("pytest_cdp") / "templates" / name).read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
    return {"text": text, "hash": f"sha256-{digest}"}


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)
