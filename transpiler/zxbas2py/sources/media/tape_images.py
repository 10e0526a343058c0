"""The rarer images of a tape: .pzx, .csw and EightyOne's .t81."""

import re
import struct
import zlib
from collections.abc import Iterator

from zxbas2py.errors import TranslationError
from zxbas2py.sources.media.zx81_tape import tape_name

Part = bytes | Iterator[float]  # a block, or sound as the seconds between its edges
CLOCK = 3_500_000  # T-states a second
_LONGEST_PILOT = 400  # bytes of a PZX's pulses; more than that spell out data
_MOST_PULSES = 30_000_000


def pzx_parts(data: bytes) -> Iterator[Part]:
    at = 0
    while at + 8 <= len(data):
        tag, length = struct.unpack_from("<4sI", data, at)
        body, at = data[at + 8 : at + 8 + length], at + 8 + length
        if tag == b"DATA" and len(body) > 8:  # after the pulses of a 0 and of a 1
            bits = int.from_bytes(body[:4], "little") & 0x7FFFFFFF
            yield body[8 + 2 * (body[6] + body[7]) :][: bits // 8]
        elif tag == b"PULS" and len(body) > _LONGEST_PILOT:
            yield _pzx_pulses(body)


def _pzx_pulses(body: bytes) -> Iterator[float]:
    """A word with its top bit set is a count of repeats, or else the top half of a length."""
    words = iter(struct.unpack_from(f"<{len(body) // 2}H", body))
    for word in words:
        count, length = (word & 0x7FFF, next(words, 0)) if word > 0x8000 else (1, word)
        if length >= 0x8000:
            length = (length & 0x7FFF) << 16 | next(words, 0)
        yield from [length / CLOCK] * (count if length else count % 2)


def csw_parts(data: bytes) -> Iterator[Part]:
    head = data[:52].ljust(52, b"\0")
    if head[23] == 1:  # the format's version
        yield csw_pulses(data[32:], int.from_bytes(head[25:27], "little"), head[27])
    else:
        yield csw_pulses(data[52 + head[35] :], int.from_bytes(head[25:29], "little"), head[33])


def csw_pulses(body: bytes, rate: int, compression: int) -> Iterator[float]:
    """Each byte counts a pulse's samples. A zero stands before a count of four bytes."""
    try:
        counts = zlib.decompressobj().decompress(body, _MOST_PULSES) if compression > 1 else body
    except zlib.error:
        raise TranslationError("the compressed sound is damaged") from None
    for count in re.finditer(rb"\0(.{4})|(.)", counts, re.DOTALL):
        yield int.from_bytes(count[1] or count[2], "little") / max(rate, 1)


def t81_parts(data: bytes) -> Iterator[Part]:
    """Each entry has a title and a length as text. A silence has no bytes."""
    at = 4
    while length := re.match(rb"\d+", data[at + 32 : at + 48]):
        title, at = data[at : at + 32].partition(b"\0")[0].decode("latin-1"), at + 48
        if title != "<Silence>":
            body, at = data[at : at + int(length[0])], at + int(length[0])
            if not title.startswith("<"):
                yield tape_name(title) + body if body[:1] in (b"\0", b"\1", b"\xff") else body
