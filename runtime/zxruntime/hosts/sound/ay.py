"""The AY-3-8912 of the TS2068 and the Spectrum 128: three square waves, noise and an envelope."""

from collections import deque

from zxruntime.hosts.sound.speaker import RATE
from zxruntime.machines.spectrum.sound import AY_CLOCK

_TICKS = AY_CLOCK / 16 / RATE  # periods are counted in these, for each sample
_NOISE, _MIXER, _VOLUME, _ENVELOPE, _SHAPE = 6, 7, 8, 11, 13
_MASKS = (255, 15, 255, 15, 255, 15, 31, 255, 31, 31, 31, 255, 255, 15, 255, 255)
_CONTINUE, _ATTACK, _ALTERNATE, _HOLD = 8, 4, 2, 1
_USES_ENVELOPE = 16
_LEVELS = [0.0] + [8000 * 2 ** ((volume - 15) / 2) for volume in range(1, 16)]  # 3 dB apart
_LEAK = 0.995  # takes out the steady level, as the capacitor on the chip's output does
_MOST_WAITING = 4096  # writes; beyond this the program is far ahead of anything audible


def envelope(shape: int, step: int) -> int:
    """The volume, 0 to 15, so many steps after the shape was written."""
    sweep, place = divmod(step, 16)
    rising = bool(shape & _ATTACK)
    if sweep and not shape & _CONTINUE:
        return 0
    if sweep and shape & _HOLD:
        return 15 if rising != bool(shape & _ALTERNATE) else 0
    if sweep & 1 and shape & _ALTERNATE:
        rising = not rising
    return place if rising else 15 - place


class Chip:
    """The chip's state. One thread writes registers and another takes samples."""

    def __init__(self) -> None:
        self._registers = [0] * 16
        self._writes: deque[tuple[float, int, int]] = deque()  # each after a delay, in samples
        self._written_at = 0.0
        self._since_write = float("inf")
        self._phases = [0.0, 0.0, 0.0]
        self._noise, self._noise_phase = 1, 0.0
        self._step = 0.0
        self._steady = 0.0

    @property
    def active(self) -> bool:
        return bool(self._writes) or self._steady > 1 or any(self._registers[_VOLUME:_ENVELOPE])

    def write(self, register: int, value: int, when: float) -> None:
        """Writes keep their spacing, so a note that is shorter than a chunk still sounds."""
        if register < len(_MASKS):
            waiting = self.active and len(self._writes) < _MOST_WAITING
            delay = (when - self._written_at) * RATE if waiting else 0
            self._written_at = when
            self._writes.append((delay, register, value & _MASKS[register]))

    def silence(self) -> None:
        self._writes = deque((0, register, 0) for register in range(len(_MASKS)))

    def samples(self, count: int) -> list[float]:
        made: list[float] = []
        writes = self._writes
        while len(made) < count:
            while writes and writes[0][0] < self._since_write + 1:
                delay, register, value = writes.popleft()
                self._registers[register] = value
                self._since_write = min(self._since_write - delay, 0)
                if register == _SHAPE:
                    self._step = 0
            length = count - len(made)
            if writes:
                length = min(length, max(int(writes[0][0] - self._since_write), 1))
            made += self._stretch(length)
            self._since_write += length
        return made

    def _period(self, register: int) -> int:
        return self._registers[register] | self._registers[register + 1] << 8 or 1

    def _stretch(self, count: int) -> list[float]:
        """Samples during which no register changes."""
        registers = self._registers
        noise = self._noises(count) if ~registers[_MIXER] & 0b111000 else []
        step, pace = self._step, _TICKS / self._period(_ENVELOPE)
        self._step += pace * count
        mixed = [0.0] * count
        for channel in range(3):
            volume = registers[_VOLUME + channel]
            if not volume:
                continue
            if volume & _USES_ENVELOPE:
                shape = registers[_SHAPE]
                wave = [_LEVELS[envelope(shape, int(step + pace * n))] for n in range(count)]
            else:
                wave = [_LEVELS[volume]] * count
            if not registers[_MIXER] >> channel & 1:
                wave = self._with_tone(wave, channel)
            if not registers[_MIXER] >> channel & 8:
                wave = [level * bit for level, bit in zip(wave, noise, strict=True)]
            mixed = [a + b for a, b in zip(mixed, wave, strict=True)]
        steady = self._steady
        made = [level - (steady := level + (steady - level) * _LEAK) for level in mixed]
        self._steady = steady
        return made

    def _with_tone(self, wave: list[float], channel: int) -> list[float]:
        phase, pace = self._phases[channel], _TICKS / self._period(2 * channel)
        self._phases[channel] = (phase + pace * len(wave)) % 1
        if pace >= 0.5:  # too high to hear
            return [level / 2 for level in wave]
        return [level if (phase + pace * n) % 1 < 0.5 else 0 for n, level in enumerate(wave)]

    def _noises(self, count: int) -> list[int]:
        """The next bits of noise, from a shift register of 17 bits."""
        bits, phase = self._noise, self._noise_phase
        pace = _TICKS / (self._registers[_NOISE] or 1)
        made = []
        for _ in range(count):
            phase += pace
            while phase >= 1:
                phase -= 1
                bits = bits >> 1 | ((bits ^ bits >> 3) & 1) << 16
            made.append(bits & 1)
        self._noise, self._noise_phase = bits, phase
        return made
