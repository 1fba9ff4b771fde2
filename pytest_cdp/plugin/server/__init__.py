"""The application under test, which `--cdp-server` starts for the run."""
