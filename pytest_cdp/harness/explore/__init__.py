"""Checks that nobody wrote: pages composed from parts, for --cdp-explore."""
