"""What users give as a request's query and body, turned into what is sent."""

import json
import mimetypes
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from pytest_cdp.base.errors import MissingFileError

FORM = "application/x-www-form-urlencoded"
BYTES = "application/octet-stream"

Fields = Mapping[str, Any] | Iterable[tuple[str, Any]]
"""A mapping, or pairs where a name comes more than once."""


class Payload(NamedTuple):
    content: bytes
    content_type: str


def as_bytes(body: Any) -> bytes:
    """Whatever is neither text nor bytes goes as JSON."""
    text = body if isinstance(body, str | bytes) else json.dumps(body)
    return text.encode() if isinstance(text, str) else text


def with_query(url: str, params: Fields | str | None) -> str:
    """The parameters come after those that the URL has."""
    if not params:
        return url
    added = params.removeprefix("?") if isinstance(params, str) else _encoded(params)
    parts = urlsplit(url)
    return parts._replace(query="&".join(filter(None, (parts.query, added)))).geturl()


def payload_of(
    data: Any, form: Fields | None, multipart: Fields | None, content_type: str
) -> Payload | None:
    """`content_type` is the one that the caller has set, if any."""
    if sum(each is not None for each in (data, form, multipart)) > 1:
        raise ValueError("Give only one of data, form and multipart.")
    if form is not None:
        return Payload(_encoded(form).encode(), FORM)
    if multipart is not None:
        return _multipart(multipart)
    if data is None:
        return None
    if isinstance(data, str) and content_type == "application/json":
        with suppress(ValueError):
            json.loads(data)
            return Payload(data.encode(), content_type)
        return Payload(json.dumps(data).encode(), content_type)
    if not isinstance(data, str | bytes | dict | list | tuple | int | float):
        raise ValueError(f"Unsupported 'data' type: {type(data)}. Give text, bytes or JSON data.")
    return Payload(as_bytes(data), BYTES if isinstance(data, str | bytes) else "application/json")


def _pairs(fields: Fields) -> list[tuple[str, Any]]:
    return list(fields.items() if isinstance(fields, Mapping) else fields)


def _is_file(value: object) -> bool:
    return isinstance(value, Mapping | os.PathLike)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _encoded(fields: Fields) -> str:
    pairs = _pairs(fields)
    for name, value in pairs:
        if _is_file(value):
            raise ValueError(f"The field {name!r} is a file. Use 'multipart' for file uploads.")
    return urlencode([(name, _text(value)) for name, value in pairs])


def _multipart(fields: Fields) -> Payload:
    import httpx2  # Slow to import.

    parts = [(name, _part(name, value)) for name, value in _pairs(fields)]
    request = httpx2.Request("POST", "/", files=parts)
    return Payload(request.read(), request.headers.get("content-type", "multipart/form-data"))


def _part(name: str, value: Any) -> tuple[str | None, bytes, str | None]:
    """A file's name, the content, and its type."""
    if not _is_file(value):
        return None, value if isinstance(value, bytes) else _text(value).encode(), None
    if isinstance(value, Mapping):
        if not value.keys() >= {"name", "mimeType", "buffer"}:
            raise ValueError(f"The file of the field {name!r} needs name, mimeType and buffer.")
        return value["name"], value["buffer"], value["mimeType"]
    path = Path(value)
    return path.name, read_file(path), mimetypes.guess_type(path)[0] or BYTES


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise MissingFileError(f"There is no file at {path.absolute()}.") from None
