"""--cdp-live, without the public sites."""

from pathlib import Path

import pytest

SUITE = Path(__file__).parents[2] / "suites" / "test_demo.py"


@pytest.mark.slow
def test_live_mode_runs_the_same_checks_with_no_record(project):
    """The public sites are never contacted here: ours stands in for all three."""
    project.makeconftest("""
        import pytest
        from pytest_cdp.harness.site import site

        @pytest.fixture
        def cdp_settings():
            return {"timeout": 1, "allow_host": ["127.0.0.1", "localhost"]}

        @pytest.fixture(autouse=True)
        def stand_in(monkeypatch, cdp_site):
            assert cdp_site.record is None
            ours = site.PracticeSite()
            for prefix in site.LIVE_SITES:
                url = ours.url if prefix == "/" else ours.other_host_url
                monkeypatch.setitem(site.LIVE_SITES, prefix, url(prefix))
            yield
            ours.close()
            assert ours.record.visits
    """)
    project.makepyfile(test_demo=SUITE.read_text())
    project.runpytest_subprocess("--cdp-live").assert_outcomes(passed=9)


def test_live_addresses():
    from pytest_cdp.harness.site.site import LiveSite

    assert LiveSite().url("/login") == "https://the-internet.herokuapp.com/login"
    assert LiveSite().url("/books/") == "https://books.toscrape.com/"
    assert LiveSite().other_host_url("/quotes/login") == "https://quotes.toscrape.com/login"
