"""The .tzx file, which holds any machine's tape. Timing, loops and jumps are passed over."""

import re
import struct
from collections.abc import Iterable, Iterator

from zxbas2py.notices import Notice
from zxbas2py.sources.media.spectrum_tape import is_padding, next_header
from zxbas2py.sources.media.tape_images import CLOCK, Part, csw_pulses
from zxruntime.formats.tap import checksum_ok

SIGNATURE = b"ZXTape!\x1a"
_HEADING = SIGNATURE + bytes((1, 20))  # the format's version
_STANDARD, _GENERALISED = 0x10, 0x19
_PLAIN_DATA = (_STANDARD, 0x11, 0x14)  # at standard speed, at turbo speed, and with no pilot tone
_DIRECT, _CSW = 0x15, 0x18  # recordings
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
# Early versions of EightyOne followed a draft: flags, no pilot or sync, and then the last two.
_DRAFT_HEAD = re.compile(rb"[\x00\x01]\x00{5}([^\x00])\x02")
_ZX81_PULSES = (4, 9)  # for a 0 and for a 1
_ZX81_HIGH, _ZX81_LOW, _ZX81_GAP = 530, 520, 4689  # in T-states
_START_HIGH = 3


def tzx_parts(data: bytes) -> Iterator[Part | Notice]:
    """The blocks and recordings in file order, with what there is of one that is cut off."""
    at = len(_HEADING)
    while at < len(data):
        kind = data[at]
        fixed, width, unit = _SHAPES.get(kind, _ANY_OTHER)
        start = at + 1 + fixed
        end = start + unit * int.from_bytes(data[start - width : start], "little")
        is_known = kind in _SHAPES or kind in (_GENERALISED, _CSW)
        is_whole = end <= len(data) and (kind != _STANDARD or checksum_ok(data[start:end]))
        # A damaged block's length may be wrong, so go on from any header that it covers.
        header = None if is_known and is_whole else next_header(data, at + 4, end)
        if header and data[header - 3] == _STANDARD:
            end = header - 3
        body = data[start:end]
        if kind in _PLAIN_DATA:
            yield body
        elif kind == _GENERALISED:
            yield _generalised_data(body)
        elif kind == _DIRECT:
            yield _direct_pulses(body, int.from_bytes(data[at + 1 : at + 3], "little"))
        elif kind == _CSW and len(body) > 10:
            yield csw_pulses(body[10:], int.from_bytes(body[2:5], "little"), body[5])
        elif end > len(data) and not is_padding(data[at:]):
            rest = f"the last {len(data) - at:,} bytes of the file"
            yield Notice("damaged tape", f"{rest} are no tape block, and were passed over")
        at = end


def _direct_pulses(body: bytes, step: int) -> Iterator[float]:
    """Each bit is the level for `step` T-states."""
    levels = f"{int.from_bytes(body):0{8 * len(body)}b}"
    return ((run.end() - run.start()) * step / CLOCK for run in re.finditer("0+|1+", levels))


def _generalised_data(body: bytes) -> bytes:
    """The bytes of a block that spells out its own pulses, which is how ZX81 tapes are kept."""
    if draft := _DRAFT_HEAD.match(body):
        return body[draft.end() + 4 * draft[1][0] + 3 :]  # after the symbols, used bits and pause
    if len(body) < _GENERALISED_HEAD.size:
        return b""
    _, runs, run_pulses, run_symbols, bits, pulses, symbols = _GENERALISED_HEAD.unpack_from(body)
    if symbols != 2:  # then they are not plain bits
        return b""
    pilot = (run_symbols or 256) * (2 * run_pulses + 1) + 3 * runs if runs else 0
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
        symbols += struct.pack(f"<B{most}H", _START_HIGH, *lengths, *[0] * (most - len(lengths)))
    data = _HEADING
    for block in blocks:
        body = _GENERALISED_HEAD.pack(_PAUSE, 0, 0, 0, 8 * len(block), most, 2) + symbols + block
        data += struct.pack("<BI", _GENERALISED, len(body)) + body
    return data
