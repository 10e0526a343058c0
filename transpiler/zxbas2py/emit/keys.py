"""Tests that must all be made, as one call: `zx.pressed("y", "Y")`, or else `any([a, b])`."""

from zxbas2py.emit import python as py


def every_test(left: py.Expr, right: py.Expr, *, both: bool) -> py.Expr:
    """AND if `both`, and otherwise OR. A chain of them makes one list."""
    function = "all" if both else "any"
    (*before, last), (first, *after) = _listed(left, function), _listed(right, function)
    between = [last, first]
    if (keys := _keys(last, both)) and (further := _keys(first, both)):
        pressed = py.helper("pressed", *keys, *further)
        between = [py.Unary("not", pressed) if both else pressed]
    tests = before + between + after
    return py.call(function, py.List(tests)) if tests[1:] else tests[0]


def _listed(test: py.Expr, function: str) -> list[py.Expr]:
    match test:
        case py.Call(py.Name(name), [py.List(tests)]) if name == function:
            return tests
    return [test]


def _keys(test: py.Expr, negated: bool) -> list[py.Expr]:
    """The keys, if the test is that one of them is down or, if `negated`, that none is."""
    match test:
        case py.Binary(look, sign, py.Constant(str(key))) if look == py.helper("inkey"):
            return [test.right] if len(key) == 1 and sign == ("!=" if negated else "==") else []
        case py.Unary("not", operand):
            return _keys(operand, not negated)
        case py.Call(_, keys) if py.helper_name(test) == "pressed" and not negated:
            return keys
    return []
