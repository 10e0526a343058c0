"""A program as a listing that reads back to the same bytes.

It is ASCII, in the notation of zmakebas for the Spectrum and of zxtext2p for the ZX81. A line that
would read back differently, such as one with a variable called `to`, is given more escapes.
"""

import re
import textwrap
from collections.abc import Iterator
from functools import partial

from zxbas2py.errors import TranslationError
from zxbas2py.sources.listings.basin import variable_rows
from zxbas2py.sources.listings.characters import Encoder, raw
from zxbas2py.sources.listings.directives import AREAS, VERBATIM
from zxbas2py.sources.listings.hidden_numbers import Literals
from zxbas2py.sources.listings.listing import read_listings
from zxbas2py.sources.listings.notations import BLOCKS, GREYS, SPECTRUM_BLOCKS, given_number
from zxbas2py.sources.program import BasicProgram, area_of
from zxbas2py.sources.spelling import spaced
from zxruntime.formats import lines
from zxruntime.language.dialects import ZX81, Dialect
from zxruntime.values.fivebyte import unpack

_BYTES_A_ROW = 40


def _table(dialect: Dialect) -> list[str]:
    """The text for each code."""
    charset = dialect.charset
    if dialect is ZX81:
        table = {charset.codes[c]: "\\" + halves for halves, c in BLOCKS.items()}
        table |= {code: "\\" + halves for halves, code in GREYS.items()}
        for code in range(11, 64):
            table[code] = charset.characters[code].replace("£", "#")
            table[code + 128] = "%" + table[code]
        table |= {0: " ", 139: "\\8B", 192: '\\"'}
    else:
        table = {code: chr(code) for code in range(32, 127)} | {92: "\\\\", 127: "\\*"}
        table |= {code: "\\" + halves for halves, code in SPECTRUM_BLOCKS.items()}
        table |= {144 + n: "\\" + letter for n, letter in enumerate("abcdefghijklmnopqrstu")}
    return [table.get(code) or _escaped(bytes([code]), dialect) for code in range(256)]


def _escaped(codes: bytes, dialect: Dialect) -> str:
    return "".join(f"\\{code:02X}" if dialect is ZX81 else f"\\{{{code}}}" for code in codes)


class _LineWriter:
    def __init__(self, literals: Literals) -> None:
        self._literals = literals
        self._dialect = dialect = literals.dialect
        self._charset = dialect.charset
        self._table = _table(dialect)
        self.escaped = partial(_escaped, dialect=dialect)

    def text(self, codes: bytes) -> str:
        return "".join(self._table[code] for code in codes)

    def line(self, codes: bytes, *, escape_names: bool = False) -> str:
        gaps, usual = self._hidden(codes), self._hidden(self._as_typed(codes))
        names = self._names(codes) if escape_names else set()
        text, seen = "", 0  # `seen` counts the codes so far, without the hidden numbers
        is_given = False
        for kind, part, piece in spaced(codes, self._dialect, self._part):
            if kind == "hidden":
                continue
            text += self.escaped(part) if seen in names else piece
            seen += len(part)
            is_given = is_given and piece.strip() == self.escaped(part)  # only passed codes since
            if gaps.get(seen) != usual.get(seen) and (seen in gaps or not is_given):
                text += self._number(gaps.get(seen))
                is_given = True
        # A last space could be trimmed, and a last backslash would continue the line.
        last = self._table[codes[-1]] if codes else None
        if last in (" ", "\\\\") and text.endswith(last):
            text = text.removesuffix(last) + self.escaped(codes[-1:])
        return text

    def _part(self, kind: str, part: bytes) -> str:
        if kind == "control" or kind == "code" and self._table[part[0]] in (" ", "@"):
            return self.escaped(part)
        return "" if kind == "hidden" else self.text(part)

    def _number(self, hidden: bytes | None) -> str:
        if hidden is None:
            return "\\{NUMBER none}"
        if len(hidden) < 6:
            return self.escaped(hidden)
        value = unpack(hidden[1:])
        spellings = (f"{value:.10g}", repr(value))
        exact = (text for text in spellings if given_number(text, self._dialect) == raw(hidden))
        return f"\\{{NUMBER {next(exact, '0x' + hidden[1:].hex().upper())}}}"

    def _visible(self, codes: bytes) -> list[tuple[str, bytes]]:
        return [each for each in lines.parts(codes, self._dialect) if each[0] != "hidden"]

    def _as_typed(self, codes: bytes) -> bytes:
        """The line with the hidden numbers that typing it would give."""

        def as_text(kind: str, part: bytes) -> str:
            character = self._charset.characters[part[0]]
            if kind == "string":
                return re.sub(raw(part[:1]), '"', raw(part))
            return character if kind == "code" and "!" <= character <= "z" else raw(part)

        line = "".join(as_text(kind, part) for kind, part in self._visible(codes))
        encoder = Encoder(self._dialect, fold_case=False)
        return encoder.encode(self._literals.added_to(line))

    def _hidden(self, codes: bytes) -> dict[int, bytes]:
        """The hidden numbers, by how many other codes come before them."""
        hidden: dict[int, bytes] = {}
        seen = 0
        for kind, part in lines.parts(codes, self._dialect):
            if kind == "hidden":
                hidden[seen] = part
            else:
                seen += len(part)
        return hidden

    def _names(self, codes: bytes) -> set[int]:
        """The places of the letters and digits of all long names."""
        parts = self._visible(codes)
        text = "".join(self._charset.decode(p) if k == "code" else " " * len(p) for k, p in parts)
        names = re.finditer(r"(?<![0-9.])[A-Za-z][A-Za-z0-9]+", text)
        return {at for name in names for at in range(*name.span())}


def _heading(program: BasicProgram, literals: Literals) -> Iterator[str]:
    yield f"#!machine={program.dialect.name}"
    yield f"#!notation={'zxtext2p' if program.dialect is ZX81 else 'zmakebas'}"
    if program.from_tape and (name := re.sub("[^ -~]", "?", program.name).strip()):
        yield f"#!name={name}"
    if program.start is not None:
        yield f"#!start={program.start}"
    for row in textwrap.wrap(" ".join(literals.settings), 2 * _BYTES_A_ROW, break_on_hyphens=False):
        yield f"#!numbers={row}"


def _ending(program: BasicProgram, writer: _LineWriter) -> Iterator[str]:
    rows = variable_rows(program.variables, program.dialect, writer.text)
    yield from rows
    is_usual = program.stored == area_of(program.lines, program.dialect)
    variables, stored = b"" if rows else program.variables, b"" if is_usual else program.stored
    for name, data in zip(AREAS, (variables, program.system, program.display, stored), strict=True):
        for at in range(0, len(data), _BYTES_A_ROW):
            yield f"#!{name}={data[at : at + _BYTES_A_ROW].hex()}"


def _misread(listing: str, program: BasicProgram) -> list[int]:
    """The indexes of the lines that read back differently: all, if the line numbers do."""
    try:
        again = read_listings(listing, program.name, None, None)[0].lines
    except TranslationError:
        again = ()
    if [line.number for line in again] != [line.number for line in program.lines]:
        return list(range(len(program.lines)))
    pairs = enumerate(zip(again, program.lines, strict=True))
    return [place for place, (one, other) in pairs if one.codes != other.codes]


def write_listing(program: BasicProgram) -> str:
    """A listing that reads back to the same program, with no flags."""
    literals = Literals.fitting([line.codes for line in program.lines], program.dialect)
    writer = _LineWriter(literals)
    heading, ending = list(_heading(program, literals)), list(_ending(program, writer))
    texts = [writer.line(line.codes) for line in program.lines]

    def listing(*more: str) -> str:
        labels = {number: f"@{label}: " for number, label in program.labels.items()}
        rows = (
            f"{line.number:4} {labels.pop(line.number, '')}{text}" if text else f"{line.number:4}"
            for line, text in zip(program.lines, texts, strict=True)
        )
        return "\n".join((*more, *heading, *rows, *ending)) + "\n"

    if not _misread(listing(), program):
        return listing()
    # Escaping one line's names can change how another is read, so this takes several rounds.
    careful = partial(writer.line, escape_names=True)
    for rewrite in careful, careful, writer.escaped, writer.escaped, None:
        if not (places := _misread(listing(VERBATIM), program)):
            break
        for place in places if rewrite else range(len(texts)):
            texts[place] = (rewrite or writer.escaped)(program.lines[place].codes)
    return listing(VERBATIM) if _misread(listing(), program) else listing()
