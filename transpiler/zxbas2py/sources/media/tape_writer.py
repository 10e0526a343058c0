"""A program as a tape that its machine loads."""

from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice
from zxbas2py.sources.media import tzx
from zxbas2py.sources.media.zx81_tape import tape_name
from zxbas2py.sources.program import BasicProgram
from zxruntime.formats import p_file, tap
from zxruntime.language.dialects import ZX81
from zxruntime.machines.spectrum import models
from zxruntime.machines.zx81 import layout

_ZX81_SUFFIXES, _SPECTRUM_SUFFIXES = (".p", ".81", ".p81", ".tzx"), (".tap", ".tzx")
TAPE_SUFFIXES = frozenset((*_ZX81_SUFFIXES, *_SPECTRUM_SUFFIXES))
_FIRST_RAMTOP = 65367
_STACKS = 110  # what the ROM keeps free for its stacks while it loads

# The system variables of a ZX81 that has just cleared its screen. The pointers are set later.
_CLEARED_ZX81 = {
    layout.D_FILE: layout.PROGRAM,
    layout.DF_CC: layout.PROGRAM + 1,
    layout.MEM: layout.MEMBOT,
    layout.DF_SZ: 2,
    layout.LAST_K: 65535,
    layout.MARGIN: 55,
    layout.FRAMES: 65535,
    layout.PR_CC: layout.PRBUFF & 255 | 128,
    layout.S_POSN_COLUMN: layout.LEFT_EDGE,
    layout.S_POSN_ROW: layout.ROWS,
    layout.CDFLAG: layout.SLOW_WANTED,
    layout.PRBUFF + layout.COLUMNS: layout.NEWLINE,
}


def write_tape(program: BasicProgram, suffix: str) -> tuple[bytes, list[str]]:
    """The file, with what followed the program on its own tape, and any warnings."""
    is_zx81 = program.dialect is ZX81
    suffixes = _ZX81_SUFFIXES if is_zx81 else _SPECTRUM_SUFFIXES
    if suffix not in suffixes:
        raise TranslationError(
            f"a {suffix} file cannot hold a {program.dialect.title} program: "
            f"name a {suffixes[0]} or .tzx file, or another machine with --machine"
        )
    if is_zx81:
        return _zx81_tape(program, suffix)
    blocks = [*spectrum_blocks(program), *program.tape]
    if max(map(len, blocks)) > tap.LONGEST + 2:
        raise TranslationError(f"a block of the tape is too long to be written to a {suffix} file")
    return (tzx.write_tzx if suffix == ".tzx" else tap.write_tap)(blocks), []


def spectrum_blocks(program: BasicProgram) -> list[bytes]:
    data = program.stored + program.variables
    model = models.TS2068 if program.dialect is models.TS2068.dialect else models.SPECTRUM
    _check_fit(program, _FIRST_RAMTOP - model.program - _STACKS)
    name = program.dialect.charset.encode(program.name)[: tap.NAME_LENGTH].ljust(tap.NAME_LENGTH)
    start = tap.NO_START if program.start is None else program.start
    header = tap.Header(tap.PROGRAM, name, len(data), start, len(program.stored))
    return tap.file_blocks(header, data)


def _zx81_tape(program: BasicProgram, suffix: str) -> tuple[bytes, list[str]]:
    system, display = program.system, program.display
    if not display:
        display, system = layout.FULL_DISPLAY, _cleared_system(program.system)
    room = layout.RAM_END - layout.PROGRAM - len(display) - _STACKS // 2
    _check_fit(program, room + layout.RAM)
    data = p_file.Saved(system, program.stored, display, program.variables).write(program.start)

    warnings: list[str] = []
    if len(program.stored + program.variables) > room:
        warnings.append(Notice("big program", "it loads only on a ZX81 with more than 16K"))
    blocks = [tape_name(program.name) + data, *program.tape]
    if suffix in (".tzx", ".p81"):
        return tzx.write_zx81_tzx(blocks) if suffix == ".tzx" else b"".join(blocks), warnings
    if program.tape:
        text = f"a {suffix} file holds one program, so the rest are left out: name a .p81 file"
        warnings.append(Notice("left out", text))
    return data, warnings


def _cleared_system(saved: bytes = b"") -> bytes:
    """System variables for a cleared screen, with the seed and speed of any `saved` ones."""
    memory = bytearray(layout.PROGRAM)
    for address, value in _CLEARED_ZX81.items():
        size = 1 if value < 256 else 2
        memory[address : address + size] = value.to_bytes(size, "little")
    for address in (layout.SEED, layout.SEED + 1, layout.CDFLAG) if saved else ():
        memory[address] = saved[address - layout.VERSN]
    return bytes(memory[layout.VERSN :])


def _check_fit(program: BasicProgram, room: int) -> None:
    if (size := len(program.stored + program.variables)) > room:
        sizes = f"it has {size:,} bytes, and there is room for {room:,}"
        raise TranslationError(f"it is too big for a {program.dialect.title} to load: {sizes}")
