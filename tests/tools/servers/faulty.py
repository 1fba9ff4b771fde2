"""An MCP server with no browser, that goes wrong on demand as real ones will not.

`go` fetches a URL. `run` does what its script says. `shape` is what the file `page` holds.
"""

import json
import os
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

PROJECT = Path(sys.argv[1])
MODE = sys.argv[2] if len(sys.argv) > 2 else ""


def takes(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)[:1]}


TEXT = {"type": "string"}
TOOLS = [
    {"name": "go", "inputSchema": takes(url=TEXT, wait={"type": "integer", "minimum": -(2**53)})},
    {"name": "run", "inputSchema": takes(script=TEXT)},
    {"name": "shape", "inputSchema": takes()},
    {"name": "poke", "inputSchema": takes(**{"target" if MODE == "renamed" else "ref": TEXT})},
]


def start_helpers():
    """One in our group, and two daemons that leave it, of which the profile knows the last."""
    for alone in (False, True, True):
        helper = subprocess.Popen(
            ["sleep", "600"], start_new_session=alone, stdout=subprocess.DEVNULL
        )
        with (PROJECT / "pids").open("a") as file:
            print(os.getpid(), helper.pid, file=file)
    Path("daemon.pid").write_text(str(helper.pid))


def said(text, error=False):
    return {"result": {"content": [{"type": "text", "text": text}], "isError": error}}


def run(script):
    print(f"running {script}", file=sys.stderr, flush=True)
    match script:
        case "hang":
            (PROJECT / "hanging").touch()
            time.sleep(600)
        case "die":
            sys.exit("out of memory")
        case "rubbish":
            print("\x1b[31mDebugger attached", flush=True)
        case "shapeless":
            return {"result": {"content": 7}}
        case "rpc error":
            return {"error": {"code": -32602, "message": "no such script"}}
        case "bad arguments":
            return said("Invalid arguments for tool run: script", True)
        case "refuse":
            return said("\x1b[2mNo\x1b[22m \x07<img src=x> | way", True)
        case "environment":
            return said(json.dumps(dict(os.environ) | {"cwd": os.getcwd()}))
    return said(json.dumps(script))


def answer(method, params):
    if method == "resources/read":
        return {"result": {"contents": [{"uri": params["uri"], "text": "[log] Hello"}]}}
    if method == "initialize":
        about = {"name": "faulty", "version": "1.2<b>|"}
        version = MODE if MODE.startswith("20") else params["protocolVersion"]
        return {"result": {"protocolVersion": version, "capabilities": {}, "serverInfo": about}}
    if method == "tools/list":
        page = int(params.get("cursor") or 0)
        more = {"nextCursor": str(page + 1)} if page + 1 < len(TOOLS) else {}
        return {"result": {"tools": [TOOLS[page]], **more}}
    arguments = params.get("arguments", {})
    match params["name"]:
        case "go" if MODE == "no browser":
            return said("connect ECONNREFUSED", True)
        case "go":
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(arguments["url"])
        case "run":
            return run(arguments["script"])
        case "shape":
            return said((PROJECT / "page").read_text("utf-8"))
    return said("done")


start_helpers()
if MODE == "stillborn":
    sys.exit("Cannot find module 'left-pad'")
for line in sys.stdin:
    if "id" in (message := json.loads(line)):
        reply = answer(message["method"], message.get("params") or {})
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
