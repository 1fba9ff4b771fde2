"""What selectors and test ids mean."""

import re

from pytest_cdp.base.files import StrPath, read_text
from pytest_cdp.dom.engines import Engine, registry
from pytest_cdp.dom.selectors import BUILT_IN_ENGINES


class Selectors:
    """`pytest_cdp.selectors`. What it sets holds in the whole process, for locators made later."""

    def set_test_id_attribute(self, attribute_name: str) -> None:
        """Have `get_by_test_id` read this attribute. Several can be given, with commas between."""
        names = tuple(each.strip() for each in attribute_name.split(","))
        if not all(re.fullmatch(r"[^\s\"'<>/=]+", each) for each in names):
            raise ValueError(f"{attribute_name!r} is no attribute's name. Give one like 'data-qa'.")
        registry.test_id_attributes = names

    def register(
        self,
        name: str,
        script: str | None = None,
        *,
        path: StrPath | None = None,
        content_script: bool = False,
    ) -> None:
        """Have a script of yours answer the selectors that start with `name=`.

        The script is an expression that gives an object with `queryAll(root, selector)`. With
        `content_script=True` it sees the DOM, but not the page's own scripts.
        """
        if not re.fullmatch(r"[\w-]+", name, re.ASCII):
            raise ValueError("Selector engine name may only contain [a-zA-Z0-9_] characters")
        if name in BUILT_IN_ENGINES:
            raise ValueError(f'"{name}" is a predefined selector engine')
        if path is not None and script is None:
            script = read_text(path)
        elif path is not None or not script:
            raise ValueError("Give a selector engine either as script or as path.")
        registry.engines[name] = Engine(name, script, content_script)


selectors = Selectors()
