"""Pieces of Python text, with what is needed to join them."""

from enum import IntEnum
from typing import NamedTuple

from zxbas2py.syntax.tree import Place


class Binding(IntEnum):
    """Python's precedence."""

    CONDITIONAL = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    BIT_OR = 5
    BIT_AND = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    POWER = 10
    ATOM = 11


class Code(NamedTuple):
    text: str
    binding: int = Binding.ATOM

    def __str__(self) -> str:
        return self.text

    def at_least(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


class Row(NamedTuple):
    """A logical line of the module."""

    depth: int
    text: str
    place: Place | None = None
    closing: Place | None = None  # on a loop: the statement that sends it round


def call(function: str, *arguments: object) -> Code:
    return Code(f"{function}({', '.join(map(str, arguments))})")


def infix(left: Code, sign: str, right: Code, binding: int) -> Code:
    """Left to right, except that comparisons must not chain and `and` may."""
    on_left = binding + (binding in (Binding.COMPARISON, Binding.POWER))
    on_right = binding + (binding not in (Binding.AND, Binding.OR))
    if binding <= Binding.AND:  # these brackets are needless, but few readers are sure of it
        unclear = {Binding.AND, Binding.BIT_AND, Binding.BIT_OR} - {binding}
        left, right = (Code(f"({c})") if c.binding in unclear else c for c in (left, right))
    return Code(f"{left.at_least(on_left)} {sign} {right.at_least(on_right)}", binding)


def string_literal(text: str) -> str:
    """Characters that show stay as they are. The rest are escaped, so no text can become code."""
    quote = "'" if '"' in text and "'" not in text else '"'
    return quote + "".join("\\" + c if c == quote else _escaped(c) for c in text) + quote


def _escaped(character: str) -> str:
    shows = character.isprintable() or "\U0001fb00" <= character <= "\U0001fbff"
    return character if shows and character != "\\" else character.encode("unicode_escape").decode()
