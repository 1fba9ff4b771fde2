"""What to do instead, for each member or keyword of Playwright's that we lack."""

from pytest_cdp.playwright.errors import Unsupported, unsupported

OTHERWISE = (
    "Check the spelling. If Playwright has it, run this test without --cdp-playwright; "
    "`pytest-cdp docs from-playwright` lists what is supported."
)

_NO_SERVER = "It needs Playwright's own server. Use connect_over_cdp, or --cdp-endpoint."
_PASSKEYS = "Add a virtual authenticator through context.new_cdp_session(page) and WebAuthn."
_PAUSE = "Call page.pause() with --headed, which shows the locator under the pointer."
_BINDING = "Other tools can attach to the browser's DevTools port; see --cdp-port."
_GROUPS = "Remove the call: each step of our trace shows the lines that led to it."
_WEB_TOOLS = "Call the page's tools with evaluate()."
_PAGE_EVENTS = "Listen on the page: page.on('framenavigated') gives the frame."
_PROFILING = "Send Tracing.start and Tracing.end through browser.new_browser_cdp_session()."

INSTEAD: dict[str, str] = {
    "APIRequestContext.storage_state(opfs=)": "Read and write those files with page.evaluate().",
    "APIRequestContext.tracing": "Requests from Python are not recorded; log their responses.",
    "Browser.bind": _BINDING,
    "Browser.unbind": _BINDING,
    "Browser.start_tracing": _PROFILING,
    "Browser.stop_tracing": _PROFILING,
    "BrowserType.connect": _NO_SERVER,
    "BrowserType.connect_over_cdp(headers=)": "Put the token in the URL, or connect by a proxy.",
    "BrowserType.launch(traces_dir=)": "A trace is kept in memory; give tracing.stop a path.",
    "Browser.new_context(client_certificates=)": (
        "Put a proxy that holds the certificate in front of the server."
    ),
    "BrowserContext.credentials": _PASSKEYS,
    "BrowserContext.debugger": _PAUSE,
    "BrowserContext.storage_state(credentials=)": _PASSKEYS,
    "BrowserContext.storage_state(opfs=)": "Read and write those files with page.evaluate().",
    "Frame.on": _PAGE_EVENTS,
    "Frame.once": _PAGE_EVENTS,
    "Frame.webmcp": _WEB_TOOLS,
    "Page.cancel_pick_locator": _PAUSE,
    "Page.get_by_ref": "Take page.outline(), and act on one of its refs with page.click_ref().",
    "Page.pick_locator": _PAUSE,
    "Page.screencast": "Give new_context a record_video_dir, or run with --video=on.",
    "Page.webmcp": _WEB_TOOLS,
    "Tracing.group": _GROUPS,
    "Tracing.group_end": _GROUPS,
    "Tracing.start(live=)": "Our trace is written when it stops; open it then.",
    "Tracing.start_har(resources_dir=)": "Bodies go beside the HAR file; put that in the folder.",
}
"""By `Class.member`, or by `Class.member(keyword=)`."""


def error_for(what: str) -> Unsupported:
    return unsupported(what, INSTEAD.get(what, OTHERWISE))
