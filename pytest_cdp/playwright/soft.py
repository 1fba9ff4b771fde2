"""Soft assertions, which let a test go on and fail it at its end."""

from collections.abc import Iterator
from contextlib import contextmanager

# Not a context variable: a test, its event loop and its handlers may each have a thread.
_scopes: list[list[AssertionError]] = []


@contextmanager
def soft_scope() -> Iterator[list[AssertionError]]:
    """Collects the soft assertions that fail within the block, for the caller to raise."""
    _scopes.append([])
    try:
        yield _scopes[-1]
    finally:
        _scopes.pop()


def fail(error: AssertionError, *, is_soft: bool) -> None:
    if not is_soft:
        raise error from None
    if not _scopes:
        raise RuntimeError(
            "expect.soft() works only in the body of a test, as with pytest-playwright, since its "
            f"failures are raised when that ends. Use expect() here. What failed:\n{error}"
        )
    _scopes[-1].append(error)
