"""Moments and durations as people give them, in the milliseconds that JavaScript counts."""

import math
import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from email.utils import parsedate_to_datetime

Moment = float | str | datetime
Duration = float | str | timedelta

_LAST_DATE_OF_JAVASCRIPT = 8.64e15


def moment_in_ms(moment: Moment) -> int:
    """A number is seconds since the epoch."""
    given = _parsed(moment) if isinstance(moment, str) else moment
    seconds = given.timestamp() if isinstance(given, datetime) else given
    if not _is_number(seconds):
        raise ValueError(f"Invalid date: {moment!r}. Give a datetime, an ISO text or seconds.")
    if abs(milliseconds := round(seconds * 1000)) > _LAST_DATE_OF_JAVASCRIPT:
        raise ValueError(f"Invalid date: {milliseconds} ms. A number is taken as seconds.")
    return milliseconds


def duration_in_ms(duration: Duration) -> float:
    """A number is seconds, and a text is "ss", "mm:ss" or "hh:mm:ss"."""
    if isinstance(duration, str):
        if not re.fullmatch(r"(\d\d?:)?([0-5]?\d:)?[0-5]?\d", duration):
            raise ValueError(f"{duration!r} is no duration. Write 'mm:ss' or 'hh:mm:ss'.")
        return 1000 * sum(int(n) * 60**i for i, n in enumerate(reversed(duration.split(":"))))
    seconds = duration.total_seconds() if isinstance(duration, timedelta) else duration
    if not _is_number(seconds) or seconds < 0:
        raise ValueError("The clock goes forward only, and by a finite number.")
    return round(seconds * 1000, 3)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)


def _parsed(text: str) -> datetime:
    """As in JavaScript, an ISO date alone is in UTC, and any other text with no zone is local."""
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text), datetime.min.time(), UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for day in ("%B %d, %Y", "%b %d, %Y", "%m/%d/%Y", "%Y/%m/%d"):
        for hour in ("", " %H:%M", " %H:%M:%S"):
            with suppress(ValueError):
                return datetime.strptime(text, day + hour)
    with suppress(ValueError):
        return parsedate_to_datetime(text)
    raise ValueError(f"Invalid date: {text!r}. Write it like '2024-02-02T10:00:00Z'.")
