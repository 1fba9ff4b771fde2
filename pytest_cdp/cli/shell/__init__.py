"""The page commands, and what they remember between calls."""
