"""The Python manual, from Debian's python3-doc: long pages that we did not write."""

import mimetypes
from pathlib import Path

from pytest_cdp.harness.site.server import Response

MANUAL = Path("/usr/share/doc/python3/html")


def answer(request):
    file = MANUAL / request.path.lstrip("/")
    if ".." in file.parts or not file.is_file():
        return Response("Not found", status=404)
    kind = mimetypes.guess_type(file)[0] or "text/plain"
    return Response(file.read_bytes(), content_type=f"{kind}; charset=utf-8")
