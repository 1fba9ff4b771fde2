"""The parts that keep track of one tab. Page is their public face."""
