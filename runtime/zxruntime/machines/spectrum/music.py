"""The Spectrum 128's PLAY: strings of notes become writes to the AY chip.

As in the ROM, a string is read as it is played, so a mistake is reported when its turn comes.
"""

import re
from collections.abc import Iterator, Sequence

from zxruntime.machines.host import Host
from zxruntime.machines.spectrum.sound import AY_CLOCK
from zxruntime.values.reports import Report

_CHANNELS, _MOST_STRINGS = 3, 8  # the other strings are for MIDI: they take their time in silence
_NOISE, _MIXER, _VOLUME, _ENVELOPE_PERIOD, _ENVELOPE_SHAPE = 6, 7, 8, 11, 13  # registers
_TONES_ONLY, _ALL_OFF = 0xF8, 0xFF  # for the mixer
_USE_ENVELOPE = 31  # as a volume
_SHAPES = (0, 4, 11, 13, 8, 12, 14, 10)  # for W0 to W7

_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_SEMITONES |= {letter.upper(): semitones + 12 for letter, semitones in _SEMITONES.items()}
_LOWEST_NOTE, _CONCERT_A, _HIGHEST_NOTE = 21, 69, 127  # numbered as in MIDI
_TICKS = (0, 6, 9, 12, 18, 24, 36, 48, 72, 96, 4, 8, 16)  # for each length, from 1 to 12
_CROTCHET, _FIRST_TRIPLET = 5, 10
_MOST_TIED, _MOST_BRACKETS = 10, 4
_DIGITS = re.compile("[0-9]*")

_TOO_MANY_BRACKETS, _INVALID_NOTE, _TOO_BIG, _NOTE_OUT_OF_RANGE = "dklm"  # reports
_OUT_OF_RANGE, _TOO_MANY_TIED, _TOO_MANY_STRINGS = "nop"


class _Halt(Exception):
    """H, in any string, ends them all."""


class _Tune:
    """The state that all the strings of a PLAY share."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.tempo = 120  # crotchets a minute
        self.shape = _SHAPES[0]

    def write_pair(self, register: int, value: int) -> None:
        self.host.sound(register, value & 255)
        self.host.sound(register + 1, value >> 8)

    def wait(self, ticks: int) -> None:
        self.host.beep(ticks / _TICKS[_CROTCHET] * 60 / self.tempo, 0)


class _Voice:
    """The parser and player of one string."""

    def __init__(self, tune: _Tune, channel: int, text: str) -> None:
        self._tune, self._channel, self._text = tune, channel, text
        self._at = 0
        self._octave, self._volume, self._length = 5, 15, _CROTCHET
        self._opened: list[int] = []  # where each open bracket's phrase starts
        self._repeating: list[int] = []  # where each phrase that is on its second time ends

    def notes(self) -> Iterator[int]:
        """Play the string, giving the ticks to wait after each change."""
        while letter := self._peek():
            if letter in "!NO()TMVUWXYZH":
                self._at += 1
                self._command(letter)
                continue
            for ticks in self._lengths() if "0" <= letter <= "9" else [_TICKS[self._length]]:
                if not self._start_note():
                    return
                yield ticks - 1
                self._set_volume(0)  # the last tick is silent, which parts a note from its repeat
                yield 1

    def _peek(self) -> str:
        """The next character that counts, or "" at the end."""
        while self._text.startswith((" ", "\n"), self._at):
            self._at += 1
        return self._text[self._at : self._at + 1]

    def _take(self) -> str:
        letter = self._peek()
        self._at += len(letter)
        return letter

    def _number(self, least: int, most: int) -> int:
        """No digits stand for 0."""
        digits = _DIGITS.match(self._text, self._at)
        assert digits
        self._at = digits.end()
        value = int(digits[0].lstrip("0")[:6] or 0)
        if value > 65535:
            raise Report(_TOO_BIG)
        if not least <= value <= most:
            raise Report(_OUT_OF_RANGE)
        return value

    def _command(self, letter: str) -> None:
        tune = self._tune
        match letter:
            case "!":  # a comment
                self._at = self._text.find("!", self._at) + 1 or len(self._text)
            case "(":
                if len(self._opened) == _MOST_BRACKETS:
                    raise Report(_TOO_MANY_BRACKETS)
                self._opened.append(self._at)
            case ")":
                self._repeat()
            case "O":
                self._octave = self._number(0, 8)
            case "T":
                tempo = self._number(60, 240)
                if self._channel == 0:
                    tune.tempo = tempo
            case "V":
                self._volume = self._number(0, 15)
            case "U":
                self._volume = _USE_ENVELOPE
            case "W":
                tune.shape = _SHAPES[self._number(0, 7)]
            case "X":
                tune.write_pair(_ENVELOPE_PERIOD, self._number(0, 65535))
            case "M":
                tune.host.sound(_MIXER, 255 - self._number(0, 63))
            case "Y":  # a MIDI channel
                self._number(1, 16)
            case "Z":  # a MIDI code
                self._number(0, 255)
            case "H":
                raise _Halt

    def _repeat(self) -> None:
        """A phrase in brackets plays twice. With no opening bracket, it all repeats for ever."""
        if self._repeating[-1:] == [self._at]:
            self._repeating.pop()
        elif self._opened:
            self._repeating.append(self._at)
            self._at = self._opened.pop()
        else:
            self._at = 0
            self._tune.wait(0)  # so that BREAK can end a string that has no notes

    def _lengths(self) -> list[int]:
        """The ticks of each note that a length governs: three for a triplet. `_` ties lengths."""
        lengths = [0]
        while True:
            length = self._number(1, len(_TICKS) - 1)
            lengths[-1] += _TICKS[length]
            if length < _FIRST_TRIPLET:
                self._length = length
            else:
                lengths += [_TICKS[length]] * 2
            if len(lengths) > _MOST_TIED:
                raise Report(_TOO_MANY_TIED)
            if self._peek() != "_":
                return lengths
            self._at += 1

    def _start_note(self) -> bool:
        """False if the string ends first."""
        note = 12 * self._octave
        while (letter := self._take()) in ("#", "$"):
            note += 1 if letter == "#" else -1
        if letter in ("&", ""):
            return letter == "&"
        if letter not in _SEMITONES:
            raise Report(_INVALID_NOTE)
        note += _SEMITONES[letter]
        if not 0 <= note <= _HIGHEST_NOTE:
            raise Report(_NOTE_OUT_OF_RANGE)
        tune = self._tune
        if self._channel == 0:
            tune.host.sound(_NOISE, (_HIGHEST_NOTE - note) // 4)
        if self._channel < _CHANNELS:
            hertz = 440 * 2 ** ((max(note, _LOWEST_NOTE) - _CONCERT_A) / 12)
            tune.write_pair(2 * self._channel, round(AY_CLOCK / 16 / hertz))
            if self._volume == _USE_ENVELOPE:
                tune.host.sound(_ENVELOPE_SHAPE, tune.shape)
        self._set_volume(self._volume)
        return True

    def _set_volume(self, volume: int) -> None:
        if self._channel < _CHANNELS:
            self._tune.host.sound(_VOLUME + self._channel, volume)


def play(host: Host, strings: Sequence[str]) -> None:
    """Play the strings together, to the end of the longest."""
    if len(strings) > _MOST_STRINGS:
        raise Report(_TOO_MANY_STRINGS)
    tune = _Tune(host)
    voices = (_Voice(tune, channel, text).notes() for channel, text in enumerate(strings))
    ticks_left = dict.fromkeys(voices, 0)
    try:
        host.sound(_MIXER, _TONES_ONLY)
        tune.write_pair(_ENVELOPE_PERIOD, 65535)
        while True:
            started = {notes: ticks or next(notes, 0) for notes, ticks in ticks_left.items()}
            playing = {notes: ticks for notes, ticks in started.items() if ticks}
            if not playing:
                return
            shortest = min(playing.values())
            tune.wait(shortest)
            ticks_left = {notes: ticks - shortest for notes, ticks in playing.items()}
    except _Halt:
        pass
    finally:
        host.sound(_MIXER, _ALL_OFF)
        for channel in range(_CHANNELS):
            host.sound(_VOLUME + channel, 0)
