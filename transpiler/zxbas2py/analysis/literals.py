"""Evaluation of expressions that are made only of literals and the addresses of graphics."""

import operator
from collections.abc import Mapping
from typing import NamedTuple

from zxbas2py.syntax import tree
from zxruntime.language.charsets import SPECTRUM

GRAPHIC_LETTERS, GRAPHIC_ROWS = "abcdefghijklmnopqrstu", 8
_GRAPHIC_SYMBOLS = "ⓐⓑⓒⓓⓔⓕⓖⓗⓘⓙⓚⓛⓜⓝⓞⓟⓠⓡⓢⓣⓤ"
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_LARGEST = 65535


class NotConstant(Exception):
    """The value depends on the running program, or evaluating it would fail."""


class Address(NamedTuple):
    """A byte of the user-defined graphics, which a program may have moved anywhere."""

    offset: int


# A literal keeps its own node, so that it is written as it was typed.
Literal = tree.Expr | Address


def evaluate(expr: tree.Expr, variables: Mapping[str, Literal]) -> Literal:
    match expr:
        case tree.Number() | tree.Text() | tree.Apply("-", (tree.Number(),)):
            return expr
        case tree.Variable(name) if name in variables:
            return variables[name]
        case tree.Binary(sign, left, right) if sign in _OPERATORS:
            return _calculate(evaluate(left, variables), sign, evaluate(right, variables))
        case tree.Apply("USR" | "CHR$" | "CODE" as function, (operand,)):
            return _apply(function, evaluate(operand, variables))
    raise NotConstant


def whole(literal: Literal) -> int:
    match literal:
        case tree.Number(int(value)):
            return value
        case tree.Apply("-", (tree.Number(int(value)),)):
            return -value
    raise NotConstant


def counter_values(loop: tree.For, variables: Mapping[str, Literal]) -> list[Literal]:
    """The value of a FOR's counter on each trip."""
    first, limit, step = (evaluate(e, variables) for e in (loop.first, loop.limit, loop.step))
    if isinstance(first, Address) and isinstance(limit, Address):
        return [Address(offset) for offset in _inclusive(first.offset, limit.offset, whole(step))]
    return [tree.Number(n) for n in _inclusive(whole(first), whole(limit), whole(step))]


def _inclusive(first: int, limit: int, step: int) -> range:
    if not step or abs(limit - first) > _LARGEST:
        raise NotConstant
    return range(first, limit + (1 if step > 0 else -1), step)


def _calculate(left: Literal, sign: str, right: Literal) -> Literal:
    if isinstance(left, Address) and sign != "*":
        return Address(_OPERATORS[sign](left.offset, whole(right)))
    if isinstance(right, Address) and sign == "+":
        return Address(right.offset + whole(left))
    if abs(result := _OPERATORS[sign](whole(left), whole(right))) > _LARGEST:
        raise NotConstant
    return tree.Number(result)


def _apply(function: str, operand: Literal) -> Literal:
    if function == "CHR$" and 0 <= whole(operand) <= 255:
        return tree.Text(SPECTRUM.characters[whole(operand)])
    if isinstance(operand, tree.Text) and len(character := operand.value) == 1:
        if function == "CODE" and character in SPECTRUM.codes:
            return tree.Number(SPECTRUM.codes[character])
        for alphabet in GRAPHIC_LETTERS, _GRAPHIC_SYMBOLS:
            if function == "USR" and character.lower() in alphabet:
                return Address(GRAPHIC_ROWS * alphabet.index(character.lower()))
    raise NotConstant
