"""Warnings about code that RUN alone never gets to."""

from collections.abc import Iterator
from itertools import islice, pairwise

from zxbas2py.advice.told_commands import stops_in, told_commands
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir.outline import Outline
from zxbas2py.notices import Notice
from zxbas2py.syntax import tree

_LEAST_UNREACHED = 10  # statements; fewer can be seen at a glance
_MOST_CANDIDATES = 40
_NO_WAY_ON = ("GO TO", "RUN", "RETURN", "STOP", "NEW", "LOAD")


def unreached_code(facts: Facts) -> Iterator[Notice]:
    told = list(islice(_commands_for_the_player(facts), 1))
    yield from told or _mostly_unreached(facts)


def _commands_for_the_player(facts: Facts) -> Iterator[Notice]:
    outline = facts.context.outline
    if stops_in(outline.statements).isdisjoint(facts.reached):
        return
    for index, command, _ in told_commands(outline.statements, outline.dialect):
        if index in facts.reached:
            advice = "play it with --debug, which has the machine's prompt"
            if command.startswith("CONT"):
                advice = "the module takes that at its prompt, and --debug takes any command"
            yield Notice(
                "needs the prompt",
                f"line {outline.places[index].line}: the program tells its player to type "
                f"{command} after a STOP: {advice}",
            )


def _is_active(statement: tree.Statement) -> bool:
    """REM, DATA and DEF FN do their job without being run."""
    is_data = tree.keyword_of(statement) == "DATA"
    return not is_data and not isinstance(statement, tree.Rem | tree.DefFn)


def _mostly_unreached(facts: Facts) -> Iterator[Notice]:
    outline = facts.context.outline
    active = {index for index, statement in enumerate(outline.statements) if _is_active(statement)}
    unreached = active - facts.reached
    if len(unreached) < _LEAST_UNREACHED or 2 * len(unreached) <= len(active):
        return
    text = f"{len(unreached):,} of the program's {len(active):,} statements can never run"
    starts = islice(_possible_starts(outline, facts.reached), _MOST_CANDIDATES)
    gains = {start: len(_reach(outline, start) & unreached) for start in starts}
    if any(gains.values()):
        line = outline.places[max(gains, key=gains.__getitem__)].line
        text += f": it may be meant to start at line {line}, with --start {line}"
    yield Notice("unreached code", text)


def _possible_starts(outline: Outline, reached: set[int]) -> Iterator[int]:
    """Where its own SAVE would start it, and then each line that the one above cannot lead to."""
    subroutines = set()
    for index, statement in enumerate(outline.statements):
        match statement:
            case tree.Command("SAVE LINE", (_, tree.Number(line))):
                yield outline.at_line(round(line))
            case tree.Command("SAVE") if not outline.dialect.counts_statements:
                yield index + 1
            case tree.Command("GO SUB", (tree.Number(line),)):
                subroutines.add(outline.at_line(round(line)))
    is_cut_off = True
    for start, end in pairwise(outline.starts):
        keywords = [tree.keyword_of(statement) for statement in outline.statements[start:end]]
        is_saving = any(keyword.startswith("SAVE") for keyword in keywords)
        if is_cut_off and not is_saving and start not in subroutines and start not in reached:
            yield start
        is_cut_off = "IF" not in keywords and any(keyword in _NO_WAY_ON for keyword in keywords)


def _reach(outline: Outline, start: int) -> set[int]:
    """The statements that can follow it, going by written line numbers alone."""
    found, pending = set(), [start]
    while pending:
        index = pending.pop()
        if index in found or index >= outline.end:
            continue
        found.add(index)
        statement = outline.statements[index]
        match statement:
            case tree.Command("IF"):
                pending.append(outline.next_line(index))
            case tree.Command("GO TO" | "GO SUB" | "RUN", (tree.Number(line),)):
                pending.append(outline.at_line(round(line)))
        if tree.keyword_of(statement) not in _NO_WAY_ON:
            pending.append(index + 1)
    return found
