"""Descriptors whose closing tells others that this process has ended."""

import os

_held: set[int] = set()


def hold(descriptor: int) -> int:
    _held.add(descriptor)
    return descriptor


def release(descriptor: int) -> None:
    if descriptor in _held:
        _held.discard(descriptor)
        os.close(descriptor)


def _release_all() -> None:
    for descriptor in tuple(_held):
        release(descriptor)


# A forked child's copies would keep a browser and its folder alive after we were killed.
os.register_at_fork(after_in_child=_release_all)
