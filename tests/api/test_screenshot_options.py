import io

import pytest
from PIL import Image

RED, BLUE, WHITE, MAGENTA = (255, 0, 0), (0, 0, 255), (255, 255, 255), (255, 0, 255)
PAGE = """<style>body { margin: 0; height: 2000px } ::backdrop { background: black }
div, iframe { position: absolute; left: 0; width: 40px; height: 40px; border: 0 }
@keyframes fade { to { background: blue } }</style>
<div id=top style="background: red"></div><div id=low style="top: 1500px; background: red"></div>
<div style="top: 50px; background: red; animation: fade 99s steps(1) forwards"></div>
<iframe style="top: 100px" srcdoc="<body style='margin: 0'><div style='height: 40px; background: red'></div>"></iframe>"""


def opened(image):
    return Image.open(io.BytesIO(image))


def colours(image, *heights):
    return [opened(image).convert("RGB").getpixel((20, y)) for y in heights]


async def test_masks_and_styles_last_for_one_picture(show):
    page = await show(PAGE)
    markup, framed = await page.content(), page.frame_locator("iframe").locator("div")
    masked = await page.screenshot(mask=["#low", framed], full_page=True)
    assert colours(masked, 20, 120, 300, 1520) == [RED, MAGENTA, WHITE, MAGENTA]
    styled = await page.screenshot(style="div { background: blue !important }")
    assert colours(styled, 20, 120) == [BLUE, BLUE]
    assert colours(await page.screenshot(), 20, 70, 120) == [RED, RED, RED]
    assert colours(await page.screenshot(animations="disabled"), 70) == [BLUE]
    low = page.locator("#low")
    assert colours(await low.screenshot(mask=[low], mask_color="blue"), 0, 39) == [BLUE, BLUE]
    assert await page.content() == markup


async def test_size_format_and_background(cdp_browser):
    page = await (await cdp_browser.new_context(device_scale_factor=2)).new_page()
    await page.set_content(PAGE)
    clip = {"x": 10, "y": 1490, "width": 20, "height": 30}
    assert opened(await page.screenshot(clip=clip, full_page=True)).size == (40, 60)
    small = await page.screenshot(clip=clip | {"y": 30}, scale="css", omit_background=True)
    assert opened(small).size == (20, 30)
    assert [opened(small).getpixel((5, y))[3] for y in (5, 15)] == [255, 0]
    assert colours(await page.screenshot(clip=clip | {"y": 30}), 30) == [WHITE]
    rough, fine = [await page.locator("#top").screenshot(type="jpeg", quality=q) for q in (0, 100)]
    assert opened(rough).format == "JPEG"
    assert opened(rough).quantization[0][0] > opened(fine).quantization[0][0]
    for options, words in [
        ({"clip": clip}, "add full_page=True"),
        ({"clip": {"x": 1}}, "give x, y"),
        ({"quality": 50}, "type='jpeg'"),
        ({"type": "gif"}, "give 'png' or"),
        ({"mask": ["#top"], "mask_color": "pinkish"}, "CSS colour"),
    ]:
        with pytest.raises(ValueError, match=words):
            await page.screenshot(**options)
