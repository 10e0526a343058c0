"""Make each number's annotation bool, int or float, by the rules that a type checker applies.

A variable has the widest type of all that is assigned or passed to it. A local is annotated only
if its first assignment would suggest another type. Where a float is known to be whole and Python's
types ask for an int, `int` says so.

    x = 1                 x: float = 1
    a[x] = 1              a[int(x)] = 1
    x += 0.5              x += 0.5
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from enum import IntEnum

from zxbas2py.emit import python as py
from zxbas2py.emit.names import CONSTANT
from zxruntime.language.keywords import FUNCTIONS


class Number(IntEnum):
    """The numeric types, each a subtype of the next."""

    NONE = 0  # not a number, or not yet assigned
    BOOL = 1
    INT = 2
    FLOAT = 3


_NAMES = {"bool": Number.BOOL, "int": Number.INT, "float": Number.FLOAT}
_BUILTINS = _NAMES | dict.fromkeys(("len", "ord", "range"), Number.INT)
_BUILTINS |= dict.fromkeys(("any", "all"), Number.BOOL)
_HELPERS = {
    keyword.helper: Number.INT if keyword.whole else Number.FLOAT
    for keyword in FUNCTIONS.values()
    if keyword.helper and not keyword.gives_string
}
_HELPERS |= dict.fromkeys(("udg", "index", "read_int", "line_number", "dim"), Number.INT)
_HELPERS |= dict.fromkeys(
    ("real", "exact", "literal", "power", "advance", "or_", "read_number", "input_number"),
    Number.FLOAT,
)
_HELPERS["past"] = Number.BOOL
_ARITHMETIC = ("+", "-", "*", "//", "%", "**")
_LONGEST_POWER = 25  # type checkers know that an int to a power up to this is an int

# A variable is known by its function and its name. A field's function is "". So is a list's, since
# every function that is passed a list must agree on its items. A result is known by its position.
Key = tuple[str, str | int]


def infer_types(body: py.Suite, forms: Mapping[str, py.Expr], *, merges: bool, exact: bool) -> None:
    """`forms` has each variable's annotation. With `merges`, a tape can give a field any number."""
    inference = _Inference(body, forms, exact)
    fields = [
        field
        for statement in body
        if isinstance(statement, py.Class)
        for field in statement.body
        if isinstance(field, py.Declare)
    ]
    if merges:
        inference.types |= {("", field.name): Number.FLOAT for field in fields}
    inference.solve()
    declared = [(("", field.name), field) for field in fields]
    for function in (s for s in body if isinstance(s, py.Function)):
        declared += [((function.name, p.name), p) for p in function.parameters]
    floats = (key for key, declaration in declared if declaration.annotation == py.Name("float"))
    if never_given := [key for key in floats if not inference.types.get(key)]:
        inference.types |= dict.fromkeys(never_given, Number.FLOAT)
        inference.solve()
    for field in fields:
        inference.narrow(field.annotation, ("", field.name))
    for statement in body:
        inference.convert(statement)
        if isinstance(statement, py.Function):
            inference.annotate(statement)


class _Inference:
    def __init__(self, body: py.Suite, forms: Mapping[str, py.Expr], exact: bool) -> None:
        self._exact = exact  # then a number is an int or five-byte, and never a plain float
        self.types: dict[Key, Number] = {}
        self._forms = forms
        self._functions = {s.name: s for s in body if isinstance(s, py.Function)}
        self._flows = [flow for statement in body for flow in self._flows_in(statement)]

    def solve(self) -> None:
        before = None
        while before != self.types:
            before = dict(self.types)
            for key, scope, source in self._flows:
                if (held := self._held(key)) is not Number.FLOAT:
                    given = (
                        self._held(source)
                        if isinstance(source, tuple)
                        else self._type(scope, source)
                    )
                    self.types[key] = max(held, given)

    def _flows_in(self, root: py.Statement) -> Iterator[tuple[Key, str, py.Expr | Key]]:
        """Each variable that is given a value, with the function in which it is, and the value."""
        scope = root.name if isinstance(root, py.Function) else ""
        nodes = py.walk(root)
        for name in py.functions_as_values(nodes, self._functions):  # the runtime may call these
            for parameter in self._functions[name].parameters:
                yield self._local(name, parameter.name), scope, py.Constant(0.0)
        for node in nodes:
            pairs: list[tuple[Key | None, py.Expr]] = []
            match node:
                case py.Assign(py.Tuple(targets), py.Call(py.Name(callee))):
                    for position, target in enumerate(targets):
                        if key := self._key(scope, target):
                            yield key, scope, (callee, position)
                case py.Assign(py.Tuple(targets), py.Tuple(values)):
                    pairs = [(self._key(scope, t), v) for t, v in zip(targets, values, strict=True)]
                case py.Assign(target, value, sign):
                    whole = py.Binary(target, sign, value) if sign else value
                    pairs = [(self._key(scope, target), whole)]
                case py.For(target, value):
                    pairs = [(self._key(scope, target), value)]
                case py.FilledAssign(target, None, values):
                    pairs = [(self._key(scope, target), py.List(values))]
                case py.Return(py.Tuple(values)):
                    pairs = [((scope, position), value) for position, value in enumerate(values)]
                case py.Return(py.Expr() as value):
                    pairs = [((scope, 0), value)]
                case py.Call(py.Name(callee), arguments) if callee in self._functions:
                    passed = zip(self._functions[callee].parameters, arguments, strict=False)
                    pairs = [(self._local(callee, p.name), value) for p, value in passed]
            for key, value in pairs:
                if key:
                    yield key, scope, value

    def _is_list(self, name: str) -> bool:
        return isinstance(self._forms.get(name), py.Subscript)

    def _local(self, scope: str, name: str) -> Key:
        return "" if self._is_list(name) or name.startswith(CONSTANT) else scope, name

    def _key(self, scope: str, target: py.Expr) -> Key | None:
        match target:
            case py.Name(name):
                return self._local(scope, name)
            case py.Attribute(_, name):
                return "", name
            case py.Subscript(whole):
                key = self._key(scope, whole)
                return key if key and self._is_list(str(key[1])) else None
        return None

    def _held(self, key: Key) -> Number:
        return self.types.get(key, Number.NONE)

    def _type(self, scope: str, expr: py.Expr) -> Number:
        """The expression's numeric type or, for a list or an iterable, its items' type."""

        def widest(*exprs: py.Expr) -> Number:
            return max((self._type(scope, each) for each in exprs), default=Number.NONE)

        match expr:
            case py.Constant():
                return _NAMES.get(type(expr.value).__name__, Number.NONE)
            case py.Name():
                return self._held(self._local(scope, expr.name))
            case py.Attribute(py.Name("math")) | py.Binary(_, "/"):
                return Number.FLOAT
            case py.Subscript(py.Name(name) | py.Attribute(_, name)) if not self._is_list(name):
                return Number.FLOAT if self._forms.get(name) == py.zx("Array") else Number.NONE
            case py.Attribute() | py.Subscript():
                key = self._key(scope, expr)
                return self._held(key) if key else Number.NONE
            case py.Binary(_, "**", exponent) if not _is_small_power(exponent):
                return Number.FLOAT
            case py.Binary(py.List() as items, "*"):
                return widest(items)
            case py.Binary(left, sign, right) if sign in _ARITHMETIC:
                return _promoted(widest(left, right))
            case py.Unary("-", operand) | py.Call(py.Name("abs"), [operand]):
                return _promoted(widest(operand))
            case py.Binary(left, "and" | "or", right) | py.Conditional(_, left, right):
                return widest(left, right)
            case py.Binary() | py.Unary() | py.Between():
                return Number.BOOL
            case py.List(items) | py.Call(py.Name("min" | "max"), items):
                return widest(*items)
            case py.Call(py.Name(name)):
                return self._held((name, 0)) or _BUILTINS.get(name, Number.NONE)
            case py.Call(py.Attribute(py.Name("math"), name)):
                return Number.INT if name == "floor" else Number.FLOAT
            case py.Call(py.Attribute(_, "checked" | "paced"), [operand]):
                return widest(operand)
            case py.Call(py.Attribute(_, "and_"), [operand, _]):
                return _promoted(widest(operand))
            case py.Call(py.Attribute(_, "steps"), [first, _, *step]):
                return max(widest(first, *step), Number.INT)
            case py.Call(py.Attribute(_, name)):
                return _HELPERS.get(name, Number.NONE)
        return Number.NONE

    def narrow(self, annotation: py.Expr, key: Key) -> None:
        while isinstance(annotation, py.Subscript):
            annotation = annotation.index
        if annotation == py.Name("float") and self._held(key):
            assert isinstance(annotation, py.Name)
            annotation.name = self._held(key).name.lower()

    def annotate(self, function: py.Function) -> None:
        scope = function.name
        for parameter in function.parameters:
            self.narrow(parameter.annotation, self._local(scope, parameter.name))
        match function.returns:
            case py.Subscript(py.Name("tuple"), py.Tuple(results)):
                pass
            case _:
                results = [function.returns]
        for position, result in enumerate(results):
            self.narrow(result, (scope, position))
        self._declare_locals(function)

    def _declare_locals(self, function: py.Function) -> None:
        seen = {parameter.name for parameter in function.parameters} | {"_"}
        declared: dict[int, py.Statement] = {}
        ahead: py.Suite = []
        bound = set().union(*map(py.names_bound, py.statements(function.body)))
        for statement in py.statements(function.body):
            read = py.names_read(statement)
            for name in sorted((read | py.names_bound(statement)) & bound - seen):
                seen.add(name)
                annotation = deepcopy(self._forms.get(name, py.Name("float")))
                self.narrow(annotation, self._local(function.name, name))
                if name not in read and self._is_evident(function.name, name, statement):
                    continue
                match statement:
                    case py.Assign(py.Name(), py.Constant(0), "") if (
                        annotation == py.Name("float") and not self._exact
                    ):
                        statement.value = py.Constant(0.0)
                    case py.Assign(py.Name(), value) if name not in read:
                        declaration = py.Declare(name, annotation, value)
                        declared[id(statement)] = py.placed_as(statement, declaration)
                    case py.FilledAssign() if name not in read:
                        statement.annotation = annotation
                    case _:
                        ahead.append(py.Declare(name, annotation))
        for suite in py.suites(function.body) if declared else ():
            suite[:] = [declared.get(id(statement), statement) for statement in suite]
        function.body[:0] = ahead

    def _is_evident(self, scope: str, name: str, first: py.Statement) -> bool:
        """True if a type checker infers the right type from the local's first assignment."""
        held = self._held(self._local(scope, name))
        match first:
            case _ if isinstance(self._forms.get(name), py.Binary):  # a union
                return False
            case py.Assign(py.Tuple(targets), py.Call(py.Name(callee))):
                return held == self._held((callee, targets.index(py.Name(name))))
            case py.Assign(_, made) | py.FilledAssign(_, py.Call() as made) if py.helper_name(
                made
            ) in ("dim", "dim_rows", "dim_characters", "FixedString"):
                return False
            case py.Assign(_, py.List([py.List(), *_])):
                return False
            case py.Assign(_, value) | py.For(_, value):
                return held == self._type(scope, value)
            case py.FilledAssign(_, None, values):
                return held == self._type(scope, py.List(values))
        return True

    def convert(self, root: py.Statement) -> None:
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
                case py.Subscript(py.Name(name) | py.Attribute(_, name)) if isinstance(
                    self._forms.get(name), py.Attribute
                ):
                    pass  # the runtime's arrays take any number
                case py.Subscript(_, index):
                    node.index = whole(index)
                case py.Call(py.Name("range" | "chr"), arguments):
                    node.arguments = [whole(argument) for argument in arguments]
                case py.Binary(py.List(), "*", count):
                    node.right = whole(count)


def _promoted(number: Number) -> Number:
    return Number.INT if number is Number.BOOL else number


def _is_small_power(exponent: py.Expr) -> bool:
    return isinstance(exponent, py.Constant) and exponent.value in range(_LONGEST_POWER + 1)
