"""The differences between the Spectrum and the TS2068."""

from typing import NamedTuple

from zxruntime.language import dialects
from zxruntime.machines.font import GLYPHS

_REPORTS = {
    "0": "OK",
    "1": "NEXT without FOR",
    "2": "Variable not found",
    "3": "Subscript wrong",
    "4": "Out of memory",
    "5": "Out of screen",
    "6": "Number too big",
    "7": "RETURN without GOSUB",
    "8": "End of file",
    "9": "STOP statement",
    "A": "Invalid argument",
    "B": "Integer out of range",
    "C": "Nonsense in BASIC",
    "D": "BREAK - CONT repeats",
    "E": "Out of DATA",
    "F": "Invalid file name",
    "G": "No room for line",
    "H": "STOP in INPUT",
    "I": "FOR without NEXT",
    "J": "Invalid I/O device",
    "K": "Invalid colour",
    "L": "BREAK into program",
    "M": "RAMTOP no good",
    "N": "Statement lost",
    "O": "Invalid stream",
    "P": "FN without DEF",
    "Q": "Parameter error",
    "R": "Tape loading error",
    # The 128's, for PLAY
    "d": "Too many brackets",
    "k": "Invalid note name",
    "l": "Number too big",
    "m": "Note out of range",
    "n": "Out of range",
    "o": "Too many tied notes",
    "p": "Bad parameter",
}


class Routines(NamedTuple):
    """The addresses in the ROM that the channels hold."""

    ready: int  # PRINT-OUT
    wants_two: int  # in its place, while a control code waits for two operands
    wants_one: int
    key_input: int
    no_input: int  # it gives report J
    add_character: int  # to the work space


class Model(NamedTuple):
    """The defaults are the Spectrum's."""

    dialect: dialects.Dialect
    font: bytes = GLYPHS
    reports: dict[str, str] = _REPORTS
    frame_rate: int = 50
    channels: int = 23734  # CHANS
    program: int = 23755  # PROG
    stack: int | None = None  # the top of the machine stack, unless that is RAMTOP
    spelt_out: bytes = b""  # the codes below 128 that PRINT shows as keywords
    routines: Routines = Routines(0x09F4, 0x0A6D, 0x0A87, 0x10A8, 0x15C4, 0x0F81)
    cursor_bugs: bool = True  # CHR$ 9 does not move, and CHR$ 8 never goes back to the top row
    no_key: int = 191  # what the keyboard's port reads: on the later boards, the EAR bit is low


def _font_with(shapes: dict[str, str]) -> bytes:
    font = bytearray(GLYPHS)
    for character, rows in shapes.items():
        at = 8 * (ord(character) - 32)
        font[at : at + 8] = bytes.fromhex(rows)
    return bytes(font)


SPECTRUM = Model(dialects.SPECTRUM)
TS2068 = Model(
    dialect=dialects.TS2068,
    font=_font_with({"m": "00006c9292929200", "w": "0000929292926c00"}),
    reports=_REPORTS | {"K": "Invalid color"},
    frame_rate=60,
    channels=26688,
    program=26710,
    stack=25088,
    spelt_out=b"|~",
    routines=Routines(0x0500, 0x0584, 0x059E, 0x0C0E, 0x11BF, 0x0AE7),
    cursor_bugs=False,
    no_key=31,
)
MODELS = {model.dialect: model for model in (SPECTRUM, TS2068)}

BANK_M = 23388  # the 128K ROM's copy of what it last wrote to the paging port
_PAGING = (("OUT", 32765), ("POKE", BANK_M))
_SOUND_PORTS = (65533, 49149)


def needs_128k(keyword: str, where: float | None, value: float | None) -> str | None:
    """A warning, if this OUT or POKE is for the 128K's hardware. None is an unknown number."""
    # The low bits choose a bank and a screen. The rest only make a 128 act as a 48K.
    if (keyword, where) in _PAGING and (value is None or round(value) & 15):
        action = "pages the 128K's RAM"
    elif keyword == "OUT" and where in _SOUND_PORTS:
        action = "writes to the 128K's sound chip"
    else:
        return None
    return f"{keyword} {where:.0f} {action}, which is not supported: it does what it does on a 48K"
