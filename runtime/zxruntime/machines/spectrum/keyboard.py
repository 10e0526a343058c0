"""The characters that keys give, LAST K and the keyboard's ports."""

from collections.abc import Iterable

from zxruntime.language.charsets import SPECTRUM
from zxruntime.language.keyboards import HALF_ROWS
from zxruntime.machines.spectrum.sysvars import CAPS_LOCK, FLAGS, FLAGS2, LAST_K, NEW_KEY

_WIRING = {
    key: (256 << line, 1 << bit)
    for line, keys in enumerate(HALF_ROWS)
    for bit, key in enumerate(keys)
}

# What is typed for each character: itself, or else the character that ASCII has at its code.
_TYPED = {chr(code): c for code, c in enumerate(SPECTRUM.characters)}
_TYPED |= {chr(0xE000 + code): c for code, c in enumerate(SPECTRUM.characters)}
_TYPED |= {c: c for c in SPECTRUM.characters}
_TYPED_IN_CAPITALS = _TYPED | {c: c.upper() for c in "abcdefghijklmnopqrstuvwxyz"}


def characters(memory: bytearray) -> dict[str, str]:
    """The character for each of a host's keys that the machine has, under CAPS LOCK or not."""
    return _TYPED_IN_CAPITALS if memory[FLAGS2] & CAPS_LOCK else _TYPED


def note_key(memory: bytearray, key: str) -> None:
    """Put a new key in LAST K."""
    if character := characters(memory).get(key):
        memory[LAST_K] = SPECTRUM.codes[character]
        memory[FLAGS] |= NEW_KEY


def read_port(held: Iterable[str], port: int) -> int:
    """A low address line selects a half row, and each key that is down there clears a bit."""
    value = 255
    for key in held:
        line, bit = _WIRING.get(key, (0, 0))
        if not port & line:
            value &= ~bit
    return value
