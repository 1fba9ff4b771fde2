"""Finding, starting and stopping Chromium (no event loop), and the connection to it."""
