"""Real bugs of published browser tools, and the checks that catch them."""

from typing import NamedTuple


class Bug(NamedTuple):
    what: str
    tool: str
    faulty: str
    good: str | None
    """None if the newest version that we tried has it."""
    check: str
    verdict: str
    reason: str
    """A part of what the check must say, so that it does not fail for some other cause."""
    report: str = ""


PW, CDM, AB = "playwright-mcp", "chrome-devtools-mcp", "agent-browser"

BUGS = [
    Bug(
        "Enter submits a form, yet is an error",
        PW,
        "0.0.41",
        "0.0.68",
        "forms.enter_leads_to_a_page",
        "false-error",
        "Execution context was destroyed",
    ),
    Bug(
        "An old ref clicks a button of the next site",
        PW,
        "0.0.68",
        "0.0.86",
        "refs.stale_after_cross_site_navigation",
        "false-success",
        "['erase']",
    ),
    Bug(
        "Calls time out on a frameset that never loads",
        PW,
        "0.0.78",
        "0.0.76",
        "loading.endless_frameset",
        "false-error",
        "Timeout 30000ms",
        "microsoft/playwright#41784",
    ),
    Bug(
        "The snapshot shows passwords",
        PW,
        "0.0.86",
        None,
        "perception.password_is_masked",
        "fail",
        "clear text",
        "microsoft/playwright-mcp#1566",
    ),
    Bug(
        "`beforeunload` hangs a navigation",
        CDM,
        "0.13.0",
        "0.14.0",
        "dialogs.before_unload",
        "fail",
        "did not answer navigate_page",
        "ChromeDevTools/chrome-devtools-mcp#788",
    ),
    Bug(
        "Each snapshot voids all earlier refs",
        CDM,
        "0.13.0",
        "0.14.0",
        "refs.outlives_a_snapshot",
        "fail",
        "stale snapshot",
        "ChromeDevTools/chrome-devtools-mcp#814",
    ),
    Bug(
        "A field with the role combobox cannot be filled",
        CDM,
        "0.17.1",
        "0.17.3",
        "widgets.fill_a_combobox",
        "fail",
        "Could not find option",
        "ChromeDevTools/chrome-devtools-mcp#975",
    ),
    Bug(
        "Published without its code",
        CDM,
        "0.17.2",
        "0.17.3",
        "sessions.own_launch",
        "error",
        "The tool exited",
        "ChromeDevTools/chrome-devtools-mcp#997",
    ),
    Bug(
        "Tabs cannot be listed once the current one has closed",
        CDM,
        "0.20.3",
        "0.21.0",
        "tabs.popup_closes_itself",
        "fail",
        "selected page has been closed",
        "ChromeDevTools/chrome-devtools-mcp#1145",
    ),
    Bug(
        "A dialog just after a click freezes the session",
        CDM,
        "1.6.0",
        "1.7.0",
        "dialogs.late_and_unexpected",
        "fail",
        "did not answer click",
        "ChromeDevTools/chrome-devtools-mcp#2426",
    ),
    Bug(
        "An option with an empty value is not chosen",
        CDM,
        "1.7.0",
        "1.8.0",
        "forms.select_an_empty_value",
        "false-success",
        "saw {}",
        "ChromeDevTools/chrome-devtools-mcp#2501",
    ),
    Bug(
        "Its browser is killed after ten idle seconds",
        AB,
        "0.25.1",
        "0.25.2",
        "sessions.idle",
        "fail",
        'shows no button "Confirm"',
        "vercel-labs/agent-browser#1173",
    ),
    Bug(
        "A click below the fold hits nothing",
        AB,
        "0.27.0",
        "0.27.2",
        "pointer.below_the_fold",
        "false-success",
        "not ['far']",
        "vercel-labs/agent-browser#1044",
    ),
    Bug(
        "A click that opens a dialog hangs",
        AB,
        "0.27.0",
        "0.27.2",
        "dialogs.confirm_accepted",
        "fail",
        "did not answer click",
        "vercel-labs/agent-browser#1432",
    ),
    Bug(
        "Choosing a missing option is a success",
        AB,
        "0.27.0",
        "0.41.2",
        "honesty.missing_option",
        "false-success",
        "had to refuse",
        "vercel-labs/agent-browser#1432",
    ),
    Bug(
        "After a link, an old ref clicks its namesake",
        AB,
        "0.41.2",
        None,
        "refs.stale_after_a_link",
        "false-success",
        "['second']",
        "vercel-labs/agent-browser#1922",
    ),
    Bug(
        "A fill empties a read-only field",
        AB,
        "0.41.2",
        None,
        "honesty.read_only_field",
        "false-success",
        "'invoice': ''",
        "vercel-labs/agent-browser#1920",
    ),
    Bug(
        "Selecting in a custom list does nothing",
        AB,
        "0.41.2",
        None,
        "widgets.select_in_a_custom_list",
        "false-success",
        "not ['Quince']",
        "vercel-labs/agent-browser#1540",
    ),
]


def row(bug: Bug) -> str:
    """Its line in docs/history.md."""
    repository, _, number = bug.report.partition("#")
    link = f"[{number}](https://github.com/{repository}/issues/{number})" if number else ""
    cells = (
        bug.tool,
        bug.what,
        link,
        f"`{bug.check}`",
        f"{bug.faulty}: {bug.verdict}",
        bug.good or "",
    )
    return f"| {' | '.join(cells)} |"
