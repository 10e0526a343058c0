"""The order in which the abstract interpreter visits statements."""

import heapq

_NEW_CODE = -1  # comes before every sweep
_SHORT_LOOP = 60  # statements


class Worklist:
    """Sweeps through the text, but first of all goes on into code that has not been reached.

    So a subroutine has heard from all its callers before they are visited again, and the number
    of sweeps does not grow with the number of calls. A sweep goes back for a short loop, so that
    the code after it hears only of the loop's final state.
    """

    def __init__(self) -> None:
        self._heap: list[tuple[int, int]] = []  # (sweep, statement)
        self._sweep_of: dict[int, int] = {}  # for each statement that waits
        self._sweep, self._position = 0, -1

    def __bool__(self) -> bool:
        return bool(self._sweep_of)

    def add(self, index: int, *, opens_new_code: bool = False) -> None:
        if opens_new_code:
            sweep = _NEW_CODE
        elif index in self._sweep_of:
            return
        else:
            sweep = self._sweep if index > self._position - _SHORT_LOOP else self._sweep + 1
        self._sweep_of[index] = sweep
        heapq.heappush(self._heap, (sweep, index))

    def pop(self) -> int:
        sweep, index = heapq.heappop(self._heap)
        while self._sweep_of.get(index) != sweep:  # it was brought forward
            sweep, index = heapq.heappop(self._heap)
        del self._sweep_of[index]
        if sweep != _NEW_CODE:
            self._sweep, self._position = sweep, index
        return index
