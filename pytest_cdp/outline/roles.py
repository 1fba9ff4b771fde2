"""The roles that an outline prints."""

from pytest_cdp.base.text import did_you_mean


def _roles(names: str) -> frozenset[str]:
    return frozenset(names.split())


# These always have a ref.
CONTROLS = _roles("""
    audio button checkbox clickable combobox link listbox menuitem menuitemcheckbox menuitemradio
    option radio scrollbar searchbox slider spinbutton switch tab textbox treeitem video
""")
# What is under these is their own machinery, or says the value again.
LEAVES = _roles("""
    audio meter progressbar scrollbar searchbox separator slider spinbutton textbox video
""")
CHECK_BOXES = _roles("checkbox radio switch")
# Printed even with no name, as long as they hold something.
STRUCTURE = _roles("""
    alert alertdialog article banner blockquote cell columnheader complementary contentinfo
    definition deletion dialog document feed grid gridcell heading iframe list listitem log main
    marquee menu menubar meter navigation note progressbar radiogroup row rowheader search status
    table tablist tabpanel term timer toolbar tooltip tree treegrid
""")
# Wrappers, unless they have a name.
NAMED_ONLY = _roles("application figure form group img math region separator")
# Never printed, but get_by_role finds them.
INLINE = _roles("code emphasis insertion mark strong subscript superscript time")
UNPRINTED = INLINE | _roles("caption paragraph rowgroup")

CELLS = _roles("cell gridcell")
HEADERS = _roles("columnheader rowheader")
KEPT_WHEN_EMPTY = CELLS | HEADERS | _roles("document iframe meter progressbar")
TABLES = _roles("grid table treegrid")
ALL = CONTROLS | STRUCTURE | NAMED_ONLY | UNPRINTED | {"text"}
# No node of an outline has these.
ONLY_SEARCHED = _roles("directory generic none presentation")


def checked_role(role: str, known: frozenset[str] = ALL) -> str:
    """The role as outlines spell it. A misspelt one would otherwise just never match."""
    spelt = "img" if role == "image" else role
    if spelt not in known:
        hint = did_you_mean(str(role), sorted(known), quoted=True)
        raise ValueError(f"{role!r} is not a role of the outline.{hint}")
    return spelt
