"""The abstract value of an expression in an abstract state."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from zxbas2py.analysis import arithmetic, values
from zxbas2py.analysis.arithmetic import EXACT_INTEGERS
from zxbas2py.analysis.shapes import Shape, Shapes
from zxbas2py.analysis.state import DIVIDES, Bits, State
from zxbas2py.analysis.values import NUMBER, STRING, Arr, Kind, Num, Str, Value, ints
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS
from zxruntime.values.real import LARGEST_SHORT, as_written

COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
_CHARACTER = Str(ints(1, 1))
_REPEATABLE = ("-", "ABS", "INT", "LEN", "CODE")
_DEEPEST_FN = 2
_LONGEST_STRING = 65535


class UnsetVariable(Exception):
    """The expression reads a variable that no path so far has set."""


@dataclass(frozen=True)
class Findings:
    """What holds for each expression, whenever it is evaluated."""

    values: dict[tree.Expr, Value] = field(default_factory=dict)
    variables: dict[tree.Expr, Value] = field(default_factory=dict)  # the variable of each Element
    unset: set[tree.Expr] = field(default_factory=set)  # may give report 2
    in_bounds: set[tree.Expr] = field(default_factory=set)  # subscripts that are never too high
    whole_reads: set[tree.Expr] = field(default_factory=set)  # READ targets given no fraction
    stored: set[tree.Expr] = field(default_factory=set)  # the targets of LET, READ and INPUT
    undimmed: set[str] = field(default_factory=set)  # strings that may be set before their DIM


@dataclass(frozen=True)
class Precision:
    """Where a program in Python's numbers computes in five bytes. `precision.py` chooses."""

    five_byte: frozenset[tree.Expr] = frozenset()
    # The operations among them whose operands are either exact or five-byte already.
    by_operands: frozenset[tree.Expr] = frozenset()
    back_to_float: frozenset[tree.Expr] = frozenset()  # converted, to keep a hot cycle fast
    float_answers: bool = False  # likewise for answers to INPUT


@dataclass
class Context:
    """The program and the options, which are the same at every statement."""

    outline: Outline
    shapes: Shapes
    exact: bool
    python_numbers: bool = False
    precision: Precision = Precision()
    bits: Bits = field(default_factory=Bits)

    def is_exact(self, expr: tree.Expr | None) -> bool:
        """True if the expression is computed in the ROM's five-byte arithmetic."""
        return self.exact or expr in self.precision.five_byte

    def floors_alike(self, top: Num, bottom: Num) -> bool:
        """True if INT (top/bottom) is Python's `//`. Five bytes can round a large quotient up."""
        most = LARGEST_SHORT if self.exact else math.inf
        return top.is_int(-most, most) and bottom.is_int(-most, most)


@lru_cache(values.CACHE_SIZE)
def offset_variable(expr: tree.Expr) -> tuple[str, int] | None:
    """The expression as a variable, or a string's length, plus a whole number."""
    match expr:
        case tree.Variable(name) if not name.endswith("$"):
            return name, 0
        case tree.Apply("LEN", (tree.Variable(name),)):
            return name, 0
        case tree.Binary("+" | "-" as sign, tree.Variable() | tree.Apply(), tree.Number(int(n))):
            if found := offset_variable(expr.left):
                return found[0], n if sign == "+" else -n
    return None


def _floored(expr: tree.Expr) -> tuple[tree.Expr, tree.Expr] | None:
    """x and n, if the expression is INT (x/n), and evaluating them again can change nothing."""
    match expr:
        case tree.Apply("INT", (tree.Binary("/", x, tree.Number() | tree.Variable() as n),)):
            calls = (e for e in tree.walk(x) if isinstance(e, tree.Apply | tree.Fn))
            if all(isinstance(e, tree.Apply) and e.function in _REPEATABLE for e in calls):
                return x, n
    return None


@lru_cache(values.CACHE_SIZE)
def modulo(expr: tree.Expr) -> tuple[tree.Expr, tree.Expr] | None:
    """x and n, if the expression is x - INT (x/n)*n."""
    match expr:
        case tree.Binary("-", x, tree.Binary("*", a, b)):
            for quotient, n in (a, b), (b, a):
                if (parts := _floored(quotient)) and tree.same(parts, (x, n)):
                    return x, n
    return None


def divisibility(a: tree.Expr, b: tree.Expr) -> tuple[tree.Expr, tree.Expr] | None:
    """x and n, if the sides of a test are x/n and INT (x/n)."""
    for quotient, whole in (a, b), (b, a):
        if isinstance(whole, tree.Apply) and tree.same(whole.arguments, (quotient,)):
            return _floored(whole)
    return None


class Evaluator:
    def __init__(self, context: Context, state: State, findings: Findings | None = None) -> None:
        self.context, self.state, self.findings = context, state, findings
        self.precise = False  # keep small sets of values, since a jump depends on them
        self.strict = False  # raise UnsetVariable, in place of assuming any value
        self.parameters: dict[str, Value] = {}  # of the FN whose body this is
        self.assumed: dict[tree.Expr, Value] = {}  # the outcomes of some comparisons
        self.assigned: tree.Expr | None = None  # a LET's value, and then its left operands
        self._subscripts: list[tuple[tree.Expr, float]] = []  # each with the most that passes
        self._depth = 0

    def number(self, expr: tree.Expr) -> Num:
        value = self.value(expr)
        assert isinstance(value, Num)
        return value

    def string(self, expr: tree.Expr) -> Str:
        value = self.value(expr)
        assert isinstance(value, Str)
        return value

    def value(self, expr: tree.Expr) -> Value:
        value: Value
        match expr:
            case tree.Variable():
                value = self.variable(expr.name, expr)
            case tree.Number():
                value = self._literal(expr)
            case tree.Binary():
                value = self._binary(expr)
            case tree.Apply():
                value = self._apply(expr)
            case tree.Element():
                value = self._element(expr)
            case tree.Text():
                value = self.text(expr.value)
            case tree.Slice():
                value = self._part(self.string(expr.text), expr.part, None)
            case tree.Fn():
                value = self._call(expr)
            case _:  # a Span
                for operand in tree.children(expr):
                    assert isinstance(operand, tree.Expr)
                    self.value(operand)
                value = NUMBER
        if expr in self.context.precision.back_to_float and isinstance(value, Num):
            value = value._replace(real=False)
        if self.findings:
            self.findings.values[expr] = value
        return value

    def variable(self, name: str, expr: tree.Expr) -> Value:
        if name in self.parameters:
            return self.parameters[name]
        if self.findings and not self.state.defined & self.context.bits[name]:
            self.findings.unset.add(expr)
        value = self.state.values.get(name)
        if value is None and self.strict and name in self.context.shapes.tracked:
            raise UnsetVariable
        return value or self.context.shapes.unknown(name)

    def text(self, text: str) -> Str:
        codes = self.context.outline.dialect.charset.codes
        return Str(values.constant(len(text)), values.constant(codes[text[0]] if text else 0))

    def result(self, number: Num, expr: tree.Expr | None = None) -> Num:
        """What an operation gives: with exact arithmetic, only small integers stay Python's."""
        if not self.context.is_exact(expr) or number.is_int(-EXACT_INTEGERS, EXACT_INTEGERS):
            return number
        return arithmetic.five_byte(number)

    def _literal(self, literal: tree.Number) -> Num:
        if literal.hidden not in (None, literal.value) and self.context.is_exact(literal):
            number = arithmetic.five_byte(Num(literal.value, literal.value))
            # Beside a five-byte number, a plain literal counts as what the ROM makes of it.
            written = as_written(literal.value, self.context.outline.dialect)
            return number._replace(real=self.context.exact or written != literal.hidden)
        number = values.constant(literal.value)
        return self.result(number) if self.context.exact else number

    def _binary(self, expr: tree.Binary) -> Value:
        if is_assigned := expr is self.assigned:
            self.assigned = expr.left
        sign, left, right = expr.operator, self.value(expr.left), self.value(expr.right)
        if sign in COMPARISONS:
            return self.assumed.get(expr, values.TRUTH)
        if isinstance(left, Str):
            if isinstance(right, Str):
                return Str(arithmetic.calculate("+", left.length, right.length))
            return values.join(left, self.text(""))
        assert isinstance(left, Num) and isinstance(right, Num)
        if sign in ("AND", "OR"):
            other = values.constant(int(sign == "OR"))
            if expr.right in self.assumed:
                return left if bool(right.low) == (sign == "AND") else other
            return values.either(left, other, precise=self.precise)
        is_same = isinstance(expr.left, tree.Variable) and tree.same(expr.left, expr.right)
        if sign == "*" and is_same:
            number = arithmetic.square(left)
        else:
            number = arithmetic.calculate(sign, left, right, precise=self.precise)
        if sign == "^" and self.context.is_exact(expr):
            return Num(0, number.high + abs(number.high) * 1e-3, real=True)
        if sign == "-":
            number = self._difference(expr, number, left)
        elif sign == "/" and self._divides(expr) and self.context.floors_alike(left, right):
            number = arithmetic.function("INT", number)
        if self.context.exact and sign != "/" and _may_be_short(left) and _may_be_short(right):
            # The operation is done in Python's ints, and `zx.exact` checks the result's size. An
            # assigned value has a lower limit, so that its variable stays short.
            most = LARGEST_SHORT if is_assigned else EXACT_INTEGERS
            if not number.is_int(-most, most):
                if not (is_count(expr) and number.is_int()):
                    number = arithmetic.five_byte(number)
                return number._replace(real=False, short=True)
        if expr in self.context.precision.by_operands:
            return self.result(number, expr)._replace(real=left.real or right.real)
        return self.result(number, expr)

    def _divides(self, expr: tree.Binary) -> bool:
        match expr.left, expr.right:
            case tree.Variable(name), tree.Number(n) if not self.parameters:
                return (name, f"{n}{DIVIDES}") in self.state.relations
        return False

    def _difference(self, expr: tree.Binary, number: Num, left: Num) -> Num:
        a, b = offset_variable(expr.left), offset_variable(expr.right)
        if a and b and not self.parameters:
            if (gap := self.state.relations.get((a[0], b[0]))) is not None:
                return number.limited(gap + a[1] - b[1], math.inf) or number
        elif number.is_int() and (parts := modulo(expr)):
            divisor = self.number(parts[1])
            if divisor.low > 0 and self.context.floors_alike(left, divisor):
                return ints(0, divisor.high - 1)
        return number

    def _apply(self, expr: tree.Apply) -> Value:
        name, arguments = expr.function, [self.value(argument) for argument in expr.arguments]
        match name, arguments:
            case "NONSENSE" | "VAL", _:
                return NUMBER
            case "PI", _:
                return self.result(values.constant(math.pi), expr)
            case "LEN", [Str(length)]:
                longest = _LONGEST_STRING if self.context.exact else math.inf
                return length.limited(0, longest) or length
            case "CODE", [Str(_, first)]:
                return first
            case "CHR$", [Num() as code]:
                return Str(ints(1, 1), values.rounded(code).limited(0, 255) or values.BYTE)
            case "-" | "ABS" | "INT" | "SGN", [Num() as operand]:
                return arithmetic.function(name, operand)
            case _, [Num() as operand] if FUNCTIONS[name].math:
                number = arithmetic.function(name, operand)
                if self.context.is_exact(expr):  # a series is less accurate than a sum
                    number = Num(number.low - abs(number.low) * 1e-6, number.high * (1 + 1e-6))
                return self.result(number, expr)
        keyword = FUNCTIONS[name]
        if keyword.gives_string:
            return Str(arithmetic.result_of(keyword)._replace(kind=Kind.INT))
        return self.result(arithmetic.result_of(keyword))

    def _element(self, expr: tree.Element) -> Value:
        held = self.variable(expr.name, expr)
        if self.findings:
            self.findings.variables[expr] = held
        shape = self.context.shapes[expr.name]
        is_one_string = shape is not Shape.MIXED or expr.name in self.parameters
        if isinstance(held, Str) and len(expr.subscripts) == 1 and is_one_string:
            return self._part(held, expr.subscripts[0], expr.name)
        sizes = held.sizes if isinstance(held, Arr) else ()
        is_string = expr.name.endswith("$")
        rows = len(sizes) - is_string
        for position, subscript in enumerate(expr.subscripts):
            if is_string and position == rows == len(expr.subscripts) - 1:
                return self._part(Str(sizes[-1]), subscript, None)
            value = self.number(subscript)
            if self.findings and position < rows and value.high <= sizes[position].low:
                self.findings.in_bounds.add(subscript)
            if position < rows:
                self._subscripts.append((subscript, sizes[position].high))
        if is_string:
            return Str(sizes[-1]) if len(expr.subscripts) == rows else STRING
        assert isinstance(held, Arr)
        return held.item

    def limit_subscripts(self, assigned: str = "") -> None:
        """Narrow the variables in the subscripts so far, now that they have given no report."""
        while self._subscripts:
            subscript, size = self._subscripts.pop()
            name, offset = offset_variable(subscript) or ("", 0)
            old = self.state.values.get(name)
            if isinstance(old, Num) and old.kind and name != assigned:
                self.state.values[name] = old.limited(1 - offset, size - offset) or old

    def _part(self, text: Str, part: tree.Expr, name: str | None) -> Str:
        """A character or a slice of a string, which may be a variable."""
        self.value(part)
        self._subscripts.append((part, text.length.high))
        last = part.last if isinstance(part, tree.Span) else part
        if self.findings and last:
            end = self.findings.values[last]
            assert isinstance(end, Num)
            found = offset_variable(last)
            gap = self.state.relations.get((name, found[0])) if name and found else None
            if end.high <= text.length.low or found and gap is not None and gap >= found[1]:
                self.findings.in_bounds.add(last)
        return Str(ints(0, text.length.high)) if isinstance(part, tree.Span) else _CHARACTER

    def _call(self, expr: tree.Fn) -> Value:
        arguments = [self.value(argument) for argument in expr.arguments]
        definition = definition_of(expr, self.context.outline)
        # The body is compiled once for all callers, so an exact result cannot depend on them.
        if definition is None or self._depth >= _DEEPEST_FN or self.context.exact:
            return STRING if tree.is_string(expr) else NUMBER
        inner = Evaluator(self.context, self.state)
        inner.precise, inner._depth = self.precise, self._depth + 1
        inner.parameters = dict(zip(definition.parameters, arguments, strict=True))
        return inner.value(definition.body)


def is_count(expr: tree.Expr) -> bool:
    """True for a variable plus or minus 1, which takes billions of steps to lose precision."""
    match expr:
        case tree.Binary("+" | "-", tree.Variable() | tree.Element(), tree.Number(1)):
            return True
    return False


def _may_be_short(number: Num) -> bool:
    """True if the value may be an int, and any such int is in the short range."""
    return number.is_short_or_real and not number.real


def definition_of(call: tree.Fn, outline: Outline) -> tree.DefFn | None:
    """The function that is called, unless the call gives report P or Q."""
    definition = outline.functions.get(call.name)
    kinds = [tree.is_string(argument) for argument in call.arguments]
    if definition and kinds == [name.endswith("$") for name in definition.parameters]:
        return definition
    return None
