"""The items of a PRINT that are neither strings nor numbers.

Each is a plain tuple, the cheapest thing to make: the Spectrum's control code for the item, then
its operands. They are not checked until they are printed, so that reports come in the ROM's order.
"""

Control = tuple[int, float, float]
Item = str | float | Control

NEXT_COLUMN = 6
INK, PAPER, FLASH, BRIGHT, INVERSE, OVER, AT, TAB = range(16, 24)
STREAM = 35  # the code of "#"

COMMA: Control = (NEXT_COLUMN, 0, 0)


def at(row: float, column: float) -> Control:
    return (AT, row, column)


def tab(column: float) -> Control:
    return (TAB, column, 0)


def ink(colour: float) -> Control:
    return (INK, colour, 0)


def paper(colour: float) -> Control:
    return (PAPER, colour, 0)


def flash(on: float) -> Control:
    return (FLASH, on, 0)


def bright(on: float) -> Control:
    return (BRIGHT, on, 0)


def inverse(on: float) -> Control:
    return (INVERSE, on, 0)


def over(on: float) -> Control:
    return (OVER, on, 0)


def stream(number: float) -> Control:
    return (STREAM, number, 0)
