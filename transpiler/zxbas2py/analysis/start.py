"""Where a program is entered, and with what.

RUN, an auto-start line, `--start` and a snapshot each give a `MachineState`. Here that becomes
an `EntryState`, in the terms of the program's own statements.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from zxbas2py.errors import TranslationError
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.formats import variables as saved_variables
from zxruntime.formats.lines import HIGHEST_LINE, Place
from zxruntime.formats.state import MachineState
from zxruntime.values.loops import LoopVariable
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX

MOST_RETURNS = 100  # a longer GO SUB stack comes of leaving subroutines by GO TO
TRAP_ADDRESS, _TRAP_ARMED = 23734, 0x8000  # where a TS2068 keeps the line of ON ERR GO TO


@dataclass(frozen=True)
class EntryState:
    """The state at entry, with statements given by their indices. The default is RUN."""

    state: MachineState = MachineState()
    first: int = 0  # the statement to run first
    # By BASIC name. A loop under way also gives its limit, its step and its FOR's index.
    variables: Mapping[str, Any] = field(default_factory=dict)
    returns: tuple[int, ...] = ()  # the GO SUB stack, oldest first
    commands: tuple[tree.Command, ...] = ()  # they set the DATA pointer and the ON ERR trap
    saved: Mapping[str, Any] = field(default_factory=dict)  # the variables, even if RUN clears them


def entry_at(state: MachineState, outline: Outline) -> EntryState:
    """The entry for a machine's state. A state that has no place stands for RUN."""
    saved = saved_values(state, outline)
    if state.place is None:
        return EntryState(state, saved=saved)
    first = _index(outline, state.place)
    state = state._replace(items_read=min(state.items_read, len(outline.data_items)))
    commands = tuple(_restoring(outline, state))
    returns = tuple(_index(outline, place) for place in state.returns[-MOST_RETURNS:])
    return EntryState(state, first, saved, returns, commands, saved)


def _restoring(outline: Outline, state: MachineState) -> Iterator[tree.Command]:
    if skip := state.items_read:
        *_, last = outline.data
        for line, items in outline.data.items():
            if skip < len(items) or line == last:
                arguments = (line, skip) if skip else (line,)
                yield tree.Command("RESTORE", tuple(map(tree.Number, arguments)))
                break
            skip -= len(items)
    trap = int.from_bytes(state.memory[TRAP_ADDRESS : TRAP_ADDRESS + 2], "little")
    if trap & _TRAP_ARMED and outline.uses("ON ERR GO TO"):
        yield tree.Command("ON ERR GO TO", (tree.Number(trap & HIGHEST_LINE),))


def _index(outline: Outline, place: Place) -> int:
    """The index of the first statement at or after a place."""
    line, statement = place
    first = outline.at_line(line)
    if first == outline.end or outline.places[first].line != line:
        return first
    return min(first + max(statement, 1) - 1, outline.next_line(first))


def saved_values(state: MachineState, outline: Outline) -> dict[str, Any]:
    try:
        decoded = saved_variables.decode(state.variables, outline.dialect)
    except ValueError as error:
        if state.place:
            raise TranslationError(f"the saved variables are damaged: {error}") from None
        return {}
    values: dict[str, Any] = {}
    for name, value in decoded.items():
        if not (name.rstrip("$()").isalnum() and name.isascii() and name[0].isalpha()):
            continue  # no program can name it
        values[name] = value
        if isinstance(value, LoopVariable):
            values[name] = value.value
            index = bisect_left(outline.places, tree.Place(value.line, max(value.statement, 1))) - 1
            loop = outline.statements[index] if index >= 0 else None
            if isinstance(loop, tree.For) and loop.name == name:
                kept = {LIMIT_SUFFIX: value.limit, STEP_SUFFIX: value.step, LOOP_SUFFIX: index}
                values |= {name + suffix: part for suffix, part in kept.items()}
    return values
