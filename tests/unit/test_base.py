import json
import os
import re
from html import escape
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest

from pytest_cdp import FileFormatError, SettingError
from pytest_cdp.base import markdown
from pytest_cdp.base.files import file_name_for, read_text, write_atomically
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.settings import OPTIONS, Settings
from pytest_cdp.input.readback import holds_exactly
from pytest_cdp.network.urls import blocked_host, url_matches
from pytest_cdp.snapshots.files import file_name, owner_of
from pytest_cdp.tab.consent import consent_choice


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("viewport", "800X600", (800, 600)),
        ("headed", "No", False),
        ("arg", "--a '--b=c d'", ("--a", "--b=c d")),
        (
            "chromium",
            "flatpak run org.chromium.Chromium",
            ("flatpak", "run", "org.chromium.Chromium"),
        ),
        ("allow_host", ["A.test, *.b.test", "[::1]:80"], ("a.test", "*.b.test", "[::1]:80")),
        ("endpoint", 9222, "http://127.0.0.1:9222"),
        ("extra_http_headers", ["X-A: b: c"], {"X-A": "b: c"}),
        ("proxy", "a:b@p.test:8", {"server": "http://p.test:8", "username": "a", "password": "b"}),
        ("geolocation", "-1.5,2", (-1.5, 2, 0)),
        ("locale", "pt_BR", "pt-BR"),
    ],
)
def test_settings_are_parsed_and_parsing_again_changes_nothing(name, given, value):
    assert getattr(Settings().updated({name: given}), name) == value
    assert OPTIONS[name].parse(value) == value


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"timeout": 30000}, "looks like milliseconds; try 30"),
        ({"timeout": "nan"}, "more than 0"),
        ({"port": 70000}, "from 1 to 65535"),
        ({"viewport": "wide"}, "'wide' for viewport: expected width and height, as 1366x768"),
        ({"launcher": "docker"}, "one of auto, systemd, direct"),
        ({"allow_host": "http://a.test/"}, "expected a host"),
        ({"mask": "("}, "not a regular expression"),
        ({"http_credentials": "s3cret"}, "^Bad value for http_credentials"),
        ({"headless": True}, "Did you mean headed"),
    ],
)
def test_a_bad_setting_is_named(given, message):
    with pytest.raises(SettingError, match=message):
        Settings().updated(given)


def test_any_two_snapshots_get_different_safe_names():
    ids = [
        "a/b",
        "ab",
        "a_b",
        "A_b",
        "a b",
        "a\\b",
        "é",
        "e\u0301",
        "x" * 300,
        "x" * 301,
        "a].1",
        "",
        "\ud800",
    ]
    tests = [f"t[{each}]" for each in ids] + ["t", "T", "con", "nul.t", "t_"]
    pairs = [(test, index) for test in tests for index in (0, 1, "1", "a/b", "A_b", "x" * 300)]
    names = [file_name(*pair, ".ax.txt") for pair in pairs]
    assert len({name.lower() for name in names}) == len(names)
    for (test, _), name in zip(pairs, names, strict=True):
        assert re.fullmatch(r"[\w.,=+~@\[\]-]{1,240}", name, re.ASCII)
        assert not re.match(r"(con|nul)[.@]|\.", name)
        assert owner_of(Path(name)) == file_name_for(test)
    assert file_name("test_a[x-1]", "after", ".ax.txt") == "test_a[x-1]@after.ax.txt"


def test_text_that_is_not_utf8_is_named(tmp_path):
    (path := tmp_path / "a").write_bytes("one\ncafé".encode("cp1252"))
    with pytest.raises(FileFormatError, match="line 2: not UTF-8"):
        read_text(path)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = write_atomically(tmp_path / "a", "old")
    with pytest.raises(UnicodeEncodeError):
        write_atomically(path, "\ud800")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("password", ['p&ss "wörd"\\~*😀/+', "hunter2", "pw"])
def test_a_password_is_scrubbed_in_every_encoding(password):
    secrets = Secrets()
    secrets.add(password)
    encodings = [str, quote, quote_plus, escape, lambda text: quote(quote_plus(text))]
    encodings += [
        lambda text: json.dumps(text)[1:-1],
        lambda t: json.dumps(t, ensure_ascii=False)[1:-1],
    ]
    for encode in encodings:
        assert secrets.scrub(f"a={encode(password)}&upward") == "a=***&upward"


def test_markdown_cannot_be_broken_out_of():
    assert markdown.code("a`b\n# c") == "`` a`b\\n# c ``"
    assert markdown.block("```\n<b>") == "````text\n```\n<b>\n````"


@pytest.mark.parametrize(
    ("given", "value", "before", "kept"),
    [
        ("5551234567", "(555) 123-4567", "", True),
        ("5551234567", "+1 555 123 4567", "+1", True),
        ("4242 4242", "42424242", "", True),
        ("1234.5", "$1,234.50", "", True),
        ("1234.5", "1.234,50 €", "", True),
        ("", "(___) ___", "(555) 123", True),
        ("1234.50", "1,234.5", "", True),
        ("Ann Lee", "ann-lee", "", True),
        ("a+b@x.io", "ab@x.io", "", False),
        ("Ann Lee", "AnnLee", "", False),
        ("007", "7", "", False),
        ("hello!", "hello", "", False),
        ("hello.", "hello", "", False),
        ("a@b.c", "ab.c", "", False),
        ("-5", "5", "", False),
        ("hello", "hello you", "hello you", False),
        ("cd", "abcd", "ab", False),
        ("a😀", "a", "", False),
        ("", "old", "old", False),
        ("---", "", "", False),
    ],
)
def test_reformatting_is_told_from_loss(given, value, before, kept):
    assert holds_exactly(given, value, before) is kept


@pytest.mark.parametrize(
    ("glob", "matches"),
    [
        ("**/*.{png,jpg}?v=1", True),
        ("http://a.test/*/b.png*", True),
        ("/img/**", True),
        ("http://a.test/*", False),
        ("**/b.png", False),
    ],
)
def test_globs(glob, matches):
    assert url_matches(glob, "http://a.test/img/b.png?v=1") is matches


def test_allowed_hosts():
    allowed = ("*.a.test", "b.test:443")
    urls = [
        "http://x.a.test",
        "wss://b.test/",
        "data:,",
        "http://xa.test",
        "http://b.test",
        "http://x.a.test.c",
    ]
    assert [blocked_host(url, allowed) for url in urls] == [None] * 3 + [
        "xa.test",
        "b.test",
        "x.a.test.c",
    ]


CAPTIONS = {
    "reject": "Reject all|Accept only necessary|Continue without accepting|I do not agree|"
    "Nur notwendige akzeptieren|Continuer sans accepter|Rechazar todo|Rifiuta|Rejeitar|"
    "Alles weigeren|Odrzuć wszystkie|Avvisa alla|Отклонить|すべて拒否|同意しない",
    "accept": "Accept all cookies|Got it!|OK|Alle akzeptieren|Tout accepter|Aceptar|Accetta|"
    "Aceitar|Akkoord|Akceptuję|Godkänn alla|Принять|同意する",
    None: "Cookie settings|Manage options|Privacy policy|Allow selection|Book now|Oklahoma",
}


@pytest.mark.parametrize("choice", CAPTIONS)
def test_consent_captions(choice):
    captions = CAPTIONS[choice].split("|")
    assert {each: consent_choice(each) for each in captions} == dict.fromkeys(captions, choice)


def test_links_and_pipes_are_written_through(tmp_path):
    real, link, twin, pipe = (tmp_path / name for name in ("real", "link", "twin", "pipe"))
    link.symlink_to("real")
    write_atomically(link, "first")
    assert link.is_symlink() and real.read_text() == "first"
    twin.hardlink_to(real)
    write_atomically(twin, "second", private=True)
    assert real.read_text() == "second" and real.stat().st_mode & 0o777 == 0o600
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_atomically(pipe, "third")
        assert reader.read() == "third" and pipe.is_fifo()
    with (tmp_path / "redirected").open("w+") as opened:
        write_atomically(f"/dev/fd/{opened.fileno()}", "fourth")
        assert opened.read() == "fourth"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("viewport", {"width": 1, "height": 1, "depth": 1}),
        ("geolocation", {"latitude": 1, "longitude": 1, "depth": 1}),
        ("http_credentials", {"username": "u", "password": "p", "depth": 1}),
        ("proxy", {"server": "localhost:1", "depth": 1}),
        ("pace_range", {"shortest": 0, "longest": 1, "depth": 1}),
    ],
)
def test_no_setting_drops_a_key(name, value):
    with pytest.raises(ValueError, match="'depth' is none of its keys"):
        Settings().updated({name: value})


@pytest.mark.parametrize(
    ("glob", "url", "matches"),
    [
        ("http://a.test/x/../dash?a=../b", "http://a.test/dash?a=../b", True),
        ("http://a.test/dash", "http://a.test/dash/", False),
        ("/dash", "http://a.test/dash/", False),
        ("http://a.test", "http://a.test/", True),
        ("http://a.test?x=1", "http://a.test/?x=1", True),
        ("HTTP://A.test:80/x", "http://a.test/x", True),
        ("http://a.test/X", "http://a.test/x", False),
        ("**/café au lait", "http://a.test/caf%C3%A9%20au%20lait", True),
        ("**/caf%c3%a9", "http://a.test/caf%C3%A9", True),
        ("http://bücher.test/*", "http://xn--bcher-kva.test/a", True),
        ("**/a/b", "http://a.test/a%2Fb", False),
        (r"**/a\*b", "http://a.test/a*b", True),
        (r"**/a\*b", "http://a.test/axb", False),
        (r"**/a\?b=*", "http://a.test/a?b=1", True),
        ("http{,s}://b.test/**", "https://b.test/x/y", True),
        ("*://b.test/*", "https://b.test/x", True),
        ("/live", "ws://a.test/live", True),
        ("**/x", "http://a.test/ax", False),
        ("/a/**/b", "http://a.test/a/b", True),
        ("../up", "http://a.test/up", True),
        ("about:blank", "about:blank", True),
    ],
)
def test_globs_follow_playwrights_rules(glob, url, matches):
    assert url_matches(glob, url, "http://a.test/base/") is matches
