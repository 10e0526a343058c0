"""Make each way out of a function agree with its return type.

def line_10() -> zx.State | None:        def line_10() -> zx.State | None:
    if a:                                    if a:
        return                                   return None
    if b:                                    if b:
        return line_20                           return line_20
                                             return None
"""

from collections.abc import Collection
from inspect import isfunction
from typing import NoReturn

from zxbas2py.emit import python as py
from zxruntime import spectrum

_NONE = py.Constant(None)
_ENDINGS = {
    name
    for name, helper in vars(spectrum).items()
    if isfunction(helper) and helper.__annotations__.get("return") is NoReturn
}


def return_directly(suite: py.Suite) -> py.Suite:
    """`x = f()` and `return x` become `return f()`."""
    match suite[-2:]:
        case [py.Assign(target, value, "") as first, py.Return(given)] if target == given:
            return [*suite[:-2], py.placed_as(first, py.Return(value))]
    return suite


def settle_returns(body: py.Suite) -> bool:
    """Mend the functions' returns in place. True if any is now annotated NoReturn."""
    functions = [statement for statement in body if isinstance(statement, py.Function)]
    void = {function.name: function for function in functions if function.returns == _NONE}
    endless: set[str] = set()
    while found := {
        n for n in void.keys() - {"main", *endless} if _never_returns(void[n], endless)
    }:
        endless |= found
    for function in functions:
        if function.returns == py.Binary(py.zx("State"), "|", _NONE):
            _spell_out_none(function, void)
        elif function.name not in void:
            _make_exhaustive(function.body)
        elif function.name in endless:
            function.returns = py.Name("NoReturn")
    for suite in (suite for function in void.values() for suite in py.suites(function.body)):
        if suite and isinstance(last := suite[-1], py.Return) and _callee(last) in endless:
            suite[-1] = py.placed_as(last, py.Evaluate(last.value or _NONE))
    return bool(endless)


def _callee(statement: py.Statement) -> str:
    match statement:
        case py.Evaluate(py.Call(py.Name(name))) | py.Return(py.Call(py.Name(name))):
            return name
    return ""


def _spell_out_none(function: py.Function, void: Collection[str]) -> None:
    if falls_through(function.body):
        function.body.append(py.Return())
    for suite in py.suites(function.body):
        if suite and isinstance(last := suite[-1], py.Return):
            if last.value and _callee(last) in void:
                suite[-1:] = [py.placed_as(last, py.Evaluate(last.value)), py.Return(_NONE)]
            last.value = last.value or _NONE


def _never_returns(function: py.Function, endless: set[str]) -> bool:
    returns = (s for s in py.statements(function.body) if isinstance(s, py.Return))
    return all(_callee(s) in endless for s in returns) and not falls_through(function.body, endless)


def _make_exhaustive(suite: py.Suite) -> None:
    """End a final `match` with `case _`. The suite must be known not to fall through."""
    match suite[-1:]:
        case [py.If(_, then, otherwise)]:
            _make_exhaustive(then)
            _make_exhaustive(otherwise)
        case [py.For(otherwise=otherwise)]:
            _make_exhaustive(otherwise)
        case [py.Match(_, cases)]:
            cases[-1].patterns, cases[-1].guard = [py.Name("_")], None
            for case in cases:
                _make_exhaustive(case.body)


def falls_through(suite: py.Suite, endless: Collection[str] = ()) -> bool:
    """True if a type checker would think that the suite can reach its end."""
    match last := suite[-1] if suite else None:
        case None:
            return True
        case py.Return() | py.Break() | py.Continue():
            return False
        case py.Evaluate(py.Call(py.Attribute(py.Name("zx"), name))):
            return name not in _ENDINGS
        case py.If(_, then, otherwise):
            return falls_through(then, endless) or falls_through(otherwise, endless)
        case py.While(py.Constant(True), loop):
            return _breaks(loop)
        case py.For(_, _, loop, otherwise):
            return falls_through(otherwise, endless) or _breaks(loop)
    return _callee(last) not in endless


def _breaks(suite: py.Suite) -> bool:
    for statement in suite:
        if isinstance(statement, py.For):
            inner = statement.otherwise
        else:
            inner = [] if isinstance(statement, py.While) else py.inner_statements(statement)
        if isinstance(statement, py.Break) or _breaks(inner):
            return True
    return False
