"""The pytest side: options, hooks, snapshots and reports."""
