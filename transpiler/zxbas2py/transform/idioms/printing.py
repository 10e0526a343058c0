"""A PRINT's items at their plainest, and rows of text as one picture.

10 PRINT AT 2,11;"+--+"        zx.print_rows(2, 11, "+--+", "|  |", "+--+")
20 PRINT AT 3,11;"|  |"
30 PRINT AT 4,11;"+--+"
"""

import re
from itertools import takewhile
from typing import NamedTuple

from zxbas2py.ir import nested, ops
from zxbas2py.ir.cfg import Step
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.language.charsets import SPECTRUM
from zxruntime.machines.spectrum import sysvars
from zxruntime.machines.zx81 import layout

Items = tuple[tree.Item, ...]
FEWEST_ROWS = 3  # of a picture that has a row of Python for each
COLOURS = ("INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER")  # codes 16 to 21
# The charset has "\t" for code 6, and "\x06" for code 9.
_COLOUR_CODE = re.compile("([\x10\x11][\x00-\t]|[\x12\x13][\x00\x01\x08]|[\x14\x15][\x00\x01])")
PLAIN = re.compile(f"({_COLOUR_CODE.pattern}|[^\x10-\x17])*")  # no other code takes an operand
_AS_TEXT = {",": "\t", "'": "\n"}
# The addresses by which a program shrinks the screen, or sends PRINT elsewhere.
_REDIRECTING = {layout.DF_SZ, sysvars.DF_SZ, sysvars.CHANS, sysvars.STRMS + 4, *range(23739, 23744)}


class _Picture(NamedTuple):
    colours: Items
    row: int
    column: int
    rows: list[str]
    step: Step
    ending: Items  # a final semicolon


def lift_pictures(suite: list[nested.Statement], outline: Outline) -> None:
    """Join PRINTs that cannot fail, and that put each row of text below the last."""
    for start, first in enumerate(suite):
        if not (top := _picture(first, outline)):
            continue
        rows, last, end = top.rows, top, start + 1
        while end < len(suite) and (below := _picture(suite[end], outline)):
            if not tree.same(below[:3], (top.colours, top.row + len(rows), top.column)):
                break
            rows, last, end = rows + below.rows, below, end + 1
        if last is not top and len(rows) >= FEWEST_ROWS and _has_plain_screen(outline):
            items, column = top.colours, tree.Number(top.column)
            for row, text in enumerate(rows, top.row):
                items += tree.Item("AT", (tree.Number(row), column)), _value(text)
            joined = tree.Print("PRINT", items + last.ending)
            suite[start:end] = [Step(top.step.place, joined, last.step.place)]


def _picture(step: nested.Statement, outline: Outline) -> _Picture | None:
    """The parts of a PRINT that only puts plain characters at constant places on the screen."""
    if not isinstance(step, Step) or tree.keyword_of(step.statement) != "PRINT":
        return None
    assert isinstance(step.statement, tree.Print)
    before, items = leading_colours(spelt_out(step.statement.items))
    colours, rest = leading_colours(before + items[1:])
    match items:
        case tree.Item("AT", (tree.Number(int(row)), tree.Number(int(column))) as place), *_:
            rows, charset = picture_rows(place, rest), outline.dialect.charset
            fits = 0 <= row <= 22 - len(rows) and all(0 <= column <= 32 - len(r) for r in rows)
            plain = all(
                c >= " " and charset.codes[c] not in charset.keywords for c in "".join(rows)
            )
            if rows and fits and plain and all(map(is_simple_colour, colours)):
                ending = tuple(item for item in step.statement.items[-1:] if item.kind == ";")
                return _Picture(colours, row, column, rows, step, ending)
    return None


def _has_plain_screen(outline: Outline) -> bool:
    """True if PRINT always has the upper screen, with all of its rows."""
    return not (
        outline.uses("OPEN #")
        or any(map(tree.usr_addresses, outline.every(tree.Apply)))
        or any(item.kind == "#" for item in outline.every(tree.Item))
        or any(number.value in _REDIRECTING for number in outline.every(tree.Number))
    )


def leading_colours(items: Items) -> tuple[Items, Items]:
    colours = tuple(takewhile(lambda item: item.kind in COLOURS, items))
    return colours, items[len(colours) :]


def is_simple_colour(item: tree.Item) -> bool:
    """True for a valid constant other than 8 and 9, whose effect depends on what came before."""
    match item:
        case tree.Item(kind, (tree.Number(int(value)),)) if kind in COLOURS:
            return 0 <= value <= (7 if kind in ("INK", "PAPER") else 1)
    return False


def spelt_out(items: Items) -> Items:
    """The items with no separators. Each run of text is one literal, with no colour code in it."""
    joined: list[tree.Item] = []
    for item in items:
        text = _AS_TEXT.get(item.kind, _text(item))
        if text is None:
            joined += [item] * (item.kind != ";")
        elif joined and (before := _text(joined[-1])) is not None:
            joined[-1] = _value(before + text)
        else:
            joined.append(_value(text))
    return tuple(piece for item in joined for piece in _with_colours(item))


def _text(item: tree.Item) -> str | None:
    match item:
        case tree.Item("VALUE", (tree.Text(text),)):
            return text
    return None


def _value(text: str) -> tree.Item:
    return tree.Item("VALUE", (tree.Text(text),))


def _with_colours(item: tree.Item) -> list[tree.Item]:
    """A literal, with each colour code typed into it as the item that does the same."""
    if not (text := _text(item)) or not PLAIN.fullmatch(text):
        return [item]
    pieces: list[tree.Item] = []
    for position, piece in enumerate(_COLOUR_CODE.split(text)):
        if position % 2:
            colour, value = SPECTRUM.encode(piece)
            pieces.append(tree.Item(COLOURS[colour - 16], (tree.Number(value),)))
        elif piece:
            pieces.append(_value(piece))
    return pieces


def picture_rows(place: tuple[tree.Expr, ...], items: Items) -> list[str]:
    """The literals, if the items only print each below the last from a place. Otherwise none."""
    (row, column), rows = place, [_text(item) or "" for item in items[::2]]
    below = [tree.Item("AT", (ops.plus(row, n), column)) for n in range(1, len(rows))]
    return rows if all(rows) and tree.same(items[1::2], tuple(below)) else []
