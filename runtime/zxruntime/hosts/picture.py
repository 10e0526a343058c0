"""From the 6912 bytes of a Spectrum display to pixels, and to a PNG file.

In the TS2068's extended-colour mode a picture is longer: it has 768 attributes for each of a cell's
eight lines, from the top one down.
"""

import zlib
from functools import lru_cache

WIDTH, HEIGHT = 256, 192
ROWS, COLUMNS = 24, 32
ATTRIBUTES = 6144
MARGIN = 16  # the least border that is shown, in pixels
FLASH_SECONDS = 0.32  # 16 frames in each phase

# Eight colours and then their bright forms. The bits of a colour are blue, red and green.
PALETTE = [
    (level * (colour >> 1 & 1), level * (colour >> 2), level * (colour & 1))
    for level in (215, 255)
    for colour in range(8)
]

_INK = bytes(attribute >> 3 & 8 | attribute & 7 for attribute in range(256))
_PAPER = bytes(attribute >> 3 & 15 for attribute in range(256))
_STEADY = bytes(attribute & 127 for attribute in range(256))
_SWAPPED = bytes(a & 64 | (a & 7) << 3 | a >> 3 & 7 if a & 128 else a for a in range(256))
_BIT_MASKS = [bytes(255 * (byte >> bit & 1) for byte in range(256)) for bit in range(7, -1, -1)]


def in_phase(picture: bytes, swapped: bool) -> bytes:
    """The picture as it looks in one phase of FLASH, with nothing left flashing."""
    return picture[:ATTRIBUTES] + picture[ATTRIBUTES:].translate(_SWAPPED if swapped else _STEADY)


def colours(attribute: int) -> tuple[int, int]:
    """Ink and paper, as places in PALETTE."""
    return _INK[attribute], _PAPER[attribute]


def row_bytes(picture: bytes, row: int) -> tuple[bytes, bytes]:
    """A row of characters: its eight lines of 32 bytes from the top down, and its attributes.

    There are 32 attributes, or else 32 for each line.
    """
    top = (row & 24) << 8 | (row & 7) << 5
    lines = b"".join([picture[at : at + COLUMNS] for at in range(top, top + 2048, 256)])
    starts = range(ATTRIBUTES + COLUMNS * row, len(picture), ROWS * COLUMNS)
    return lines, b"".join([picture[at : at + COLUMNS] for at in starts])


@lru_cache(maxsize=4 * ROWS)
def row_pixels(lines: bytes, attributes: bytes) -> bytes:
    """The 256 by 8 pixels of a row, as places in PALETTE.

    Long integers choose between ink and paper for the same bit of all 256 bytes at once.
    """
    attributes *= len(lines) // len(attributes)
    paper = int.from_bytes(attributes.translate(_PAPER))
    to_ink = int.from_bytes(attributes.translate(_INK)) ^ paper
    pixels = bytearray(WIDTH * 8)
    for place, masks in enumerate(_BIT_MASKS):
        pixels[place::8] = (paper ^ to_ink & int.from_bytes(lines.translate(masks))).to_bytes(WIDTH)
    return bytes(pixels)


def to_pixels(picture: bytes) -> bytes:
    return b"".join(row_pixels(*row_bytes(picture, row)) for row in range(ROWS))


def png(picture: bytes, border: int, scale: int = 2) -> bytes:
    """The picture in its border, with flashing cells in their normal phase."""
    pixels = to_pixels(picture)
    width, side = WIDTH + 2 * MARGIN, bytes([border]) * MARGIN
    above = [bytes([border]) * width] * MARGIN
    lines = [side + pixels[at : at + WIDTH] + side for at in range(0, len(pixels), WIDTH)]
    data = bytearray()
    for line in above + lines + above:
        wide = bytearray(1 + width * scale)  # the first byte says that the line has no filter
        for place in range(scale):
            wide[1 + place :: scale] = line
        data += wide * scale
    size = (width * scale).to_bytes(4) + ((HEIGHT + 2 * MARGIN) * scale).to_bytes(4)
    chunks = (
        b"IHDR" + size + bytes([8, 3, 0, 0, 0]),  # eight bits a pixel, from a palette
        b"PLTE" + b"".join(map(bytes, PALETTE)),
        b"IDAT" + zlib.compress(data, 9),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
