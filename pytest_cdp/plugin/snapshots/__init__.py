"""The snapshot store in a pytest run: `ax_snapshot`, updates, unused files and pending changes."""
