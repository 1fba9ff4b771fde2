"""What an agent needs in a real task: short replies, pictures, points, and advice it can follow."""

import base64
import re
from pathlib import Path

ROWS = "".join(
    f"<tr><td>Order {n}<td><input type=checkbox aria-label='Select {n}'><td>Open"
    for n in range(200)
)
ORDERS = f"""<title>Orders</title><label><input id=all type=checkbox onclick="
for (const box of t.querySelectorAll('input')) box.checked = checked;
t.rows[150].cells[2].textContent = 'Late'"> All</label>
<button id=more onclick="u.innerHTML = t.innerHTML">More</button>
<table id=t><tr><th>Name<th>Pick<th>State{ROWS}</table><table id=u></table>"""


def test_a_repeated_change_is_summed_up_and_a_single_one_stays(agent, visit):
    visit(ORDERS)
    changes = agent("click", selector="#all")["changes"]
    assert changes.endswith("199 more times: checkbox -> checkbox checked")
    assert '"Select 0" checked' in changes and "Select 7" not in changes
    assert "Order 149" in changes and '"Late"' in changes and len(changes) < 800
    added = agent("click", selector="#more")
    assert Path(added.get("changes_file", "")).read_text().count('"Open"') == 199


def test_brief_leaves_only_the_summary(agent, web):
    web.pages["/"] = ORDERS
    arrived = agent("navigate", url=web.url(), brief=True)
    assert arrived == {"status": 200, "summary": 'now at document "Orders"'}
    assert agent("click", selector="#all", brief=True) == {"summary": "202 nodes changed"}


def test_a_screenshot_comes_as_an_image_on_request(agent, visit):
    visit("<p>Hi")
    asked = {"image": True, "path": "a.jpg"}
    _, image = agent.portal.call(agent.client.call_tool, "browser_screenshot", asked).content
    assert image.mime_type == "image/jpeg"
    assert base64.b64decode(image.data) == (agent.folder / "a.jpg").read_bytes()
    assert list(agent("screenshot")) == ["file"]


def test_a_click_by_coordinates(agent, visit):
    visit("<script>onclick = (e) => log([e.x, e.y, e.shiftKey, e.isTrusted])</script>")
    agent("click", x=30, y=40, modifiers=["Shift"])
    assert "outside the viewport" in agent.fails("bad_arguments", "click", x=30, y=9000)
    assert "both x and y" in agent.fails("bad_arguments", "click", x=30)
    assert agent.value("seen") == [[30, 40, True, True]]


def test_a_popup_that_closes_itself_is_an_event_and_one_that_was_closed_is_none(agent, visit, web):
    web.pages["/login"] = "<button onclick='window.close()'>Done</button>"
    visit("<button onclick='window.open(`/login`)'>Log in</button>")
    agent("click", selector="button")
    agent("tabs", action="select", index=1)
    assert agent("click", selector="button")["events"] == [
        f"tab closed itself: {web.url('/login')}"
    ]
    agent("click", selector="button")
    agent("tabs", action="close", index=1)
    assert "events" not in agent("hover", selector="button")


def test_advice_is_in_the_servers_terms_and_works(agent, visit):
    visit(
        "<select><option>A</select><input oninput='value = 1'>"
        "<button aria-disabled=true onclick='log(1)'>Go</button>"
    )
    said = agent.fails("not_actionable", "type", selector="select", text="A", paste=True)
    assert said.endswith("use browser_select.")
    assert "pass verify=false" in agent.fails("not_actionable", "type", selector="input", text="a")
    agent("type", selector="input", text="a", verify=False)
    assert "force=true" in agent.fails("not_actionable", "click", selector="button", timeout=0.2)
    agent("click", selector="button", force=True)
    assert agent.value("seen") == [1]


def test_each_match_of_an_ambiguous_selector_gets_a_ref(agent, visit):
    visit("<p onclick='log(1)'>Edit</p><p><span onmousedown='log(2)'>Edit</span>")
    said = agent.fails("ambiguous", "click", selector="text=Edit")
    assert "nth()" not in said
    for ref in reversed(re.findall(r"#ref=(\d+)", said)):
        agent("click", ref=ref)
    assert agent.value("seen") == [2, 1]
