"""Chooses the state that a program starts in, and warns where that may not be what was meant."""

from collections.abc import Iterator, Mapping
from typing import Any

from zxbas2py.advice.loader import does_little
from zxbas2py.analysis.start import MOST_RETURNS, EntryState, entry_at
from zxbas2py.errors import TranslationError
from zxbas2py.ir.outline import Outline
from zxbas2py.notices import Notice
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxruntime.formats.state import MachineState
from zxruntime.language.keywords import Effect, words_that

_LEAVING = words_that(Effect.ENDS | Effect.JUMPS | Effect.CHANGES_PROGRAM)


def entry_for(
    program: BasicProgram, outline: Outline, start: int | None
) -> tuple[EntryState, list[str]]:
    """The entry and its warnings. `start` is a line to go to, in place of the program's own."""
    state, warnings = _state(program, start), []
    if program.in_machine_code and start is None:
        warnings.append(_machine_code_warning(program, state))
    entry = entry_at(state, outline)
    if state.place is None:
        name = next(_read_before_set(outline, entry.saved), None) if entry.saved else None
        if name is None:
            return entry, warnings
        entry = entry_at(state._replace(place=(0, 1)), outline)
        text = f"RUN would not find {name}, so the program starts with its saved variables"
        warnings.append(Notice("saved variables", text))
    if program.state and start is None and entry.first < outline.end:
        warnings += _repeat_warnings(outline, entry.first)
    if len(state.returns) > MOST_RETURNS:
        text = f"of {len(state.returns):,} GO SUBs under way, the last {MOST_RETURNS} are kept"
        warnings.append(Notice("snapshot", text))
    return entry, warnings


def _state(program: BasicProgram, start: int | None) -> MachineState:
    state = program.state or MachineState(
        place=None if program.start is None else (program.start, 1),
        variables=program.variables,
        system=program.system,
        display=b"" if program.start is None else program.display,
    )
    return state if start is None else state._replace(place=(start, 1))


def _machine_code_warning(program: BasicProgram, state: MachineState) -> str:
    if does_little(program):
        raise TranslationError(
            "this is a snapshot of a machine-code program, and its BASIC is only a loader: "
            "use an emulator to play it"
        )
    how = "goes back to line {}:{}".format(*state.place) if state.place else "starts as with RUN"
    return Notice("snapshot", f"the snapshot was taken in machine code, so the program {how}")


def _repeat_warnings(outline: Outline, index: int) -> list[str]:
    """Warn if a snapshot's running statement, which starts again, may take effect twice."""
    match outline.statements[index]:
        case tree.Let(target, value) if tree.target_name(target) in tree.names_in(value):
            pass
        case tree.Next() | tree.Command("GO SUB" | "RETURN" | "READ"):
            pass
        case tree.Print("PRINT", (first, *_)) if first.kind != "AT":
            pass
        case _:
            return []
    text = (
        f"line {outline.places[index]}: the snapshot was taken in this statement, which may so run"
        " twice; one taken while the program waits for the player is exact"
    )
    return [Notice("snapshot", text)]


def _read_before_set(outline: Outline, saved: Mapping[str, Any]) -> Iterator[str]:
    """The saved variables that every run from the first line reads before it can have set them."""
    may_be_set: set[str] = set()
    for statement, is_sure in _opening(outline):
        if tree.is_declaration(statement):
            continue
        if is_sure:
            yield from sorted(tree.read_by(statement).intersection(saved) - may_be_set)
        may_be_set |= tree.set_by(statement)


def _opening(outline: Outline) -> Iterator[tuple[tree.Statement, bool]]:
    """The statements of a RUN, up to the first real choice of path, and whether each surely runs.

    An IF is no such choice if it jumps only back, as in waiting for a key, or not at all.
    """
    index, unsure_until, seen, returns = 0, 0, set(), []
    while index < outline.end and index not in seen:
        seen.add(index)
        statement, is_sure = outline.statements[index], index >= unsure_until
        yield statement, is_sure
        match statement:
            case tree.Command("IF"):
                unsure_until = outline.next_line(index)
            case tree.Command(keyword) if keyword in words_that(Effect.CLEARS):
                return
            case tree.Command(keyword) if (target := outline.jump_target(index)) is not None:
                if is_sure:
                    returns += [index + 1] if keyword == "GO SUB" else []
                    index, unsure_until = target, 0
                    continue
                if keyword == "GO SUB" or target not in seen:
                    return
            case tree.Command("RETURN") if is_sure and returns:
                index, unsure_until = returns.pop(), 0
                continue
            case tree.Command(keyword) if keyword in _LEAVING:
                return
            case tree.Nonsense():
                return
        index += 1
