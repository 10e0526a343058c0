"""The programs on a Spectrum's or a TS2068's tape, and what is wrong with it."""

import re
import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice
from zxbas2py.sources.media.damage import Recorded, salvaged, time_of, whole_lines
from zxbas2py.sources.program import BasicProgram, Contents, lines_in
from zxbas2py.sources.spelling import spell_text, summary
from zxruntime.formats import tap
from zxruntime.formats.lines import bare
from zxruntime.formats.tap import File, Header
from zxruntime.language.dialects import SPECTRUM, TS2068, ZX81, Dialect

PLUS_3 = b"PLUS3DOS\x1a"
_PLUS_3_HEADER = struct.Struct("<15xBHHH106x")  # the fields of a tape's header, but for the name
_HEADER_BLOCK = re.compile(rb"\x13\0(?=(\0[\0-\3].{17}))", re.DOTALL)
_SCREEN = (16384, 6912)

# The TS2068's tokens, each where its syntax allows it: on a Spectrum they are { | } ~ and ©.
_TS2068_TOKENS = re.compile(
    rb"(?:^|[:\xcb])(?:\{[\xec\xe8\x7f]|\}[^:,]+,|\x0c[^:,]*,|\x7f(?:$|[:*#]))"
    rb"|[=(,;+\-*/<>\xa5-\xff](?:\|\(|~(?:$|[-+*/:;,')<>=\xc5-\xcc]))"
)
_LOADS_PROGRAM = re.compile(rb"[\xef\xd5](?![^:]*[\xaf\xaa\xe4])")  # not CODE, SCREEN$ or DATA


def _for_ts2068(programs: Mapping[int, BasicProgram]) -> set[int]:
    """The keys of the programs that use its tokens, and of those that LOAD links to them."""
    names = {at: f'"{program.name}'.encode() for at, program in programs.items() if program.name}
    timex, games = set(), []
    for at, program in programs.items():
        text = b":".join(bare(line.codes, SPECTRUM) for line in program.lines)
        if _TS2068_TOKENS.search(text) and not program.damage:
            timex.add(at)
        if _LOADS_PROGRAM.search(text):  # the next program, or one that it names
            named = (other for other, name in names.items() if name in program.stored)
            games.append({at, min((n for n in programs if n > at), default=at), *named})
    while more := [game for game in games if game & timex and game - timex]:
        timex = timex.union(*more)
    return timex


def is_padding(data: bytes) -> bool:
    """True for what old file transfers appended: one repeated byte, perhaps after a ^Z."""
    return len(set(data.removeprefix(b"\x1a"))) <= 1


def holds_a_file(data: bytes) -> bool:
    """True if the data, read as a .tap file, has at least one whole file."""
    files = tap.files_in(tap.read_tap(data)[0])
    return any(file.header.length and file.is_whole() for file in files)


def split_file(data: bytes, stem: str) -> list[bytes]:
    """The blocks of a .tap file or a file from a +3 disk, or none if it is something else."""
    if data.startswith(PLUS_3):
        return tap.file_blocks(*plus_3_file(data, stem.encode("ascii", "replace")))
    if not (holds_a_file(data) or _begins_as_tape(data)):
        return []
    blocks: list[bytes] = []
    at = 0
    while at + 2 < len(data):
        start, end = at + 2, at + 2 + int.from_bytes(data[at : at + 2], "little")
        if end > len(data) or not tap.checksum_ok(data[start:end]):  # its length may be wrong
            end = next_header(data, at + 1, end) or end
        block = data[start:end]
        is_stray = end > len(data) and blocks and not _header(blocks[-1])
        if block and not (is_stray and (block[0] % tap.DATA_FLAG or is_padding(data[at:]))):
            blocks.append(block)
        at = end
    return blocks


def next_header(data: bytes, start: int, end: int) -> int | None:
    """The first offset in a range that holds a good header, after its two bytes of length."""
    found = _HEADER_BLOCK.finditer(data, start, end + tap.HEADER_BLOCK_SIZE + 1)
    return next((match.start() for match in found if tap.checksum_ok(match[1])), None)


def _begins_as_tape(data: bytes) -> bool:
    """Recognise a tape with no whole file by its first blocks, so that its fault is named."""
    blocks, missing = tap.read_tap(data)
    if not blocks:
        return False
    first = blocks[0]
    if data.startswith(tap.HEADER_BLOCK_SIZE.to_bytes(2, "little")):
        return True
    if any(len(block) == tap.HEADER_BLOCK_SIZE and _header(block) for block in blocks[:2]):
        return True
    # Text can pass the checksum by chance, but it has neither of these flags.
    has_flag = first[0] == tap.DATA_FLAG or (first[0] == tap.HEADER_FLAG and len(first) < 256)
    is_whole = len(first) > 2 and (len(blocks) > 1 or not missing)
    return has_flag and is_whole and tap.checksum_ok(first) and any(data[:2])


def plus_3_file(data: bytes, name: bytes) -> tuple[Header, bytes]:
    if len(data) < _PLUS_3_HEADER.size:
        raise TranslationError("the +3 file is cut off")
    kind, length, first, second = _PLUS_3_HEADER.unpack_from(data)
    body = data[_PLUS_3_HEADER.size :][:length]
    return Header(kind, name.ljust(tap.NAME_LENGTH), length, first, second), body


def _header(block: bytes) -> Header | None:
    header = Header.read(block)
    return header if header and header.kind < len(tap.KIND_NAMES) else None


def _name(header: Header) -> str:
    return spell_text(header.name, SPECTRUM).strip()


def title(header: Header) -> str:
    return f'{tap.KIND_NAMES[header.kind]} "{_name(header)}"'


def _extent(header: Header) -> str:
    if header.kind != tap.BYTES:
        return f"{header.length:,} bytes"
    is_screen = (header.first, header.length) == _SCREEN
    return "SCREEN$" if is_screen else f"CODE {header.first},{header.length}"


class SpectrumTape:
    """A tape's files, programs and faults, each keyed by the index of its first block."""

    def __init__(self, blocks: Sequence[bytes], warnings: Sequence[str] = ()) -> None:
        self._blocks, self._warnings = blocks, warnings
        files = (file for file in tap.files_in(blocks) if file.header.kind < len(tap.KIND_NAMES))
        self._files = {file.position: file for file in files}
        self._faults = {at: fault for at in range(len(blocks)) if (fault := self._fault(at))}
        programs = ((at, self._program(file)) for at, file in self._files.items())
        self._programs = {at: program for at, program in programs if program}
        # The ROM would pass over a program whose header is lost, so those come last.
        self._programs |= {at: p for at in range(len(blocks)) if (p := self._headless(at))}

    def contents(self, dialect: Dialect | None) -> Contents:
        if dialect is ZX81:
            raise TranslationError("this is a Spectrum tape, but the machine was given as zx81")
        # A fault is reported with the program before it.
        first = next(iter(self._programs), 0)
        warnings = defaultdict[int, list[str]](list, {first: [*self._warnings]})
        for at, fault in self._faults.items():
            if at not in self._programs:
                owner = max((start for start in self._programs if start < at), default=first)
                warnings[owner].append(Notice("damaged tape", fault))
        programs, timex = [], _for_ts2068(self._programs)
        for at, program in self._programs.items():
            if at in timex and dialect is SPECTRUM:
                text = "the tape uses TS2068 keywords, which a Spectrum does not have"
                warnings[at].append(Notice("which machine", text))
            own = dialect or (TS2068 if at in timex else SPECTRUM)
            programs.append(replace(program, dialect=own, warnings=tuple(warnings[at])))
        titles = ", ".join([title(file.header) for file in self._files.values()][:3])
        nothing = f"the tape holds no BASIC program{titles and f', only {titles}'}"
        return Contents(programs, self._rows(), next(iter(self._faults.values()), nothing))

    def _rows(self) -> list[str]:
        numbers = {at: number for number, at in enumerate(self._programs, 1)}
        rows = []
        for at, block in enumerate(self._blocks):
            if at in self._programs:
                rows.append(summary(numbers[at], self._programs[at]) + time_of(block))
            elif file := self._files.get(at):
                rows.append(f"    {title(file.header)}: {_extent(file.header)}{time_of(block)}")
            elif at - 1 not in self._files:
                size = max(len(block) - 2, 0)
                rows.append(f"    Block with no header: {size:,} bytes{time_of(block)}")
            if at in self._faults:
                rows.append(f"      {self._faults[at]}")
        return [*rows, *self._warnings]

    def _fault(self, at: int) -> str | None:
        """What is wrong with a block. Headerless blocks pass: a game's loader may not sum them."""
        block, file = self._blocks[at], self._files.get(at)
        spoilt = file.block if file and not file.is_whole() else block
        if isinstance(spoilt, Recorded) and spoilt.doubt is not None and at - 1 not in self._files:
            return spoilt.fault(title(file.header) if file else f"block {at + 1}")
        is_last = at + bool(file) + 1 >= len(self._blocks)
        is_cut = block[0] == tap.HEADER_FLAG and len(block) < tap.HEADER_BLOCK_SIZE
        if is_last and is_cut and not tap.checksum_ok(block):
            return f"the tape is cut off: block {at + 1} has {len(block)} of its 19 bytes"
        header = _header(block) if file or len(block) == tap.HEADER_BLOCK_SIZE else None
        if not header or (file and file.is_whole()):
            return None
        heading, data = (f"block {at + n} ({title(header)})" for n in (1, 2))
        if not file:
            return f"{heading} has a bad checksum: the tape is damaged"
        if not file.block:
            return f"the tape is cut off: {heading} is a header with no data after it"
        if file.block[0] != tap.DATA_FLAG:
            return f"{heading} is a header with no data after it"
        if len(file.block) - 2 < header.length:
            if is_last:
                size = f"{len(file.block):,} of its {header.length + 2:,} bytes"
                return f"the tape is cut off: {data} has {size}"
            return f"{data} is shorter than its header says: the tape is damaged"
        return f"{data} has a bad checksum: the tape is damaged"

    def _program(self, file: File) -> BasicProgram | None:
        """None unless the file is a program that has lines, or may have lost them."""
        if file.header.kind != tap.PROGRAM:
            return None
        stored, variables = file.program_and_variables()
        program = BasicProgram(
            _name(file.header),
            SPECTRUM,
            lines_in(stored, SPECTRUM),
            stored,
            from_tape=True,
            start=file.header.start_line(),
            variables=variables,
            tape=tuple(self._blocks[file.position + 2 :]),
            block=self._blocks[file.position],
        )
        if fault := self._faults.get(file.position):
            is_cut = len(file.block) - 2 < file.header.length
            doubt = getattr(file.block, "doubt", len(file.block) if is_cut else None)
            return salvaged(program, fault, doubt and doubt - 1)
        return program if program.lines else None

    def _headless(self, at: int) -> BasicProgram | None:
        """The lines in a block that follows a damaged header, or an unreadable one."""
        block = self._blocks[at]
        is_suspect = at - 1 in self._faults or isinstance(block, Recorded)
        if at - 1 in self._files or not is_suspect or block[0] != tap.DATA_FLAG:
            return None
        program = BasicProgram("", SPECTRUM, (), block[1:-1], from_tape=True)
        fault = f"block {at + 1} holds BASIC whose header is lost{time_of(block)}"
        return salvaged(program, fault) if 0 in whole_lines(program) else None
