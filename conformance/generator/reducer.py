"""Shrinks a listing for as long as it still shows its fault."""

import re
from collections.abc import Callable, Iterator

Lines = list[str]

_QUOTED = re.compile(r'"[^"]*"')
_STATEMENT = re.compile(r":|\bTHEN\b")
_ITEM = re.compile(r"[;]")
_INNERMOST_BRACKETS = re.compile(r"(?<![A-Z$])(?<!PEEK )\(([^()]+)\)")  # PEEK 1 needs a ROM


def reduce(listing: str, is_faulty: Callable[[str], bool]) -> str:
    """Drop runs of lines, ever shorter, and then parts of lines, until nothing more can go."""

    def holds(lines: Lines) -> bool:
        return bool(lines) and is_faulty("".join(f"{line}\n" for line in lines))

    lines, before = listing.splitlines(), None
    while lines != before:
        before = lines
        lines = _simplify_lines(_drop_lines(lines, holds), holds)
    return "".join(f"{line}\n" for line in lines)


def _drop_lines(lines: Lines, holds: Callable[[Lines], bool]) -> Lines:
    size = len(lines)
    while size := size // 2:
        for end in range(len(lines), 0, -size):
            if holds(fewer := lines[: max(end - size, 0)] + lines[end:]):
                lines = fewer
    return lines


def _simplify_lines(lines: Lines, holds: Callable[[Lines], bool]) -> Lines:
    for at in reversed(range(len(lines))):
        while True:
            tries = ([*lines[:at], line, *lines[at + 1 :]] for line in _shorter(lines[at]))
            if not (found := next(filter(holds, tries), None)):
                break
            lines = found
    return lines


def _shorter(line: str) -> Iterator[str]:
    """The line without one statement, condition or PRINT item, or with 1 for a bracket."""
    number, _, text = line.partition(" ")
    masked = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
    ends = [0, *(found.end() for found in _STATEMENT.finditer(masked))]
    cuts = list(zip(ends, ends[1:], strict=False))
    if ends[1:] and text[ends[-1] - 1] == ":":
        cuts.append((ends[-1] - 1, len(text)))
    items = [found.end() for found in _ITEM.finditer(masked)]
    items += [found.end() for found in re.finditer("PRINT ", masked)]
    items.sort()
    cuts += [cut for cut in zip(items, items[1:], strict=False) if ":" not in masked[slice(*cut)]]
    for start, end in cuts:
        yield f"{number} {(text[:start] + text[end:]).strip()}"
    for found in _INNERMOST_BRACKETS.finditer(masked):
        yield f"{number} {text[: found.start()]}1{text[found.end() :]}"
