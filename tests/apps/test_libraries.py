"""React and Quill, as their makers ship them. `make test` installs them."""

from pathlib import Path

import pytest

from pytest_cdp import NotActionableError, StaleRefError, expect

MODULES = Path(__file__).parent / "node_modules"

APP = """<div id=root></div>
<script src=/lib/react/umd/react.production.min.js></script>
<script src=/lib/react-dom/umd/react-dom.production.min.js></script>
<script>
const h = React.createElement;
function App() {
  const [form, set] = React.useState({name: 'old', day: '', size: 'S', gift: false, code: '', rows: ['a', 'b']});
  window.form = form;
  const field = (key, props, read = (input) => input.value) => h('label', null, key, h(props.tag ?? 'input',
    {value: form[key], onChange: (e) => set({...form, [key]: read(e.target)}), ...props}));
  return h('div', null,
    field('name', {}), field('day', {type: 'date'}), field('code', {}, (i) => i.value.replace(/\\D/g, '')),
    field('gift', {type: 'checkbox', checked: form.gift}, (input) => input.checked),
    field('size', {tag: 'select', children: ['S', 'M'].map((size) => h('option', {key: size}, size))}),
    h('input', {'aria-label': 'frozen', value: 'fixed', onChange() {}}),
    form.rows.map((row, index) => h('div', {key: index,
      onClick: () => set({...form, rows: form.rows.filter((each) => each != row)})}, 'Remove ' + row)));
}
ReactDOM.createRoot(root).render(h(App));
</script>"""


@pytest.fixture(autouse=True)
async def libraries(cdp_page):
    assert MODULES.is_dir(), "run `make test`, or `npm install` in tests/apps"
    await cdp_page.route(
        "**/lib/**",
        lambda route: route.fulfill(path=MODULES / route.request.url.partition("/lib/")[2]),
    )


async def test_reacts_controlled_inputs(show):
    page = await show(APP)
    await page.get_by_label("name").fill("")
    await page.get_by_label("name").type("Zoë 日本")
    await page.get_by_label("day").fill("2024-03-15")
    await page.get_by_label("gift").check()
    await page.get_by_label("size").select_option("M")
    with pytest.raises(NotActionableError, match='holds "12"'):
        await page.get_by_label("code").fill("1a2")
    with pytest.raises(NotActionableError, match='holds "fixed"'):
        await page.get_by_label("frozen").fill("other")
    outline = await page.outline()
    first = outline.find("clickable", "Remove a")
    assert len(outline.find_all("clickable")) == 2
    await page.click_ref(first)
    with pytest.raises(StaleRefError, match='is now clickable "Remove b"'):
        await page.click_ref(first)
    assert await page.evaluate("form") == {
        "name": "Zoë 日本",
        "day": "2024-03-15",
        "size": "M",
        "gift": True,
        "code": "12",
        "rows": ["b"],
    }


async def test_the_quill_editor(show):
    page = await show("""<link rel=stylesheet href=/lib/quill/dist/quill.snow.css>
        <script src=/lib/quill/dist/quill.js charset=utf-8></script><div id=editor><p>Old <b>words</b></p><p>More</p></div>
        <script>window.quill = new Quill('#editor', {theme: 'snow'})</script>""")
    editor = page.get_by_role("textbox")
    await editor.fill("First line\nSecond 👩‍💻")
    assert await page.evaluate("quill.getText()") == "First line\nSecond 👩‍💻\n"
    await editor.fill("")
    await page.type_ref((await page.outline()).find("textbox"), "Plain ")
    await page.get_by_role("button", name="bold").click()
    await page.keyboard.type("bold\nnext")
    assert (await page.evaluate("quill.getContents().ops"))[:2] == [
        {"insert": "Plain "},
        {"insert": "bold", "attributes": {"bold": True}},
    ]
    await expect(editor).to_have_text("Plain bold next")
