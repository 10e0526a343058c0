"""The items of a PRINT that are neither strings nor numbers.

Each is a plain tuple, the cheapest thing to make: the Spectrum's control code for the item, then
its operands. They are not checked until they are printed, so that reports come in the ROM's order.
"""

__all__ = ["at", "tab", "COMMA", "ink", "paper", "flash", "bright", "inverse", "over", "stream"]

Control = tuple[int, float, float]
Item = str | float | Control

NEXT_COLUMN = 6
INK, PAPER, FLASH, BRIGHT, INVERSE, OVER, AT, TAB = range(16, 24)
STREAM = 35  # the code of "#"

COMMA: Control = (NEXT_COLUMN, 0, 0)
"""A comma in a PRINT, as is a tab in a string: go on at the next half of the screen."""


def at(row: float, column: float) -> Control:
    """AT: print from this row and column, counting from 0 at the top left."""
    return (AT, row, column)


def rows_at(row: float, column: float, *rows: Item) -> tuple[Item, ...]:
    """The items that print each row below the one before."""
    items: tuple[Item, ...] = ()
    for below, text in enumerate(rows):
        items += (AT, row + below, column), text
    return items


def tab(column: float) -> Control:
    """TAB: print spaces up to a column."""
    return (TAB, column, 0)


def ink(colour: float) -> Control:
    """INK for the rest of this PRINT: 0 to 7, 8 to keep the cell's, or 9 for contrast."""
    return (INK, colour, 0)


def paper(colour: float) -> Control:
    """PAPER for the rest of this PRINT: 0 to 7, 8 to keep the cell's, or 9 for contrast."""
    return (PAPER, colour, 0)


def flash(on: float) -> Control:
    """FLASH for the rest of this PRINT: 0, 1, or 8 to keep the cell's."""
    return (FLASH, on, 0)


def bright(on: float) -> Control:
    """BRIGHT for the rest of this PRINT: 0, 1, or 8 to keep the cell's."""
    return (BRIGHT, on, 0)


def inverse(on: float) -> Control:
    """INVERSE for the rest of this PRINT: 1 swaps ink and paper dots."""
    return (INVERSE, on, 0)


def over(on: float) -> Control:
    """OVER for the rest of this PRINT: 1 combines with the screen by exclusive or."""
    return (OVER, on, 0)


def stream(number: float) -> Control:
    """#: send the rest of this PRINT to a stream. 0 and 1 are the lower screen."""
    return (STREAM, number, 0)
