"""Syntax errors as the user sees them: the line, a caret, and what was expected."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice
from zxbas2py.sources import other_basic, spell
from zxbas2py.sources.listings.characters import as_digits
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxbas2py.sources.listings.looks import bare
from zxbas2py.sources.program import BasicProgram, Line
from zxbas2py.syntax.tree import Nonsense, ParsedLine

_CONTEXT = 60  # characters shown on each side of the caret
_LONGEST_TYPED = 600  # a longer row is too slow to align, and is shown as LIST would show it
_ITEM_AFTER_COLON = re.compile(r": *(AT|TAB)(?![A-Z])", re.IGNORECASE)
# Digits with O for 0 or l for 1 among them. The ZX81's listing shows l as L.
_MISTYPED_NUMBER = re.compile(
    r"(?<![A-Za-z0-9.])(?=[0-9.]*[OoIlL])(?=[OoIlL.]*[0-9]|l[Oo]|LO+ )[0-9.OoIlL]+(?![A-Za-z0-9$(])"
)


def syntax_warnings(
    program: BasicProgram, lines: Sequence[ParsedLine], keep_going: bool
) -> list[str]:
    """A warning for each bad line, if the program may have any; otherwise one error for all."""
    faults = []
    for line, source in zip(lines, program.lines, strict=True):
        faults += [(source, each) for each in line.statements if isinstance(each, Nonsense)][:1]
    if not faults:
        return []
    foreign = [Notice("another BASIC", other)] if (other := other_basic(program)) else []
    if program.from_tape or keep_going:
        note = " (report C if it is reached)"
        return [*foreign, *(Notice("syntax", _show(program, *fault, note)) for fault in faults)]
    shown = faults[:3] if foreign else faults  # the rest have the same cause
    count = f"{len(faults)} lines fail" if faults[1:] else "1 line fails"
    closing = f"{count} the syntax check; --keep-going translates the rest"
    raise TranslationError("\n".join([*foreign, *(_show(program, *f) for f in shown), closing]))


def _show(program: BasicProgram, line: Line, fault: Nonsense, note: str = "") -> str:
    text = spell(line.codes, program.dialect)
    column = len(spell(line.codes[: fault.at], program.dialect))
    column += len(text[column:]) - len(text[column:].lstrip(" "))
    if 0 < len(line.typed) <= _LONGEST_TYPED:
        text, column = _as_typed(line.typed, text, column)
    start = max(column - _CONTEXT, 0)
    head = f"{line.number} {'...' if start else ''}"
    problem = fault.problem
    if word := _mistyped_keyword(text, column, program):
        mended = word.replace("0", "O").upper()
        problem = f"{word} has a zero in place of an O; did you mean {mended}?"
    elif item := _ITEM_AFTER_COLON.match(text, len(text[: column + 1].rstrip("AaTt ")) - 1):
        problem = f"{item[1].upper()} cannot follow a colon; did you mean ';'?"
    elif slip := _mistyped_number(text, column):
        mended = as_digits(slip[0])
        problem = f"{slip[0]} has a letter in place of a digit; did you mean {mended}?"
        if slip.start() == 0 and mended.lstrip("0") == str(line.number):
            head, problem = "", f"the line number {problem}"
    tail = "..." if len(text) > column + _CONTEXT else ""
    where = f" (row {line.file_line} of the file)" if line.file_line else ""
    return (
        f"line {line.number}{where}: {problem}{note}\n"
        f"    {head}{text[start : column + _CONTEXT]}{tail}\n"
        f"    {' ' * (len(head) + column - start)}^"
    )


def _as_typed(row: str, listed: str, column: int) -> tuple[str, int]:
    """The row, safe to print, and its column that matches one of the line as LIST shows it."""
    row = "".join(c if c.isprintable() else " " for c in row)
    blocks = SequenceMatcher(None, listed.lower(), row.lower(), False).get_matching_blocks()
    block = next(block for block in blocks if column < block.a + block.size or not block.size)
    return row, block.b + max(column - block.a, 0)


def _mistyped_keyword(text: str, column: int, program: BasicProgram) -> str | None:
    """A keyword with 0 for O in the statement that has the fault."""
    statement = bare(text[:column]).rpartition(":")[2] + bare(text[column:]).partition(":")[0]
    words = re.findall(r"(?i)\b(?:G[O0] +(?:T[O0]|SUB)|[A-Z0]{2,})\b", statement)
    known = VOCABULARIES[program.dialect]
    return next((w for w in words if w not in known and w.replace("0", "O") in known), None)


def _mistyped_number(text: str, column: int) -> re.Match[str] | None:
    """A number with a letter for a digit, if the fault is in it or just after it."""
    found = _MISTYPED_NUMBER.finditer(text)
    return next((slip for slip in found if slip.start() <= column <= slip.end()), None)
