"""The program area: its lines, and the parts of one line.

A line is its number (high byte first), its length (low byte first), its codes and an end code.
After the digits of each literal come a mark and the five bytes of its value: its hidden number.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from zxruntime.language.dialects import Dialect

Place = tuple[int, int]  # a line's number, and a statement of that line from 1
HIGHEST_LINE = 16383  # a higher number ends the program, as far as the ROM is concerned
LONGEST_LINE = 65534  # its length, with the end code, has two bytes
HEAD_SIZE = 4  # a line's number and length
HIDDEN_SIZE = 5
_OVERRUN = 1024  # how far past a false length to look for the end
_COLOUR_CONTROLS = rb"[\x10-\x15].?|[\x16\x17].{0,2}"


class Span(NamedTuple):
    """A line's number, and the offsets of its start and of the end that it claims."""

    number: int
    start: int
    end: int


def _span_at(area: bytes, at: int) -> Span | None:
    number = int.from_bytes(area[at : at + 2], "big")
    if at + HEAD_SIZE > len(area) or number > HIGHEST_LINE:
        return None
    length = int.from_bytes(area[at + 2 : at + HEAD_SIZE], "little")
    return Span(number, at, at + HEAD_SIZE + length)


def spans(area: bytes) -> Iterator[Span]:
    """Each line's span, found by its stored length, since a REM can hold any byte."""
    at = 0
    while span := _span_at(area, at):
        yield span
        at = span.end


def offset_of(area: bytes, number: int) -> int:
    """Where the first line from `number` on begins, or else where the area ends."""
    return next((span.start for span in spans(area) if span.number >= number), len(area))


def number_up_to(area: bytes, number: int) -> int:
    """The last line up to `number`, or 0."""
    return max((span.number for span in spans(area) if span.number <= number), default=0)


def same_lines(area: bytes, other: bytes) -> bool:
    """True if the lines' numbers and lengths match. A game may POKE scores into a REM."""
    return list(spans(area)) == list(spans(other))


def holds_lines(area: bytes, other: bytes) -> bool:
    """True if the area has each line of the other, as `same_lines` compares them."""
    own, wanted = ({(s.number, s.end - s.start) for s in spans(held)} for held in (area, other))
    return wanted <= own


def read_lines(area: bytes, dialect: Dialect) -> Iterator[tuple[Span, bytes]]:
    """Each line with its codes, without the end code."""
    is_whole = True
    for span in spans(area):
        start = span.start + HEAD_SIZE
        if start == len(area):
            return
        codes, follows_whole = area[start : span.end], is_whole
        is_whole = span.end <= len(area) and codes.endswith(bytes([dialect.line_end]))
        if is_whole:
            yield span, codes[:-1]
        else:  # a false length, as used to stop MERGE: the line still runs to its end code
            # After one false length, later line boundaries are unreliable, so do not scan ahead.
            overrun = _OVERRUN if follows_whole else 1
            yield span, _up_to_end(area[start : max(span.end, start + overrun)], dialect)


def _up_to_end(codes: bytes, dialect: Dialect) -> bytes:
    length = 0
    for kind, part in parts(codes, dialect):
        if kind != "hidden" and dialect.line_end in part:
            return codes[: length + part.index(dialect.line_end)]
        length += len(part)
    return codes


def write_line(number: int, codes: bytes, dialect: Dialect) -> bytes:
    head = number.to_bytes(2, "big") + (len(codes) + 1).to_bytes(2, "little")
    return head + codes + bytes([dialect.line_end])


def listed(area: bytes, first: int, dialect: Dialect) -> Iterator[tuple[int, bytes]]:
    """Each line's number and codes as LIST reads them, from line `first` on.

    LIST ends a line at its first end code, whatever length it claims, and leaves out what looks
    like a hidden number even in a string or a REM.
    """
    at = offset_of(area, first)
    while span := _span_at(area, at):
        codes = bytearray()
        at += HEAD_SIZE
        while at < len(area) and area[at] != dialect.line_end:
            if area[at] == dialect.charset.number_mark:
                at += 1 + HIDDEN_SIZE
                # Where a line has statements, the ROM prints the next code even if it is a mark.
                if not dialect.counts_statements or at >= len(area) or area[at] == dialect.line_end:
                    continue
            codes.append(area[at])
            at += 1
        yield span.number, bytes(codes)
        at += 1


def listed_number(number: int, dialect: Dialect, width: int = 4) -> bytes:
    """A line's number as LIST prints it. Past 9999 its first digit runs on into other codes."""
    charset, (thousands, rest) = dialect.charset, divmod(number, 1000)
    if not thousands:
        return charset.encode(f"{rest:{width}}")
    return bytes([charset.codes["0"] + thousands]) + charset.encode(f"{rest:03}")


def keyword_code(word: str, dialect: Dialect) -> int:
    return next(code for code, own in dialect.charset.keywords.items() if own == word)


@cache
def _run_pattern(dialect: Dialect) -> re.Pattern[bytes]:
    quote = dialect.charset.codes['"']
    controls = _COLOUR_CONTROLS if dialect.has_colour else b"(?!)"
    remark, mark = keyword_code("REM", dialect), dialect.charset.number_mark
    return re.compile(
        rb"(?P<string>\x%02x[^\x%02x]*\x%02x?)|(?P<remark>\x%02x.*)|(?P<hidden>\x%02x.{0,%d})"
        rb"|(?P<control>%s)|(?P<code>.(?:(?!%s)[^\x%02x\x%02x\x%02x])*)"
        % (quote, quote, quote, remark, mark, HIDDEN_SIZE, controls, controls, quote, remark, mark),
        re.DOTALL,
    )


def runs(codes: bytes, dialect: Dialect) -> list[tuple[str, bytes]]:
    """Each "string", "remark" (from REM on), "hidden" number, "control" and run of other "code"."""
    return [(run.lastgroup or "", run[0]) for run in _run_pattern(dialect).finditer(codes)]


def parts(codes: bytes, dialect: Dialect) -> Iterator[tuple[str, bytes]]:
    """As `runs`, with each code by itself."""
    for kind, run in runs(codes, dialect):
        if kind == "code":
            yield from ((kind, run[at : at + 1]) for at in range(len(run)))
        else:
            yield kind, run


def bare(codes: bytes, dialect: Dialect) -> bytes:
    """The line with its strings and remark emptied, and no hidden number, control or space."""
    space = bytes([dialect.charset.codes[" "]])
    kept = b""
    for kind, run in runs(codes, dialect):
        if kind == "code":
            kept += run.replace(space, b"")
        elif kind == "string":
            kept += run[:1] * 2
        elif kind == "remark":
            kept += run[:1]
    return kept


def statements(codes: bytes, dialect: Dialect) -> list[bytes]:
    """A line's statements as the ROM counts them, each `bare`. THEN ends a statement."""
    if not dialect.counts_statements:
        return [bare(codes, dialect)]
    return re.split(rb":|(?<=\x%02x)" % keyword_code("THEN", dialect), bare(codes, dialect))
