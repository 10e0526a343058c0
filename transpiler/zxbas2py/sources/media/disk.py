"""A disk's files as a tape, on which each program can reach all the others."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from zxbas2py.notices import Notice, some
from zxbas2py.sources.media.spectrum_tape import SpectrumTape, title
from zxbas2py.sources.program import BasicProgram, Contents
from zxbas2py.sources.spelling import spell
from zxruntime.formats import lines, tap
from zxruntime.language.dialects import TS2068, Dialect

DiskFile = tuple[tap.Header, bytes]  # the data may run on past its length, or stop at damage
_LOADED_NAME = re.compile(rb'[\xef\xd5]"([^"]+)"')  # after LOAD or MERGE


class Dos(NamedTuple):
    name: str
    commands: str  # a pattern for its own commands, as LIST shows them
    machine: Dialect | None = None


def are_whole_lines(area: bytes) -> bool:
    """True if the area has lines, and each ends where its length says."""
    return {area[span.end - 1 : span.end] for span in lines.spans(area)} == {b"\r"}


class Disk(SpectrumTape):
    def __init__(self, dos: Dos, files: Iterable[DiskFile], warnings: Sequence[str] = ()) -> None:
        self._dos, blocks = dos, []
        for header, data in files:
            size, name = min(header.length, tap.LONGEST), header.name.ljust(tap.NAME_LENGTH)
            blocks += tap.file_blocks(header._replace(name=name, length=size), data[:size])
        super().__init__(blocks, warnings)

    def contents(self, dialect: Dialect | None) -> Contents:
        held, rows, _ = super().contents(dialect or self._dos.machine)
        placed = zip(held, self._programs, strict=True)
        programs = [self._warned(replace(program, tape=self._tape(at))) for program, at in placed]
        why_empty = "; ".join(["the disk holds no BASIC program", *self._warnings])
        return Contents(programs, rows or ["The disk holds no BASIC program."], why_empty)

    def _tape(self, start: int) -> tuple[bytes, ...]:
        """Every file. Those that a LOAD names come first, each after all that load it."""
        files, seen = self._files, set[int]()

        def loaded_by(at: int) -> list[int]:
            names = _LOADED_NAME.findall(files[at].data()) if at in self._programs else []
            wanted = {name[: tap.NAME_LENGTH].ljust(tap.NAME_LENGTH) for name in names}
            order: list[int] = []
            for other, file in files.items():
                if file.header.name in wanted and other not in seen:
                    seen.add(other)
                    order[:0] = [other, *loaded_by(other)] if other != start else [start]
            return order

        named = sorted(loaded_by(start), key=lambda at: at == start)
        rest = sorted(files.keys() - seen, key=lambda at: (files[at].header.kind, at <= start, at))
        return tuple(self._blocks[at + n] for at in (*named, *rest) for n in (0, 1))

    def _warned(self, program: BasicProgram) -> BasicProgram:
        """The program with a warning, if it uses the commands that the DOS adds."""
        uses = [
            f"{command} in line {line.number}"
            for line in program.lines
            for command in re.findall(self._dos.commands, spell(line.codes, program.dialect))
        ]
        text = f"{self._dos.name}'s own commands are not supported: {some([*dict.fromkeys(uses)])}"
        warning = Notice("disk command", f"{text}. A plain LOAD reads from the disk")
        return replace(program, warnings=(*program.warnings, warning)) if uses else program

    def _fault(self, at: int) -> str | None:
        if not (file := self._files.get(at)):
            return None
        if not file.is_whole():
            return f"part of {title(file.header)} is unreadable, or is missing from the disk image"
        # The Timex images leave out a bad sector with no trace, and all that follows it moves up.
        is_checked = self._dos.machine is TS2068 and file.header.kind == tap.PROGRAM
        if is_checked and (area := file.program_and_variables()[0]) and not are_whole_lines(area):
            return f"the lines of {title(file.header)} do not fit together: the disk is damaged"
        return None
