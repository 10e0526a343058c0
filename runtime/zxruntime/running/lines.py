"""The states at which a module can be entered by line number."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any

from zxruntime.formats.lines import Place
from zxruntime.modules.program import State


class Lines:
    def __init__(self, declared: Mapping[Any, State]) -> None:
        """The keys are line numbers, and (line, statement) for the statements after the first."""
        self._states: dict[Place, State] = {
            key if isinstance(key, tuple) else (key, 1): state for key, state in declared.items()
        }
        self._numbers = sorted(line for line, statement in self._states if statement == 1)
        self._places = {state: place for place, state in sorted(self._states.items())}
        self._replacements: dict[State, State] = {}  # for the states that DELETE has removed
        self.place: Place | None = None  # of the last state entered, for a module with no markers

    def enter(self, state: State) -> State:
        """Called before each state. Gives that state, or the next if its line is deleted."""
        while state in self._replacements:
            state = self._replacements[state]
        self.place = self._places.get(state, self.place)
        return state

    def place_of(self, state: State) -> Place | None:
        return self._places.get(state)

    def state_at(self, line: int, statement: int = 1) -> State | None:
        return self._states.get((line, statement))

    def number_from(self, line: int) -> int | None:
        """The number of the first line from `line` on that has a state."""
        at = bisect_left(self._numbers, line)
        return self._numbers[at] if at < len(self._numbers) else None

    def state_from(self, line: int) -> State | None:
        if state := self._states.get((line, 1)):
            return state
        number = self.number_from(line)
        return None if number is None else self._states[number, 1]

    def delete(self, first: int, last: int, at_end: State) -> bool:
        """Send jumps to these lines past them, or to `at_end`. True if there were any lines."""
        deleted = [place for place in self._states if first <= place[0] <= last]
        following = self.state_from(last + 1) or at_end
        gone = {self._states.pop(place) for place in deleted}
        self._replacements |= dict.fromkeys(gone - set(self._states.values()), following)
        self._numbers = [number for number in self._numbers if not first <= number <= last]
        return bool(deleted)
