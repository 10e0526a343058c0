"""Dividing a file's programs into games. A loader and what it loads are one game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxbas2py.syntax.parser import Parser
from zxruntime.formats import p_file, tap
from zxruntime.language.dialects import TS2068, ZX81

_KINDS_LOADED = {
    **dict.fromkeys(("LOAD", "MERGE"), (tap.PROGRAM,)),
    **dict.fromkeys(("LOAD CODE", "LOAD SCREEN$"), (tap.BYTES,)),
    "LOAD DATA": (tap.NUMBERS, tap.CHARACTERS),
}


class Game(NamedTuple):
    """Places count the file's programs from 0. One past the last is a program with no lines."""

    programs: list[BasicProgram]  # the first, with the tape that it needs, and those on that tape
    places: list[int]  # of those programs
    loaded: set[int]  # the places that a LOAD names, or that LOAD "" comes to
    merged: set[int]  # likewise for MERGE


class _File(NamedTuple):
    kind: int
    name: bytes
    blocks: range  # on the first program's tape


def games_in(programs: Sequence[BasicProgram]) -> list[Game]:
    """A game for each program that no earlier game loads. A damaged one holds on to no others."""
    games: list[Game] = []
    parts: set[int] = set()
    for place, program in enumerate(programs):
        if place not in parts:
            games.append(game := game_at(programs, place))
            if not program.damage:
                parts |= game.loaded | {at for at in game.merged if not programs[at].damage}
    return games


def game_at(programs: Sequence[BasicProgram], first: int) -> Game:
    """The game that starts with a program. Its tape ends before the next independent program."""
    program = programs[first]
    files = list(_files(program))
    unmatched = [*range(first + 1, len(programs)), *range(first + 1)]
    unmatched = [at for at in unmatched if programs[at].member == program.member]
    places: dict[_File, int] = {}
    for file in files:
        if file.kind == tap.PROGRAM:
            block = program.tape[file.blocks.start]
            places[file] = next((at for at in unmatched if programs[at].block == block), -1)
            unmatched = [at for at in unmatched if at != places[file]]

    game, needed, waiting = Game([], [first], set(), set()), 0, [(program, 0)]
    while files and waiting:
        for word, file, is_sure in _loads(*waiting.pop(), files):
            needed = max(needed, file.blocks.stop)
            if is_sure and (place := places.get(file, -1)) >= 0:
                if place not in game.loaded | game.merged:
                    waiting.append((programs[place], file.blocks.stop))
                (game.merged if word == "MERGE" else game.loaded).add(place)

    starts = (file.blocks.start for file in places)
    tape = program.tape[: next((start for start in starts if start >= needed), None)]
    game.programs.append(replace(program, tape=tape))
    empty = BasicProgram("", program.dialect, (), b"", damage="it has no BASIC lines")
    for file, place in places.items():
        if file.blocks.start < len(tape):
            later = programs[place] if place >= 0 else empty
            game.programs.append(replace(later, tape=tape[file.blocks.stop :]))
            game.places.append(place if place >= 0 else len(programs))
    if any(each.dialect is TS2068 for each in game.programs):  # all run on the first's machine
        game.programs[:] = [replace(each, dialect=TS2068) for each in game.programs]
    return game


def _files(program: BasicProgram) -> Iterator[_File]:
    if program.dialect is ZX81:
        for at, block in enumerate(program.tape):
            yield _File(tap.PROGRAM, _name(program, p_file.split_name(block)[0]), range(at, at + 1))
    else:
        for header, _, at in tap.files_in(program.tape):
            yield _File(header.kind, header.name, range(at, at + 2))


def _name(program: BasicProgram, codes: bytes) -> bytes:
    """A name as the machine compares it."""
    if program.dialect is ZX81:
        return p_file.plain_name(codes)
    return codes[: tap.NAME_LENGTH].ljust(tap.NAME_LENGTH)


def _loads(
    program: BasicProgram, position: int, files: Sequence[_File]
) -> Iterator[tuple[str, _File, bool]]:
    """Each file that a statement may load, with its keyword, and whether it can load no other."""
    ahead = [file for file in files if file.blocks.start >= position]
    for line in map(Parser(program.dialect).line, program.lines):
        for statement in line.statements:
            if not (isinstance(statement, tree.Command) and statement.keyword in _KINDS_LOADED):
                continue
            word, kinds = statement.keyword, _KINDS_LOADED[statement.keyword]
            found = (file for file in (*ahead, *files) if file.kind in kinds)
            match statement:
                case tree.Command(_, (tree.Text(text), *_)):
                    name = _name(program, program.dialect.charset.encode(text))
                    if file := next((f for f in found if not text or f.name == name), None):
                        yield word, file, True
                        if word != "LOAD" and file in ahead:  # the program goes on to the next
                            ahead.remove(file)
                case _:
                    yield from ((word, file, False) for file in found)
