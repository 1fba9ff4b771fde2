"""A function's parameters in a form that a text file can hold."""

import inspect


def parameters(function):
    """As `name`, `name=default`, and with a leading `*` for one that is keyword-only."""
    listed = []
    for each in inspect.signature(function).parameters.values():
        stars = {each.KEYWORD_ONLY: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        default = "" if each.default is each.empty else f"={each.default!r}"
        if each.name != "self":
            listed.append(f"{stars}{each.name}{default}")
    return listed
