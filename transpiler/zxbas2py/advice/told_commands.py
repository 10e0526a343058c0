"""Programs that tell their player to type CONTINUE or GO TO after a STOP."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from zxbas2py.ir.outline import Outline
from zxbas2py.sources.spelling import spell_text
from zxbas2py.syntax import tree
from zxruntime.language.dialects import Dialect

_CONTINUABLE = "STOP UNTIL CONTINUE"
_NEAR_A_STOP = 6  # statements
_COMMAND = r"(CONT(?:INUE)?\b|GO ?TO\W{0,3}[0-9]+)"
_TOLD_TO_TYPE = re.compile(
    rf"\b(?:type|enter|press|key|use|hit)\W+(?:(?:in|the)\W+)?{_COMMAND}", re.IGNORECASE
)
# In capitals before a STOP, it is a command in any language, unless it is a question or an offer.
_MENTIONED = re.compile(rf"(?<![Tt][Oo] )\b{_COMMAND}(?!\W*\?|\W*Y/N)")


def stops_in(statements: Sequence[tree.Statement]) -> set[int]:
    stops = "STOP", _CONTINUABLE
    return {index for index, each in enumerate(statements) if tree.keyword_of(each) in stops}


def told_commands(
    statements: Sequence[tree.Statement], dialect: Dialect
) -> Iterator[tuple[int, str, int | None]]:
    """The index of each statement that names a command, the command, and any STOP just after."""
    stops = stops_in(statements)
    for index, statement in enumerate(statements) if stops else ():
        if tree.keyword_of(statement) not in ("PRINT", "INPUT"):
            continue
        texts = (node for node in tree.walk(statement) if isinstance(node, tree.Text))
        codes = (dialect.charset.encode(t.value) for t in sorted(texts, key=lambda t: t.at))
        spelt = " ".join(spell_text(part, dialect) for part in codes)
        text = re.sub(r"(?:\{[0-9]+\}|[{} ])+", " ", spelt)  # a keyword or a control is in braces
        stop = min(stops.intersection(range(index, index + _NEAR_A_STOP)), default=None)
        if found := _TOLD_TO_TYPE.search(text) or stop is not None and _MENTIONED.search(text):
            yield index, " ".join(re.findall(r"\w+", found[1].upper())), stop


def with_continuable_stops(outline: Outline) -> Outline:
    """Let control pass each STOP that the player is told to go past, so the rest is translated.

    If CONTINUE is named far from any STOP, as on a page of instructions, it may mean any of them.
    """
    chosen: set[int] = set()
    for _, command, stop in told_commands(outline.statements, outline.dialect):
        if stop is not None:
            chosen.add(stop)
        elif command.startswith("CONT"):
            chosen |= stops_in(outline.statements)
    chosen.discard(outline.end - 1)
    if not chosen:
        return outline
    lines = []
    for line, first in zip(outline.lines, outline.starts, strict=False):
        statements = (
            tree.Command(_CONTINUABLE, at=each.at) if index in chosen else each
            for index, each in enumerate(line.statements, first)
        )
        lines.append(replace(line, statements=tuple(statements)))
    return Outline(lines, outline.dialect)
