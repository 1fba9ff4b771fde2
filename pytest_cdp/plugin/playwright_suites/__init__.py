"""--cdp-playwright: running a suite that was written for pytest-playwright."""
