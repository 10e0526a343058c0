"""Records tapes as a cassette would, with the ROMs' timings."""

import io
import wave

import numpy as np

RATE = 22050


def spectrum_pulses(blocks):
    """In seconds. The pilot tones are shorter than the ROM's, to save time."""
    lengths = []
    for block in blocks:
        bits = np.unpackbits(np.frombuffer(block, np.uint8)).repeat(2)
        ticks = [2168] * 801 + [667, 735, *np.where(bits, 1710, 855)]
        lengths += [0.3, *(tick / 3.5e6 for tick in ticks)]
    return [*lengths, 0.3]


def zx81_pulses(blocks):
    lengths = []
    for block in blocks:
        lengths.append(0.5)
        for bit in np.unpackbits(np.frombuffer(block, np.uint8)):
            lengths += [150e-6] * (17 if bit else 7) + [1450e-6]
        lengths.append(150e-6)
    return [*lengths, 0.3]


def samples(pulses, speed=1.0, wow=0.0):
    clock = np.arange(int(sum(pulses) / speed * RATE)) / RATE
    place = np.cumsum(speed + wow * np.sin(5 * clock)) / RATE
    area = np.cumsum(pulses * np.resize([-1, 1], len(pulses)))
    return np.gradient(np.interp(place, np.cumsum([0, *pulses]), [0, *area])) * RATE


def hiss(signal, level, seed=0):
    return signal + np.random.default_rng(seed).normal(0, level, len(signal))


def wav(*channels):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes((np.stack(channels, 1) * 8000).clip(-32767, 32767).astype("<i2").tobytes())
    return data.getvalue()
