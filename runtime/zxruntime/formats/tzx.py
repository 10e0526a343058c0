"""The .tzx file, which holds any machine's tape. Timing, loops and jumps are passed over."""

import struct
from collections.abc import Iterable

SIGNATURE = b"ZXTape!\x1a"
_HEADING = SIGNATURE + bytes((1, 20))  # the format's version
_STANDARD, _GENERALISED = 0x10, 0x19
_PLAIN_DATA = (_STANDARD, 0x11, 0x14)  # at standard speed, at turbo speed, and with no pilot tone
_SOUND = (0x15, 0x18)  # direct recording, CSW recording
_PAUSE = 1000  # milliseconds after a block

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

# A generalised block begins with its pause, then describes its pilot tone and its data: for each,
# how many symbols are played, the most pulses in a symbol, and how many symbols are defined.
_GENERALISED_HEAD = struct.Struct("<HIBBIBB")
_ZX81_PULSES = (4, 9)  # for a 0 and for a 1
_ZX81_HIGH, _ZX81_LOW, _ZX81_GAP = 530, 520, 4689  # in T-states
_START_HIGH = 3


def read_tzx(data: bytes) -> tuple[list[bytes], bytes]:
    """The data blocks in file order, and any bytes at the end that make no block.

    Raises ValueError if there is no data, and gives what there is of a block that is cut off.
    """
    blocks: list[bytes] = []
    recorded, at = False, len(_HEADING)
    while at < len(data):
        kind = data[at]
        fixed, width, unit = _SHAPES.get(kind, _ANY_OTHER)
        start = at + 1 + fixed
        end = start + unit * int.from_bytes(data[start - width : start], "little")
        if end > len(data) and kind not in (*_PLAIN_DATA, _GENERALISED):
            break
        if kind in _PLAIN_DATA:
            blocks.append(data[start:end])
        elif kind == _GENERALISED:
            blocks.append(_generalised_data(data[start:end]))
        recorded |= kind in _SOUND
        at = end
    if not any(blocks):
        held = "only recorded sound" if recorded else "no data"
        raise ValueError(f"the tape holds {held}, and no BASIC program")
    return [block for block in blocks if block], data[at:]


def _generalised_data(body: bytes) -> bytes:
    """The bytes of a block that spells out its own pulses, which is how ZX81 tapes are kept."""
    if len(body) < _GENERALISED_HEAD.size:
        return b""
    _, runs, pilot_pulses, pilot_symbols, bits, pulses, symbols = _GENERALISED_HEAD.unpack_from(
        body
    )
    if symbols != 2:  # then they are not plain bits
        return b""
    pilot = (pilot_symbols or 256) * (2 * pilot_pulses + 1) + 3 * runs if runs else 0
    start = _GENERALISED_HEAD.size + pilot + symbols * (2 * pulses + 1)
    return body[start : start + bits // 8]


def write_tzx(blocks: Iterable[bytes]) -> bytes:
    """A Spectrum's or a TS2068's tape."""
    return _HEADING + b"".join(struct.pack("<BHH", _STANDARD, _PAUSE, len(b)) + b for b in blocks)


def write_zx81_tzx(blocks: Iterable[bytes]) -> bytes:
    """Each block is a program's name and then its bytes."""
    most, symbols = 2 * max(_ZX81_PULSES), b""
    for count in _ZX81_PULSES:
        lengths = [_ZX81_HIGH, _ZX81_LOW] * (count - 1) + [_ZX81_HIGH, _ZX81_GAP]
        symbols += struct.pack(f"<B{len(lengths)}H", _START_HIGH, *lengths).ljust(
            1 + 2 * most, b"\0"
        )
    data = _HEADING
    for block in blocks:
        body = _GENERALISED_HEAD.pack(_PAUSE, 0, 0, 0, 8 * len(block), most, 2) + symbols + block
        data += struct.pack("<BI", _GENERALISED, len(body)) + body
    return data
