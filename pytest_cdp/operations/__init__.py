"""Act, settle and report: what the shell commands and the MCP server both do to a page."""
