"""Filtering samples, and finding where the result crosses zero.

No one filter suits every tape, so each channel goes through several. Each gives a `Track`.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from zxbas2py.sources.media.sound.samples import RATE, Array, check_length

_FRAME, _MARGIN = 1 << 16, 512  # samples that are filtered at once; those at each end are spoilt
_HERTZ = np.fft.rfftfreq(_FRAME, 1 / RATE).astype(np.float32)
# The Spectrum's tones lie between 800 and 2,050 Hz. The second filter restores lost treble.
_BAND = (1 - np.exp(-((_HERTZ / 450) ** 4))) * np.exp(-((_HERTZ / 2900) ** 6))
_SPECTRUM_FILTERS = _BAND, _BAND * (_HERTZ / 1000) ** 1.5
_PHASES = [np.complex64(np.exp(1j * np.pi * turn / 3)) for turn in range(3)]  # decks shift it
_ZX81_FILTERS = [np.exp(-(((_HERTZ - 3200) / width) ** 2)) for width in (700, 1400)]
_ZX81_SMOOTHING, _ZX81_LEVEL = 6, 192  # samples: about one pulse, and three bits
CROSSING = np.dtype([("time", float), ("level", np.float16)])  # a long block has millions


class Track(NamedTuple):
    is_zx81: bool
    channel: int
    filter: int


def crossings(stream: Iterator[Array]) -> Iterator[tuple[Track, Array]]:
    """A few seconds of a track at a time.

    A ZX81's track follows the bursts of tone, and its level is negative where one ends.
    """
    first = next(stream, np.zeros((0, 1), np.float32))
    silence = np.zeros((_FRAME + RATE, first.shape[1]), np.float32)
    held, start = silence[:_MARGIN], -_MARGIN
    for samples in chain([first], stream, [silence]):
        held = np.concatenate([held, samples])
        while len(held) >= _FRAME:
            for channel, wave in enumerate(held[:_FRAME].T):
                for index, (is_zx81, signal, level) in enumerate(_filtered(wave)):
                    is_high = signal[_MARGIN : 1 - _MARGIN] > 0
                    at = np.flatnonzero(is_high[1:] != is_high[:-1]) + _MARGIN
                    found = np.empty(len(at), CROSSING)
                    found["time"] = (start + at + signal[at] / (signal[at] - signal[at + 1])) / RATE
                    found["level"] = level[at]
                    yield Track(is_zx81, channel, index), found
            held, start = held[_FRAME - 2 * _MARGIN :], start + _FRAME - 2 * _MARGIN
            check_length(start / RATE - 10)


def _filtered(wave: Array) -> Iterator[tuple[bool, Array, Array]]:
    """Each filter's output and level. With only positive frequencies, `abs` is the envelope."""
    frequencies = np.fft.rfft(wave)
    for gains in _SPECTRUM_FILTERS:
        signal = np.fft.ifft(frequencies * gains, _FRAME)
        level = abs(signal)
        yield from ((False, (signal * phase).real, level) for phase in _PHASES)
    for gains in _ZX81_FILTERS:
        sums = np.cumsum(abs(np.fft.ifft(frequencies * gains, _FRAME)), dtype=float)
        near, wide = (
            (np.roll(sums, -count // 2) - np.roll(sums, count // 2)) / count
            for count in (_ZX81_SMOOTHING, _ZX81_LEVEL)
        )
        signal = near - 0.9 * wide - 1e-6
        yield True, signal, np.where(signal > 0, -1, 1)
