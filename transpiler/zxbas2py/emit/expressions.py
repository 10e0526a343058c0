"""Expressions as Python. A helper appears only where plain Python is not proved right."""

from zxbas2py.analysis.arithmetic import EXACT_INTEGERS
from zxbas2py.analysis.conditions import MIRRORED, OPPOSITE
from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.evaluation import COMPARISONS, definition_of, divisibility, is_count, modulo
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.scopes import Scope
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.uses import Uses
from zxbas2py.analysis.values import Kind, Num
from zxbas2py.emit import python as py
from zxbas2py.emit.keys import every_test
from zxbas2py.emit.names import INSTANCE, Names
from zxbas2py.emit.numbers import loop_label, number_literal
from zxbas2py.emit.subscripts import Subscripts
from zxbas2py.ir import ops
from zxbas2py.syntax import tree
from zxruntime.language.keywords import FUNCTIONS, KEYWORDS, Effect
from zxruntime.modules.variables import Lists

_LONGEST_TEXT = 80  # in one piece; black would put the rows of a shorter one side by side
_SIGNS = {"=": "==", "<>": "!="}
_LONGEST_SUM = 32  # in nodes. Five bytes hold the sum of far more short ints than that.


class Expressions:
    def __init__(
        self, facts: Facts, effects: Effects, names: Names, lists: dict[str, Lists], uses: Uses
    ) -> None:
        self.facts, self.effects, self.names, self.texts = facts, effects, names, uses.texts
        self._typed, self.lists = uses.typed, lists
        self.exact = facts.context.exact  # throughout
        self._is_exact = facts.context.is_exact
        self.subscripts = Subscripts(self)
        self.scope = Scope(())  # of the function that is being written
        self.hoisted: dict[tree.Expr, str] = {}  # already evaluated, into these locals
        self.fields_used: set[str] = set()

    def enter_definition(self, parameters: tuple[str, ...] = ()) -> None:
        """In a FN or a DATA item, every variable but a parameter is a field."""
        fields = set(self.facts.context.shapes.names) - set(parameters)
        self.scope = Scope(fields, parameters)

    def _is_fn_parameter(self, name: str) -> bool:
        return self.scope.routine is None and name in self.scope.parameters

    def shape(self, name: str) -> Shape:
        return Shape.SIMPLE if self._is_fn_parameter(name) else self.facts.context.shapes[name]

    def annotation(self, name: str) -> str:
        """The form of a variable's annotation. `inference.py` then finds the numbers' types."""
        shapes, simple = self.facts.context.shapes, simple_type(name)
        if lists := self.lists.get(name):
            depth = shapes.ranks[name] - (simple == "str" and lists is True)  # rows are str
            return "list[" * depth + simple + "]" * depth
        if name.endswith(")"):
            return "zx.Array"
        if shapes[name] is Shape.MIXED:
            return f"{simple} | zx.StringArray"
        return "zx.StringArray" if shapes[name] is Shape.ARRAY else simple

    def variable(self, name: str, mention: tree.Node | None = None) -> py.Expr:
        if self._is_fn_parameter(name):
            return py.Name(self.names.own_name(name))
        if name in self.names.constants:
            return self.names.constants[name]
        if name not in self.scope.fields or mention in self.scope.counters:
            return py.Name(self.names.variable(name, self.scope.routine))
        self.fields_used.add(name)
        return py.Attribute(py.Name(INSTANCE), self.names.variable(name))

    def value(self, expr: tree.Expr) -> py.Expr:
        if expr in self.hoisted:
            return py.Name(self.hoisted[expr])
        if expr in self.facts.context.precision.back_to_float:
            return py.call("float", self._value(expr))
        return self._value(expr)

    def _value(self, expr: tree.Expr) -> py.Expr:
        match expr:
            case tree.Text(text):
                return py.Paragraph(text) if len(text) > _LONGEST_TEXT else py.Constant(text)
            case tree.Number():
                five_byte = self.exact or self._is_exact(expr) and self.facts.number(expr).real
                return number_literal(expr, self.facts.outline.dialect, five_byte)
            case tree.Variable() | tree.Element() | tree.Slice():
                return self.subscripts.read(expr)
            case tree.Binary(sign) if sign in COMPARISONS:
                return self._comparison(expr, sign)
            case tree.Binary("AND" | "OR"):
                return self._choice(expr)
            case tree.Binary():
                result = self._arithmetic(expr)
                overflows = not self._is_exact(expr) and self.facts.may_overflow(expr)
                return py.helper("checked", result) if overflows else result
            case tree.Apply("NOT", (operand,)):
                return self.test(operand, holds=False, as_value=True)
            case tree.Apply():
                return self._function(expr)
            case tree.Fn(name, arguments) if definition_of(expr, self.facts.outline):
                return py.call(self.names.function(name), *self.values(arguments))
            case tree.Fn(name, arguments):
                is_defined = name in self.facts.outline.functions
                report = "P" if not is_defined else "Q" if arguments else "C"
                return py.helper("fail", py.Constant(report))
            # The rest are made by passes.
            case ops.Read(is_string):
                return py.helper("read_string" if is_string else "read_number")
            case ops.LoadedArray(is_string, title):
                return py.helper("load_strings" if is_string else "load_array", self.value(title))
            case ops.SavedTitle(_, title, None):
                return py.helper("save", self.value(title))
            case ops.SavedTitle(_, title, line):
                return py.helper("save", self.value(title), line=py.Constant(line))
            case ops.WaitForKey(keys=keys, for_release=for_release):
                helper = "wait_for_no_key" if for_release else "wait_for_key"
                return py.helper(helper, *map(py.Constant, keys))
            case ops.Extremum(function, value, bound):
                return py.call(function, *self.values((value, bound)))
            case ops.Advance(value, step):
                return py.helper("advance", *self.values((value, step)))
            case ops.Past(value, limit, step):
                return py.helper("past", *self.values((value, limit, step)))
            case ops.LoopLabel():
                return loop_label(expr.number)
        raise TypeError(expr)

    def values(self, exprs: tuple[tree.Expr, ...]) -> list[py.Expr]:
        return [self.value(expr) for expr in exprs]

    def test(self, expr: tree.Expr, *, holds: bool = True, as_value: bool = False) -> py.Expr:
        """Python that is true if the expression is not 0, or with `holds` false, if it is."""
        match expr:
            case tree.Apply("NOT", (operand,)) if not as_value:
                return self.test(operand, holds=not holds)
            case tree.Binary(sign) if sign in COMPARISONS:
                return self._comparison(expr, sign if holds else OPPOSITE[sign])
            case tree.Binary("AND" | "OR") if holds or _compares_only(expr):
                return self._connected(expr, holds)
            case tree.Binary("AND" | "OR"):
                return py.Unary("not", self.test(expr))
        return self.value(expr) if holds else py.Unary("not", self.value(expr))

    def _connected(self, expr: tree.Binary, holds: bool) -> py.Expr:
        """AND or OR as a test. BASIC evaluates both sides, so any effects must be kept."""
        both = (expr.operator == "AND") == holds
        word = "and" if both else "or"
        if shorter := self._about_one_variable(expr, holds):
            return shorter
        left, right = (self.test(side, holds=holds) for side in (expr.left, expr.right))
        noticed = self.effects.after([expr.left], expr.right) & (Effect.FAILS | Effect.ACTS)
        if isinstance(expr, ops.ShortCircuit) or not noticed:
            return py.Binary(left, word, right)
        if self.effects.can_skip(expr.left) and self.effects.can_swap(expr.left, expr.right):
            return py.Binary(right, word, left)
        match expr.left:  # `a OR b OR c`, where only a can be skipped
            case tree.Binary(expr.operator, a, b) if type(expr.left) is tree.Binary:
                if self.effects.can_skip(a) and all(self.effects.can_swap(a, x) for x in (b, expr)):
                    rest = self._connected(tree.Binary(expr.operator, b, expr.right), holds)
                    return py.Binary(rest, word, self.test(a, holds=holds))
        return every_test(left, right, both=both)

    def _about_one_variable(self, expr: tree.Binary, holds: bool) -> py.Expr | None:
        """`k in ("y", "Y")` or `1 <= n <= 9`."""
        word, pending, tests = expr.operator, [expr], list[tuple[tree.Variable, str, tree.Expr]]()
        while pending:
            match pending.pop():
                case tree.Binary(sign, tree.Binary() as left, tree.Binary() as right):
                    if sign != word:
                        return None
                    pending += [right, left]
                case tree.Binary(
                    sign, tree.Variable() as name, tree.Number() | tree.Text() as fixed
                ):
                    tests.append((name, sign, fixed))
                case _:
                    return None
        names, signs, bounds = zip(*tests, strict=True)
        if len({variable.name for variable in names}) > 1:
            return None
        if self.exact and not all(map(self.is_plain, names + bounds)):
            return None
        if set(signs) == {"=" if word == "OR" else "<>"}:
            test = "in" if (word == "OR") == holds else "not in"
            return py.Binary(self.value(names[0]), test, py.Tuple(self.values(bounds)))
        if word == "OR" and not holds:
            signs = tuple(OPPOSITE.get(sign, "") for sign in signs)
        elif word == "OR" or not holds:
            return None
        is_range = len(signs) == 2 and signs[0] in (">", ">=") and signs[1] in ("<", "<=")
        if is_range and not tree.is_string(bounds[0]):
            low, high = self.values(bounds)
            above = py.Binary(low, MIRRORED[signs[0]], self.value(names[0]))
            return py.Binary(above, signs[1], high, chained=True)
        return None

    def is_plain(self, expr: tree.Expr) -> bool:
        """True for a string or an int, which Python handles just as the machine does."""
        return tree.is_string(expr) or self.facts.number(expr).is_int()

    def _tests_truly(self, expr: tree.Expr) -> bool:
        """True if the Python for the expression as a test is always an int, 0 or 1."""
        match expr:
            case tree.Binary("AND" | "OR", left, right):
                return self._tests_truly(left) and self._tests_truly(right)
            case tree.Apply("NOT", (tree.Apply("NOT", (twice,)),)):
                return self._tests_truly(twice)
        return not tree.is_string(expr) and self.facts.number(expr).is_int(0, 1)

    def _choice(self, expr: tree.Binary) -> py.Expr:
        """As values, `x AND y` is x if y is not 0, and `x OR y` is x if it is."""
        left, right = expr.left, expr.right
        if self._tests_truly(expr):
            return self._connected(expr, True)
        if not (self.effects.can_skip(left) and self.effects.can_swap(left, right)):
            return py.helper(KEYWORDS[expr.operator].helper, self.value(left), self.test(right))
        if expr.operator == "OR":
            return py.Conditional(self.test(right), py.Constant(1), self.value(left))
        nothing = py.Constant("" if tree.is_string(left) else 0)
        return py.Conditional(self.test(right), self.value(left), nothing)

    def _comparison(self, expr: tree.Binary, sign: str) -> py.Expr:
        sides, is_order = (expr.left, expr.right), sign not in _SIGNS
        if not is_order and (parts := divisibility(*sides)) and self._floors_alike(*parts):
            return py.Binary(self._infix("%", *parts), _SIGNS[sign], py.Constant(0))
        left, right = self.values(sides)
        if tree.is_string(expr.left):
            if is_order and not self._sorts_alike(*sides):
                left, right = py.helper("codes", left), py.helper("codes", right)
        elif self.exact:
            a, b = map(self.facts.number, sides)
            alike = a.kind and b.kind or 0 in (a.constant, b.constant)
            if not (alike or a.real or b.real and is_order):
                left = py.helper("real", left)
        elif not is_order and self._would_swap_sides(expr):
            left = py.helper("real", left)
        return py.Binary(left, _SIGNS.get(sign, sign), right)

    def _sorts_alike(self, *strings: tree.Expr) -> bool:
        """True if Python puts the strings in the machine's order."""
        dialect = self.facts.outline.dialect
        a, b = ({" ", *self.texts.characters(string)} for string in strings)
        is_ordered = sorted(a | b) == sorted(a | b, key=dialect.charset.encode)
        return is_ordered or any(each <= set(dialect.ordered_characters) for each in (a, b))

    def _would_swap_sides(self, test: tree.Binary) -> bool:
        """True if Python would let the right side make the test. The ROM's = is not symmetric."""
        left, right = map(self.facts.number, (test.left, test.right))
        is_float_literal = isinstance(test.right, tree.Number) and not right.real
        return self._is_exact(test.right) and not (is_float_literal or left.real)

    def _arithmetic(self, expr: tree.Binary) -> py.Expr:
        sign, facts = expr.operator, self.facts
        if (parts := modulo(expr)) and self._is_remainder(expr, *parts):
            return self._infix("%", *parts)
        if sign == "/" and facts.number(expr).is_int():
            return self._infix("//", expr.left, expr.right)
        left, right = self.value(expr.left), self.value(expr.right)
        if sign == "^" and (self.exact or self.effects.own(expr) and not self._is_exact(expr)):
            return py.helper("power", left, right)
        if self.exact and not tree.is_string(expr) and facts.number(expr).short:
            # One check serves a whole sum, which is too short to be rounded.
            is_chain = _is_sum(expr) and _is_sum(expr.left) and len(tree.walk(expr)) < _LONGEST_SUM
            if is_chain and isinstance(left, py.Call) and py.helper_name(left) == "exact":
                left = left.arguments[0]
            result = py.Binary(left, sign, right)
            return result if is_count(expr) else py.helper("exact", result)
        if self._needs_real(expr):
            if not self.exact and sign != "^" and _converts_right(expr):
                right = py.helper("real", right)
            else:
                left = py.helper("real", left)
        return py.Binary(left, "**" if sign == "^" else sign, right)

    def _infix(self, sign: str, left: tree.Expr, right: tree.Expr) -> py.Expr:
        return py.Binary(self.value(left), sign, self.value(right))

    def _is_remainder(self, expr: tree.Binary, top: tree.Expr, bottom: tree.Expr) -> bool:
        """True if `%` will do: for ints, or where no step needs converting to five bytes."""
        if self._floors_alike(top, bottom) and self.facts.number(bottom).low >= 1:
            return True
        steps = (node for node in tree.walk(expr.right) if isinstance(node, tree.Expr))
        return not any(map(self._is_exact, (expr, *steps)))

    def _floors_alike(self, top: tree.Expr, bottom: tree.Expr) -> bool:
        return self.facts.context.floors_alike(self.facts.number(top), self.facts.number(bottom))

    def _needs_real(self, expr: tree.Binary) -> bool:
        """True if an operand must be converted for the operation to be done in five bytes."""
        by_operands = self.facts.context.precision.by_operands
        if not self._is_exact(expr) or tree.is_string(expr) or expr in by_operands:
            return False
        result, left, right = map(self.facts.number, (expr, expr.left, expr.right))
        return not (result.is_int(-EXACT_INTEGERS, EXACT_INTEGERS) or left.real or right.real)

    def _function(self, expr: tree.Apply) -> py.Expr:
        name = expr.function
        if name == "INT":
            return self._floor(expr.arguments[0])
        arguments = self.values(expr.arguments)
        match name:
            case "-":
                return py.Unary("-", arguments[0])
            case "ABS" | "LEN":
                return py.call(name.lower(), *arguments)
            case "CHR$" if self._agrees_with_unicode(self.facts.number(expr.arguments[0])):
                return py.call("chr", *arguments)
            case "CODE" if self._is_ordinary_character(expr.arguments[0]):
                return py.call("ord", *arguments)
            case "VAL" if expr in self._typed:
                arguments.append(py.Keyword("typed", py.Constant(True)))
            case "NONSENSE":
                return py.helper("fail", py.Constant("C"))
            case "USR" if tree.is_string(expr.arguments[0]):
                return py.helper("udg", *arguments)
        keyword = FUNCTIONS[name]
        too_big = name == "EXP" and self.effects.own(expr) & Effect.FAILS
        if name == "EXP" and not self.exact and self._is_exact(expr):
            return py.helper("exp", py.helper("real", *arguments))
        if not keyword.math or self._is_exact(expr) or too_big:
            return py.helper(keyword.helper, *arguments)
        from_math = _math(keyword.math)
        return py.Call(from_math, arguments) if arguments else from_math

    def _agrees_with_unicode(self, code: Num) -> bool:
        characters = self.facts.outline.dialect.charset.characters
        return code.is_int(32, 126) and all(
            characters[n] == chr(n) for n in range(int(code.low), int(code.high) + 1)
        )

    def _is_ordinary_character(self, text: tree.Expr) -> bool:
        """True for one character whose code is Unicode's, unless it is an editable literal."""
        value, codes = self.facts.string(text), self.facts.outline.dialect.charset.codes
        if isinstance(text, tree.Text) or value.length.constant != 1:
            return False
        held = self.texts.characters(text) | {" "}
        return self._agrees_with_unicode(value.first) or all(codes.get(c) == ord(c) for c in held)

    def _floor(self, operand: tree.Expr) -> py.Expr:
        number = self.facts.number(operand)
        if number.kind == Kind.INT:
            return self.value(operand)
        match operand:
            case tree.Binary("/", a, b) if self._floors_alike(a, b):
                return self._infix("//", a, b)
        if number.low >= 0 or number.kind:
            return py.call("int", self.value(operand))
        return py.Call(_math("floor"), [self.value(operand)])

    def shifted(self, expr: tree.Expr, by: int) -> py.Expr:
        """A whole number plus a constant, without writing `n - 1 + 1`."""
        match expr:
            case tree.Number(int(value)):
                return py.Constant(value + by)
            case _ if expr in self.hoisted:
                pass
            case tree.Binary("+" | "-" as sign, rest, tree.Number(int(n))):
                expr, by = rest, by + (n if sign == "+" else -n)
            case tree.Binary("+", tree.Number(int(n)), rest):
                expr, by = rest, by + n
        whole = self.value(expr)
        return py.Binary(whole, "+" if by > 0 else "-", py.Constant(abs(by))) if by else whole


def simple_type(name: str) -> str:
    """The type of a simple variable, of a FN, or of one of its parameters."""
    return "str" if name.endswith("$") else "float"


def _math(name: str) -> py.Expr:
    return py.Attribute(py.Name("math"), name)


def _converts_right(expr: tree.Binary) -> bool:
    """True to make the right operand five-byte, and not the left, as `t += ...` needs."""
    match expr.left, expr.right:
        case (_, tree.Number(float())) | (tree.Number(int()), tree.Variable() | tree.Element()):
            return True
    return False


def _is_sum(expr: tree.Expr) -> bool:
    return isinstance(expr, tree.Binary) and expr.operator in ("+", "-")


def _compares_only(expr: tree.Node) -> bool:
    """True if the test is made only of comparisons, and so can be negated with no `not`."""
    match expr:
        case tree.Binary("AND" | "OR") | tree.Apply("NOT"):
            return all(map(_compares_only, tree.children(expr)))
    return isinstance(expr, tree.Binary) and expr.operator in COMPARISONS
