"""Hooks that watch a module run. None is installed unless it is asked for."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

from zxruntime.running.messages import say
from zxruntime.running.module import is_routine
from zxruntime.running.session import Session
from zxruntime.running.source_map import LogicalLine
from zxruntime.running.variables import by_basic_name
from zxruntime.values.arrays import Array, StringArray, flattened
from zxruntime.values.reports import Report

# Told of each marked logical line as it starts.
Listener = Callable[[LogicalLine], None]


@contextmanager
def watching_lines(session: Session, listeners: Sequence[Listener]) -> Iterator[None]:
    def on_call(frame: FrameType, event: str, value: Any) -> Any:
        if not session.module.owns(frame) or not is_routine(frame.f_code):
            return None
        at = session.module.source_map.at
        running, entered_at = None, 0

        def on_line(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal running, entered_at
            # Each row of a long statement has an event, but only a jump back starts it again.
            if event == "line":
                logical = at(frame.f_lineno)
                if logical is not running or frame.f_lasti <= entered_at:
                    running, entered_at = logical, frame.f_lasti
                    if logical and logical.place:
                        for listener in listeners:
                            listener(logical)
            return on_line

        return on_line

    outer = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(outer)


def line_logger(session: Session) -> Listener:
    """For --trace."""

    def log(logical: LogicalLine) -> None:
        line, statement = logical.place or (0, 1)
        place = f"{line}:{statement}" if statement > 1 else str(line)
        rows = session.module.source_map.text(logical).split("\n")
        text = " ".join(row.strip() for row in rows).removesuffix(f"# {place}").rstrip()
        say(f"{place:<8}{text}")

    return log


@contextmanager
def watching_locals(session: Session) -> Iterator[None]:
    """For --vars. A local goes when its routine returns, so its last value is noted then."""

    def on_event(frame: FrameType, event: str, value: Any) -> None:
        if event == "return" and session.module.owns(frame) and is_routine(frame.f_code):
            session.scope.departed |= by_basic_name(frame.f_locals)

    outer = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(outer)


def show_variables(session: Session) -> None:
    def written(value: float | str) -> str:
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        try:
            return session.machine.arithmetic.format(value)
        except Report:
            return "too big"

    for name, value in sorted((session.scope.departed | session.variables()).items()):
        value = flattened(value) if isinstance(value, list) else value
        if isinstance(value, Array | StringArray):
            sizes = ",".join(map(str, value.sizes))
            say(f"{name.removesuffix('()')}({sizes}) = {', '.join(map(written, value.values))}")
        else:
            say(f"{name} = {written(value)}")
