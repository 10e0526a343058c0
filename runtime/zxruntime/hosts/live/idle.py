"""Detecting a busy-wait, as opposed to a loop that computes as it polls.

If the program comes back to the same place with the same variables and memory, nothing can change
until a key or the clock does, so a sleep cannot be noticed.
"""

import marshal
from collections.abc import Callable, Mapping
from typing import Any

from zxruntime.machines.host import Screen
from zxruntime.modules.frames import innermost_calls
from zxruntime.modules.variables import Variables
from zxruntime.values.arrays import Array, StringArray

_SCALARS, _ARRAYS = (int, float, str), (list, Array, StringArray)
_PERIOD = 0.02  # a loop that is getting somewhere is examined only this often
_TIGHT = 50  # polls in a period; a paced program makes far fewer
_LONGEST_CYCLE = 20  # polls


class IdleWatch:
    def __init__(self, screen: Screen, clock: Callable[[], float]) -> None:
        self.tight = False  # the program polls much faster than the real machine could
        self._clock = clock
        self._memory: Callable[[], bytes] = screen.screen_bytes
        if memory := getattr(screen, "memory", None):
            self._memory = lambda: bytes(memory)
        self._period_end = 0.0
        self._polls = 0
        self._scalars: list[Any] = []
        self._bulk: list[bytes] | None = None

    def poll(self) -> bool:
        """Note a look at the keys or the clock, and say whether the program is only waiting."""
        self._polls += 1
        if (now := self._clock()) > self._period_end:
            self._period_end, self._polls, self.tight = now + _PERIOD, 0, False
        if not _TIGHT <= self._polls <= _TIGHT + 2 * _LONGEST_CYCLE:
            return False
        self.tight = True
        scalars, arrays = _variables()
        if self._polls == _TIGHT:
            self._scalars, self._bulk = scalars, None
        elif scalars == self._scalars:
            # Arrays and memory cost more to copy, so that waits until all else has come round.
            bulk = [self._memory(), *map(_contents, arrays)]
            if bulk == self._bulk:
                return True
            if self._bulk:
                self._polls += 2 * _LONGEST_CYCLE
            self._bulk = bulk
        return False

    def slept(self) -> None:
        """The loop is probably still waiting, so examine it again at once."""
        self._period_end, self._polls = self._clock() + _PERIOD, _TIGHT - 1


def _variables() -> tuple[list[Any], list[Any]]:
    """The program's place with its numbers and strings, and its arrays."""
    scalars: list[Any] = []
    arrays: list[Any] = []
    scopes: dict[int, Mapping[str, Any]] = {}
    for frame in innermost_calls():
        scalars += id(frame.f_code), frame.f_lasti
        scopes[id(frame)] = frame.f_locals
        scopes[id(frame.f_globals)] = frame.f_globals
        shared = (value for value in scopes[id(frame)].values() if isinstance(value, Variables))
        scopes |= {id(variables): vars(variables) for variables in shared}
    for scope in scopes.values():
        for value in list(scope.values()):
            if isinstance(value, _SCALARS):
                scalars.append(value)
            elif isinstance(value, _ARRAYS):
                arrays.append(value)
    return scalars, arrays


def _contents(array: Any) -> bytes:
    values = getattr(array, "values", array)
    try:
        return marshal.dumps(values, 2)  # later versions depend on reference counts
    except ValueError:  # it holds five-byte numbers
        return repr(values).encode()
