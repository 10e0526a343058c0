"""VAL, VAL$ and numeric INPUT.

The ROM checks the whole text before it evaluates any of it. Here too a text is parsed first,
into nested Python functions, and a mistake of syntax or type is report C before any of them runs.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, Protocol

from zxruntime.language import keywords
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import FUNCTIONS, OPERATORS, Keyword
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.arrays import element
from zxruntime.values.numbers import checked
from zxruntime.values.reports import Report
from zxruntime.values.room import checked_string
from zxruntime.values.strings import character_of, code_of
from zxruntime.values.tokens import BINARY_NUMBER, END, NAME, NUMBER, STRING, Token, Tokeniser

# VALs inside VALs, about as many as a Spectrum has room for. Each one uses some of the C stack.
_DEEPEST = 1000
_REMEMBERED_TEXTS = 2048

# In the order of their codes in the ROM's calculator.
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<>": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


class Environment(Protocol):
    """The running program's variables and FNs, by their BASIC names."""

    def lookup(self, name: str) -> Any:
        """A variable's value, or None."""

    def call(self, name: str, arguments: Sequence[Any]) -> Any:
        """Call a FN."""


class _Node(NamedTuple):
    is_string: bool
    value: Callable[[], Any]


def _divide(x: float, y: float) -> float:
    if not y:
        raise Report("6")
    return x / y


class Evaluator:
    def __init__(
        self,
        dialect: Dialect,
        arithmetic: Arithmetic,
        functions: Mapping[str, Callable[..., Any]],
        scope: Environment,
    ) -> None:
        """`functions` holds those that need the machine, by keyword."""
        charset = dialect.charset
        self._gives_ints = not arithmetic.exact
        if arithmetic.five_byte_answers and self._gives_ints:
            arithmetic = Arithmetic(dialect, exact=True)
        self.arithmetic, self.scope, self.codes = arithmetic, scope, charset.encode
        self.dialect = dialect
        self.tokeniser = Tokeniser(dialect)
        self.tokenise = self.tokeniser.join_keywords
        in_math = (keyword for keyword in FUNCTIONS.values() if keyword.math and keyword.helper)
        self.functions: dict[str, Callable[..., Any]] = {
            **functions,
            **{keyword.word: getattr(arithmetic, keyword.helper) for keyword in in_math},
            "INT": math.floor,
            "SGN": lambda x: (x > 0) - (x < 0),
            "ABS": abs,
            "NOT": lambda x: int(not x),
            "LEN": len,
            "CODE": partial(code_of, charset),
            "CHR$": partial(character_of, charset),
            "STR$": arithmetic.format,
            "VAL": self.number,
            "VAL$": self.string,
        }
        self.operations: dict[str, Callable[[Any, Any], Any]] = {
            "+": operator.add,
            "-": operator.sub,
            "*": operator.mul,
            "/": _divide,
            "^": arithmetic.power,
            "AND": lambda x, y: x if y else 0,
            "OR": lambda x, y: 1 if y else x,
        }
        self._parsed = lru_cache(_REMEMBERED_TEXTS)(self._parse)
        self._depth = 0

    def number(self, text: str) -> float:
        """VAL."""
        is_digits = text.isascii() and text.isdigit()
        if is_digits and self._gives_ints and len(text) < 10:
            return int(text)
        value: float = self.arithmetic.literal(text) if is_digits else self._evaluate(text, False)
        is_int = self._gives_ints and int(value) == value.real and abs(value.real) < 2**32
        return int(value) if is_int else value

    def string(self, text: str) -> str:
        """VAL$."""
        return str(self._evaluate(text, True))

    def is_valid(self, text: str, *, is_string: bool = False) -> bool:
        try:
            self._parsed(text, is_string)
        except Report:
            return False
        return True

    def _parse(self, text: str, is_string: bool) -> Callable[[], Any]:
        parser = _Parser(self, self.tokeniser.tokens(text))
        try:
            value = parser.typed(is_string)
        except RecursionError:
            raise Report("4") from None
        parser.expect(END)
        return value

    def _evaluate(self, text: str, is_string: bool) -> Any:
        self._depth += 1
        try:
            if self._depth > _DEEPEST:
                raise Report("4")
            return self._parsed(text, is_string)()
        except RecursionError:
            raise Report("4") from None
        finally:
            self._depth -= 1


class _Parser:
    """Precedence climbing over one text."""

    def __init__(self, evaluator: Evaluator, tokens: list[Token]) -> None:
        self._evaluator = evaluator
        self._dialect = evaluator.dialect
        self._ahead = tokens[::-1]

    def _next_is(self, *kinds: str) -> bool:
        return self._ahead[-1].kind in kinds

    def _accept(self, kind: str) -> bool:
        return self._next_is(kind) and bool(self._ahead.pop())

    def expect(self, kind: str) -> str:
        if not self._next_is(kind):
            raise Report("C")
        return self._ahead.pop().text

    def typed(self, is_string: bool, priority: int = 0) -> Callable[[], Any]:
        node = self._expression(priority)
        if node.is_string != is_string:
            raise Report("C")
        return node.value

    def _expression(self, priority: int = 0) -> _Node:
        """An operand, and each later operation that binds tighter than `priority`."""
        left = self._operand()
        while (ahead := OPERATORS.get(self._ahead[-1].kind)) and ahead.priority > priority:
            self._ahead.pop()
            left = self._binary(ahead.word, left, self._expression(ahead.priority))
        return left

    def _binary(self, symbol: str, left: _Node, right: _Node) -> _Node:
        x, y = left.value, right.value
        number, codes = self._evaluator.arithmetic.number, self._evaluator.codes
        if symbol == "AND" and left.is_string and not right.is_string:
            return _Node(True, lambda: x() * bool(y()))
        if left.is_string != right.is_string:
            raise Report("C")
        if compare := COMPARISONS.get(symbol):
            if left.is_string:
                return _Node(False, lambda: number(int(compare(codes(x()), codes(y())))))
            return _Node(False, lambda: number(int(compare(x(), y()))))
        if not left.is_string:
            operation = self._evaluator.operations[symbol]
            return _Node(False, lambda: number(checked(operation(x(), y()))))
        if symbol == "+":
            return _Node(True, lambda: checked_string(x() + y()))
        raise Report("C")

    def _operand(self) -> _Node:
        while self._dialect.has_unary_plus and self._accept("+"):
            pass
        if self._accept("-"):
            return self._applied(False, operator.neg, self.typed(False, keywords.NEGATION_PRIORITY))
        if (keyword := FUNCTIONS.get(self._ahead[-1].kind)) and len(keyword.forms[0]) == 1:
            self._ahead.pop()
            operand = self._expression(keyword.priority)
            if operand.is_string and keyword.word == "USR" and not self._dialect.usr_takes_string:
                raise Report("C")
            if ("s" if operand.is_string else "n") not in keyword.forms:
                raise Report("C")
            return self._function(keyword, operand.value)
        node = self._primary()
        while node.is_string and self._accept("("):
            node = self._applied(True, element, node.value, *self._subscripts(True, most=1))
        return node

    def _primary(self) -> _Node:
        kind, text = self._ahead.pop()
        if kind == STRING:
            return _Node(True, lambda: text)
        if kind in (NUMBER, BINARY_NUMBER):
            value = self._literal(kind, text)
            return _Node(False, lambda: value)
        if kind == NAME:
            return self._variable(text)
        if kind == "FN":
            return self._user_function(self.expect(NAME))
        if kind == "(":
            inner = self._expression()
            self.expect(")")
            return inner
        keyword = FUNCTIONS.get(kind)
        if keyword and "" in keyword.forms:
            if "n" in keyword.forms and self._accept("#"):
                return self._function(keyword, self.typed(False, keywords.FUNCTION_PRIORITY))
            return self._function(keyword)
        if keyword and self._accept("(") and len(pair := self._subscripts(False, most=2)) == 2:
            return self._function(keyword, *pair)
        raise Report("C")

    def _function(self, keyword: Keyword, *operands: Callable[[], Any]) -> _Node:
        function = self._evaluator.functions[keyword.word]
        return self._applied(keyword.gives_string, function, *operands)

    def _literal(self, kind: str, digits: str) -> float:
        arithmetic = self._evaluator.arithmetic
        if kind == NUMBER:
            return arithmetic.literal(digits)
        if (value := int("0" + digits, 2)) > 65535:
            raise Report("6")
        return arithmetic.number(value)

    def _variable(self, name: str) -> _Node:
        is_string = name.endswith("$")
        subscripts = []
        if len(name.rstrip("$")) == 1 and self._accept("("):
            subscripts = self._subscripts(is_string)
            name = name if is_string else name + "()"
        lookup = self._evaluator.scope.lookup

        def value() -> Any:
            if (found := lookup(name)) is None:
                raise Report("2", name)
            return found

        if is_string or subscripts:
            return self._applied(is_string, element, value, *subscripts)
        return self._applied(False, operator.pos, value)

    def _subscripts(self, may_slice: bool, most: int = 255) -> list[Callable[[], Any]]:
        """What follows an opening bracket, up to the closing one. Only the last may be a slice."""
        subscripts: list[Callable[[], Any]] = []
        while True:
            open_start = may_slice and self._next_is("TO", ")")
            first = (lambda: None) if open_start else self.typed(False)
            if may_slice and (self._accept("TO") or open_start):
                last = (lambda: None) if self._next_is(")") else self.typed(False)
                subscripts.append(_ends(first, last))
                break
            subscripts.append(first)
            if len(subscripts) == most or not self._accept(","):
                break
        self.expect(")")
        return subscripts

    def _user_function(self, name: str) -> _Node:
        if len(name.rstrip("$")) != 1:
            raise Report("C")
        self.expect("(")
        arguments = [] if self._next_is(")") else [self._expression().value]
        while self._accept(","):
            arguments.append(self._expression().value)
        self.expect(")")
        call = self._evaluator.scope.call
        return self._applied(name.endswith("$"), lambda *values: call(name, values), *arguments)

    def _applied(
        self, is_string: bool, function: Callable[..., Any], *operands: Callable[[], Any]
    ) -> _Node:
        held: Callable[[Any], Any] = str if is_string else self._evaluator.arithmetic.number
        if len(operands) == 1:
            (only,) = operands
            return _Node(is_string, lambda: held(function(only())))
        return _Node(is_string, lambda: held(function(*[operand() for operand in operands])))


def _ends(first: Callable[[], Any], last: Callable[[], Any]) -> Callable[[], Any]:
    return lambda: (first(), last())
