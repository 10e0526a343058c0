"""A program as the machine would hold it, whatever file it came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice
from zxruntime.formats.lines import LONGEST_LINE, read_lines, write_line
from zxruntime.formats.state import MachineState
from zxruntime.language.dialects import Dialect


@dataclass(frozen=True)
class Line:
    number: int
    codes: bytes  # as in the machine's memory, hidden numbers included, without the line's end
    file_line: int | None = None  # where a listing has it
    typed: str = field(default="", compare=False)  # as the listing has it, after its number


@dataclass(frozen=True)
class BasicProgram:
    name: str  # the name on the tape, or else the file's stem
    dialect: Dialect
    lines: tuple[Line, ...]  # in memory order; on a tape, numbers may repeat or fall
    stored: bytes  # the whole program area, byte for byte
    from_tape: bool = False
    start: int | None = None  # the auto-start line, or None to start as RUN does
    variables: bytes = b""  # the saved variables area, without its end marker
    system: bytes = b""  # ZX81: the saved system variables, from VERSN to the program
    display: bytes = b""  # ZX81: the saved display file
    tape: tuple[bytes, ...] = ()  # what follows on the tape: see zxruntime.formats.image.Image
    labels: Mapping[int, str] = field(default_factory=dict)  # by line number
    warnings: tuple[str, ...] = ()
    member: str = ""  # the file that it came from, in an archive
    state: MachineState | None = None  # of a machine that held it; this overrides `start`
    in_machine_code: bool = False  # that machine had left BASIC for machine code
    block: bytes = b""  # the first of its blocks, by which it is found on another's `tape`
    damage: str = ""  # why it cannot be trusted; `lines` then has only the readable ones

    def checked(self, keep_going: bool) -> "BasicProgram":
        """The program to work on. Damage is an error, or with `keep_going` a warning."""
        if not self.damage:
            return self
        if not (keep_going and self.lines):
            advice = "; --keep-going gives the lines that can be read" if self.lines else ""
            raise TranslationError(self.damage + advice)
        warnings = Notice("damaged tape", self.damage), *self.warnings
        return replace(self, damage="", warnings=warnings)


class Contents(NamedTuple):
    """What a file holds. Each format's reader gives this."""

    programs: list[BasicProgram]
    rows: list[str]  # the table that `--list` shows, where programs are numbered from 1
    why_empty: str = ""

    def checked(self) -> "Contents":
        if not self.programs:
            raise TranslationError(self.why_empty)
        return self


def lines_in(area: bytes, dialect: Dialect) -> tuple[Line, ...]:
    return tuple(Line(span.number, codes) for span, codes in read_lines(area, dialect))


def area_of(lines: Iterable[Line], dialect: Dialect) -> bytes:
    area = bytearray()
    for line in lines:
        if len(line.codes) > LONGEST_LINE:
            raise TranslationError(
                f"line {line.number} is too long: it takes {len(line.codes):,} bytes, "
                f"and a line can hold {LONGEST_LINE:,}"
            )
        area += write_line(line.number, line.codes, dialect)
    return bytes(area)


def choose(programs: Sequence[BasicProgram], wanted: str | None) -> int:
    """The index of a program, given its number from 1 or its name. A whole copy comes first."""
    if wanted is None:
        return 0
    if wanted.isdecimal() and 1 <= int(wanted) <= len(programs):
        return int(wanted) - 1
    for same in (str.strip, lambda name: name.strip().casefold()):
        for at, program in sorted(enumerate(programs), key=lambda pair: bool(pair[1].damage)):
            if same(program.name) == same(wanted):
                return at
    held = ", ".join(f"{at} {program.name!r}" for at, program in enumerate(programs, 1))
    raise TranslationError(f"it has no program {wanted!r}; it holds: {held}")
