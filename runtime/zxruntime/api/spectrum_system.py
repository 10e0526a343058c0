"""The `zx.` names for the memory, ports, tape and characters of a Spectrum or a TS2068."""

from typing import Any

from zxruntime.api.calls import api_call, cached_call, strict_call
from zxruntime.language.dialects import SPECTRUM
from zxruntime.machines.spectrum import sound
from zxruntime.machines.spectrum.display import END, PIXELS
from zxruntime.running import current
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.numbers import round_as
from zxruntime.values.real import rom_literal
from zxruntime.values.strings import character_of, code_of

# fmt: off
__all__ = [
    "clear", "pause", "beep", "play", "udg", "port_in", "port_out", "save", "save_code",
    "save_screen", "save_data", "verify", "load", "load_code", "load_screen", "load_array",
    "load_strings", "merge", "code", "chr", "codes", "literal",
]
# fmt: on

_CHARSET = SPECTRUM.charset
round_as(SPECTRUM)  # for the constants that a module computes before its machine is on


@api_call
def clear(ramtop: float = 0) -> None:
    """CLEAR the variables, the screen and the GO SUB stack, and move RAMTOP if it is given.

    On a TS2068 it also does RESTORE.
    """
    if current.spectrum.dialect.clear_restores:
        current.session.data.restore(0)
    current.spectrum.clear(ramtop)


@api_call
def pause(frames: float) -> None:
    """PAUSE until a key is pressed or the frames have passed. With 0, only a key ends it."""
    current.spectrum.pause(frames)


@strict_call
def beep(seconds: float, pitch: float) -> None:
    """BEEP a note, whose pitch is in semitones above middle C."""
    sound.beep(current.spectrum, seconds, pitch)


@api_call
def play(*strings: str) -> None:
    """PLAY strings of notes together, as the Spectrum 128 does. The first three are heard."""
    from zxruntime.machines.spectrum import music

    music.play(current.spectrum.host, strings)


@api_call
def udg(letter: str) -> int:
    """USR of a letter: the address of its user-defined graphic."""
    return current.spectrum.udg(letter)


@api_call
def port_in(port: float) -> int:
    """IN: read a port, such as a half-row of the keyboard."""
    return current.spectrum.port_in(port)


@api_call
def port_out(port: float, value: float) -> None:
    """OUT: write to a port."""
    current.spectrum.port_out(port, value)


@api_call
def save(name: str, line: float | None = None) -> None:
    """SAVE the program and its declared variables. A LOAD goes on at `line`."""
    current.spectrum.tape.save(name, line)


@api_call
def save_code(name: str, start: float, length: float) -> None:
    """SAVE CODE: a stretch of memory."""
    current.spectrum.tape.save_code(name, start, length)


@api_call
def save_screen(name: str) -> None:
    """SAVE SCREEN$: the picture and its colours."""
    current.spectrum.tape.save_code(name, PIXELS, END - PIXELS)


@strict_call
def save_data(name: str, array: Any, variable: str) -> None:
    """SAVE DATA: an array, whose BASIC name is `variable`, such as "a()" or "a$"."""
    current.spectrum.tape.save_data(name, array, variable)


@strict_call
def verify(name: str) -> None:
    """VERIFY. A file is written whole or not at all, so this succeeds."""


@api_call
def load(name: str) -> None:
    """LOAD the tape's next program, or a saved game, and go on there."""
    current.spectrum.tape.load(name)


@api_call
def load_code(name: str, start: float | None = None, length: float | None = None) -> None:
    """LOAD CODE into memory, where it was saved from unless `start` is given."""
    current.spectrum.tape.load_code(name, start, length)


@api_call
def load_screen(name: str) -> None:
    """LOAD SCREEN$: a picture and its colours."""
    current.spectrum.tape.load_code(name, PIXELS, END - PIXELS)


@api_call
def load_array(name: str) -> Array:
    """LOAD DATA of numbers: give the `zx.Array`."""
    array: Array = current.spectrum.tape.load_data(name, is_string=False)
    return Array(*array.sizes, values=map(current.machine.arithmetic.number, array.values))


@api_call
def load_strings(name: str) -> str | StringArray:
    """LOAD DATA of characters: give the `zx.StringArray` or `zx.FixedString`."""
    strings: str | StringArray = current.spectrum.tape.load_data(name, is_string=True)
    return strings


@api_call
def merge(name: str) -> None:
    """MERGE: take in a saved program's variables."""
    current.spectrum.tape.merge(name)


@cached_call
def code(text: str) -> int:
    """CODE: the machine's code for the first character, or 0 if there is none."""
    return code_of(_CHARSET, text)


@cached_call
def chr(code: float) -> str:
    """CHR$: the character that has this code on the machine."""
    return character_of(_CHARSET, code)


def codes(text: str) -> bytes:
    """The machine's codes for a string, which put strings in the machine's order."""
    return _CHARSET.encode(text)


@api_call
def literal(digits: str) -> float:
    """The five-byte number that the ROM makes of these digits, such as "0.1"."""
    return rom_literal(digits, SPECTRUM)
