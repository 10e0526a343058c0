"""The value of an expression while one key is held, as a sum of unknown terms.

The result only tells which way a key moves a value. `INT x` is taken as x, and a guard that the key
does not decide, as in `INKEY$="p" AND x<31`, is taken to pass.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from zxbas2py.advice.keys.board import is_for_issue_2
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import Str
from zxbas2py.syntax import tree
from zxruntime.language.dialects import ZX81
from zxruntime.language.keyboards import HALF_ROWS
from zxruntime.language.keywords import Effect, words_that
from zxruntime.values.evaluator import COMPARISONS

# A coefficient for each variable, by name, and for each other unknown. The constant is under "".
Sum = dict[str | tree.Expr, float]
Term = Sum | str

UNKNOWN = 0.5  # a truth value, between false and true
_MOST_KEYS = 10  # in a string that lists them


class Held(NamedTuple):
    """A key, and the variables whose values follow from it."""

    key: str
    values: Mapping[str, Term] = {}


def constant_of(term: Term) -> float | None:
    return term.get("", 0) if isinstance(term, dict) and term.keys() <= {""} else None


def combined(a: Sum, b: Sum, factor: float) -> Sum:
    """The sum a + factor * b."""
    total = {name: a.get(name, 0) + factor * b.get(name, 0) for name in a | b}
    return {name: amount for name, amount in total.items() if amount}


def half_row_keys(port: int) -> list[str]:
    """The keys that a port shows, from bit 0 up, for each half row that it selects."""
    rows = [] if port & 1 else [row for n, row in enumerate(HALF_ROWS) if not port & 256 << n]
    return [key for row in rows for key in row]


class Probe:
    def __init__(self, facts: Facts) -> None:
        self._facts, self.number = facts, facts.recorded_number
        outline = facts.outline
        self._dialect = outline.dialect
        self._no_key = 255 if is_for_issue_2(facts) else 191  # what a keyboard port gives
        self._may_be_negative = {
            tree.target_name(let.target)
            for let in outline.statements
            if isinstance(let, tree.Let) and any(map(_is_minus, tree.walk(let.value)))
        }
        self._defaults = _default_texts(outline.statements)

    def reads_keys(self, node: tree.Node) -> bool:
        """True for a function that reads keys. IN and PEEK do so only at certain addresses."""
        if not isinstance(node, tree.Apply):
            return False
        if node.function == "IN":
            return bool(half_row_keys(int(self.number(node.arguments[0]).constant or 1)))
        if node.function == "PEEK":
            addresses = self._dialect.last_key_address, self._dialect.held_key_address
            return self.number(node.arguments[0]).constant in addresses
        return node.function in words_that(Effect.READS_KEYS)

    def truth(self, expr: tree.Expr, held: Held) -> float:
        value = constant_of(self.value(expr, held))
        return UNKNOWN if value is None else bool(value)

    def sum(self, expr: tree.Expr, held: Held) -> Sum:
        value = self.value(expr, held)
        return {expr: 1} if isinstance(value, str) else value

    def sign(self, total: Sum) -> int:
        """The sign of a sum if all its terms agree, and otherwise 0."""
        signs = {(1 if amount > 0 else -1) * self._sign_of(name) for name, amount in total.items()}
        return signs.pop() if len(signs) == 1 else 0

    def _sign_of(self, unknown: str | tree.Expr) -> int:
        if isinstance(unknown, str):
            return int(unknown not in self._may_be_negative)
        number = self.number(unknown)
        return 1 if number.low >= 0 else -1 if number.high <= 0 else 0

    def value(self, expr: tree.Expr, held: Held) -> Term:
        found: Term | float | None = None
        match expr:
            case tree.Binary():
                found = self._binary(expr, held)
            case tree.Number() | tree.Text():
                found = expr.value
            case tree.Variable(name) if name in held.values:
                found = held.values[name]
            case tree.Element(name) if name in held.values and not tree.is_string(expr):
                found = held.values[name]
            case tree.Variable() | tree.Element() if _text_name(expr) in self._defaults:
                found = self._defaults[_text_name(expr)]
            case tree.Variable(name) | tree.Element(name):
                found = self._known(expr)
                if found is None and not tree.is_string(expr):
                    found = {name: 1}
            case tree.Apply() if self.reads_keys(expr):
                found = self._keyboard(expr, held.key)
            case tree.Apply(function, (operand,)):
                found = self._applied(function, self.value(operand, held))
        if found is None:
            return {expr: 1}
        if isinstance(found, int | float):
            return {"": found} if found else {}
        return found

    def _known(self, expr: tree.Expr) -> float | str | None:
        value = self._facts.values.get(expr)
        if isinstance(value, Str) and value.length.constant == 1 and value.first.constant:
            return self._dialect.charset.characters[int(value.first.constant)]
        return self.number(expr).constant

    def _keyboard(self, read: tree.Apply, key: str) -> float | str | None:
        if read.function == "INKEY$":
            return key
        if read.function == "STICK":
            return None
        address = int(self.number(read.arguments[0]).constant or 0)
        if read.function == "IN":
            keys, key = half_row_keys(address), key if self._dialect.has_lower_case else key.lower()
            return self._no_key ^ (1 << keys.index(key) % 5 if key in keys else 0)
        if self._dialect is not ZX81:
            key = key.upper() if address == self._dialect.held_key_address else key
            return self._dialect.charset.codes.get(key, 0)
        keys = half_row_keys(0)
        if key.lower() not in keys:
            return 255
        row, column = divmod(keys.index(key.lower()), 5)
        return 255 ^ (1 << row if address == self._dialect.last_key_address else 2 << column)

    def _applied(self, function: str, operand: Term) -> Term | float | None:
        charset = self._dialect.charset
        if isinstance(operand, str):
            if function == "CODE":
                return charset.codes.get(operand[:1], 0)
            if function == "VAL" and operand.isascii() and operand.isdigit():
                return float(operand)
            return len(operand) if function == "LEN" else None
        if function in ("-", "INT"):
            return combined({}, operand, -1 if function == "-" else 1)
        if (number := constant_of(operand)) is None:
            return None
        if function == "CHR$" and 0 <= number < 256:
            return charset.characters[int(number)]
        return not number if function == "NOT" else None

    def _binary(self, expr: tree.Binary, held: Held) -> Term | float | None:
        left, right = self.value(expr.left, held), self.value(expr.right, held)
        a, b = constant_of(left), constant_of(right)
        if expr.operator in COMPARISONS:
            compare = COMPARISONS[expr.operator]
            if isinstance(left, str) and isinstance(right, str):
                encode = self._dialect.charset.encode
                return bool(compare(encode(left), encode(right)))
            return None if a is None or b is None else bool(compare(a, b))
        if isinstance(left, str) or isinstance(right, str):
            return None
        match expr.operator:
            case "AND":
                return 0 if b == 0 else left
            case "OR":
                return 1 if b else left if b == 0 or a else None
            case "+" | "-":
                return combined(left, right, 1 if expr.operator == "+" else -1)
            case "/" if b:
                return combined({}, left, 1 / b)
            case "*" if a is not None:
                return combined({}, right, a)
            case "*" if b is not None:
                return combined({}, left, b)
        return None


def _default_texts(statements: Sequence[tree.Statement]) -> dict[str, str]:
    """The strings that are given only one literal. Games keep keys that can be changed in them."""
    texts: dict[str, set[str]] = defaultdict(set)
    for statement in statements:
        match statement:
            case tree.Let(target, tree.Text(text)) if text and (name := _text_name(target)):
                texts[name].add(text)
                for place, character in enumerate(text[:_MOST_KEYS], 1):
                    texts[f"{name}({place})"].add(character)
    return {name: found.pop() for name, found in texts.items() if len(found) == 1}


def _text_name(expr: tree.Expr) -> str:
    match expr:
        case tree.Variable(name):
            return name
        case tree.Element(name, (tree.Number(place),)):
            return f"{name}({place:g})"
    return ""


def _is_minus(node: tree.Node) -> bool:
    match node:
        case tree.Binary("-") | tree.Apply("-" | "SIN" | "COS"):
            return True
    return False
