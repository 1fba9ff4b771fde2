"""Running tests that use `cdp_driver` as checks of a browser tool, and reporting their verdicts."""
