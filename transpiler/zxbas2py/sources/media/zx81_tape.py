"""The programs on a ZX81's tape. Each block is a name, and then the bytes of a .p file."""

import re
from collections.abc import Sequence
from dataclasses import replace

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, excerpt
from zxbas2py.sources.media.damage import ADVICE, Recorded, salvaged, time_of, whole_lines
from zxbas2py.sources.media.spectrum_tape import is_padding
from zxbas2py.sources.program import BasicProgram, Contents, area_of, lines_in
from zxbas2py.sources.spelling import summary
from zxruntime.formats import p_file
from zxruntime.language.dialects import ZX81, Dialect

_GLYPHS = 64  # the codes below this one are the characters that a name can have
_HEAD_SIZE = p_file.LONGEST_NAME + p_file.SYSTEM_SIZE
_BEFORE_NAME = re.compile(rb"\x80(?=[\0-\x3f]{0,126}[\x80-\xbf]\0)")  # a program's end marker


def tape_name(text: str) -> bytes:
    codes = ZX81.charset.encode(text.upper()[: p_file.LONGEST_NAME] or "?")
    return p_file.tape_name(bytes(code % _GLYPHS for code in codes))


def is_named_program(block: bytes) -> bool:
    name, saved = p_file.split_name(block)
    is_name = name and max(p_file.plain_name(name)) < _GLYPHS
    return bool(is_name and saved.startswith(b"\0") and p_file.saved_length(saved))


def split_file(data: bytes, stem: str) -> list[bytes]:
    """The named programs in a .p, .81 or .p81 file, or none if it is something else."""
    if p_file.saved_length(data) and not (is_named_program(data) and data[0]):
        return [tape_name(stem) + data]
    blocks: list[bytes] = []
    at = 0
    while at < len(data):
        start = at
        if is_named_program(head := data[at : at + _HEAD_SIZE]):
            name, saved = p_file.split_name(head)
            at += len(name) + p_file.saved_length(saved)
        elif blocks:  # damage, or padding
            ends = (end.end() for end in _BEFORE_NAME.finditer(data, at))
            at = next((e for e in ends if is_named_program(data[e : e + _HEAD_SIZE])), len(data))
        else:
            break
        blocks.append(data[start:at])
    return [block for block in blocks if not is_padding(block)]


def read(
    blocks: Sequence[bytes], dialect: Dialect | None, warnings: Sequence[str] = (), name: str = ""
) -> Contents:
    """`name` is for a file that holds no name of its own."""
    if dialect not in (None, ZX81):
        raise TranslationError(f"this is a ZX81 tape, but the machine was given as {dialect.name}")
    found = (_program(block, name) for block in blocks if _has_system(block))
    if not (programs := [program for program in found if program.lines or program.damage]):
        raise TranslationError("the tape's program has no BASIC lines")
    lost = (at for at, block in enumerate(blocks, 1) if not _has_system(block))
    text = "block {} is no ZX81 program, or its start is damaged"
    warnings = *warnings, *(Notice("damaged tape", text.format(at)) for at in lost)
    rows = []
    for at, program in enumerate(programs):
        # A copy of a damaged block could pass for a good one, since there is no checksum.
        tape = tuple(later.block for later in programs[at + 1 :] if not later.damage)
        programs[at] = replace(program, tape=tape, warnings=() if at else warnings)
        rows.append(summary(at + 1, program) + time_of(program.block))
        rows += [f"      {program.damage}"] if program.damage else []
    return Contents(programs, [*rows, *warnings])


def _program(block: bytes, given_name: str) -> BasicProgram:
    name, data = p_file.split_name(block)
    length = p_file.saved_length(data)
    saved = p_file.Saved.read(data.ljust(length, b"\xff"))
    title = given_name or ZX81.charset.decode(p_file.plain_name(name))
    area, start = saved.program, saved.start_line()
    lines = lines_in(area, ZX81)
    program = BasicProgram(title, ZX81, lines, area, from_tape=True, start=start, block=block)
    if isinstance(block, Recorded) and block.doubt is not None:
        doubt = block.doubt - len(name) - p_file.SYSTEM_SIZE
        return salvaged(program, block.fault(f"Program {excerpt(title)}"), doubt)
    if len(data) < length - 1:  # some tools leave off the variables' end marker
        fault = f"the tape is cut off: the program has {len(data):,} of its {length:,} bytes"
        return salvaged(program, fault, len(data) - p_file.SYSTEM_SIZE)
    whole = replace(program, variables=saved.variables, system=saved.system, display=saved.display)
    if isinstance(block, Recorded) and not _is_well_formed(whole, data):
        fault = f"Program {excerpt(title)} is not laid out as a ZX81 saves one"
        return salvaged(program, f"{fault}{time_of(block)}: {ADVICE}")
    return whole


def _has_system(block: bytes) -> bool:
    return bool(p_file.saved_length(p_file.split_name(block)[1]))


def _is_well_formed(program: BasicProgram, data: bytes) -> bool:
    """A ZX81's tape has no checksum, so this is the test that a recording was read correctly."""
    lines = list(whole_lines(program).values())
    numbers = [line.number for line in lines]
    has_lines = area_of(lines, ZX81) == program.stored and numbers == sorted(numbers)
    has_rows = program.display[0] == ZX81.line_end and program.display.count(ZX81.line_end) >= 25
    return has_lines and has_rows and data.endswith(b"\x80")
