"""`pytest-cdp bisect`: which release of a tool made a check worse."""
