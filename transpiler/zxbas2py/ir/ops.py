"""The expressions and statements that passes make, beside those that the parser does."""

from dataclasses import field
from enum import Enum
from typing import Any

from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place, node
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX


@node
class Incoming(tree.Expr):
    """A value that a statement brings in from outside. It is only ever the value of a Let."""

    is_string: bool


@node
class Ask(Incoming):
    """An answer to an INPUT."""

    prompt: tuple[tree.Item, ...]
    is_line: bool  # INPUT LINE
    more: bool  # the INPUT statement goes on


class Read(Incoming):
    """The next DATA item."""


@node
class LoadedArray(Incoming):
    """What LOAD DATA finds on the tape."""

    title: tree.Expr


@node
class SavedTitle(Incoming):
    """A ZX81's SAVE, which leaves its mark on the last character of the title's variable."""

    title: tree.Expr
    restart: int | None  # the line at which the saved program goes on


class ShortCircuit(tree.Binary):
    """An AND or OR that stands for two IFs, so its right side may go unevaluated."""


@node
class Advance(tree.Expr):
    """A loop's next value, added in five bytes so that the loop makes the ROM's trips."""

    value: tree.Expr
    step: tree.Expr


@node
class Past(tree.Expr):
    """The ROM's test that a loop is over."""

    value: tree.Expr
    limit: tree.Expr
    step: tree.Expr


@node
class LoopLabel(tree.Expr):
    """The number by which a NEXT knows which FOR ran last."""

    place: Place  # of the FOR

    @property
    def number(self) -> int:
        return self.place.line * 1000 + self.place.statement


class LoopPart(Enum):
    """What a FOR that is not a Python `for` keeps beside its counter."""

    LIMIT = LIMIT_SUFFIX
    STEP = STEP_SUFFIX
    LOOP = LOOP_SUFFIX  # a LoopLabel

    def of(self, counter: str) -> str:
        """The variable that holds it."""
        return counter + self.value


@node
class Preset(tree.Statement):
    """A variable that was saved with the program."""

    name: str
    value: Any  # as the runtime holds it, or a LoopLabel


@node
class NextWithoutFor(tree.Statement):
    """Report 1 if the variable is set, or else report 2."""

    name: str


@node
class Define(tree.Statement):
    """The eight POKEs of a user-defined graphic."""

    letter: str
    rows: bytes
    data_line: int | None  # where the rows came from


@node
class FilledDim(tree.Dim):
    """A DIM, with the literals that the program then copies into the array, row by row."""

    values: tuple[tree.Expr, ...]


@node
class Swap(tree.Statement):
    """`first, second = to_first, to_second`."""

    first: tree.Expr
    second: tree.Expr
    to_first: tree.Expr
    to_second: tree.Expr


@node
class Evaluate(tree.Statement):
    """An expression that is evaluated for its effect."""

    value: tree.Expr


@node
class Extremum(tree.Expr):
    function: str  # max or min
    value: tree.Expr
    bound: tree.Expr


@node
class WaitForKey(Incoming):
    """A loop that ends when one of the keys is down, or any key if none is given."""

    is_string: bool = field(default=True, kw_only=True)
    keys: tuple[str, ...]
    for_release: bool = False  # it ends when no key is down


def negation(test: tree.Expr) -> tree.Expr:
    return tree.Apply("NOT", (test,))


def plus(expr: tree.Expr, by: int) -> tree.Expr:
    """The sum, without making `n - 1 + 1`."""
    match expr:
        case tree.Number(value):
            return tree.Number(value + by)
        case tree.Binary("+" | "-" as sign, rest, tree.Number(int(n))):
            expr, by = rest, by + (n if sign == "+" else -n)
    return tree.Binary("+" if by > 0 else "-", expr, tree.Number(abs(by))) if by else expr
