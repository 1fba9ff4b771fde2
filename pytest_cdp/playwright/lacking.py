"""What to do instead, for each member or keyword of Playwright's that we lack."""

OTHERWISE = (
    "Check the spelling. If Playwright has it, run this test without --cdp-playwright; "
    "`pytest-cdp docs from-playwright` lists what is supported."
)

INSTEAD: dict[str, str] = {}
"""By `Class.member`, or by `Class.member(keyword=)`."""
