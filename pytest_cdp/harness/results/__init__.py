"""Verdicts, the summary of a run, and what changed between two."""
