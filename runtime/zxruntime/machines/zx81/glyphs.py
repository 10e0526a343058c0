"""The shapes of the ZX81's characters, and a screen of them as a picture or as text."""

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
_BLANKS = bytes(8 * NOT_A_GLYPH)  # for the codes that are no glyphs
_SHAPES = CHARACTER_SET + _BLANKS + bytes(byte ^ 0xFF for byte in CHARACTER_SET) + _BLANKS
# For each of a character's eight rows, a table from its code to its pixels.
_PIXEL_ROWS = [_SHAPES[row::8] for row in range(8)]

_PLAIN, _INVERTED = ZX81.characters[:NOT_A_GLYPH], ZX81.characters[INVERSE : INVERSE + NOT_A_GLYPH]
_UNKNOWN = "\ufffd" * NOT_A_GLYPH  # only POKE puts these on the screen
_A = ZX81.codes["A"]
_NARROW = _PLAIN + _UNKNOWN + _INVERTED[:QUOTE] + _PLAIN[QUOTE:_A] + _INVERTED[_A:] + _UNKNOWN


def picture(screen: bytes) -> bytes:
    """A Spectrum's display: in each third, every cell's first pixel row, then its second..."""
    thirds = (screen[at : at + 256] for at in range(0, len(screen), 256))
    pixels = b"".join(third.translate(row) for third in thirds for row in _PIXEL_ROWS)
    return pixels + _BLACK_ON_WHITE


def plain_text(codes: bytes | bytearray) -> str:
    """Text with a narrow character for each code: inverse digits and signs look like plain ones."""
    return codes.decode("latin-1").translate(_NARROW)
