"""A listing's text to the program that typing it in would leave in memory."""

from dataclasses import replace
from pathlib import PurePosixPath

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, excerpt, some
from zxbas2py.sources.listings import basin
from zxbas2py.sources.listings.characters import Encoder
from zxbas2py.sources.listings.code_remarks import with_keywords_in_code
from zxbas2py.sources.listings.detection import detect_notation
from zxbas2py.sources.listings.directives import Directives
from zxbas2py.sources.listings.foreign import OtherBasicError, refuse_foreign, zx80_warning
from zxbas2py.sources.listings.hidden_numbers import Literals
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxbas2py.sources.listings.labels import Labels
from zxbas2py.sources.listings.layout import numbered_lines
from zxbas2py.sources.listings.machine_choice import choose_machine
from zxbas2py.sources.listings.names import AssignedNames
from zxbas2py.sources.listings.notations import BY_MACHINE, ZXTOKEN_CHARACTERS
from zxbas2py.sources.listings.notes import Notes
from zxbas2py.sources.listings.pages import Listing, listings
from zxbas2py.sources.listings.tokeniser import Tokeniser
from zxbas2py.sources.listings.words import Words
from zxbas2py.sources.program import BasicProgram, Line, area_of, lines_in
from zxruntime.formats.lines import HIGHEST_LINE
from zxruntime.formats.p_file import SYSTEM_SIZE
from zxruntime.language.dialects import ZX81, Dialect


def read_listings(
    text: str, file_name: str, dialect: Dialect | None, notation: str | None
) -> list[BasicProgram]:
    """Each program in the text: the longest, and then the rest in their order."""
    found = listings(text.translate(ZXTOKEN_CHARACTERS) if notation == "zxtoken" else text)
    programs: list[BasicProgram] = []
    errors: list[TranslationError] = []
    for listing in found:
        try:
            reader = _ListingReader(listing, file_name, dialect, notation)
            if reader.notation == "zxtoken" and notation != "zxtoken":
                return read_listings(text, file_name, ZX81, "zxtoken")
            programs.append(reader.program())
        except TranslationError as error:
            # A page may show a task in several BASICs, but a fault in the main program is fatal.
            if not programs and not isinstance(error, OtherBasicError):
                raise (errors[0] if errors else error) from None
            errors.append(error)
    if not programs:
        raise errors[0]
    left_out = [Notice("several programs", f"a listing is left out: {error}") for error in errors]
    if programs[1:]:
        held = f"the text holds {len(programs)} programs, of which the longest is the first"
        left_out.append(Notice("several programs", held))
    return [replace(programs[0], warnings=(*programs[0].warnings, *left_out)), *programs[1:]]


class _ListingReader:
    """Finds one listing's lines, machine and notation, and then types it in."""

    def __init__(
        self, listing: Listing, file_name: str, dialect: Dialect | None, notation: str | None
    ) -> None:
        self._file_name = file_name
        self._notes = notes = listing.notes()
        self._directives = directives = Directives(notes, verbatim=listing.verbatim)
        self._lines = numbered_lines(listing.rows, directives, notes)
        self._texts = [line.text for line in self._lines]
        if not directives.is_own and not listing.verbatim:
            refuse_foreign(self._texts, listing.rows, notes.skipped)
        if not any(self._texts) and not (listing.verbatim and self._lines):
            raise TranslationError("there is no BASIC listing in this text")

        given = notation or directives.notation
        self._dialect = dialect or directives.dialect or self._machine(listing, given)
        if not given or given not in BY_MACHINE[self._dialect]:
            if notation:
                machine = self._dialect.name
                raise TranslationError(f"the {notation} notation is not one for the {machine}")
            given = detect_notation(self._texts, self._dialect, directives.hint, notes)
        self.notation = given

    def _machine(self, listing: Listing, notation: str | None) -> Dialect:
        around = listing.text_around(self._lines[0].place)
        known = notation or self._directives.hint or "plain"
        possible = [dialect for dialect, names in BY_MACHINE.items() if known in names]
        dialect, doubt = choose_machine(self._lines, self._file_name, around)
        if dialect not in possible:
            return possible[0]
        if doubt and len(possible) == len(BY_MACHINE):  # or else the notation has resolved it
            self._notes.warn("assumed machine", doubt)
        if warning := zx80_warning(self._texts, [self._file_name, *around]):
            self._notes.warn("another BASIC", warning)
        return dialect

    def program(self) -> BasicProgram:
        directives, dialect, notes = self._directives, self._dialect, self._notes
        labels = Labels(self._lines)
        variables = basin.read_variables(directives.variables, dialect, doubled=directives.is_own)
        typed = self._typed(labels, list(variables))
        entered = typed if directives.verbatim else _entered(typed, notes)
        if not entered:
            raise TranslationError("every line of the listing is deleted by a later one")
        areas = {area: bytes(data) for area, data in directives.areas.items()}
        if len(areas["system"]) not in (0, SYSTEM_SIZE) or areas["display"] and not areas["system"]:
            raise TranslationError("the listing's saved system variables are incomplete")
        given = directives.start
        start = labels.number_of(given[1:]) if given.startswith("@") else int(given or 0)
        return BasicProgram(
            directives.name or PurePosixPath(self._file_name).stem,
            dialect,
            tuple(entered),
            _given_area(areas["program"], entered, dialect, notes) or area_of(entered, dialect),
            start=start if 0 <= start <= HIGHEST_LINE else None,
            variables=areas["variables"] + b"".join(variables.values()),
            system=areas["system"],
            display=areas["display"],
            labels=labels.by_number(),
            warnings=notes.warnings({line.place for line in self._lines}),
        )

    def _typed(self, labels: Labels, saved: list[str]) -> list[Line]:
        dialect, notes, is_own = self._dialect, self._notes, self._directives.is_own
        notation = BY_MACHINE[dialect][self.notation]
        reading = notation.read(self._texts)
        in_strings = not is_own and self.notation != "zmakebas-plus"
        texts = [labels.replaced(text, in_strings=in_strings) for text in reading.lines]
        if dialect is ZX81 and not is_own and self.notation not in ("bastop", "zmakebas"):
            for index, text in with_keywords_in_code(texts).items():
                texts[index] = text
                message = "the REM was taken for machine code, with its keywords as single bytes"
                notes.about_line("code in a REM", self._lines[index].number, message)
        encoder = Encoder(dialect, fold_case=notation.folds_case, drop_tabs=notation.drops_tabs)
        words = Words(VOCABULARIES[dialect], AssignedNames(texts, saved))
        literals = Literals(dialect, self._directives.numbers)
        tokeniser = Tokeniser(literals, words, encoder, shorthands=not is_own)
        typed = []
        unknown = dict(reversed(reading.unknown))  # the first of each line
        for index, (line, text) in enumerate(zip(self._lines, texts, strict=True)):
            number = line.number
            if number > HIGHEST_LINE:
                raise TranslationError(
                    f"line {line.place} of the file has the number {number}, "
                    f"and the highest that a program can hold is {HIGHEST_LINE}"
                )
            typed.append(Line(number, tokeniser.codes(text), line.place, line.text))
            if escape := unknown.get(index):
                message = f"{excerpt(escape)} is not an escape of {self.notation}"
                notes.about_line("unknown escape", number, message)
            if changes := [f"{excerpt(c)} as {excerpt(new)}" for c, new in encoder.lacking.items()]:
                message = f"the machine lacks a character: read {some(changes)}"
                notes.about_line("missing character", number, message)
            for word in words.guesses:
                message = f"no line sets {excerpt(word)}, so it was read as keywords"
                notes.about_line("split name", number, message)
            encoder.lacking.clear()
            words.guesses.clear()
        return typed


def _entered(typed: list[Line], notes: Notes) -> list[Line]:
    """Enter lines as the editor would: sorted, a repeat replacing, and a bare number deleting."""
    program: dict[int, Line] = {}
    zeros = []  # the editor refuses line 0, so these were listed from a tape, where it can repeat
    for line in typed:
        if line.number == 0 and line.codes:
            zeros.append(line)
            continue
        old = program.pop(line.number, None)
        if old and not line.codes:
            message = "deleted, since the number comes again alone"
            notes.about_line("repeated line", line.number, message)
        elif old and old.codes != line.codes:
            message = "written twice, and the later one was kept"
            notes.about_line("repeated line", line.number, message)
        if line.codes:
            program[line.number] = line
    return zeros + [program[number] for number in sorted(program)]


def _given_area(area: bytes, lines: list[Line], dialect: Dialect, notes: Notes) -> bytes:
    """The program area from `#!program=` rows, or no bytes if the lines no longer match it."""
    held = [(line.number, line.codes) for line in lines_in(area, dialect)]
    if not area or held == [(line.number, line.codes) for line in lines]:
        return area
    notes.warn("directive", "the #!program rows no longer match the lines, and were left out")
    return b""
