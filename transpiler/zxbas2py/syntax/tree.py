"""The syntax tree. Nodes compare by identity, so analyses can keep facts about each occurrence.

Keywords are spelt as on the Spectrum. Names are in lower case: `score`, `a$` or `a()`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, dataclass_transform

_Class = TypeVar("_Class")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def node(cls: type[_Class]) -> type[_Class]:
    """A dataclass that only mypy sees as frozen, since a frozen one is twice as slow to make."""
    return dataclass(eq=False, repr=False)(cls)


class Place(NamedTuple):
    line: int
    statement: int = 1

    def __str__(self) -> str:
        return str(self.line) if self.statement == 1 else f"{self.line}:{self.statement}"


class _Walked:
    """The caches of `children` and `walk`."""

    _children: Sequence[Node] | None = None
    _descendants: Sequence[Node] | None = None


@node
class Node(_Walked):
    at: int = field(default=0, kw_only=True)  # the offset in the line's codes


class Expr(Node):
    pass


@node
class Number(Expr):
    value: float  # what the digits say, unless the hidden number really differs
    digits: str = ""  # empty if they do not give the value; BIN has the prefix "0b"
    hidden: float | None = None


@node
class Text(Expr):
    value: str


@node
class Variable(Expr):
    name: str


@node
class Span(Expr):
    """`first TO last`, as the last subscript of a string."""

    first: Expr | None
    last: Expr | None


@node
class Element(Expr):
    """A variable with subscripts. For a string they may be a row, a character or a slice."""

    name: str
    subscripts: tuple[Expr, ...]


@node
class Slice(Expr):
    """A character or a span of any other string."""

    text: Expr
    part: Expr


@node
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@node
class Apply(Expr):
    """A built-in function, NOT, or a sign."""

    function: str
    arguments: tuple[Expr, ...] = ()


@node
class Fn(Expr):
    name: str
    arguments: tuple[Expr, ...]


@node
class Item(Node):
    """Part of a PRINT or INPUT: a separator, a keyword such as AT or INK, VALUE, ASK or LINE."""

    kind: str
    arguments: tuple[Expr, ...] = ()


class Statement(Node):
    pass


@node
class Let(Statement):
    target: Expr
    value: Expr


@node
class Dim(Statement):
    name: str
    sizes: tuple[Expr, ...]


@node
class For(Statement):
    name: str
    first: Expr
    limit: Expr
    step: Expr


@node
class Next(Statement):
    name: str


@node
class Print(Statement):
    keyword: str  # PRINT, LPRINT or INPUT
    items: tuple[Item, ...]


@node
class DefFn(Statement):
    name: str
    parameters: tuple[str, ...]
    body: Expr


@node
class Rem(Statement):
    codes: bytes


@node
class Command(Statement):
    """Any other statement. Its keyword may have two words, as in `LOAD CODE`, or be empty."""

    keyword: str
    arguments: tuple[Expr, ...] = ()
    items: tuple[Item, ...] = ()  # colours, or a stream


@node
class Nonsense(Statement):
    """A statement that fails the syntax check."""

    problem: str
    instead: tuple[Statement, ...] = ()  # what the ROM does with it, if not report C at once
    is_tail: bool = False  # it is the text after a complete statement, and shares its place


@dataclass(frozen=True)
class ParsedLine:
    number: int
    codes: bytes
    statements: tuple[Statement, ...]
    offsets: tuple[int, ...]  # where each statement begins


def is_tail(statement: Statement) -> bool:
    return isinstance(statement, Nonsense) and statement.is_tail


def is_string(expr: Expr) -> bool:
    while isinstance(expr, Binary) and expr.operator in ("+", "AND"):
        expr = expr.left
    if isinstance(expr, (Variable, Element, Fn)):
        return expr.name.endswith("$")
    if isinstance(expr, Apply):
        return expr.function.endswith("$")
    return isinstance(expr, (Text, Slice))


def keyword_of(node: Node) -> str:
    """A Command's or a Print's keyword. Any other node has none."""
    return node.keyword if isinstance(node, (Command, Print)) else ""


def is_declaration(statement: Statement) -> bool:
    """True for DEF FN and DATA, whose expressions are evaluated from elsewhere."""
    return isinstance(statement, DefFn) or keyword_of(statement) == "DATA"


def fields_of(parent: Any) -> dict[str, Any]:
    """A node's fields, except its offset."""
    return {name: getattr(parent, name) for name in parent.__match_args__}


def children(parent: Node) -> Sequence[Node]:
    if parent._children is None:
        found: list[Node] = []
        for value in fields_of(parent).values():
            if isinstance(value, tuple):
                found += [child for child in value if isinstance(child, Node)]
            elif isinstance(value, Node):
                found.append(value)
        parent._children = found
    return parent._children


def walk(root: Node) -> list[Node]:
    """The node and all below it, parents first."""
    if root._descendants is None:
        found = list(children(root))
        for parent in found:
            found += children(parent)
        root._descendants = found
    return [root, *root._descendants]


def usr_addresses(root: Node) -> list[Expr]:
    """The operands of USR that are numbers, and so run machine code."""
    calls = (found for found in walk(root) if isinstance(found, Apply) and found.function == "USR")
    return [call.arguments[0] for call in calls if not is_string(call.arguments[0])]


def names_in(root: Node) -> set[str]:
    return {found.name for found in walk(root) if isinstance(found, Variable | Element)}


def targets_of(statement: Statement) -> list[Variable]:
    """The variables that a statement assigns whole, leaving out elements and slices."""
    match statement:
        case Let():
            targets: tuple[Expr, ...] = (statement.target,)
        case Command() if statement.keyword in ("READ", "LOAD DATA"):
            targets = statement.arguments
        case Print() if statement.keyword == "INPUT":
            asked = (item for item in statement.items if item.kind in ("ASK", "LINE"))
            targets = tuple(item.arguments[0] for item in asked)
        case _:
            return []
    return [target for target in targets if isinstance(target, Variable)]


def set_by(statement: Statement) -> set[str]:
    if isinstance(statement, Dim | For):
        return {statement.name}
    return {target.name for target in targets_of(statement)}


def read_by(statement: Statement) -> set[str]:
    targets, reading = targets_of(statement), (Variable, Element, Next)
    names = {n.name for n in walk(statement) if isinstance(n, reading) and n not in targets}
    return names - set(statement.parameters) if isinstance(statement, DefFn) else names


def target_name(target: Expr) -> str:
    """The variable that an assignment changes."""
    while isinstance(target, Slice):
        target = target.text
    assert isinstance(target, Variable | Element)
    return target.name


def same(a: object, b: object) -> bool:
    """True if two trees are structurally equal."""
    if isinstance(a, Node) and type(a) is type(b):
        return all(same(value, getattr(b, name)) for name, value in fields_of(a).items())
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    return a == b
