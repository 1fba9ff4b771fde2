"""Snapshot files, and the changes to them that wait for review. No pytest."""
