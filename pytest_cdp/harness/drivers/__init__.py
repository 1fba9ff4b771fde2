"""The drivers: our own page object, drivers in Python, and MCP servers that a profile describes."""
