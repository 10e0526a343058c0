"""The abstract state at one point of the program."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import compress
from operator import is_not

from zxbas2py.analysis.values import LoopOwners, Progress, Value, join, out_of_call, owned_by
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX

TOP_LEVEL = 1  # the bit of `routines` for code that runs with no GO SUB under way
CLEARED = 1  # the bit of `touched` for CLEAR or MERGE, which change everything
DATA_POINTER = "data_pointer"  # tracked like a variable: the index of the next DATA item
SQUARE = "²"  # the relation (p, x + SQUARE) says that p is x*x
DIVIDES = "|"  # the relation (x, "2" + DIVIDES) says that x is even


class Bits(dict[str, int]):
    """A bit for each name, to hold sets of names as integers."""

    def __init__(self) -> None:
        self._names: dict[int, list[str]] = {}

    def __missing__(self, name: str) -> int:
        self[name] = bit = 2 << len(self)
        return bit

    def names(self, mask: int) -> list[str]:
        if mask not in self._names:
            self._names[mask] = [name for name, bit in self.items() if bit & mask]
        return self._names[mask]


@dataclass(slots=True)
class State:
    # A tracked variable that is absent is set on no path that comes here.
    values: dict[str, Value] = field(default_factory=dict)
    # (a, b): c says that a - b >= c, for whole numbers. A string's name stands for its length.
    relations: dict[tuple[str, str], float] = field(default_factory=dict)
    defined: int = 0  # the variables that are set on every path
    touched: int = 0  # the variables that may have been set since the current GO SUB
    routines: int = TOP_LEVEL  # the subroutines from which a RETURN here may return
    handlers: frozenset[int] = frozenset()  # the lines to which ON ERR may send a report

    def copy(self) -> State:
        values = self.values.copy()
        return State(
            values, self.relations, self.defined, self.touched, self.routines, self.handlers
        )

    def assign(self, name: str, bit: int, value: Value | None) -> None:
        """Set a variable. `value` is None if the variable is not tracked."""
        if value is not None:
            self.values[name] = value
        self.defined |= bit
        if self.routines != TOP_LEVEL:
            self.touched |= bit
        if self.relations:
            about = (name, name + SQUARE)
            self.relations = {
                (a, b): c for (a, b), c in self.relations.items() if a != name and b not in about
            }

    def loops(self, name: str) -> LoopOwners | None:
        found = self.values.get(name + LOOP_SUFFIX)
        return found if isinstance(found, LoopOwners) else None

    def disturb_loop(self, name: str) -> None:
        if loops := self.loops(name):
            self.values[name + LOOP_SUFFIX] = owned_by(dict(loops), Progress.DISTURBED)

    def leave_call(self, counters: Iterable[str]) -> None:
        """Note that control passes to another Python call, so these loops cannot be a `for`."""
        for name in counters:
            if loops := self.loops(name):
                self.values[name + LOOP_SUFFIX] = out_of_call(loops)

    def relate(self, greater: str, lesser: str, gap: float) -> None:
        if greater != lesser and gap > self.relations.get((greater, lesser), gap - 1):
            self.relations = self.relations | {(greater, lesser): gap}

    def relate_to_limit(self, name: str) -> None:
        """A loop's variable is at most its limit, so whatever bounds the limit bounds it."""
        for (greater, lesser), gap in self.relations.items():
            if lesser == name + LIMIT_SUFFIX:
                self.relate(greater, name, gap)

    def joined(self, other: State, jump_inputs: set[str], covered: State | None = None) -> State:
        """The join of two states, which is `self` if that covers the other.

        `covered` is a state that `self` is known to cover. Values shared with it are skipped.
        """
        values, seen = self.values, (covered or self).values
        grown: dict[str, Value] = {}
        is_new = map(is_not, other.values.values(), map(seen.get, other.values))
        for name, theirs in compress(other.values.items(), is_new):
            if theirs != (ours := values.get(name)):
                both = join(ours, theirs, name in jump_inputs) if ours else theirs
                if both != ours:
                    grown[name] = both
        relations = self.relations
        if not relations.items() <= other.relations.items():
            # A relation that has weakened is dropped, so that loops converge.
            gaps = other.relations
            relations = {pair: c for pair, c in relations.items() if gaps.get(pair, c - 1) >= c}
        state = State(
            values | grown if grown else values,
            relations,
            self.defined & other.defined,
            self.touched | other.touched,
            self.routines | other.routines,
            self.handlers | other.handlers,
        )
        return state if grown or state != self else self
