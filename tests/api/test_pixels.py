"""What counts as a change between two pictures that Chromium drew."""

import io

from PIL import Image

from pytest_cdp.snapshots import pixels

PAGE = """<body style="font: 14px sans-serif"><div style="{all}"><h1 style="color: {title}">Orders</h1>
<p style="color: {text}">Total: {digit} items, sent to the {word} address{stop} <a href=# style="color: {link}">More</a>
<p style="font: 11px serif">small print {letter}</p>
<p><button style="background: {button}; color: #fff; border: 0; border-radius: {radius}px; padding: 8px">Save</button>
<div style="border: 1px solid {border}; width: 200px; height: 30px; margin-top: {gap}px"></div>
<svg width=200 height=100><circle cx={circle} cy=50 r=30 fill=teal /><path d="M{line} 10 v70" stroke=black /></svg>
<p style="rotate: {angle}deg; width: 300px">Text at an angle</p></div>"""
USUAL = {
    "all": "",
    "title": "#222",
    "text": "#333",
    "digit": 3,
    "word": "home",
    "stop": ".",
    "link": "#06c",
    "letter": "l",
    "button": "#1a73e8",
    "radius": 6,
    "border": "#ddd",
    "gap": 20,
    "circle": 50,
    "line": 180.5,
    "angle": 2,
}
SMOOTHED_OTHERWISE = {"circle": 50.5, "line": 181, "angle": 2.05, "all": "rotate: .01deg"}
CHANGED = {
    "title": "#444",
    "text": "#444",
    "digit": 8,
    "word": "hone",
    "stop": ",",
    "link": "#60c",
    "letter": "i",
    "button": "#1a80e8",
    "radius": 0,
    "border": "#ccc",
    "gap": 21,
}


async def test_anti_aliasing_is_no_change_and_a_letter_or_a_shade_is(cdp_page):
    await cdp_page.set_viewport_size({"width": 500, "height": 420})

    async def drawn(**change):
        await cdp_page.set_content(PAGE.format(**USUAL | change))
        return Image.open(io.BytesIO(await cdp_page.screenshot())).convert("RGB")

    usual, counts = await drawn(), {}
    for name, value in (SMOOTHED_OTHERWISE | CHANGED).items():
        other = await drawn(**{name: value})
        assert other != usual, name
        counts[name] = pixels.count(pixels.changed_pixels(usual, other, 0.02))
    assert {name for name, count in counts.items() if count} == CHANGED.keys()
    assert not pixels.count(pixels.changed_pixels(usual, await drawn(button="#1a80e8"), 0.1))
