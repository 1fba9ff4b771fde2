"""What every layer may use: errors, settings, the retry loop, text and files."""
