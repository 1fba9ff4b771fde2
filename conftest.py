"""What this repository's own runs need. The suite runs without it."""

pytest_plugins = ["pytester"]
