"""The items of a PRINT or an INPUT, in their plainest form."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from zxbas2py.ir import ops
from zxbas2py.syntax import tree
from zxruntime.language.charsets import SPECTRUM

Items = tuple[tree.Item, ...]
COLOURS = ("INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER")  # codes 16 to 21
# The charset has "\t" for code 6, and "\x06" for code 9.
_COLOUR_CODE = re.compile("([\x10\x11][\x00-\t]|[\x12\x13][\x00\x01\x08]|[\x14\x15][\x00\x01])")
PLAIN = re.compile(f"({_COLOUR_CODE.pattern}|[^\x10-\x17])*")  # no other code takes an operand
_SEPARATORS = {";": "", ",": "\t", "'": "\n"}


def with_ending(items: Items) -> tuple[Items, Items]:
    """A PRINT's items as `spelt_out` gives them, and a semicolon if no new line follows."""
    last = items[-1].kind if items else ""
    return spelt_out(items[:-1] if last == "'" else items), (tree.Item(";"),) * (last in (";", ","))


def spelt_out(items: Items) -> Items:
    """The items with no separators. Each run of text is one literal, with no colour code in it."""
    spelt: list[tree.Item] = []
    for is_text, run in groupby(items, lambda item: _text(item) is not None):
        found = list(run)
        spelt += _with_colours("".join(filter(None, map(_text, found)))) if is_text else found
    return tuple(spelt)


def _text(item: tree.Item) -> str | None:
    match item:
        case tree.Item("VALUE", (tree.Text(text),)):
            return text
    return _SEPARATORS.get(item.kind)


def _with_colours(text: str) -> Iterator[tree.Item]:
    """A literal, with each colour code typed into it as the item that does the same."""
    pieces = _COLOUR_CODE.split(text) if PLAIN.fullmatch(text) else [text]
    for position, piece in enumerate(pieces):
        if position % 2:
            colour, value = SPECTRUM.encode(piece)
            yield tree.Item(COLOURS[colour - 16], (tree.Number(value),))
        elif piece:
            yield tree.Item("VALUE", (tree.Text(piece),))


def leading_colours(items: Items) -> tuple[Items, Items]:
    colours = tuple(takewhile(lambda item: item.kind in COLOURS, items))
    return colours, items[len(colours) :]


def is_simple_colour(item: tree.Item) -> bool:
    """True for a valid constant other than 8 and 9, whose effect depends on what came before."""
    match item:
        case tree.Item(kind, (tree.Number(int(value)),)) if kind in COLOURS:
            return 0 <= value <= (7 if kind in ("INK", "PAPER") else 1)
    return False


def without_idle_colours(items: Items, reset: tuple[str, ...] = ()) -> Items:
    """Leave out each colour that is set again, or is `reset` at the end, before it is used."""
    kept: Items = ()
    for item in reversed(items):
        is_simple = is_simple_colour(item)
        kept = kept if is_simple and item.kind in reset else (item, *kept)
        reset = (*reset, item.kind) if is_simple else ()
    return kept


def picture_rows(place: tuple[tree.Expr, ...], items: Items) -> list[str]:
    """The literals, if the items only print each below the last from a place. Otherwise none."""
    rows, places = [_text(item) for item in items[::2]], items[1::2]
    if not (len(items) % 2 and all(rows) and all(item.kind == "AT" for item in places)):
        return []
    tops = [
        (ops.plus(row, -n), ops.plus(column, 0))
        for n, (row, column) in enumerate([place, *(item.arguments for item in places)])
    ]
    return [*filter(None, rows)] if all(tree.same(top, tops[0]) for top in tops) else []
