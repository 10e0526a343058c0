"""The display file: its layout, and moving, clearing and reading its cells."""

from functools import cache, lru_cache

from zxruntime.machines.spectrum.sysvars import CHARS

PIXELS, ATTRIBUTES, END = 16384, 22528, 23296
ROM_CHARS = 15360  # what CHARS holds for the ROM's font: 256 bytes before the space
FONT = ROM_CHARS + 256
INVERT = bytes(range(255, -1, -1))  # for bytes.translate

# The address of the top line of each row of cells. The other seven follow at steps of 256.
ROWS = [PIXELS | (row & 24) << 8 | (row & 7) << 5 for row in range(32)]

_HALVES = (0x00, 0x0F, 0xF0, 0xFF)
BLOCKS = [bytes([_HALVES[n & 3]] * 4 + [_HALVES[n >> 2]] * 4) for n in range(16)]  # codes 128 on
BLOCK_CHARACTERS = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"


def clear_rows(memory: bytearray, first: int, attribute: int) -> None:
    """Blank the rows from `first` to the foot of the screen."""
    first = min(max(first, 0), 24)
    whole = (first + 7) // 8 * 8  # from here on the rows fill thirds, which are in one piece
    memory[ROWS[whole] : ATTRIBUTES] = bytes(256 * (24 - whole))
    if blank := bytearray(32 * (whole - first)):
        for at in range(ROWS[first], ROWS[first] + 2048, 256):
            memory[at : at + len(blank)] = blank
    memory[ATTRIBUTES + 32 * first : END] = bytes((attribute,)) * (32 * (24 - first))


def scroll(memory: bytearray, first: int, attribute: int) -> None:
    """Move the rows below `first` up by one, and blank the last."""
    first = min(max(first, 0), 23)
    old = memory[PIXELS:ATTRIBUTES]
    new = old[32:] + bytes(32)  # right for all but the last row of each third
    old += bytes(2048)
    for at in range(0, 6144, 256):
        new[at + 224 : at + 256] = old[at + 2048 : at + 2080]
    for third in range(0, first, 8):  # the rows above `first` stay
        size = 32 * min(first - third, 8)
        for at in range(256 * third, 256 * third + 2048, 256):
            new[at : at + size] = old[at : at + size]
    memory[PIXELS:ATTRIBUTES] = new
    at = ATTRIBUTES + 32 * first
    memory[at:END] = memory[at + 32 : END] + bytes((attribute,)) * 32


def font(memory: bytearray) -> bytes:
    """The shapes that CHARS points to."""
    at = (memory[CHARS] | memory[CHARS + 1] << 8) + 256 & 65535
    return bytes(memory[at : at + 768])


@lru_cache(maxsize=8)
def codes_by_shape(font: bytes, first: int = 32) -> dict[bytes, int]:
    """For each shape in a font, plain or inverse, the lowest code that has it."""
    codes: dict[bytes, int] = {}
    for code, at in enumerate(range(0, len(font), 8), first):
        codes.setdefault(font[at : at + 8], code)
        codes.setdefault(font[at : at + 8].translate(INVERT), code)
    return codes


def as_text(screen: bytes, characters: dict[bytes, str]) -> list[str]:
    """24 rows of text. A cell that is no known character becomes the nearest block graphic."""
    known = characters | dict(zip(BLOCKS, BLOCK_CHARACTERS, strict=True))

    @cache  # most rows are blank
    def text(pixels: bytes) -> str:
        cells = (pixels[column::32] for column in range(32))
        return "".join(known.get(cell) or _nearest_block(cell) for cell in cells)

    starts = (range(top - PIXELS, top - PIXELS + 2048, 256) for top in ROWS[:24])
    return [text(b"".join([screen[at : at + 32] for at in row])) for row in starts]


def _nearest_block(cell: bytes) -> str:
    """Any ink in a quarter fills it, so that thin lines do not vanish."""
    pixels = int.from_bytes(cell, "big")
    quarters = (0x0F0F0F0F << 32, 0xF0F0F0F0 << 32, 0x0F0F0F0F, 0xF0F0F0F0)
    return BLOCK_CHARACTERS[sum(1 << n for n, mask in enumerate(quarters) if pixels & mask)]
