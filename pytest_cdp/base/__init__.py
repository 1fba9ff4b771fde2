"""What every layer may use: errors, settings, the key table, text and files."""
