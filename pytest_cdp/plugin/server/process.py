"""Starting the server, waiting for its first answer, and reading what it says."""

import http.client
import os
import re
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from pytest_cdp.base import clock
from pytest_cdp.base.errors import LaunchError, SettingError
from pytest_cdp.base.posix import require_posix
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import indent, printable, shorten
from pytest_cdp.launcher import process_group

PORT = "{port}"

_MOST_BYTES = 2**18
_LAST_LINES = 30
_SECONDS_TO_END = 15
# A proxy in front of the application says these until the application is up.
_NOT_YET = (502, 503, 504)
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class ServerOutput:
    """The supervisor's folder, which xdist's workers on this machine can read too."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log = folder / "output"

    @property
    def position(self) -> int:
        try:
            return self.log.stat().st_size
        except OSError:
            return 0

    def lines(self, since: int = 0) -> list[str]:
        try:
            with self.log.open("rb") as file:
                start = file.seek(max(since, self.position - _MOST_BYTES))
                text = file.read(_MOST_BYTES).decode(errors="replace")
        except OSError:
            return []
        # A line that is cut at its start could hold the end of a secret.
        whole = re.split(r"\r\n?|\n", _COLOUR.sub("", text))[start > since :]
        return [printable(line.expandtabs().rstrip()) for line in whole if line.strip()]

    def how_it_ended(self) -> str:
        """Empty while it runs."""
        try:
            return (self.folder / "ended").read_text()
        except OSError:
            return ""

    def explained(self, problem: str) -> str:
        last = [shorten(masked_url(line), 300) for line in self.lines()[-_LAST_LINES:]]
        said = "Its last lines:\n" + indent("\n".join(last)) if last else "It printed nothing."
        return f"The server of --cdp-server {problem}. {said}"


class Server:
    """Raises unless the server answers in time. `url` is then the base URL for tests."""

    def __init__(self, command: str, base_url: str | None, folder: Path, seconds: float) -> None:
        require_posix()
        urls, port = _addresses(command, base_url)
        if not port and _status(urls[0], 2) is not None:
            raise LaunchError(
                f"Something answers at {masked_url(urls[0])} already, and tests would reach that "
                f"and not --cdp-server. Stop it, or write {PORT} in the command for a free port."
            )
        self.output = ServerOutput(Path(tempfile.mkdtemp(prefix="cdp-server-")))
        supervisor = [sys.executable, "-I", "-S", str(Path(__file__).with_name("supervisor.py"))]
        theirs, ours = os.pipe()
        self._lifeline = process_group.hold(ours)
        with open(theirs, "rb") as lifeline, self.output.log.open("ab") as log:
            self._supervisor = subprocess.Popen(
                [*supervisor, str(self.output.folder), command.replace(PORT, port)],
                stdin=lifeline,
                stdout=log,
                stderr=log,
                cwd=folder,
                # Python would keep its last words in a buffer, since they go to a file.
                env={"PYTHONUNBUFFERED": "1", **os.environ},
                # Ctrl-C is for pytest, whose fixtures may still need the server as they end.
                start_new_session=True,
            )
        try:
            self.url = self._first_to_answer(urls, seconds)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        process_group.release(self._lifeline)
        clock.poll(lambda: self._supervisor.poll() is not None, _SECONDS_TO_END)

    def _first_to_answer(self, urls: list[str], seconds: float) -> str:
        deadline, status = clock.now() + seconds, None
        while (left := deadline - clock.now()) > 0:
            for url in urls:
                # The first page of a development server can take long to build.
                if (answer := _status(url, left)) and answer not in _NOT_YET:
                    return url
                status = answer or status
            if how := self.output.how_it_ended():
                raise LaunchError(self.output.explained(f"{how} before it answered"))
            if self._supervisor.poll() is not None:
                raise LaunchError(self.output.explained("could not be started"))
            time.sleep(0.05)
        what = f"answered only {status}" if status else "did not answer"
        raise LaunchError(
            self.output.explained(
                f"{what} at {masked_url(urls[0])} in {seconds:g} s (see --cdp-server-timeout)"
            )
        )


def _addresses(command: str, base_url: str | None) -> tuple[list[str], str]:
    """Where the server may come to answer, and the port that we chose for it, if we did."""
    parts = urlsplit((base_url or "").replace(PORT, "0"))
    if base_url and not (parts.scheme in ("http", "https") and parts.hostname):
        raise SettingError(f"--cdp-server needs an http base URL, not {masked_url(base_url)!r}.")
    if PORT not in command:
        if not base_url or PORT in base_url:
            raise SettingError(
                f"--cdp-server cannot tell where its server will answer. Write {PORT} in the "
                "command for the port, or give the address with --base-url."
            )
        return [base_url], ""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    if base_url and PORT in base_url:
        return [base_url.replace(PORT, port)], port
    # A server that listens on "localhost" may have only its IPv6 address.
    host = parts.hostname or ""
    hosts = [host] if host.endswith(".localhost") or host == "localhost" else ["127.0.0.1", "[::1]"]
    scheme = parts.scheme if host in (*hosts, "::1") else "http"
    return [f"{scheme}://{each}:{port}{parts.path}" for each in hosts], port


def _status(url: str, seconds: float) -> int | None:
    """Not through urllib, which would use a proxy from the environment and follow redirects."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    # Browsers know that these are loopback, but the system may not.
    host = "localhost" if host.endswith(".localhost") else host
    with suppress(OSError, ValueError, http.client.HTTPException):
        connection = http.client.HTTPConnection(host, parts.port, timeout=seconds)
        if parts.scheme == "https":
            # Nothing is sent that needs trust, and such a server has a certificate of its own.
            lax = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            lax.check_hostname, lax.verify_mode = False, ssl.CERT_NONE
            connection = http.client.HTTPSConnection(host, parts.port, timeout=seconds, context=lax)
        with closing(connection):
            connection.request("GET", parts.path or "/")
            with connection.getresponse() as response:
                return response.status
    return None
