"""A browser for fixtures that outlive a test."""

import json


def test_a_page_lasts_for_a_module_and_each_test_has_its_own_evidence(project):
    project.makepyfile(
        test_kept="""
        import pytest, pytest_asyncio

        @pytest.fixture(scope="module")
        def plain(cdp_session_browser_sync):
            return cdp_session_browser_sync.new_context().new_page()

        @pytest_asyncio.fixture(scope="module", loop_scope="session")
        async def waiting(cdp_session_browser):
            return await cdp_session_browser.new_page()

        def test_first(plain):
            plain.set_content("<h1>Kept</h1><script>console.error('from the first')</script>")

        def test_second(plain):
            plain.evaluate("console.error('from the second')")
            assert plain.locator("h1").inner_text() == "Other"

        @pytest.mark.parametrize("count", [1, 2])
        async def test_async(waiting, count):
            assert await waiting.evaluate("window.n = (window.n ?? 0) + 1") == count

        def test_beside_a_browser_of_its_own(plain, cdp_page_sync):
            assert (plain.locator("h1").count(), cdp_page_sync.locator("h1").count()) == (1, 0)
    """
    )
    project.runpytest_subprocess("-Werror").assert_outcomes(passed=4, failed=1)
    (evidence,) = project.path.glob("cdp-results/**/evidence.json")
    text = json.dumps(json.loads(evidence.read_text()))
    assert "test_second" in str(evidence)
    assert "Kept" in text and "from the second" in text and "from the first" not in text
