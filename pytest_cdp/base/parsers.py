"""Parsers for settings. Each takes the text of a flag or the Python value, and is idempotent."""

import json
import math
import os
import re
import shlex
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit


def boolean(value: Any) -> bool:
    word = str(value).strip().lower()
    if word in ("1", "true", "yes", "on"):
        return True
    if word in ("0", "false", "no", "off"):
        return False
    raise ValueError("expected true or false")


def true_or_false(value: Any) -> bool:
    """For a setting that is true by default, whose flag must therefore take a value."""
    return boolean(value)


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("expected text")
    return value.strip()


def number(value: Any) -> float:
    try:
        return float(str(value))
    except ValueError:
        raise ValueError("expected a number") from None


def integer(value: Any) -> int:
    try:
        return int(str(value))
    except ValueError:
        raise ValueError("expected a whole number") from None


def count(value: Any) -> int:
    if (amount := integer(value)) < 1:
        raise ValueError("expected 1 or more")
    return amount


def page_count(value: Any) -> int:
    """The parts make some 40,000 pages, and the last of them would take long to draw by lot."""
    if not 1 <= (amount := integer(value)) <= 10_000:
        raise ValueError("expected 1 to 10000")
    return amount


class Seconds(float):
    """A time that a program has worked out, and so is not mistaken for milliseconds if long."""


def seconds(value: Any) -> float:
    if isinstance(value, Seconds):
        return value
    amount = number(value)
    if amount >= 1000:
        raise ValueError(
            f"timeouts are in seconds, and this looks like milliseconds; try {amount / 1000:g}"
        )
    if not amount > 0:
        raise ValueError("expected more than 0 seconds, since every wait has a deadline")
    return amount


def scale(value: Any) -> float:
    if not 0 < (factor := number(value)) <= 10:
        raise ValueError("expected a factor above 0 and at most 10")
    return factor


def port(value: Any) -> int:
    if not 0 <= (chosen := integer(value)) <= 65535:
        raise ValueError("expected a port from 1 to 65535, or 0 for any free one")
    return chosen


def one_of(*choices: str) -> Callable[[Any], str]:
    def parse(value: Any) -> str:
        if (word := str(value).strip().lower()) not in choices:
            raise ValueError(f"expected one of {', '.join(choices)}")
        return word

    return parse


def path(value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise ValueError("expected a path")
    return Path(value).expanduser().absolute()


def words(value: Any) -> tuple[str, ...]:
    """A list as it is, or text split as a shell would."""
    if isinstance(value, str):
        return tuple(shlex.split(value))
    if isinstance(value, list | tuple):
        return tuple(map(str, value))
    raise ValueError("expected a list of strings")


def names(value: Any) -> tuple[str, ...]:
    return tuple(name for word in words(value) for name in word.replace(",", " ").split())


def lines(value: Any) -> tuple[str, ...]:
    entries = value.splitlines() if isinstance(value, str) else words(value)
    return tuple(entry.strip() for entry in entries if entry.strip())


def command(value: Any) -> tuple[str, ...]:
    """A path, which may hold spaces, or a program with its arguments."""
    if isinstance(value, str | os.PathLike) and os.path.exists(whole := os.path.expanduser(value)):
        return (whole,)
    parts = words([value] if isinstance(value, os.PathLike) else value)
    if not parts:
        raise ValueError("expected a path or a command")
    return (os.path.expanduser(parts[0]), *parts[1:])


def hosts(value: Any) -> tuple[str, ...]:
    found = tuple(name.lower() for name in names(value))
    for host in found:
        if not re.fullmatch(r"((\*\.)?[a-z0-9_.-]+|\[[0-9a-f:]+\])(:\d+)?", host):
            raise ValueError("expected a host, as example.com, *.example.com or localhost:8000")
    return found


def _pair_and_more(
    value: Any, keys: tuple[str, str], more: str, separator: str, example: str
) -> tuple[Any, Any, Any]:
    """A pair with an optional third part, which is None if it is not given."""
    third = None
    if isinstance(value, Mapping):
        _refuse_other_keys(value, (*keys, more))
        value, third = {key: value[key] for key in keys if key in value}, value.get(more)
    elif isinstance(value, list | tuple) and len(value) == 3:
        *value, third = value
    return (*_pair(value, keys, separator, example), third)


def _refuse_other_keys(given: Mapping[Any, Any], known: tuple[str, ...]) -> None:
    if unknown := [key for key in given if key not in known]:
        raise ValueError(f"{unknown[0]!r} is none of its keys, which are {', '.join(known)}")


def _pair(value: Any, keys: tuple[str, str], separator: str, example: str) -> tuple[Any, Any]:
    parts = value
    if isinstance(value, str):
        parts = re.split(separator, value, maxsplit=1)
    elif isinstance(value, Mapping):
        _refuse_other_keys(value, keys)
        parts = [value[key] for key in keys if key in value]
    if not isinstance(parts, list | tuple) or len(parts) != 2:
        raise ValueError(f"expected {keys[0]} and {keys[1]}, as {example}")
    return parts[0], parts[1]


def size(value: Any) -> tuple[int, int]:
    width, height = map(integer, _pair(value, ("width", "height"), "[xX×,]", "1366x768"))
    if not (0 < width <= 16384 and 0 < height <= 16384):
        raise ValueError("expected a width and a height from 1 to 16384")
    return width, height


def pause_range(value: Any) -> tuple[float, float]:
    low, high = map(number, _pair(value, ("shortest", "longest"), "[-,]", "0.1-0.4"))
    if not 0 <= low <= high <= 60:
        raise ValueError("expected seconds from 0 to 60, the shortest first")
    return low, high


class Place(NamedTuple):
    latitude: float
    longitude: float
    accuracy: float
    """In metres."""


def position(value: Any) -> Place:
    given = value.split(",") if isinstance(value, str) else value
    *angles, accuracy = _pair_and_more(
        given, ("latitude", "longitude"), "accuracy", ",", "48.86,2.35"
    )
    place = Place(number(angles[0]), number(angles[1]), number(accuracy or 0))
    if not (abs(place.latitude) <= 90 and abs(place.longitude) <= 180):
        raise ValueError("expected a latitude within ±90 and a longitude within ±180")
    if not 0 <= place.accuracy < math.inf:
        raise ValueError("expected an accuracy of 0 metres or more")
    return place


class Credentials(NamedTuple):
    username: str
    password: str
    origin: str | None
    """The only one that may have them. None stands for any."""
    send: str = "unauthorized"
    """With `always`, `page.request` sends them without waiting to be asked."""


def credentials(value: Any) -> tuple[Credentials, ...]:
    """One pair, or a list of dicts for different origins."""
    is_list = isinstance(value, list | tuple) and all(
        isinstance(each, Mapping | Credentials) for each in value
    )
    return tuple(map(_credentials, value if is_list else [value]))


def _credentials(value: Any) -> Credentials:
    keys, send = ("username", "password"), "unauthorized"
    if isinstance(value, Credentials):
        return value
    if isinstance(value, Mapping):
        send = one_of("unauthorized", "always")(value.get("send") or send)
        value = {key: each for key, each in value.items() if key != "send"}
    username, password, origin = _pair_and_more(value, keys, "origin", ":", "name:password")
    if origin is not None:
        url = urlsplit(text(origin))
        if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
            raise ValueError("expected an origin with no path, as https://example.com:8443")
    return Credentials(str(username), str(password), origin and origin.lower(), send)


def headers(value: Any) -> dict[str, str]:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = json.loads(value)
    if isinstance(value, Mapping):
        pairs = [(str(name), str(content)) for name, content in value.items()]
    else:
        pairs = [_pair(line, ("name", "value"), ":", "'X-Name: value'") for line in lines(value)]
    for name, content in pairs:
        if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name.strip(), re.ASCII):
            raise ValueError(f"{name!r} is not a header name")
        if re.search(r"[\r\n\0]", content):
            raise ValueError(f"the value of {name} has a line break")
    return {name.strip(): content.strip() for name, content in pairs}


def proxy(value: Any) -> dict[str, str]:
    """Playwright's mapping (server, bypass, username, password), or the server's URL."""
    whole = value if isinstance(value, Mapping) else {"server": text(value)}
    given = {key: each for key, each in whole.items() if each is not None}
    server = str(given.get("server", ""))
    url = urlsplit(server if "://" in server else f"http://{server}")
    _refuse_other_keys(given, ("server", "bypass", "username", "password"))
    if not url.hostname:
        raise ValueError("expected a URL, or a mapping of server, bypass, username and password")
    if url.username:
        given |= {"username": unquote(url.username), "password": unquote(url.password or "")}
    return given | {"server": f"{url.scheme}://{url.netloc.rpartition('@')[2]}"}


def endpoint(value: Any) -> str:
    address = str(value).strip()
    if address.isdigit():
        address = f"127.0.0.1:{address}"
    url = urlsplit(address if "://" in address else f"http://{address}")
    if url.scheme not in ("http", "https", "ws", "wss") or not url.hostname or url.port == 0:
        raise ValueError("expected an http or ws URL, as http://127.0.0.1:9222")
    return url.geturl()


def locale(value: Any) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*", tag := text(value)):
        raise ValueError("expected a language tag, as de-DE")
    return tag.replace("_", "-")


def patterns(value: Any) -> tuple[str, ...]:
    for pattern in (found := lines(value)):
        try:
            re.compile(pattern)
        except re.error as error:
            raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None
    return found
