"""The pytest-cdp command."""
