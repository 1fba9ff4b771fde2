"""The page object as an MCP server. It is imported only by `pytest-cdp mcp`."""
