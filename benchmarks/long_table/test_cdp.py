import os


async def test_outline(cdp_page):
    await cdp_page.goto("/longest", timeout=600)
    outline = str(await cdp_page.outline(max_chars=0, timeout=600))
    assert outline.count('button "Refund') == int(os.environ["BENCH_ROWS"])
