"""Playwright's dialect: its classes, milliseconds, defaults and errors, on our engine.

These modules only translate. They send no protocol command, and inject no script.
"""
