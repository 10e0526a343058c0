"""The part of Python that a module needs, as a tree. `unparse` makes text of it.

Nodes compare by content and may be changed in place. They hold no brackets, and annotations are
only text. The standard `ast` would not do: it has no comments, and writes `a and (not b)`.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field
from typing import dataclass_transform

from zxbas2py.syntax.tree import Place


@dataclass_transform(field_specifiers=(field,))
class Node:
    """Every kind of node is a dataclass, whose lists hold nothing but nodes."""

    def __init_subclass__(cls) -> None:
        dataclass(cls)


class Expr(Node):
    pass


class Name(Expr):
    name: str


class Constant(Expr):
    value: str | float | bool | None
    spelling: str = ""  # if it is not to be written in the usual way


class Paragraph(Constant):
    """A long string, which is written as the rows that it would fill on the screen."""


class Attribute(Expr):
    owner: Expr
    name: str


class Call(Expr):
    function: Expr
    arguments: list[Expr]
    spread: bool = False  # with a row for each argument, so that strings line up as a picture


class Keyword(Expr):
    name: str
    value: Expr


class Subscript(Expr):
    value: Expr
    index: Expr


class Slice(Expr):
    start: Expr | None
    stop: Expr | None


class Unary(Expr):
    operator: str  # - or not
    operand: Expr


class Binary(Expr):
    left: Expr
    operator: str  # arithmetic, a comparison, `and` or `or`
    right: Expr
    chained: bool = False  # it continues the comparison on its left, as in `1 <= n < 9`


class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


class Lambda(Expr):
    body: Expr
    parameter: str = ""


class Tuple(Expr):
    items: list[Expr]


class List(Expr):
    items: list[Expr]


class Dict(Expr):
    keys: list[Expr]
    values: list[Expr]


class Statement(Node):
    _: KW_ONLY
    place: Place | None = None  # of the BASIC statement, for the marker
    closing: Place | None = None  # on a loop: the statement that sends it round
    comments: tuple[str, ...] = ()  # the rows above it, without their #


Suite = list[Statement]  # an empty one is written `pass`


class Comments(Statement):
    """Nothing but the comments."""


class Verbatim(Statement):
    text: str  # break, continue or an import


class Evaluate(Statement):
    value: Expr


class Return(Statement):
    value: Expr | None = None


class Assign(Statement):
    target: Expr
    value: Expr
    operator: str = ""  # as in +=
    annotation: str = ""
    filled: bool = False  # the value is a list, or a call that ends with one, with many to a row


class Declare(Statement):
    """A field, a parameter, or a local that is annotated ahead of its assignments."""

    name: str
    annotation: str
    value: Expr | None = None
    remark: str = ""  # a comment at the end of a field's row


class Entry(Statement):
    """A key of a Table and its list. Its place draws comments to it, and gives it no marker."""

    key: int
    value: List


class Table(Statement):
    name: str
    body: list[Entry]
    annotation: str


class If(Statement):
    test: Expr
    body: Suite
    otherwise: Suite = field(default_factory=list)


class While(Statement):
    test: Expr
    body: Suite


class For(Statement):
    target: Expr
    values: Expr
    body: Suite
    otherwise: Suite


class With(Statement):
    manager: Expr
    body: Suite


class Case(Statement):
    patterns: list[Expr]  # alternatives
    body: Suite
    guard: Expr | None = None


class Match(Statement):
    subject: Expr
    body: list[Case]


class Function(Statement):
    name: str
    parameters: list[Declare]
    results: tuple[str, ...]  # the type of each
    body: Suite
    docstring: str = ""


class Class(Statement):
    name: str
    base: str
    body: Suite
    docstring: str


def zx(name: str) -> Attribute:
    return Attribute(Name("zx"), name)


def helper(name: str, *arguments: Expr, **keywords: Expr) -> Call:
    """A call of the runtime."""
    return Call(zx(name), [*arguments, *(Keyword(*pair) for pair in keywords.items())])


def call(name: str, *arguments: Expr) -> Call:
    return Call(Name(name), list(arguments))


def one_or_tuple(items: list[Expr]) -> Expr:
    return items[0] if len(items) == 1 else Tuple(items)


def walk(*roots: Node) -> list[Node]:
    """The nodes and all below them, parents first."""
    found = list(roots)
    for node in found:
        for part in vars(node).values():
            if type(part) is list:
                found += part
            elif isinstance(part, Node):
                found.append(part)
    return found


def inner_statements(statement: Statement) -> Suite:
    return [*getattr(statement, "body", ()), *getattr(statement, "otherwise", ())]


def statements(suite: Iterable[Statement]) -> Iterator[Statement]:
    """Every statement, however deep, in the order of the text."""
    pending = list(suite)[::-1]
    while pending:
        yield (statement := pending.pop())
        pending += reversed(inner_statements(statement))


def helper_name(node: Node) -> str:
    """The name of the `zx.` function that the node calls, if it calls one."""
    match node:
        case Call(Attribute(Name("zx"), name)):
            return name
    return ""


def functions_as_values(nodes: list[Node], functions: Container[str]) -> set[str]:
    """The functions that are mentioned and not called, as a state is."""
    called = {id(node.function) for node in nodes if isinstance(node, Call)}
    names = (node for node in nodes if isinstance(node, Name) and id(node) not in called)
    return {node.name for node in names if node.name in functions}
