"""Finding, installing, starting and stopping Chromium."""
