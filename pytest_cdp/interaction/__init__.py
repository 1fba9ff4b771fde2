"""Input devices, and the checks that stand between an element and input."""
