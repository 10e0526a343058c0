"""Saying which subscript was wrong, as a traceback's carets would.

Python's IndexError holds neither the index nor the length, so the failing expression is looked up
and its parts are evaluated again, where that can change nothing.
"""

import ast
import math
from contextlib import suppress
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

from zxruntime.modules.frames import is_game, traceback_entries
from zxruntime.modules.module import Module
from zxruntime.values.arrays import index
from zxruntime.values.reports import Report, out_of_bounds

_PURE_FUNCTIONS = (int, abs, len, min, max, round, math.floor, index)


def describe_subscript(error: IndexError | Report, module: Module) -> str:
    """A detail such as "a[i + 1]: subscript 11 is not from 1 to 10"."""
    known = error.detail if isinstance(error, Report) else ""
    own = [entry for entry in traceback_entries(error) if is_game(entry.tb_frame.f_globals)]
    if not (own and (node := _failing_expression(own[-1], module))):
        return known
    if isinstance(error, IndexError) and isinstance(node, ast.Subscript):
        return _described(node, own[-1].tb_frame)
    return f"{ast.unparse(node)}: {known}" if known else ""


def _failing_expression(entry: TracebackType, module: Module) -> ast.expr | None:
    """The subscript or call that was being evaluated in a frame."""
    code = entry.tb_frame.f_code
    span = next(islice(code.co_positions(), entry.tb_lasti // 2, None))
    try:
        tree = ast.parse("\n".join(module.source_map(code).rows))
    except (SyntaxError, ValueError, RecursionError):
        return None
    for node in ast.walk(tree):
        match node:
            # The subscript of a plain list may be a call that checks it. Then the list is wanted.
            case ast.Subscript(slice=ast.Call(args=[_]) as check) if _span(check) == span:
                return node
            case ast.Subscript() | ast.Call() if _span(node) == span:
                return node
    return None


def _span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def _described(node: ast.Subscript, frame: FrameType) -> str:
    text = ast.unparse(node)
    held, at = _value(node.value, frame), _value(node.slice, frame)
    if not isinstance(held, str | list):
        return text
    # A string is read as `a_str[i - 1]`, and a list has an unused slot 0.
    last, shift = (len(held), 1) if isinstance(held, str) else (len(held) - 1, 0)
    if not isinstance(at, int):
        return f"{text}: the subscript is not from 1 to {last}"
    return f"{text}: {out_of_bounds(at + shift, last)}"


def _value(node: ast.expr, frame: FrameType) -> Any:
    """An expression's value, or None if evaluating it fails or could have a side effect."""

    def evaluate(part: ast.expr) -> Any:
        code = compile(ast.Expression(part), "<subscript>", "eval")
        return eval(code, {**frame.f_globals, **frame.f_locals})

    calls = [part for part in ast.walk(node) if isinstance(part, ast.Call)]
    with suppress(Exception):
        if all(evaluate(call.func) in _PURE_FUNCTIONS for call in reversed(calls)):
            return evaluate(node)
    return None
