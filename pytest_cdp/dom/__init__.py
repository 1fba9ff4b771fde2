"""Frames, documents and elements, and our own script in each document."""
