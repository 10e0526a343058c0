"""What the prompt of `--debug` needs besides translation: reading, showing and saving lines."""

import os
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from zxbas2py.chain import Chain
from zxbas2py.debugger.translator import Retranslator
from zxbas2py.errors import TranslationError
from zxbas2py.sources import spell, write_listing
from zxbas2py.sources.listings.characters import Encoder, raw
from zxbas2py.sources.listings.hidden_numbers import Literals
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxbas2py.sources.listings.names import AssignedNames
from zxbas2py.sources.listings.tokeniser import Tokeniser
from zxbas2py.sources.listings.words import Words
from zxbas2py.sources.program import Line, lines_in
from zxbas2py.sources.spelling import spaced
from zxbas2py.syntax.parser import Parser
from zxbas2py.syntax.tree import Nonsense
from zxruntime.hosts.writing import unused_path, write_whole
from zxruntime.language.dialects import Dialect


class Workbench(Retranslator):
    def __init__(self, chain: Chain, path: str, stem: Path) -> None:
        """A mended listing's path begins with `stem`."""
        super().__init__(chain, path)
        self._dialect, self._stem = self.program.dialect, f"{stem}-mended"
        self._saved: tuple[Path, bytes] | None = None
        self._parser = Parser(self._dialect)

    def tokenise(self, text: str, area: bytes, names: Iterable[str]) -> bytes:
        dialect = self._dialect
        words = Words(VOCABULARIES[dialect], AssignedNames([*_spelt(area, dialect), text], names))
        encoder = Encoder(dialect, fold_case=not dialect.has_lower_case)
        try:
            codes = Tokeniser(Literals(dialect), words, encoder, shorthands=False).codes(text)
            parsed = self._parser.line(Line(0, codes))
        except TranslationError as error:
            raise ValueError(str(error).removeprefix("line 0: ")) from None
        if encoder.lacking:
            raise ValueError(f"The {dialect.title} has no {next(iter(encoder.lacking))}")
        for statement in parsed.statements:
            if isinstance(statement, Nonsense):
                raise ValueError(statement.problem[:1].upper() + statement.problem[1:])
        return codes

    def spell(self, codes: bytes, statement: int | None = None) -> str:
        if statement is None:
            return "".join(text for _, _, text in spaced(codes, self._dialect, self._as_typed))
        offsets = [*self._parser.line(Line(0, codes)).offsets, len(codes)]
        start, end = offsets[min(statement, len(offsets) - 1) - 1 :][:2]
        return spell(codes[start:end], self._dialect).rstrip(": ")

    def _as_typed(self, kind: str, part: bytes) -> str:
        """A part of a line as editable text. A code with no glyph of its own stays raw."""
        if kind == "hidden":
            return ""
        characters, has_lower_case = self._dialect.charset.characters, self._dialect.has_lower_case
        return "".join(
            c
            if (c := characters[code]).isprintable() and (has_lower_case or code < 64)
            else raw([code])
            for code in part
        )

    def save(self, area: bytes) -> str:
        """The only file that is ever replaced is this run's last listing, as it was written."""
        mended = replace(self.program, lines=lines_in(area, self._dialect), stored=area)
        listing = write_listing(mended).encode()
        path, written = self._saved or (Path(f"{self._stem}.bas"), None)
        try:
            if os.path.lexists(path) and not (written and path.read_bytes() == written):
                path = Path(unused_path(self._stem, ".bas"))
            write_whole(str(path), listing)
        except OSError as error:
            raise ValueError(f"Cannot write the listing: {error.strerror or error}") from None
        self._saved = path, listing
        return path.name


@lru_cache(1)
def _spelt(area: bytes, dialect: Dialect) -> list[str]:
    return [spell(line.codes, dialect) for line in lines_in(area, dialect)]
