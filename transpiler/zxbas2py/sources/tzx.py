"""The data blocks of a .tzx file, in file order. Timing, loops and jumps are passed over."""

from collections.abc import Iterator

from zxbas2py.errors import TranslationError

SIGNATURE = b"ZXTape!\x1a"
_FIRST_BLOCK = 10
_GENERALISED = 0x19
_DATA = (0x10, 0x11, 0x14)  # standard speed, turbo speed, pure data
_SOUND = (0x15, 0x18)  # direct recording, CSW recording

# By block ID: the size of its fixed part, which ends with a count of this width, and the bytes
# for each one counted.
_SHAPES = {
    0x10: (4, 2, 1),
    0x11: (18, 3, 1),
    0x12: (4, 0, 0),
    0x13: (1, 1, 2),
    0x14: (10, 3, 1),
    0x15: (8, 3, 1),
    0x21: (1, 1, 1),
    0x26: (2, 2, 2),
    0x28: (2, 2, 1),
    0x30: (1, 1, 1),
    0x31: (2, 1, 1),
    0x32: (2, 2, 1),
    0x33: (1, 1, 3),
    0x34: (8, 0, 0),
    0x35: (20, 4, 1),
    0x40: (4, 3, 1),
    0x5A: (9, 0, 0),
    **dict.fromkeys((0x20, 0x23, 0x24), (2, 0, 0)),
    **dict.fromkeys((0x22, 0x25, 0x27), (0, 0, 0)),
}
_ANY_OTHER = (4, 4, 1)  # the format's rule for later additions


def data_blocks(data: bytes) -> list[bytes]:
    blocks, recorded = [], False
    for kind, body in _walk(data):
        recorded |= kind in _SOUND
        if kind in _DATA:
            blocks.append(body)
        elif kind == _GENERALISED:
            blocks.append(_generalised_data(body))
    blocks = [block for block in blocks if block]
    if not blocks:
        held = "only recorded sound" if recorded else "no data"
        raise TranslationError(f"the tape holds {held}, and no BASIC program")
    return blocks


def _walk(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = _FIRST_BLOCK
    while at < len(data):
        kind = data[at]
        fixed, width, unit = _SHAPES.get(kind, _ANY_OTHER)
        start = at + 1 + fixed
        end = start + unit * int.from_bytes(data[start - width : start], "little")
        if end > len(data):
            raise TranslationError(
                f"the tape is cut off or damaged: the block at byte {at:,} "
                "runs past the end of the file"
            )
        yield kind, data[start:end]
        at = end


def _generalised_data(body: bytes) -> bytes:
    """The bytes of a block that spells out its own pulses, which is how ZX81 tapes are kept."""
    if len(body) < 14 or body[13] != 2:  # anything but two symbols is not plain bits
        return b""
    pilot_runs, bits = int.from_bytes(body[2:6], "little"), int.from_bytes(body[8:12], "little")
    pilot = (body[7] or 256) * (2 * body[6] + 1) + 3 * pilot_runs if pilot_runs else 0
    start = 14 + pilot + 2 * (2 * body[12] + 1)
    return body[start : start + bits // 8]
