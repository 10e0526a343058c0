"""Lays statements out as numbered lines, and gives labels their line numbers."""

import re

from conformance.generator.dice import Dice

_STEP = 2
_LONGEST = 160  # characters: no statement is joined to a longer line


class Listing:
    """A ZX81 gets one statement a line. On the other machines, neighbours often share one."""

    def __init__(self, dice: Dice, *, joins: bool) -> None:
        self._dice, self._joins = dice, joins
        self._lines: dict[int, str] = {}
        self._next = _STEP
        self._is_open = False  # a statement may be added to the last line
        self._labels: list[int | None] = []

    def label(self) -> str:
        """A placeholder for the line that `place` will mark."""
        self._labels.append(None)
        return f"@{len(self._labels) - 1}@"

    def place(self, label: str) -> None:
        self._labels[int(label.strip("@"))] = self._next
        self._is_open = False

    def here(self) -> str:
        label = self.label()
        self.place(label)
        return label

    def skip_to(self, line: int) -> None:
        self._next, self._is_open = max(self._next, line), False

    def next_hundred(self) -> int:
        """The first multiple of 100 that leaves room for a few more lines."""
        return (self._next + 120) // 100 * 100

    def add(self, *statements: str) -> None:
        for statement in statements:
            last = next(reversed(self._lines), 0)
            if self._is_open and len(self._lines[last]) < _LONGEST and self._dice.chance(0.6):
                self._lines[last] += f": {statement}"
            else:
                self._lines[self._next] = statement
                self._next += _STEP
            self._is_open = self._joins and not statement.startswith(("IF ", "REM "))

    def add_line(self, *statements: str) -> None:
        """Keep the statements together, so that no computed jump can land among them."""
        self.add(*([": ".join(statements)] if self._joins else statements))

    def add_if(self, test: str, *statements: str) -> None:
        if self._joins or len(statements) == 1:
            self.add(f"IF {test} THEN {': '.join(statements)}")
        else:
            end = self.label()
            self.add(f"IF NOT ({test}) THEN GOTO {end}", *statements)
            self.place(end)

    def text(self) -> str:
        """A label that was never placed means the end of the program."""
        rows = "".join(f"{number} {line}\n" for number, line in self._lines.items())
        return re.sub(r"@(\d+)@", lambda found: str(self._labels[int(found[1])] or 9999), rows)
