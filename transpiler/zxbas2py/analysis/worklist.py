"""The worklist that every analysis iterates on, and a solver for dataflow problems."""

import heapq
from collections.abc import Callable, Iterable
from typing import TypeVar

_Node = TypeVar("_Node")
_NEW_CODE = -1  # comes before every sweep
_SHORT_LOOP = 60  # positions


def solve(nodes: Iterable[_Node], visit: Callable[[_Node], Iterable[_Node]]) -> None:
    """Visit each node, and then each that a visit returns, until none is left.

    `visit` applies a node's transfer function, and returns the nodes whose inputs have changed.
    `nodes` should be in the direction of flow. A node that is not among them is put at their end.
    """
    order = list(nodes)
    rank = {node: position for position, node in enumerate(order)}
    worklist = Worklist()
    for position in range(len(order)):
        worklist.add(position)
    while worklist:
        for node in visit(order[worklist.pop()]):
            if node not in rank:
                rank[node] = len(order)
                order.append(node)
            worklist.add(rank[node])


class Worklist:
    """Positions that wait for a visit. They are taken in sweeps, from first to last.

    A sweep goes back for a short loop, so that the code after it sees only the loop's final state.
    Code that has not been reached before comes first of all. So a subroutine has the states of all
    its callers before they are visited again, and more calls do not mean more sweeps.
    """

    def __init__(self) -> None:
        self._heap: list[tuple[int, int]] = []  # (sweep, position)
        self._sweep_of: dict[int, int] = {}  # for each position that waits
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
