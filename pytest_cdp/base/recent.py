"""The newest entries of a list that a page can add to without end."""

import gc
from collections import deque
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_BYTES = 32 * 2**20


class Recent(Generic[T]):
    """At most `most` of them, and fewer if by `size_of` they are large."""

    def __init__(self, most: int, size_of: Callable[[T], int] = lambda _entry: 0) -> None:
        self.dropped = 0
        self._most = most
        self._size_of = size_of
        self._entries: deque[T] = deque()
        self._sizes: deque[int] = deque()
        self._size = self._garbage = 0

    def append(self, entry: T) -> None:
        self._entries.append(entry)
        self._sizes.append(self._size_of(entry))
        self._size += self._sizes[-1]
        while len(self._entries) > (1 if self._size > _MOST_BYTES else self._most):
            self._entries.popleft()
            size = self._sizes.popleft()
            self._size -= size
            self._garbage += size
            self.dropped += 1
        # The collector goes by the number of objects, and a few large cycles never wake it.
        # When a page posts 400 bodies of 1 MB, our resident size peaks at 144 MB with this, and at
        # 251 MB without.
        if self._garbage > 2 * _MOST_BYTES:
            self._garbage = 0
            gc.collect()

    def clear(self) -> None:
        self._entries.clear()
        self._sizes.clear()
        self._size = self.dropped = 0

    def __iter__(self) -> Iterator[T]:
        return iter(self._entries)

    def __reversed__(self) -> Iterator[T]:
        return reversed(self._entries)
