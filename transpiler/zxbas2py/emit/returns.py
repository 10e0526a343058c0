"""Make each way out of a function agree with its return type.

def line_10() -> zx.State | None:        def line_10() -> zx.State | None:
    if a:                                    if a:
        return                                   return None
    if b:                                    if b:
        return line_20                           return line_20
                                             return None
"""

from collections.abc import Collection
from typing import NoReturn

from zxbas2py.emit import python as py
from zxbas2py.emit.inference import HELPER_RESULTS

STATE = ("zx.State | None",)  # the results of a function that gives the next state


def return_directly(suite: py.Suite) -> py.Suite:
    """`x = f()` and `return x` become `return f()`."""
    match suite[-2:]:
        case [py.Assign(target, value, "", filled=False) as first, py.Return(v)] if target == v:
            return [*suite[:-2], py.Return(value, place=first.place, closing=first.closing)]
    return suite


def settle_returns(body: py.Suite) -> bool:
    """Mend the functions' returns in place. True if any is now annotated NoReturn."""
    functions = [statement for statement in body if isinstance(statement, py.Function)]
    void = {function.name: function for function in functions if not function.results}
    endless: set[str] = set()
    while found := {
        n for n in void.keys() - {"main", *endless} if _never_returns(void[n], endless)
    }:
        endless |= found
    for function in functions:
        if function.results == STATE:
            if falls_through(function.body):
                function.body.append(py.Return())
            _call_apart(function, void)
        elif function.results:
            _make_exhaustive(function.body)
        else:
            _call_apart(function, endless)
            function.results = ("NoReturn",) if function.name in endless else ()
    return bool(endless)


def _callee(statement: py.Statement) -> str:
    match statement:
        case py.Evaluate(py.Call(py.Name(name))) | py.Return(py.Call(py.Name(name))):
            return name
    return ""


def _call_apart(function: py.Function, callees: Collection[str]) -> None:
    """`return f()` becomes `f()`, for callees that give nothing. A state returns None in full."""
    none = [py.Return(py.Constant(None))] if function.results else []
    for statement in list(py.statements([function])):
        for suite in getattr(statement, "body", []), getattr(statement, "otherwise", []):
            match suite[-1:]:
                case [py.Return(py.Call() as call) as last] if _callee(last) in callees:
                    suite[-1] = py.Evaluate(call, place=last.place, comments=last.comments)
                    suite += none
                case [py.Return(None) as last] if none:
                    last.value = py.Constant(None)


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
        case py.Return() | py.Verbatim("break" | "continue"):
            return False
        case py.Evaluate(py.Call(py.Attribute(py.Name("zx"), name))):
            return HELPER_RESULTS.get(name) is not NoReturn
        case py.If(_, then, otherwise):
            return falls_through(then, endless) or falls_through(otherwise, endless)
        case py.While(py.Constant(True), loop):
            return _breaks(loop)
        case py.For(_, _, loop, otherwise):
            return falls_through(otherwise, endless) or _breaks(loop)
    return _callee(last) not in endless


def _breaks(suite: py.Suite) -> bool:
    """True if the suite can leave the loop that it is in."""
    for statement in suite:
        is_loop = isinstance(statement, py.While | py.For)
        inner = getattr(statement, "otherwise", []) if is_loop else py.inner_statements(statement)
        if isinstance(statement, py.Verbatim) and statement.text == "break" or _breaks(inner):
            return True
    return False
