"""Which password and which client certificate a server gets."""

import functools
import ssl
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.parsers import Credentials
from pytest_cdp.base.settings import Settings
from pytest_cdp.network.payloads import read_file
from pytest_cdp.network.urls import origin_of

_KEYS = ("origin", "cert", "certPath", "key", "keyPath", "passphrase")


def credentials_for(url: str, settings: Settings) -> Credentials | None:
    """The first that are meant for this URL's origin, or for any."""
    for each in settings.http_credentials or ():
        if each.origin is None or origin_of(each.origin) == origin_of(url):
            return each
    return None


def passwords_in(settings: Settings) -> list[str]:
    of_servers = [each.password for each in settings.http_credentials or ()]
    return [*of_servers, (settings.proxy or {}).get("password", "")]


@functools.cache
def plain_tls(*, verifies: bool) -> ssl.SSLContext:
    return _new_tls(verifies)


class ClientCertificates:
    """They are loaded at once, so that a bad one is refused where it was given."""

    def __init__(self, certificates: Iterable[Mapping[str, Any]]) -> None:
        self._tls: dict[tuple[str | None, bool], ssl.SSLContext] = {}
        for each in certificates:
            given = {key: value for key, value in each.items() if value is not None}
            origin = _checked_origin(given)
            for verifies in (True, False):
                self._tls.setdefault((origin, verifies), _tls_with(given, verifies))

    def tls_for(self, url: str, *, verifies: bool) -> ssl.SSLContext:
        return self._tls.get((origin_of(url), verifies)) or plain_tls(verifies=verifies)


def _checked_origin(certificate: Mapping[str, Any]) -> str:
    for key in certificate.keys() - _KEYS:
        raise SettingError(
            f"A client certificate has no {key}. It has: {', '.join(_KEYS)}. To convert a PFX file "
            "to PEM, run `openssl pkcs12`."
        )
    origin = origin_of(certificate.get("origin", ""))
    if not origin or not origin.startswith("https:"):
        raise SettingError("A client certificate needs an origin, as https://example.com:8443.")
    return origin


def _tls_with(certificate: Mapping[str, Any], verifies: bool) -> ssl.SSLContext:
    tls = _new_tls(verifies)
    # The ssl module reads only files. Nobody else may enter this folder.
    with tempfile.TemporaryDirectory(prefix="pytest-cdp-tls-") as folder:
        file = Path(folder, "both.pem")
        file.write_bytes(_pem(certificate, "cert") + b"\n" + _pem(certificate, "key"))
        try:
            # With no password at all, OpenSSL would ask for one on the terminal.
            tls.load_cert_chain(file, password=certificate.get("passphrase", ""))
        except ssl.SSLError as error:
            raise SettingError(
                f"The client certificate for {certificate['origin']} cannot be loaded: {error}. "
                "Give a certificate and its key as PEM, and the passphrase if the key has one."
            ) from None
    return tls


def _pem(certificate: Mapping[str, Any], part: str) -> bytes:
    content, path = certificate.get(part), certificate.get(f"{part}Path")
    if path is not None and content is None:
        return read_file(Path(path))
    if path is None and isinstance(content, bytes):
        return content
    raise SettingError(f"A client certificate needs either {part}Path or {part}, as bytes.")


def _new_tls(verifies: bool) -> ssl.SSLContext:
    import httpx2  # Slow to import.

    return httpx2.create_ssl_context(verify=verifies)
