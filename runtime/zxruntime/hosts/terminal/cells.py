"""The characters that stand for a cell of eight by eight pixels."""

from functools import lru_cache

from zxruntime.language.charsets import SPECTRUM
from zxruntime.machines.font import GLYPHS
from zxruntime.machines.spectrum.display import BLOCK_CHARACTERS, BLOCKS, INVERT

_BRAILLE = 0x2800
_DOTS = ((1, 8), (2, 16), (4, 32), (64, 128))  # by row and column
_THIN = 20  # a cell with no more pixels than this holds lines, which must not be thinned away


def _known_shapes() -> dict[bytes, tuple[str, str, bool]]:
    """For each shape: its text in one column and in two, and whether its colours are swapped."""
    shapes = {}
    for code in range(32, 128):
        shape, letter = GLYPHS[8 * (code - 32) :][:8], SPECTRUM.characters[code]
        shapes[shape] = letter, letter + " ", False
        shapes[shape.translate(INVERT)] = letter, letter + " ", True
    for bits, block in enumerate(BLOCK_CHARACTERS[1:15], 1):
        left, right = bits & 0b1010, bits & 0b0101
        wide = BLOCK_CHARACTERS[left | left >> 1] + BLOCK_CHARACTERS[right | right << 1]
        shapes[BLOCKS[bits]] = block, wide, False
    # The ZX81's greys. Few fonts have its half greys, so braille stands in for those.
    for grey in (b"\xaa\x55" * 2, b"\x55\xaa" * 2):
        shapes[grey * 2] = "▒", "▒▒", False
        for half, dots in ((grey + bytes(4), "⠛"), (bytes(4) + grey, "⣤")):
            shapes[half] = dots, dots * 2, False
            shapes[half.translate(INVERT)] = dots, dots * 2, True
    return shapes


_KNOWN = _known_shapes()


def is_drawing(shape: bytes) -> bool:
    """True for a shape that is neither a letter nor a block graphic."""
    return shape not in _KNOWN


@lru_cache(maxsize=4096)
def characters(shape: bytes, width: int) -> tuple[str, bool]:
    """A shape's text in one or two columns, and whether its colours are swapped."""
    if known := _KNOWN.get(shape):
        return known[0] if width == 1 else known[1], known[2]
    pixels = int.from_bytes(shape).bit_count()
    if swapped := pixels >= 64 - _THIN // 2:  # a line that is drawn in the colour of the paper
        shape, pixels = shape.translate(INVERT), 64 - pixels
    span = 4 // width  # pixels across each dot
    needed = 1 if pixels <= _THIN else span
    text = ""
    for character in range(width):
        dots = 0
        for row, pair in enumerate(_DOTS):
            for column, dot in enumerate(pair, 2 * character + 1):
                mask = (1 << span) - 1 << 8 - span * column
                count = sum((line & mask).bit_count() for line in shape[2 * row : 2 * row + 2])
                dots |= dot * (count >= needed)
        text += chr(_BRAILLE + dots) if dots else " "
    return text, swapped
