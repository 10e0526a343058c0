"""--vars: the variables as BASIC would have left them.

The fields are not enough. Locals go when their routines return, and the counter of a Python `for`
stops at the last value, where NEXT takes it one step further. So a tracer notes them as they run.
"""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

from zxruntime.launch.runner import say
from zxruntime.modules.markers import SourceMap
from zxruntime.modules.python_names import ARRAYS, NUMBERS, STRINGS, basic_name, kind_of
from zxruntime.modules.variables import LOOP_PARTS
from zxruntime.running.session import Session
from zxruntime.values.arrays import Array, StringArray, flattened
from zxruntime.values.reports import Report

_HIDDEN_SUFFIXES = ("_first", *(f"_{part}" for part in LOOP_PARTS))


@cache
def _statements(source_map: SourceMap) -> dict[int, ast.stmt]:
    """The innermost statement on each row of a file."""
    statements: dict[int, ast.stmt] = {}
    for node in ast.walk(ast.parse("\n".join(source_map.rows))):
        if isinstance(node, ast.stmt):
            statements |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)
    return statements


@cache
def _assigned(statement: ast.stmt) -> list[str]:
    """The names that a statement assigns, leaving out the statements inside it."""
    parts = (part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr))
    names = (node for part in parts for node in ast.walk(part) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _first_and_step(values: ast.expr) -> tuple[Any, Any]:
    """From a loop's call of `range` or `zx.steps`. Each is None if it is not a constant."""
    match values:
        case ast.Call(args=[_]):
            return 0, 1
        case ast.Call(args=[first, _, *step]):
            return _constant(first), _constant(*step) if step else 1
    return None, None


def _constant(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except ValueError:
        return None


class _Locals:
    """The last value that each local was given, in any call, by its BASIC name."""

    def __init__(self, session: Session) -> None:
        self.values: dict[str, Any] = {}
        self._session = session
        self._running: dict[FrameType, ast.stmt | None] = {}
        self._trips: dict[tuple[FrameType, ast.For], list[Any]] = {}  # a counter's last two values

    def note(self, values: dict[str, Any]) -> None:
        renamed = self._session.scope.program.basic_names
        for python, value in values.items():
            is_variable = issubclass(kind := kind_of(value), (*NUMBERS, *STRINGS, *ARRAYS))
            if python in renamed or is_variable and not python.endswith(_HIDDEN_SUFFIXES):
                self.values[renamed.get(python) or basic_name(python, kind) or python] = value

    def on_event(self, frame: FrameType, event: str) -> None:
        module, last = self._session.module, self._running.pop(frame, None)
        if event == "exception" or module.is_expression(frame.f_code):
            return
        statement = None
        if event == "line":
            statement = _statements(module.source_map(frame.f_code)).get(frame.f_lineno)
            self._running[frame] = statement
        if last and last is not statement:
            held = frame.f_locals
            self.note({name: held[name] for name in _assigned(last) if name in held})
            if isinstance(last, ast.For) and isinstance(last.target, ast.Name):
                is_inside = statement and last.lineno < statement.lineno <= (last.end_lineno or 0)
                self._count_trip(frame, last, last.target.id, is_over=not is_inside)

    def _count_trip(self, frame: FrameType, loop: ast.For, counter: str, *, is_over: bool) -> None:
        trips = self._trips.pop((frame, loop), [])
        if not is_over:
            self._trips[frame, loop] = [*trips[-1:], frame.f_locals.get(counter)]
            return
        first, step = _first_and_step(loop.iter)
        if not trips and first is not None:
            self.note({counter: first})
        elif trips and all(isinstance(value, NUMBERS) for value in trips):
            step = step or trips[-1] - trips[0]
            self.note({counter: self._session.machine.arithmetic.advance(trips[-1], step)})


@contextmanager
def listing_variables(session: Session, listing: list[str]) -> Iterator[None]:
    """When the run ends, `listing` holds a line for each variable."""
    noted = _Locals(session)
    if not session.tracer.add(noted.on_event):
        say("--vars leaves out locals while a debugger or a coverage tool is tracing")
    yield
    session.tracer.remove(noted.on_event)
    noted.note(session.scope.undeclared())
    found = noted.values | session.scope.all()
    found.pop("_", None)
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
        if not isinstance(value := flattened(value), Array | StringArray):
            return f"{name} = {shown(value)}"
        sizes = ",".join(map(str, value.sizes))
        return f"{name.removesuffix('()')}({sizes}) = {', '.join(map(shown, value.values))}"
    except (Report, TypeError, ValueError, AttributeError, IndexError):  # a list of the reader's
        return f"{name} = {value!r}"
