"""Warnings about code that RUN alone never gets to."""

from collections.abc import Iterator
from itertools import islice, pairwise

from zxbas2py.advice.told_commands import stops_in, told_commands
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir import graphs
from zxbas2py.ir.outline import Outline
from zxbas2py.notices import Notice
from zxbas2py.syntax import tree

_LEAST_UNREACHED = 10  # statements; fewer can be seen at a glance
_MOST_CANDIDATES = 40


def unreached_code(facts: Facts) -> Iterator[Notice]:
    outline = facts.outline
    can_stop = not stops_in(outline.statements).isdisjoint(facts.reached)
    for index, command, _ in told_commands(outline.statements, outline.dialect):
        if can_stop and index in facts.reached:
            advice = "play it with --debug, which has the machine's prompt"
            if command.startswith("CONT"):
                advice = "the module takes that at its prompt, and --debug takes any command"
            told = f"the program tells its player to type {command} after a STOP: {advice}"
            yield Notice("needs the prompt", f"line {outline.places[index].line}: {told}")
            return
    yield from _mostly_unreached(facts)


def _mostly_unreached(facts: Facts) -> Iterator[Notice]:
    outline = facts.outline
    acting = (i for i, each in enumerate(outline.statements) if not tree.is_declaration(each))
    active = {index for index in acting if not isinstance(outline.statements[index], tree.Rem)}
    unreached = active - facts.reached
    if len(unreached) < _LEAST_UNREACHED or 2 * len(unreached) <= len(active):
        return
    text = f"{len(unreached):,} of the program's {len(active):,} statements can never run"
    starts = islice(_possible_starts(outline, facts.reached), _MOST_CANDIDATES)
    gains = {at: len(unreached & {*graphs.postorder([at], outline.successors)}) for at in starts}
    if any(gains.values()):
        line = outline.places[max(gains, key=gains.__getitem__)].line
        text += f": it may be meant to start at line {line}; try --start {line}"
    yield Notice("unreached code", text)


def _possible_starts(outline: Outline, reached: set[int]) -> Iterator[int]:
    """Where the program's own SAVE would start it, then each line that none falls into."""
    subroutines = set()
    for index, statement in enumerate(outline.statements):
        if tree.keyword_of(statement) == "GO SUB":
            subroutines.add(outline.jump_target(index))
        line = outline.saved_start(index)
        if line is not None and outline.at_line(line) < outline.end:
            yield outline.at_line(line)
    is_cut_off = True
    for start, end in pairwise(outline.starts):
        keywords = [tree.keyword_of(statement) for statement in outline.statements[start:end]]
        is_saving = any(keyword.startswith("SAVE") for keyword in keywords)
        if is_cut_off and not is_saving and start not in subroutines and start not in reached:
            yield start
        is_cut_off = "IF" not in keywords and any(
            index + 1 not in outline.successors(index) for index in range(start, end)
        )
