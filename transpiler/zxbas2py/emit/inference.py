"""Make each number's annotation bool, int or float, by the rules that a type checker applies.

A variable has the widest type of all that is assigned or passed to it. A local is annotated only
if its first assignment would suggest another type. Where a float is known to be whole and Python's
types ask for an int, `int` says so.

    x = 1                 x: float = 1
    a[x] = 1              a[int(x)] = 1
    x += 0.5              x += 0.5
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum

from zxbas2py.emit import python as py
from zxbas2py.emit.names import CONSTANT
from zxruntime import ts2068


class Number(IntEnum):
    """The numeric types, each a subtype of the next."""

    NONE = 0  # not a number, or not yet assigned
    BOOL = 1
    INT = 2
    FLOAT = 3


# What each `zx.` function declares that it returns. The TS2068 has all that give a number.
HELPER_RESULTS = {
    name: getattr(helper, "__annotations__", {}).get("return")
    for name, helper in vars(ts2068).items()
    if callable(helper)
}
_NUMBERS: dict[object, Number] = {bool: Number.BOOL, int: Number.INT, float: Number.FLOAT}
_BUILTINS = {"float": float, "int": int, "len": int, "ord": int, "range": int}
_BUILTINS |= {"any": bool, "all": bool}
_HELPERS = HELPER_RESULTS | {"dim": int, "index": int}
_UNCLEAR = ("dim", "dim_rows", "dim_characters", "FixedString")  # these give too loose a type
_ARITHMETIC = ("+", "-", "*", "//", "%", "**")
_KNOWN_POWERS = range(26)  # type checkers know that an int to one of these powers is an int

# A variable is known by its function and its name. A field's function is "". So is a list's, since
# every function that is passed a list must agree on its items. A result is known by its position.
Key = tuple[str, str | int]


class Inference:
    def __init__(self, body: py.Suite, forms: Mapping[str, str], exact: bool) -> None:
        """`forms` has each variable's annotation, with `float` for any number."""
        self._body, self._forms = body, forms
        self._exact = exact  # then a number is an int or five-byte, and never a plain float
        self._types: dict[Key, Number] = {}
        self._functions = {s.name: s for s in body if isinstance(s, py.Function)}
        self._flows = [flow for statement in body for flow in self._flows_in(statement)]

    def annotate(self, fields: list[py.Declare], *, merges: bool) -> None:
        """Change the module in place. With `merges`, a tape can give a field any number."""
        declared = [(self._local("", field.name), field) for field in fields]
        self._solve([key for key, _ in declared if merges])
        for name, function in self._functions.items():
            declared += [(self._local(name, each.name), each) for each in function.parameters]
        if never_given := [k for k, d in declared if d.annotation == "float" and not self._held(k)]:
            self._solve(never_given)
        for key, declaration in declared:
            declaration.annotation = self._narrowed(declaration.annotation, key)
        for statement in self._body:
            self._convert(statement)
        for name, function in self._functions.items():
            results = enumerate(function.results)
            function.results = tuple(self._narrowed(form, (name, at)) for at, form in results)
            self._declare_locals(function)

    def _solve(self, floats: list[Key]) -> None:
        self._types |= dict.fromkeys(floats, Number.FLOAT)
        before = None
        while before != self._types:
            before = dict(self._types)
            for key, scope, value in self._flows:
                if key and (held := self._held(key)) is not Number.FLOAT:
                    self._types[key] = max(held, self._type(scope, value))

    def _flows_in(self, root: py.Statement) -> Iterator[tuple[Key | None, str, py.Expr]]:
        """Each variable that is given a value, with the function in which it is, and the value."""
        scope = root.name if isinstance(root, py.Function) else ""
        nodes = py.walk(root)
        for name in py.functions_as_values(nodes, self._functions):  # the runtime may call these
            for parameter in self._functions[name].parameters:
                yield self._local(name, parameter.name), scope, py.Constant(0.0)
        for node in nodes:
            match node:
                case py.Assign() | py.For():
                    for target, value in _assignments(node):
                        yield self._key(scope, target), scope, value
                case py.Return(py.Expr() as given):
                    for at, value in enumerate(given.items if type(given) is py.Tuple else [given]):
                        yield (scope, at), scope, value
                case py.Call(py.Name(callee), arguments) if callee in self._functions:
                    parameters = self._functions[callee].parameters
                    for parameter, value in zip(parameters, arguments, strict=False):
                        yield self._local(callee, parameter.name), scope, value

    def _is_list(self, name: str) -> bool:
        return self._forms.get(name, "").startswith("list[")

    def _local(self, scope: str, name: str) -> Key:
        return "" if self._is_list(name) or name.startswith(CONSTANT) else scope, name

    def _key(self, scope: str, target: py.Expr) -> Key | None:
        match target:
            case py.Name(name):
                return self._local(scope, name)
            case py.Attribute(_, name):
                return "", name
            case py.Subscript(py.Call(py.Name(callee)), py.Constant(int(position))):
                return callee, position
            case py.Subscript(whole):
                key = self._key(scope, whole)
                return key if key and self._is_list(str(key[1])) else None
        return None

    def _held(self, key: Key | None) -> Number:
        return self._types.get(key, Number.NONE) if key else Number.NONE

    def _widest(self, scope: str, *exprs: py.Expr) -> Number:
        return max((self._type(scope, each) for each in exprs), default=Number.NONE)

    def _type(self, scope: str, expr: py.Expr) -> Number:
        """The expression's numeric type or, for a list or an iterable, its items' type."""
        match expr:
            case py.Constant():
                return _NUMBERS.get(type(expr.value), Number.NONE)
            case py.Attribute(py.Name("math")) | py.Binary(_, "/"):
                return Number.FLOAT
            case py.Subscript(array) if self._form(array) == "zx.Array":
                return Number.FLOAT
            case py.Name() | py.Attribute() | py.Subscript():
                return self._held(self._key(scope, expr))
            case py.Binary(_, "**", power) if getattr(power, "value", None) not in _KNOWN_POWERS:
                return Number.FLOAT
            case py.Binary(py.List(items), "*") | py.List(items):
                return self._widest(scope, *items)
            case py.Binary(left, sign, right) if sign in _ARITHMETIC:
                return _promoted(self._widest(scope, left, right))
            case py.Unary("-", operand) | py.Call(py.Name("abs"), [operand]):
                return _promoted(self._type(scope, operand))
            case py.Binary(left, "and" | "or", right) | py.Conditional(_, left, right):
                return self._widest(scope, left, right)
            case py.Binary() | py.Unary():
                return Number.BOOL
            case py.Call(py.Name("min" | "max") | py.Attribute(_, "checked" | "paced"), items):
                return self._widest(scope, *items)
            case py.Call(py.Name(name)):
                return self._held((name, 0)) or _NUMBERS.get(_BUILTINS.get(name), Number.NONE)
            case py.Call(py.Attribute(py.Name("math"), name)):
                return Number.INT if name == "floor" else Number.FLOAT
            case py.Call(py.Attribute(_, "and_"), [operand, _]):
                return _promoted(self._type(scope, operand))
            case py.Call(py.Attribute(_, "steps"), [first, _, *step]):
                return max(self._widest(scope, first, *step), Number.INT)
        return _NUMBERS.get(_HELPERS.get(py.helper_name(expr)), Number.NONE)

    def _form(self, variable: py.Expr) -> str:
        return self._forms.get(getattr(variable, "name", ""), "")

    def _narrowed(self, form: str, key: Key) -> str:
        return form.replace("float", held.name.lower()) if (held := self._held(key)) else form

    def _declare_locals(self, function: py.Function) -> None:
        """Annotate each local where it is first mentioned, or ahead if that is no assignment."""
        body, scope = list(py.statements(function.body)), function.name
        targets = (target for statement in body for target, _ in _assignments(statement))
        unseen = {target.name for target in targets if isinstance(target, py.Name)}
        unseen -= {"_", *(parameter.name for parameter in function.parameters)}
        ahead: py.Suite = []
        for statement in body:
            pairs = _assignments(statement)
            parts = [part for pair in pairs for part in pair] or vars(statement).values()
            nodes = py.walk(*(part for part in parts if isinstance(part, py.Expr)))
            mentions = [node.name for node in nodes if isinstance(node, py.Name)]
            for name in sorted(unseen.intersection(mentions)):
                key, is_read = self._local(scope, name), mentions.count(name) > 1
                value = next((v for t, v in pairs if t == py.Name(name) and not is_read), None)
                annotation = self._narrowed(self._forms.get(name, "float"), key)
                if value and "|" not in annotation and self._is_evident(scope, key, value):
                    continue
                if not (value and isinstance(statement, py.Assign) and len(pairs) == 1):
                    ahead.append(py.Declare(name, annotation))
                elif annotation == "float" and value == py.Constant(0) and not self._exact:
                    statement.value = py.Constant(0.0)
                else:
                    statement.annotation = annotation
            unseen.difference_update(mentions)
        function.body[:0] = ahead

    def _is_evident(self, scope: str, key: Key, first: py.Expr) -> bool:
        """True if a type checker infers the right type from a local's first value."""
        match first:
            case py.List([py.List(), *_]):
                return False
        return py.helper_name(first) not in _UNCLEAR and self._held(key) == self._type(scope, first)

    def _convert(self, root: py.Statement) -> None:
        """Make an int of each float that must be one, and READ no int where a float will do."""
        scope = root.name if isinstance(root, py.Function) else ""

        def whole(expr: py.Expr) -> py.Expr:
            return py.call("int", expr) if self._type(scope, expr) is Number.FLOAT else expr

        for node in py.walk(root):
            match node:
                case py.Assign(target, py.Call(py.Attribute(_, "read_int"))):
                    if self._type(scope, target) is Number.FLOAT:
                        node.value = py.helper("read_number")
                case py.Slice(start, stop):
                    node.start, node.stop = start and whole(start), stop and whole(stop)
                case py.Subscript(array, index) if not self._form(array).startswith("zx."):
                    node.index = whole(index)  # the runtime's arrays take any number
                case py.Call(py.Name("range" | "chr"), arguments):
                    node.arguments = [whole(argument) for argument in arguments]
                case py.Binary(py.List(), "*", count):
                    node.right = whole(count)


def _assignments(statement: py.Statement) -> list[tuple[py.Expr, py.Expr]]:
    """Each target of the statement, with its value. That of a `for` stands for its items."""
    match statement:
        case py.Assign(py.Tuple(targets), py.Tuple(values)):
            return list(zip(targets, values, strict=True))
        case py.Assign(py.Tuple(targets), call):
            return [(each, py.Subscript(call, py.Constant(at))) for at, each in enumerate(targets)]
        case py.Assign(target, value, sign) if sign:
            return [(target, py.Binary(target, sign, value))]
        case py.Assign(target, value) | py.For(target, value):
            return [(target, value)]
    return []


def _promoted(number: Number) -> Number:
    return Number.INT if number is Number.BOOL else number
