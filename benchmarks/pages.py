"""The pages that every contestant gets."""

from pytest_cdp.harness.site.server import Request, Response, redirect
from tests.support import manual

# Whatever a contestant's browser asks for, it reaches only this machine.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
BUTTONS = 10
MOST_ROWS = 20_000

_HEAD = '<!doctype html><html lang=en><title>Shop</title><link rel=icon href="data:,">'
_LOGIN = """<h1>Log in</h1><form method=post action=/session>
<label for=name>Username</label> <input id=name name=name>
<label for=password>Password</label> <input id=password name=password type=password>
<button>Login</button></form>"""
# Each click changes the page, and the count shows that all of them arrived.
_COUNTER = """<p>Clicks: <output>0</output></p><script>
const output = document.querySelector("output");
for (const button of document.querySelectorAll("button")) button.onclick = () => output.value++;
</script>"""
# A click on anything counts, and so does text that is entered. Neither leaves the page.
_ANY_ACTION = """<output id=actions hidden>0</output><script>
for (const type of ["click", "input"]) addEventListener(type, (event) => {
  event.preventDefault();
  actions.value++;
});
</script>"""
_ROW = (
    "<tr><td>Order {0}</td><td><a href=/orders/{0}>Item {0}</a></td>"
    "<td><button>Refund {0}</button></td></tr>"
)


def answer(request: Request) -> Response:
    if request.path == "/login":
        return Response(_HEAD + _LOGIN)
    if request.path == "/session" and request.form == {"name": "ada", "password": "correct horse"}:
        return redirect("/account", ("Set-Cookie", "user=ada; HttpOnly"))
    if request.path == "/account" and request.cookies.get("user") == "ada":
        return Response(f"{_HEAD}<h1>Account</h1><p role=alert>Welcome, Ada</p>")
    if request.path == "/controls":
        buttons = "".join(f"<button id=b{n}>Button {n}</button> " for n in range(BUTTONS))
        return Response(f"{_HEAD}<input id=field aria-label=Note> {buttons}{_COUNTER}")
    if request.path == "/table":
        rows = "".join(map(_ROW.format, range(int(request.query["rows"]))))
        head = "<tr><th>Order</th><th>Item</th><th>Action</th></tr>"
        top = "<h1>Orders</h1><input aria-label=Search>"
        return Response(f"{_HEAD}{top}<table>{head}{rows}</table>{_COUNTER}{_ANY_ACTION}")
    if request.path == "/longest":
        # With the link of the other table, so many rows would be past the limit.
        row = "<tr><td>Order {0}</td><td><button>Refund {0}</button></td></tr>"
        return Response(f"{_HEAD}<table>{''.join(map(row.format, range(MOST_ROWS)))}</table>")
    page = manual.answer(request)
    if request.path.endswith(".html") and isinstance(page.body, bytes):
        page.body += _ANY_ACTION.encode()
    return page
