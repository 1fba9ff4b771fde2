"""pytest-cdp beside its peers, on the same binary and pages. `make bench` runs it."""
