"""Undo the tricks that saved bytes: `VAL "100"` is 100, `NOT PI` is 0 and `SGN PI` is 1.

Constant strings are folded: `"a"+CHR$ 98` is "ab", and `CODE INKEY$=13` compares characters.
A bad statement that the ROM would partly run is replaced here too, once it has been reported.
"""

from dataclasses import replace
from typing import Any, cast
from unicodedata import category

from zxbas2py.syntax import tree
from zxbas2py.syntax.parser import Parser
from zxruntime.language.dialects import Dialect

_OF_PI = {"NOT": 0, "SGN": 1, "INT": 3, "-": 0, "/": 1}


def simplify(line: tree.ParsedLine, parser: Parser) -> tree.ParsedLine:
    statements, offsets = [], []
    for written, offset in zip(line.statements, line.offsets, strict=True):
        for each in isinstance(written, tree.Nonsense) and written.instead or (written,):
            statements.append(_rewrite(each, parser))
            offsets.append(each.at if tree.is_tail(each) else offset)
    return replace(line, statements=tuple(statements), offsets=tuple(offsets))


def _rewrite(part: Any, parser: Parser) -> Any:
    """A node, or a field of one, with its idioms undone from the leaves up."""
    if isinstance(part, tuple):
        return tuple([_rewrite(each, parser) for each in part])
    if not isinstance(part, tree.Node):
        return part
    old = tree.fields_of(part)
    new = {name: _rewrite(value, parser) for name, value in old.items()}
    rebuilt = part if new == old else replace(part, **new)
    return _plain(rebuilt, parser) or rebuilt


def _plain(node: tree.Node, parser: Parser) -> tree.Node | None:
    match node:
        case tree.Apply("NOT" | "SGN" | "INT" as operator, (tree.Apply("PI"),)):
            return tree.Number(_OF_PI[operator])
        case tree.Binary("-" | "/" as operator, tree.Apply("PI"), tree.Apply("PI")):
            return tree.Number(_OF_PI[operator])
        case tree.Apply("-", (tree.Number(int(value), hidden=hidden),)) if hidden in (value, None):
            return tree.Number(-value)
        case tree.Apply("CHR$", (code,)):
            return _character(code, parser.dialect)
        case tree.Binary("+", tree.Text(left), tree.Text(right)):
            return tree.Text(left + right)
        case tree.Binary("+", tree.Binary("+", start, tree.Text(left)), tree.Text(right)):
            return tree.Binary("+", start, tree.Text(left + right))
        case tree.Binary("=" | "<>" as sign, tree.Apply("CODE", (tree.Apply("INKEY$") as key,)), n):
            if isinstance(n, tree.Number) and n.value and (text := _character(n, parser.dialect)):
                return tree.Binary(sign, key, text)
        case tree.Apply("VAL", (tree.Text(text),)) if " " not in text:  # the ROMs differ on spaces
            inner = parser.expression(text)
            if inner and not tree.is_string(inner):
                return cast(tree.Expr, _rewrite(inner, parser))
    return None


def _character(code: tree.Expr, dialect: Dialect) -> tree.Text | None:
    """CHR$ of a literal, unless it is a keyword or another code that has no look of its own."""
    match code:
        case tree.Number(int(value), hidden=hidden) if hidden in (value, None) and 0 <= value < 256:
            character = dialect.charset.characters[value]
            if category(character) != "Co":
                return tree.Text(character)
    return None
