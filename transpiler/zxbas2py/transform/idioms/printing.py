"""A PRINT loses the colours that colour nothing, and rows of text become one picture.

10 PRINT AT 2,11;"+--+"; INK 0        zx.print_rows(2, 11, "+--+", "|  |")
20 PRINT AT 3,11;"|  |"
"""

from dataclasses import replace
from itertools import chain

from zxbas2py.ir import items, nested
from zxbas2py.ir.cfg import Step
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.machines.spectrum import sysvars
from zxruntime.machines.zx81 import layout

# The addresses by which a program shrinks the screen, redirects PRINT or sees its colours.
_WATCHED = {layout.DF_SZ, sysvars.DF_SZ, sysvars.CHANS, sysvars.STRMS + 4, *range(23739, 23744)}
_WATCHED |= {sysvars.ATTR_T, sysvars.MASK_T, sysvars.P_FLAG}


def prints_plainly(outline: Outline) -> bool:
    """True if all that a PRINT leaves behind is its text and the position after it."""
    return not (
        outline.uses("OPEN #")
        or any(map(tree.usr_addresses, outline.every(tree.Apply)))
        or any(number.value in _WATCHED for number in outline.every(tree.Number))
    ) and all(items.PLAIN.fullmatch(text.value) for text in outline.every(tree.Text))


def lift_prints(suite: list[nested.Statement], outline: Outline) -> None:
    for position, step in reversed(list(enumerate(suite))):
        match step:
            case Step(_, tree.Print("PRINT" | "LPRINT" as keyword, listed)):
                body, ending = items.with_ending(listed)
                body = items.without_idle_colours(body, items.COLOURS)
                suite[position] = replace(step, statement=tree.Print(keyword, body + ending))
        match suite[position : position + 2]:
            case Step(place, tree.Print("PRINT", top)), Step(last, tree.Print("PRINT", rest), end):
                if joined := _joined(top, rest, outline):
                    picture = Step(place, tree.Print("PRINT", joined), end or last)
                    suite[position : position + 2] = [picture]


def _joined(top: items.Items, rest: items.Items, outline: Outline) -> items.Items:
    """The items of two PRINTs as one, if they make a picture that cannot fail. Otherwise none."""
    (colours, above), (same, below) = (_colours_apart(part) for part in (top, rest))
    is_alike = tree.same(colours, same) and all(map(items.is_simple_colour, same))
    match both := above + below:
        case tree.Item("AT", (tree.Number(int(row)), tree.Number(int(column))) as place), *_:
            rows, charset = items.picture_rows(place, both[1:]), outline.dialect.charset
            fits = 0 <= row <= 22 - len(rows) and all(0 <= column <= 32 - len(r) for r in rows)
            plain = all(c >= " " and charset.codes[c] not in charset.keywords for c in chain(*rows))
            # The lower screen can grow over a row, whose own line would then give the report.
            has_stream = (item.kind == "#" for item in outline.every(tree.Item))
            if above and below and rows and is_alike and fits and plain and not any(has_stream):
                return colours + both + items.with_ending(rest)[1]
    return ()


def _colours_apart(listed: items.Items) -> tuple[items.Items, items.Items]:
    """The colours around the first AT, and the other items. Empty if text comes before any AT."""
    before, rest = items.leading_colours(items.with_ending(listed)[0])
    after, others = items.leading_colours(rest[1:])
    return (before + after, rest[:1] + others) if others and rest[0].kind == "AT" else ((), ())
