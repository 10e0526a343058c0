"""Translating a running machine's program again, into modules that are held in memory."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from zxbas2py.chain import Chain
from zxbas2py.debugger.loading import load_module
from zxbas2py.errors import TranslationError
from zxbas2py.sources.program import BasicProgram, Line, lines_in
from zxbas2py.transform.merging import with_merged_lines
from zxruntime.formats import variables as saved_variables
from zxruntime.formats.lines import keyword_code, statements
from zxruntime.formats.state import DIRECT, MachineState
from zxruntime.language.keywords import Effect, words_that
from zxruntime.modules.module import Module
from zxruntime.values.arrays import Array, StringArray, flattened
from zxruntime.values.strings import FixedString

_CACHED_MODULES = 16  # a program that edits itself often cycles through a few versions
_LEAVING = words_that(Effect.JUMPS | Effect.CHANGES_PROGRAM)
_DECLARING = words_that(Effect.DECLARES)


class Retranslator:
    """The runtime's `Translator`, for the programs of one tape. `path` names the first module."""

    def __init__(self, chain: Chain, path: str) -> None:
        options = replace(chain.options, capturable=True, keep_going=True, names=b"")
        self.program, self._path = chain.programs[0], path
        self._chain = replace(chain, options=options)
        self._module = lru_cache(_CACHED_MODULES)(self._module_for_command)

    def first(self) -> Module:
        """The module that switches the machine on."""
        return self._load(self._text_as_on_tape(0))

    def translate(self, area: bytes, command: bytes, variables: Mapping[str, Any]) -> Module:
        samples = {name: _sample(value) for name, value in variables.items() if name[-1] in "$)"}
        kinds = saved_variables.encode(dict(sorted(samples.items())), self.program.dialect)
        try:
            return self._module(area, command, kinds)
        except TranslationError as error:
            raise ValueError(str(error)) from None

    def _text_as_on_tape(self, index: int) -> bytes:
        self.loaded = index  # the chain's program that the machine holds
        start = None if index else self._chain.options.start
        program = with_merged_lines(self._chain.programs[index], start)
        return self._chain.translate(index, _with_direct_line(program)).python.encode()

    def _module_for_command(self, area: bytes, command: bytes, kinds: bytes) -> Module:
        dialect = self.program.dialect
        lines = lines_in(area, dialect)
        traps = any("ON ERR" in self._keywords(line.codes) for line in lines)
        if command and not (traps or self._keywords(command) & _LEAVING):  # no other line can run
            lines = tuple(line for line in lines if self._keywords(line.codes) & _DECLARING)
        state = MachineState((DIRECT, 1), kinds)
        program = BasicProgram(self.program.name, dialect, lines, area, state=state)
        chain = replace(self._chain, options=replace(self._chain.options, start=None))
        return self._load(chain.translate(0, _with_direct_line(program, command)).python.encode())

    def _keywords(self, codes: bytes) -> set[str | None]:
        dialect = self.program.dialect
        return {dialect.charset.all_keywords.get(s[0]) for s in statements(codes, dialect) if s}

    def _load(self, text: bytes) -> Module:
        """The later programs of the tape are translated only when LOAD reaches them."""
        first, *later = self._chain.file_names[: len(self._chain.programs)]

        def text_of(name: str) -> bytes | None:
            if name in later:
                return self._text_as_on_tape(later.index(name) + 1)
            return text if name == first else None

        return load_module(self._path, text_of)


def _with_direct_line(program: BasicProgram, command: bytes = b"") -> BasicProgram:
    """Add the line DIRECT, even with no command, so that the runtime sees the program end."""
    direct = Line(DIRECT, command or bytes([keyword_code("REM", program.dialect)]))
    return replace(program, lines=(*program.lines, direct))


def _sample(value: Any) -> Any:
    """The smallest value of the same kind. A translation may rely on the kind alone."""
    if isinstance(value := flattened(value), Array | StringArray):
        return type(value)(*(1 for _ in value.sizes))
    return FixedString(" ") if isinstance(value, FixedString) else ""
