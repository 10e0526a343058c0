"""A function does not hand back a variable that it always puts back as it was.

That is how BASIC, which has no locals, does recursion. The proof follows each whole number as a
linear sum of the parameters, and assumes of each recursive call what it is proving.

    def count(d: int) -> int:          def count(d: int) -> None:
        if d > 0:                          if d > 0:
            d -= 1                             d -= 1
            d = count(d)                       count(d)
            d += 1
        return d

A caller that changes a variable for a call, and puts it back afterwards, passes the new value.
"""

from zxbas2py.emit import python as py
from zxbas2py.emit.idioms.liveness import LiveLocals

Sum = dict[str, int]  # the multiple of each parameter, and under "" the constant
Values = dict[str, Sum]  # of the locals that are known


def drop_unchanged_results(functions: list[py.Function]) -> None:
    for function in functions:
        if function.place:  # a FN, whose value is used in an expression
            continue
        results = _results(function)
        unchanged = set(results) & {parameter.name for parameter in function.parameters}
        while unchanged and (proved := _Proof(function, unchanged).unchanged) != unchanged:
            unchanged = proved
        if unchanged:
            _drop(function, [name not in unchanged for name in results], functions)
            _drop_dead_stores(function, unchanged)


def pass_changed_values(suite: py.Suite, routines: set[str]) -> None:
    """`d -= 1`, `count(d)` and `d += 1` become `count(d - 1)`."""
    for position in reversed(range(len(suite) - 2)):
        match suite[position : position + 3]:
            case [
                py.Assign(py.Name() as local, is_int=True, is_pure=True) as change,
                py.Evaluate(py.Call() as call) | py.Assign(_, py.Call() as call) as calling,
                py.Assign(py.Name(), is_int=True, is_pure=True) as undo,
            ] if py.names_in(call.function) & routines and local in call.arguments:
                is_lent = py.walk(calling).count(local) == 1 and undo.target == local
                if is_lent and _cancel(change, undo, py.names_bound(calling)):
                    call.arguments[call.arguments.index(local)] = py.assigned_value(change)
                    suite[position : position + 3] = [calling]


def _cancel(change: py.Assign, undo: py.Assign, set_between: set[str]) -> bool:
    """Do two assignments to one local leave it as it was?"""
    (name,) = py.names_bound(change)
    values = {each: {each: 1} for each in py.names_in(change, undo) - set_between}
    changed = _sum(py.assigned_value(change), values)
    return changed is not None and _sum(py.assigned_value(undo), values | {name: changed}) == {
        name: 1
    }


def _items(expr: py.Expr | None) -> list[py.Expr]:
    return expr.items if isinstance(expr, py.Tuple) else [expr] if expr else []


def _results(function: py.Function) -> list[str]:
    """The locals that every `return` gives."""
    returns = [_items(s.value) for s in py.statements(function.body) if isinstance(s, py.Return)]
    if not returns or any(items != returns[0] for items in returns):
        return []
    names = [item.name for item in returns[0] if isinstance(item, py.Name)]
    return names if len(names) == len(returns[0]) else []


def _calls(statement: py.Statement, function: py.Function) -> bool:
    match statement:
        case py.Assign(_, py.Call(py.Name(callee))):
            return callee == function.name
    return False


class _Proof:
    def __init__(self, function: py.Function, assumed: set[str]) -> None:
        self._function, self._assumed = function, assumed
        self.unchanged = set(assumed)
        self._suite(function.body, {p.name: {p.name: 1} for p in function.parameters})

    def _suite(self, suite: py.Suite, values: Values) -> Values | None:
        """The values at its end, or None if it returns."""
        values = dict(values)
        for statement in suite:
            match statement:
                case py.Return():
                    self.unchanged = {n for n in self.unchanged if values.get(n) == {n: 1}}
                    return None
                case py.If(_, then, otherwise):
                    ends = [self._suite(then, values), self._suite(otherwise, values)]
                    if not (reached := [end for end in ends if end is not None]):
                        return None
                    values = {n: v for n, v in reached[0].items() if reached[-1].get(n) == v}
                case py.Assign(py.Name(name)) if statement.is_int:
                    found = _sum(py.assigned_value(statement), values)
                    values.pop(name, None)
                    if found is not None:
                        values[name] = found
                case _:
                    values = self._after_any(statement, values)
        return values

    def _after_any(self, statement: py.Statement, values: Values) -> Values:
        changed: set[str] = set()
        for inner in py.statements([statement]):
            kept = self._assumed if _calls(inner, self._function) else set()
            changed |= py.names_bound(inner) - kept
        values = {name: value for name, value in values.items() if name not in changed}
        if any(isinstance(inner, py.Return) for inner in py.statements([statement])):
            self._suite([py.Return()], values)
        return values


def _sum(expr: py.Expr, values: Values) -> Sum | None:
    match expr:
        case py.Constant(int(number)):
            return {"": number} if number else {}
        case py.Name(name):
            return values.get(name)
        case py.Unary("-", operand):
            return _sum(py.Binary(py.Constant(0), "-", operand), values)
        case py.Binary(left, "+" | "-" as sign, right):
            a, b = _sum(left, values), _sum(right, values)
            if a is not None and b is not None:
                by = 1 if sign == "+" else -1
                total = {name: a.get(name, 0) + by * b.get(name, 0) for name in a | b}
                return {name: multiple for name, multiple in total.items() if multiple}
    return None


def _drop(function: py.Function, kept: list[bool], functions: list[py.Function]) -> None:
    def rest(expr: py.Expr | None) -> list[py.Expr]:
        return [item for item, keep in zip(_items(expr), kept, strict=True) if keep]

    returns = function.returns
    types = rest(returns.index if kept[1:] and isinstance(returns, py.Subscript) else returns)
    if types[1:]:
        function.returns = py.Subscript(py.Name("tuple"), py.Tuple(types))
    else:
        function.returns = types[0] if types else py.Constant(None)
    for statement in py.statements(function.body):
        if isinstance(statement, py.Return):
            statement.value = py.one_or_tuple(rest(statement.value)) if types else None
    if not types and isinstance(function.body[-1], py.Return):
        function.body.pop()
    for suite in (suite for caller in functions for suite in py.suites(caller.body)):
        for position, call in enumerate(suite):
            if isinstance(call, py.Assign) and _calls(call, function):
                targets = rest(call.target)
                if any(target != py.Name("_") for target in targets):
                    call.target = py.one_or_tuple(targets)
                else:
                    suite[position] = py.placed_as(call, py.Evaluate(call.value))


def _drop_dead_stores(function: py.Function, names: set[str]) -> None:
    """Those that only put a variable back."""
    live = LiveLocals(function)
    dead = {
        id(statement)
        for statement in py.statements(function.body)
        if isinstance(statement, py.Assign) and statement.is_pure
        if py.names_bound(statement) & names - live.after(statement)
    }
    for suite in py.suites(function.body):
        suite[:] = [statement for statement in suite if id(statement) not in dead]
