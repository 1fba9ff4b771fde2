"""A server on the real SDK: over HTTP on the port given, or on stdio with no handshake at all."""

import json
import subprocess
import sys
import urllib.request

if sys.argv[1] == "newest-only":
    # The SDK speaks every revision, so a door in front of it turns the older ones away.
    inner = subprocess.Popen([sys.executable, __file__, "stdio"], stdin=subprocess.PIPE, text=True)
    for line in sys.stdin:
        if (message := json.loads(line)).get("method") == "initialize":
            error = {"code": -32601, "message": "Method not found"}
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], "error": error}), flush=True)
        else:
            print(line, end="", file=inner.stdin, flush=True)
    sys.exit()

from mcp.server.mcpserver import MCPServer

server = MCPServer("fetcher", version="4.2")


@server.tool()
def go(url: str) -> str:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return str(response.status)


if sys.argv[1] == "stdio":
    server.run()
else:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
