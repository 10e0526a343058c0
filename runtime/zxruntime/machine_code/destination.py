"""DEST, by which code finds a variable that BASIC has just copied: `LET a$=a$: RANDOMIZE USR n`.

Keeping it would slow every assignment. Instead the LET is looked up in the program's text.
"""

import re
from collections.abc import Iterator
from typing import Any

from zxruntime.formats import lines
from zxruntime.formats.variables import decode, encode
from zxruntime.language.keywords import Effect, words_that
from zxruntime.machines.base import Machine
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.loops import LoopVariable
from zxruntime.values.numbers import whole
from zxruntime.values.room import NUMBER_BYTES
from zxruntime.values.strings import FixedString

# After any of these, DEST may have moved, or control may have come from elsewhere.
_BARRIERS = words_that(Effect.ASSIGNS | Effect.JUMPS | Effect.ENDS | Effect.PEEKS)
_PLACE = r"([a-z][a-z0-9]*\$?)(?:\(([^()]*)\))?"
_COPY = re.compile(rf"{_PLACE}={_PLACE}", re.IGNORECASE | re.ASCII)
_STRING_HEADER = 3  # a string's name and length


def destination(
    machine: Machine, ends_source: bool, start: int, area: bytes
) -> tuple[int, int] | None:
    """What DEST and STRLEN hold, if the last assignment was a plain copy. `area` is at `start`."""
    copy = _COPY.fullmatch(_last_assignment(machine))
    if not copy:
        return None
    try:
        variables = _Area(machine, start, area)
        target = variables.span(copy[1], copy[2])
        if not copy[1].endswith("$"):
            # For a new variable DEST is in the program, and only a copy to itself is surely old.
            is_old = copy[2] is not None or copy[1].lower() == copy[3].lower()
            return (target.start - 1, 0) if is_old else None
        if copy[2] is not None or variables.is_dimensioned(copy[1]):
            return target.start, len(target)
        if not ends_source:
            return None
        source = variables.span(copy[3], copy[4])
        if source == target:  # the old string is removed, and DEST moves down to the byte before it
            return target.start - _STRING_HEADER - 1, len(target)
        return source.stop - 1, len(target)
    except (KeyError, ValueError):
        return None


def _last_assignment(machine: Machine) -> str:
    """The text of the LET that leads straight to the running statement, or an empty one."""
    here, found = machine.running.position(), ""
    for place, statement in _statements(machine):
        word = machine.charset.keywords.get(machine.charset.codes.get(statement[:1], 0))
        if place == here:
            return "" if word == "LET" else found  # its own LET has moved DEST already
        if statement and (word is None or word in _BARRIERS):
            found = statement[1:] if word == "LET" else ""
    return ""


def _statements(machine: Machine) -> Iterator[tuple[tuple[int, int], str]]:
    """Each statement's place, and its text with no spaces, hidden numbers or strings."""
    for span, codes in lines.read_lines(machine.program(), machine.dialect):
        for count, statement in enumerate(lines.statements(codes, machine.dialect), 1):
            yield (span.number, count), machine.charset.decode(statement)


class _Area:
    def __init__(self, machine: Machine, start: int, area: bytes) -> None:
        self._machine = machine
        self._values: dict[str, Any] = decode(area, machine.dialect)
        self._ends = {}
        for name, value in self._values.items():
            self._ends[name] = start = start + len(encode({name: value}, machine.dialect))

    def is_dimensioned(self, name: str) -> bool:
        return isinstance(self._values[name.lower()], FixedString | StringArray)

    def span(self, name: str, subscripts: str | None) -> range:
        """The addresses of a variable's value, of an element or of a slice."""
        name = name.lower() + ("" if subscripts is None or name.endswith("$") else "()")
        value, end = self._values[name], self._ends[name]
        if isinstance(value, LoopVariable):
            raise ValueError("a loop's variable does not end with its value")
        if isinstance(value, Array):
            sizes, width = list(value.sizes), NUMBER_BYTES
        elif isinstance(value, StringArray):
            sizes, width = list(value.sizes), 1
        else:
            sizes, width = ([len(value)], 1) if isinstance(value, str) else ([], NUMBER_BYTES)
        steps = [width]
        for size in reversed(sizes):
            steps.insert(0, steps[0] * size)
        span = range(end - steps[0], end)
        parts = subscripts.split(",") if subscripts else []
        to = self._machine.charset.characters[lines.keyword_code("TO", self._machine.dialect)]
        for part, step in zip(parts, steps[1:], strict=False):
            first, is_slice, last = part.partition(to)
            stop = self._number(last if is_slice else first, len(span) // step)
            span = span[(self._number(first, 1) - 1) * step : stop * step]
        return span

    def _number(self, text: str, default: int) -> int:
        if not text.isascii():
            raise ValueError("a function, such as RND, may not give the same again")
        return whole(self._machine.running.answers.number(text)) if text else default
