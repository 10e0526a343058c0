"""The part of Python that a module needs, as a tree. `unparse` makes text of it.

Nodes compare by content and may be changed in place. They hold no brackets and no layout.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import get_args, get_type_hints

from zxbas2py.syntax.tree import Place


class Node:
    __slots__ = ()


class Expr(Node):
    __slots__ = ()


@dataclass(slots=True)
class Name(Expr):
    name: str


@dataclass(slots=True)
class Constant(Expr):
    value: str | float | bool | None
    spelling: str = ""  # for a number that is not to be written as `repr` would


class Paragraph(Constant):
    """A long string, which is written as the rows that it would fill on the screen."""


@dataclass(slots=True)
class Attribute(Expr):
    owner: Expr
    name: str


@dataclass(slots=True)
class Call(Expr):
    function: Expr
    arguments: list[Expr]


class Spread(Call):
    """A call with a row for each argument, so that strings line up as a picture."""


@dataclass(slots=True)
class Keyword(Expr):
    """An argument that is passed by name."""

    name: str
    value: Expr


@dataclass(slots=True)
class Subscript(Expr):
    value: Expr
    index: Expr


@dataclass(slots=True)
class Slice(Expr):
    start: Expr | None
    stop: Expr | None


@dataclass(slots=True)
class Unary(Expr):
    operator: str  # - or not
    operand: Expr


@dataclass(slots=True)
class Binary(Expr):
    """Arithmetic, a comparison, `and` or `or`."""

    left: Expr
    operator: str
    right: Expr


@dataclass(slots=True)
class Between(Expr):
    """A chained comparison, such as `1 <= n < 9`."""

    low: Expr
    first_operator: str
    value: Expr
    second_operator: str
    high: Expr


@dataclass(slots=True)
class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(slots=True)
class Lambda(Expr):
    parameters: list[str]
    body: Expr


@dataclass(slots=True)
class Tuple(Expr):
    items: list[Expr]


@dataclass(slots=True)
class List(Expr):
    items: list[Expr]


@dataclass(slots=True)
class Dict(Expr):
    keys: list[Expr]
    values: list[Expr]


@dataclass(slots=True)
class LongString(Expr):
    """Rows of letters, digits and harmless signs, between triple quotes."""

    text: str


@dataclass(slots=True, kw_only=True)
class Statement(Node):
    place: Place | None = None  # of the BASIC statement, for the marker
    closing: Place | None = None  # on a loop: the statement that sends it round
    comments: list[str] = field(default_factory=list)  # the rows above it, without their #


Suite = list[Statement]  # an empty one is written `pass`


class Comments(Statement):
    """Nothing but the comments."""


class Break(Statement):
    pass


class Continue(Statement):
    pass


@dataclass(slots=True)
class Evaluate(Statement):
    value: Expr


@dataclass(slots=True)
class Return(Statement):
    value: Expr | None = None


@dataclass(slots=True)
class Assign(Statement):
    target: Expr
    value: Expr
    operator: str = ""  # as in +=


@dataclass(slots=True)
class Declare(Statement):
    """An annotated name: a field, a parameter or a local."""

    name: str
    annotation: Expr
    value: Expr | None = None
    remark: str = ""  # a comment at the end of a field's row


@dataclass(slots=True)
class FilledAssign(Statement):
    """`target = [...]` or `target = function(arguments, values=[...])`, with many to a row."""

    target: Expr
    call: Call | None
    values: list[Expr]
    annotation: Expr | None = None


@dataclass(slots=True)
class Table(Statement):
    """`name = {key: [...], ...}`, with many items to a row."""

    name: str
    entries: list[Entry]
    annotation: Expr | None = None


@dataclass(slots=True)
class Entry(Statement):
    """A key of a Table and its list. Its place draws comments to it, and gives it no marker."""

    key: Expr
    items: list[Expr]


@dataclass(slots=True)
class If(Statement):
    test: Expr
    body: Suite
    otherwise: Suite = field(default_factory=list)


@dataclass(slots=True)
class While(Statement):
    test: Expr
    body: Suite


@dataclass(slots=True)
class For(Statement):
    target: Expr
    values: Expr
    body: Suite
    otherwise: Suite = field(default_factory=list)


@dataclass(slots=True)
class With(Statement):
    manager: Expr
    body: Suite


@dataclass(slots=True)
class Match(Statement):
    subject: Expr
    cases: list[Case]


@dataclass(slots=True)
class Case(Statement):
    patterns: list[Expr]  # alternatives
    body: Suite
    guard: Expr | None = None


@dataclass(slots=True)
class Function(Statement):
    name: str
    parameters: list[Declare]
    returns: Expr
    body: Suite
    docstring: str = ""


@dataclass(slots=True)
class Class(Statement):
    name: str
    base: Expr
    body: Suite
    docstring: str = ""


@dataclass(slots=True)
class Import(Statement):
    name: str
    package: str = ""
    alias: str = ""


@dataclass(slots=True)
class Module(Node):
    docstring: str
    body: Suite


def zx(name: str) -> Attribute:
    return Attribute(Name("zx"), name)


def helper(name: str, *arguments: Expr) -> Call:
    """A call of the runtime."""
    return Call(zx(name), list(arguments))


def call(name: str, *arguments: Expr) -> Call:
    return Call(Name(name), list(arguments))


def one_or_tuple(items: list[Expr]) -> Expr:
    return items[0] if len(items) == 1 else Tuple(items)


def _has_nodes(hint: object) -> bool:
    is_node = isinstance(hint, type) and issubclass(hint, Node)
    return is_node or any(map(_has_nodes, get_args(hint)))


@cache
def _child_fields(kind: type) -> list[str]:
    """The fields of a type of node that can hold a node or a list of them."""
    return [name for name, hint in get_type_hints(kind).items() if _has_nodes(hint)]


def _children(node: Node) -> list[Node]:
    found: list[Node] = []
    kind: type = type(node)
    for name in _child_fields(kind):
        if isinstance(child := getattr(node, name), list):
            found += child
        elif child is not None:
            found.append(child)
    return found


def walk(root: Node) -> list[Node]:
    """The node and all below it, parents first."""
    found = [root]
    for node in found:
        found += _children(node)
    return found


def inner_statements(statement: Statement) -> list[Statement]:
    match statement:
        case If() | For():
            return statement.body + statement.otherwise
        case While() | With() | Case() | Function() | Class():
            return statement.body
        case Match(_, parts) | Table(_, parts):
            return list(parts)
    return []


def statements(suite: Iterable[Statement]) -> Iterator[Statement]:
    """Every statement, however deep, in the order of the text."""
    pending = list(suite)[::-1]
    while pending:
        yield (statement := pending.pop())
        pending += reversed(inner_statements(statement))


def suites(outermost: Suite) -> list[Suite]:
    """A suite and all within it, innermost first. They may be changed in place."""
    found = [outermost]
    for statement in statements(outermost):
        if isinstance(statement, If | For):
            found += [statement.body, statement.otherwise]
        elif isinstance(statement, While | Case | With | Function):
            found.append(statement.body)
    return found[::-1]


def helper_name(node: Node) -> str:
    """The name of the `zx.` function that the node calls, if it calls one."""
    match node:
        case Call(Attribute(Name("zx"), name)):
            return name
    return ""


def _bare_targets(statement: Statement) -> list[Name]:
    match statement:
        case Assign(target) | FilledAssign(target) | For(target):
            targets = target.items if isinstance(target, Tuple) else [target]
            return [target for target in targets if isinstance(target, Name)]
    return []


def names_bound(statement: Statement) -> set[str]:
    """The locals that the statement itself assigns."""
    return {target.name for target in _bare_targets(statement)}


def names_read(statement: Statement) -> set[str]:
    """The names that the statement itself reads, leaving out the statements within it."""
    is_augmented = isinstance(statement, Assign) and statement.operator
    bound = [] if is_augmented else [id(target) for target in _bare_targets(statement)]
    nodes = (n for child in _children(statement) if isinstance(child, Expr) for n in walk(child))
    return {node.name for node in nodes if isinstance(node, Name) and id(node) not in bound}


def functions_as_values(nodes: list[Node], functions: Container[str]) -> set[str]:
    """The functions that are mentioned and not called, as a state is."""
    called = {id(node.function) for node in nodes if isinstance(node, Call)}
    names = (node for node in nodes if isinstance(node, Name) and id(node) not in called)
    return {node.name for node in names if node.name in functions}


def placed_as(old: Statement, new: Statement) -> Statement:
    """Give the new statement the marker and the comments of the one that it replaces."""
    new.place, new.closing, new.comments = old.place, old.closing, old.comments
    return new
