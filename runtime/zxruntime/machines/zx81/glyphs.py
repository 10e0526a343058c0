"""The shapes of the ZX81's characters, and a screen of them as a picture or as text."""

from functools import cache

from zxruntime.language.charsets import SPECTRUM, ZX81
from zxruntime.machines.font import GLYPHS
from zxruntime.machines.zx81.layout import COLUMNS, INVERSE, NOT_A_GLYPH, QUOTE, ROWS

_BLACK_ON_WHITE = bytes([0x38]) * (ROWS * COLUMNS)
_GREY = b"\xaa\x55\xaa\x55"


def _block(code: int) -> bytes:
    """Bits 0 to 2 of the code are the top left, top right and bottom left quarters."""
    top = 0xF0 * (code & 1) | 0x0F * (code >> 1 & 1)
    return bytes([top] * 4 + [0xF0 * (code >> 2)] * 4)


def _letter(character: str) -> bytes:
    at = (SPECTRUM.codes[character] - ord(" ")) * 8
    return GLYPHS[at : at + 8]


CHARACTER_SET = b"".join(
    (
        *map(_block, range(8)),
        _GREY * 2,
        bytes(4) + _GREY,
        _GREY + bytes(4),
        *map(_letter, ZX81.characters[QUOTE:NOT_A_GLYPH]),
    )
)


@cache
def _pixel_rows() -> list[bytes]:
    """For each of a character's eight rows, a table from its code to its pixels."""
    blank = bytes(NOT_A_GLYPH)
    tables = []
    for row in range(8):
        plain = CHARACTER_SET[row::8]
        tables.append(plain + blank + bytes(byte ^ 0xFF for byte in plain) + blank)
    return tables


def picture(screen: bytes) -> bytes:
    """A Spectrum's display: in each third, every cell's first pixel row, then its second..."""
    thirds = (screen[at : at + 256] for at in range(0, len(screen), 256))
    rows = _pixel_rows()
    return b"".join(third.translate(row) for third in thirds for row in rows) + _BLACK_ON_WHITE


def plain_text(codes: bytes | bytearray) -> str:
    """Text with a narrow character for each code: inverse digits and signs look like plain ones."""
    return codes.decode("latin-1").translate(_narrow())


@cache
def _narrow() -> str:
    shown = ZX81.characters
    unknown = "\ufffd" * NOT_A_GLYPH  # only POKE puts these on the screen
    first_letter = ZX81.codes["A"]
    inverse = (
        shown[INVERSE : INVERSE + QUOTE]
        + shown[QUOTE:first_letter]
        + shown[INVERSE + first_letter : INVERSE + NOT_A_GLYPH]
    )
    return shown[:NOT_A_GLYPH] + unknown + inverse + unknown
