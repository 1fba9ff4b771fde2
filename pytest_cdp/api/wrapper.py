"""What the public classes have in common: each is a thin face of one internal object."""

from typing import Generic, TypeVar

State = TypeVar("State")


class Wrapper(Generic[State]):
    def __init__(self, state: State) -> None:
        self._state = state


def state_of(wrapper: Wrapper[State]) -> State:
    """The internal object behind a public one, for our own code. It is no part of the API."""
    return wrapper._state  # noqa: SLF001


class StandIn:
    """An object of another dialect, which stands for one of the public classes."""

    _engine: object


def behind(value: object) -> object:
    """Our own object for a stand-in, so that one test can mix the dialects."""
    return value._engine if isinstance(value, StandIn) else value  # noqa: SLF001
