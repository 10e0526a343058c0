"""Gives the reference any program that zxbas2py can read."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from conformance import reference
from conformance.cases import Json
from conformance.errors import CannotCheck
from zxbas2py import TranslationError
from zxbas2py.sources import read_programs
from zxbas2py.sources.media.tape_writer import write_tape
from zxbas2py.sources.program import BasicProgram, choose
from zxruntime.formats.lines import runs


@dataclass(frozen=True)
class Loaded:
    """A program, and the file that holds it in a form that the reference reads."""

    program: BasicProgram
    data: bytes
    suffix: str
    why_rewritten: str = ""  # set if `data` is a tape that zxbas2py wrote

    @property
    def machine(self) -> str:
        return self.program.dialect.name

    def run(self, script: Json, **options: object) -> Json:
        """The ROM's record. The options are those of the reference's `run`."""
        return dict(reference.machine(self.machine).run(self.data, self.suffix, script, **options))

    def note(self) -> str:
        return f"The ROM loads a tape that zxbas2py wrote, because {self.why_rewritten}."


def load(data: bytes, name: str, machine: str | None, which: str | None = None) -> Loaded:
    """The file itself where the reference can read it, so that zxbas2py's reader is tested too."""
    try:
        programs = read_programs(data, name, machine=machine)
        program = programs[choose(programs, which)]
        tapes = reference.TAPE_SUFFIXES[program.dialect.name]
        suffix = PurePosixPath(name).suffix.lower() if program.from_tape else ".bas"
        if program.member or program is not programs[0]:
            obstacle = "the reference cannot pick a program out of an archive or a tape"
        elif program.state:
            obstacle = "the reference cannot load a snapshot; both sides start from RUN"
        elif program.from_tape:
            obstacle = "" if suffix in tapes else "the reference cannot read this kind of tape"
        else:
            obstacle = _listing_obstacle(data, program)
        if not obstacle:
            return Loaded(program, data, suffix)
        return Loaded(program, write_tape(program, tapes[0])[0], tapes[0], obstacle)
    except TranslationError as error:
        raise CannotCheck(f"{name}: {error}") from None


def _listing_obstacle(listing: bytes, program: BasicProgram) -> str:
    """Why the reference cannot type this listing in, or "" if it can.

    The reference knows one notation for each machine, and would misread others in silence.
    """
    if program.start is not None or program.variables or program.tape:
        return "the listing has an auto-start line, variables or further blocks"
    machine = reference.machine(program.dialect.name)
    try:
        typed = machine.typed_lines(listing)
    except machine.ListingError:
        return "the reference cannot read this listing's notation"
    except CannotCheck as missing:
        return str(missing)
    ours = [(line.number, _without_hidden_numbers(line.codes, program)) for line in program.lines]
    if different := set(ours) ^ set(typed):
        return f"the reference reads the listing differently, first at line {min(different)[0]}"
    return ""


def _without_hidden_numbers(codes: bytes, program: BasicProgram) -> bytes:
    return b"".join(run for kind, run in runs(codes, program.dialect) if kind != "hidden")
