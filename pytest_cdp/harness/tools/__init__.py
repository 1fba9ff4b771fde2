"""Other people's tools: finding one by name, starting it, and driving it by a profile."""
