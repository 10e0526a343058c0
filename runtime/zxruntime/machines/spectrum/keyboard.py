"""INKEY$, LAST K and the keyboard's ports."""

from collections.abc import Iterable

from zxruntime.language.charsets import SPECTRUM
from zxruntime.language.keyboards import HALF_ROWS
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.output import Output, stream_number
from zxruntime.machines.spectrum.sysvars import CAPS_LOCK, FLAGS, FLAGS2, LAST_K, NEW_KEY
from zxruntime.values.reports import Report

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


class SpectrumKeyboard:
    def __init__(self, machine: Machine, output: Output) -> None:
        self._machine = machine
        self._memory = machine.memory
        self._output = output

    def _characters(self) -> dict[str, str]:
        return _TYPED_IN_CAPITALS if self._memory[FLAGS2] & CAPS_LOCK else _TYPED

    def can_type(self, text: str) -> bool:
        return all(key in _TYPED for key in text)

    def typed(self, text: str) -> str:
        """Text as the keyboard gives it: under CAPS LOCK, and with ? for what it lacks."""
        characters = self._characters()
        return "".join([characters.get(key, "?") for key in text])

    def inkey(self, stream: float | None = None) -> str:
        """INKEY$, or INKEY$#stream."""
        if stream is None:
            key = self._machine.host.key()
            return key and self._characters().get(key, "")
        output = self._output
        before = output.channel
        output.select(stream_number(stream))
        if not output.has_keyboard():
            raise Report("J")
        output.select_channel(before)
        return ""  # opening the channel throws away the key that was waiting

    def update_last_key(self) -> None:
        if key := self._characters().get(self._machine.host.last_key()):
            self._memory[LAST_K] = SPECTRUM.codes[key]
            self._memory[FLAGS] |= NEW_KEY


def read_port(held: Iterable[str], port: int) -> int:
    """A low address line selects a half row, and each key that is down there clears a bit."""
    value = 255
    for key in held:
        line, bit = _WIRING.get(key, (0, 0))
        if not port & line:
            value &= ~bit
    return value
