"""--vars: the variables as BASIC would have left them.

The fields are not enough. Locals go when their routines return, and the counter of a Python `for`
stops at the last value, where NEXT takes it one step further. So a tracer notes them as they run.
"""

import dis
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

from zxruntime.launch.messages import say
from zxruntime.modules.python_names import ARRAYS, NUMBERS, STRINGS, basic_name
from zxruntime.modules.tracing import Tracer
from zxruntime.modules.variables import LOOP_PARTS
from zxruntime.running.session import Session
from zxruntime.values.arrays import Array, StringArray, flattened
from zxruntime.values.reports import Report

_HIDDEN_SUFFIXES = ("_first", *(f"_{part}" for part in LOOP_PARTS))


class _Loop(NamedTuple):
    counter: str
    body: range  # offsets, from its FOR_ITER on
    first: Any  # None if it is not a constant
    step: Any


class _Row(NamedTuple):
    stores: list[str]
    loops: list[_Loop]


@cache
def _rows(code: CodeType) -> dict[int | None, _Row]:
    """The locals that each row assigns, and the loops that start on it."""
    rows: dict[int | None, _Row] = defaultdict(lambda: _Row([], []))
    listed = [i for i in dis.get_instructions(code) if i.opname not in ("PRECALL", "EXTENDED_ARG")]
    for at, instruction in enumerate(listed):
        row = rows[instruction.positions and instruction.positions.lineno]
        if instruction.opname.startswith(("STORE_FAST", "STORE_DEREF")):
            row.stores.extend(_names(instruction)[: instruction.opname.count("STORE")])
        elif instruction.opname == "FOR_ITER" and listed[at + 1].opname.startswith("STORE"):
            body = range(instruction.offset, instruction.argval)
            row.loops.append(_Loop(_names(listed[at + 1])[0], body, *_first_and_step(listed[:at])))
    return rows


def _names(instruction: dis.Instruction) -> tuple[str, ...]:
    return instruction.argval if isinstance(instruction.argval, tuple) else (instruction.argval,)


def _first_and_step(before: list[dis.Instruction]) -> tuple[Any, Any]:
    """From the call of `range` or `zx.steps` that leads up to a loop."""
    calls = [at for at, instruction in enumerate(before[-2:], -2) if instruction.opname == "CALL"]
    if not calls:
        return None, None
    count = before[calls[0]].argval
    loads = before[calls[0] - count : calls[0]]
    values = [i.argval if i.opname in ("LOAD_CONST", "LOAD_SMALL_INT") else None for i in loads]
    first = 0 if count == 1 else values[0] if values and None not in values else None
    return first, values[-1] if count == 3 else 1


class _Locals:
    """The last value that each local was given, in any call."""

    def __init__(self, session: Session) -> None:
        self.values: dict[str, Any] = {}
        self._session = session
        self._running: dict[FrameType, _Row] = {}
        self._trips: dict[tuple[FrameType, range], list[Any]] = {}  # a counter's last two values

    def on_event(self, frame: FrameType, event: str) -> None:
        if event == "exception":
            self._running.pop(frame, None)
        elif not self._session.module.is_expression(frame.f_code):
            if row := self._running.pop(frame, None):
                self._finish(frame, row)
            if event == "line":
                self._running[frame] = _rows(frame.f_code)[frame.f_lineno]

    def _finish(self, frame: FrameType, row: _Row) -> None:
        held = frame.f_locals
        self.values |= {name: held[name] for name in row.stores if name in held}
        for loop in row.loops:
            trips = self._trips.pop((frame, loop.body), [])
            if frame.f_lasti in loop.body:
                self._trips[frame, loop.body] = [*trips[-1:], held.get(loop.counter)]
            elif frame.f_lasti >= loop.body.stop:
                self._step_past(loop, trips)

    def _step_past(self, loop: _Loop, trips: list[Any]) -> None:
        if not trips and loop.first is not None:
            self.values[loop.counter] = loop.first
        elif trips and all(isinstance(value, NUMBERS) for value in trips):
            step = loop.step or trips[-1] - trips[0]
            self.values[loop.counter] = self._session.machine.arithmetic.advance(trips[-1], step)


@contextmanager
def listing_variables(session: Session, tracer: Tracer, listing: list[str]) -> Iterator[None]:
    """When the run ends, `listing` holds a line for each variable."""
    noted = _Locals(session)
    if not tracer.add(noted.on_event):
        say("--vars leaves out locals while a debugger or a coverage tool is tracing")
    yield
    tracer.remove(noted.on_event)
    found = {}
    for python, value in (noted.values | session.scope.undeclared()).items():
        if name := session.scope.program.basic_names.get(python):
            found[name] = value
        elif isinstance(value, (*NUMBERS, *STRINGS, *ARRAYS)) and not python.endswith(
            _HIDDEN_SUFFIXES
        ):
            kind: type = type(value)
            found[basic_name(python, kind) or python] = value
    found |= session.scope.all()
    listing[:] = [_described(name, found[name], session) for name in sorted(found)]


def _described(name: str, value: Any, session: Session) -> str:
    def shown(item: Any) -> str:
        if isinstance(item, str):
            return '"' + item.replace('"', '""') + '"'
        try:
            return session.machine.arithmetic.format(item)
        except Report:
            return "too big"

    try:
        value = flattened(value) if isinstance(value, list) else value
        if not isinstance(value, Array | StringArray):
            return f"{name} = {shown(value)}"
        sizes = ",".join(map(str, value.sizes))
        return f"{name.removesuffix('()')}({sizes}) = {', '.join(map(shown, value.values))}"
    except (Report, TypeError, ValueError, AttributeError, IndexError):  # a list of the reader's
        return f"{name} = {value!r}"
