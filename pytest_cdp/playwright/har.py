"""The `record_har_*` keywords of `new_context`."""

from collections.abc import Mapping
from typing import Any

from pytest_cdp.api.context import BrowserContext

OPTIONS = (
    "record_har_content",
    "record_har_mode",
    "record_har_omit_content",
    "record_har_path",
    "record_har_url_filter",
)


async def start_recording(context: BrowserContext, options: Mapping[str, Any]) -> None:
    if path := options.get("record_har_path"):
        omitted = "omit" if options.get("record_har_omit_content") else None
        await context.record_har(
            path,
            url=options.get("record_har_url_filter"),
            content=options.get("record_har_content") or omitted,
            mode=options.get("record_har_mode") or "full",
        )
