"""Reading blocks from the crossings of one track, in each machine's encoding."""

from typing import NamedTuple

import numpy as np

from zxbas2py.sources.media.sound.samples import Array


class Reading(NamedTuple):
    """One track's version of a block. It may run on into the noise after it."""

    start: float  # seconds
    end: float
    bits: Array
    doubts: Array  # the numbers of the bits that were hard to read
    size: int  # of the bits before the noise


def _within(values: Array, bounds: tuple[float, float]) -> Array:
    return (bounds[0] < values) & (values < bounds[1])


def _runs(flags: Array, least: int) -> Array:
    """The start and the end of each run of true flags."""
    runs = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return np.asarray(runs[runs[:, 1] - runs[:, 0] >= least])


# A Spectrum's block is a pilot tone, one short cycle, and a cycle for each bit. Lengths are
# fractions of the pilot's cycle, which makes up for the deck's speed.
_PILOT = 1020e-6, 1550e-6  # seconds for a cycle; the ROM's is 1,239 microseconds
_LEAST_PILOT = 200  # crossings
_ZERO, _ONE = 855 / 2168, 1710 / 2168
_SYNC = 0.65  # is longer than the short cycle, however that is distorted
_SOUND, _SUSPECT = 0.11, 0.145  # distances from a bit's length
_SILENCE = 1e-5  # of full scale
_WINDOW = 256  # bits, of which a quarter are unsound once the block has ended
_MOST_BITS = 8 << 16


def spectrum_blocks(crossings: Array) -> tuple[list[Reading], int]:
    """The blocks that have ended, and the first crossing that a later block may need."""
    times, levels = crossings["time"], crossings["level"].astype(np.float32)
    cycles = times[2:] - times[:-2]
    readings: list[Reading] = []
    reached = 0
    for _, stop in _runs(_within(cycles, _PILOT), _LEAST_PILOT):
        pilot = slice(stop - _LEAST_PILOT, stop)
        unit, level = np.median(cycles[pilot]), np.median(levels[pilot])
        if stop < reached or level < _SILENCE:  # ones on a slow deck, or rounding errors
            continue
        found = []
        for first in (stop, stop + 1):  # either edge may begin a cycle
            lengths = cycles[first : first + 2 * _MOST_BITS : 2] / unit
            if len(lengths) < _WINDOW:
                return readings, max(pilot.start - 2, 0)
            # After a click, the pilot may go on too briefly to be found again.
            skipped = _runs(abs(lengths[: _WINDOW // 2] - 1) < 0.08, 8).max(initial=0)
            if skipped == _WINDOW // 2:
                continue
            skipped += np.argmax(lengths[skipped : skipped + 3] < _SYNC) + 1
            lengths, first = lengths[skipped:], first + 2 * skipped
            errors = np.minimum(abs(lengths - _ZERO), abs(lengths - _ONE))
            is_unsound = (errors > _SOUND) | (levels[first::2][: len(errors)] < level / 30)
            counts = np.cumsum(is_unsound)
            ends = np.flatnonzero(counts[_WINDOW:] - counts[:-_WINDOW] > _WINDOW // 4)
            if not len(ends) and len(lengths) + skipped < _MOST_BITS:
                return readings, max(pilot.start - 2, 0)
            end = ends[0] + _WINDOW if len(ends) else len(lengths)
            size = int(_runs(~is_unsound[:end], 20).max(initial=0))
            bits = lengths[:end] > (_ZERO + _ONE) / 2
            doubts = np.flatnonzero(errors[:end] > _SUSPECT)
            found.append(Reading(times[first], times[first + 2 * size], bits, doubts, size))
        readings += found
        reached = stop + 2 * max((reading.size for reading in found), default=0)
    return readings, max(len(times) - 2 * _LEAST_PILOT, 0)


# A ZX81's bit is a burst of four or nine pulses, and then a gap. Lengths are in seconds.
_BURST, _GAP = (0.7e-3, 4e-3), (0.6e-3, 2.2e-3)
_BETWEEN = 2.05e-3  # a 0's burst and a 1's, even as converters of .p files time them
_JITTER = 0.35e-3  # of one gap from the next
_LEAST_BITS = 400
_EDGE = 32  # bits by which the ends of a run are uncertain


def zx81_blocks(crossings: Array) -> tuple[list[Reading], int]:
    """As `spectrum_blocks`. A block is a long run of regular bits."""
    times, levels = crossings["time"], crossings["level"]
    rises = np.flatnonzero(levels[:-2] > 0)
    bursts, gaps = times[rises + 1] - times[rises], times[rises + 2] - times[rises + 1]
    is_regular = _within(bursts, _BURST) & _within(gaps, _GAP)
    is_regular &= abs(np.diff(gaps, append=0)) < _JITTER
    counts = np.convolve(np.r_[is_regular, 0], np.ones(2 * _EDGE))[_EDGE:][: len(rises)]
    readings: list[Reading] = []
    for start, stop in _runs(counts > 1.2 * _EDGE, _LEAST_BITS):
        part = slice(max(start - _EDGE, 0), stop + _EDGE)
        if stop > len(rises) - 4 * _EDGE:
            return readings, rises[part.start]
        # An edge that is misplaced moves length between a burst and its gap.
        slack = gaps[part] - np.median(gaps[part])
        lengths = bursts[part] + np.where(slack < 2e-3, slack / 2, 0)
        is_long = lengths > _BETWEEN
        if is_long.all() or not is_long.any():
            continue
        zero, one = np.median(lengths[~is_long]), np.median(lengths[is_long])
        errors = np.minimum(abs(lengths - zero), abs(lengths - one)) / (one - zero)
        doubts = np.flatnonzero((errors > 0.36) | (abs(slack) > 2 * _JITTER))
        when = times[rises[start]], times[rises[stop]]
        readings.append(Reading(*when, lengths > (zero + one) / 2, doubts, stop - start))
    return readings, max(len(times) - 4 * _LEAST_BITS, 0)
