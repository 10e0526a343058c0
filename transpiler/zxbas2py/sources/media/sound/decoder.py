"""From samples to a tape's blocks: every track is read, and the best reading of each block wins."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from zxbas2py.sources.media.damage import Recorded
from zxbas2py.sources.media.sound import bits, edges
from zxbas2py.sources.media.sound.bits import Reading
from zxbas2py.sources.media.sound.samples import Array
from zxbas2py.sources.media.zx81_tape import is_named_program
from zxruntime.formats import p_file, tap

_BATCH = 8  # frames that are gathered before a track is read
_ENDING = 3000  # slow crossings, which end whatever block is open
_PILOT_SECONDS = 6
_QUORUM = 3


def decode(stream: Iterator[Array]) -> list[Recorded]:
    """The blocks in order. An empty one marks a signal that could not be read."""
    waiting: dict[edges.Track, list[Array]] = defaultdict(list)
    readings: dict[bool, list[Reading]] = {False: [], True: []}

    def read(track: edges.Track) -> None:
        crossings = np.concatenate(waiting[track])
        found, used = (bits.zx81_blocks if track.is_zx81 else bits.spectrum_blocks)(crossings)
        readings[track.is_zx81] += found
        waiting[track] = [crossings[used:].copy()]

    for track, crossings in edges.crossings(stream):
        waiting[track].append(crossings)
        if len(waiting[track]) > _BATCH:
            read(track)
    for track, parts in waiting.items():
        last = max(part["time"].max(initial=0) for part in parts)
        parts.append(np.array([(last + n, n % 2) for n in range(1, _ENDING)], edges.CROSSING))
        read(track)

    blocks = [*map(_zx81_block, _overlapping(readings[True]))]
    header = None
    for group in _overlapping(readings[False]):
        blocks.append(_spectrum_block(group, header))
        if blocks[-1]:
            header = next((file.header for file in tap.files_in(blocks[-1:])), None)
    blocks.sort(key=lambda block: block.start)
    # A flaw in a pilot tone looks like an empty block, and so can a pattern in real data.
    spans = [(block.start - _PILOT_SECONDS, block.end) for block in blocks if block]
    kept: list[Recorded] = []
    for block in blocks:
        if block or not any(start < block.start < end for start, end in spans):
            kept.append(block)
            spans.append((block.start, block.start + _PILOT_SECONDS * (not block)))
    return kept


def _overlapping(readings: Iterable[Reading]) -> list[list[Reading]]:
    groups: list[list[Reading]] = []
    end = -1.0
    for reading in sorted(readings, key=lambda reading: reading.start):
        if reading.start > end + 0.1:
            groups.append([])
        groups[-1].append(reading)
        end = max(end, reading.end)
    return groups


def _recorded(reading: Reading, data: bytes, doubt: int | None) -> Recorded:
    """`doubt` is a bit's number."""
    block = Recorded(data)
    block.start, block.end, block.doubt_time = reading.start, reading.end, reading.start
    if doubt is not None:
        block.doubt = doubt // 8
        block.doubt_time += (reading.end - reading.start) * min(doubt / max(reading.size, 1), 1)
    return block


def _spectrum_block(group: Sequence[Reading], header: tap.Header | None) -> Recorded:
    """The checksum misses two wrong bits in one column, so then several tracks must agree."""
    versions = [(reading, _trimmed(reading, header)) for reading in group]
    good = [(r, data) for r, data in versions if _is_good(data, header)]
    votes = Counter(data for _, data in good)
    for reading, data in sorted(good, key=lambda pair: (-votes[pair[1]], len(pair[0].doubts))):
        columns = reading.doubts[reading.doubts < 8 * len(data)] % 8
        if len(set(columns)) == len(columns) or (len(votes) == 1 and votes[data] >= _QUORUM):
            return _recorded(reading, data, None)
    reading, data = max(versions, key=lambda v: v[0].size - 8 * np.sum(v[0].doubts < v[0].size))
    doubt = int(reading.doubts.min(initial=reading.size))
    # Without its checksum, it cannot pass for a good block on a tape that is written from this.
    return _recorded(reading, data[:-1] if tap.checksum_ok(data) else data, doubt)


def _trimmed(reading: Reading, header: tap.Header | None) -> bytes:
    data, size = np.packbits(reading.bits), round(reading.size / 8)
    if not size:
        return b""
    if header and data[0] == tap.DATA_FLAG:
        return bytes(data[: min(header.length + 2, size + 4)])
    if data[0] == tap.HEADER_FLAG and abs(size - tap.HEADER_BLOCK_SIZE) < 4:
        return bytes(data[: tap.HEADER_BLOCK_SIZE])
    sizes = np.flatnonzero(np.bitwise_xor.accumulate(data) == 0) + 1
    nearest = min(sizes, key=lambda other: abs(other - size), default=size)
    return bytes(data[: nearest if abs(nearest - size) < 4 else size])


def _is_good(data: bytes, header: tap.Header | None) -> bool:
    if header and data[:1] == bytes([tap.DATA_FLAG]):
        return tap.loads(data, tap.DATA_FLAG, header.length)
    return len(data) > 2 and tap.checksum_ok(data)


def _zx81_block(group: Sequence[Reading]) -> Recorded:
    """The reading that is sure for longest. If sure readings differ, doubt begins there."""
    versions = [version for reading in group for version in _zx81_programs(reading)]
    if not versions:
        return _recorded(group[0], b"", 0)
    versions.sort(key=lambda version: np.inf if version.doubt is None else version.doubt)
    best = versions[-1]
    for other in versions:
        if other.doubt is None and other != best:
            best.doubt = len(os.path.commonprefix([other, best]))
    return best


def _zx81_programs(reading: Reading) -> Iterator[Recorded]:
    """The program, if one starts among the first bits. Its system variables give its length."""
    for skipped in range(80):
        if skipped and skipped - 1 not in reading.doubts:
            continue  # no silence comes before it
        if not is_named_program(data := bytes(np.packbits(reading.bits[skipped:]))):
            continue
        name, saved = p_file.split_name(data)
        length = len(name) + p_file.saved_length(saved)
        doubts = reading.doubts[reading.doubts >= skipped] - skipped
        doubt = int(doubts.min(initial=len(reading.bits) - skipped))
        yield _recorded(reading, data[:length], doubt if doubt < 8 * length - 1 else None)
