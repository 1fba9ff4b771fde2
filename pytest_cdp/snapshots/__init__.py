"""The snapshot store: its kinds of file, comparing them, and the changes that wait for review."""
