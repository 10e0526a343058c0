"""The bytes that a module carries when its program can see them, as a block of text."""

import binascii
import zlib
from typing import NamedTuple

_FORMAT, _WITH_MEMORY = "zx1", "zx2"  # the second has two more sections before the tape's
_LENGTH = 4  # bytes before each section, low byte first
_BYTES_A_ROW = 63


class Image(NamedTuple):
    """A program's stored bytes. Each part is empty if the program has no use for it."""

    program: bytes = b""  # the program area
    variables: bytes = b""  # never read, since a module has its saved variables in Python
    system: bytes = b""  # ZX81: the saved system variables, from VERSN to the program
    display: bytes = b""  # the display file, if the program goes on with it
    # What follows on the tape. Spectrum: each block with its flag and checksum. ZX81: each
    # program's name (last character inverse), then its bytes from VERSN on.
    tape: tuple[bytes, ...] = ()
    memory: bytes = b""  # all 64K of the machine that the program was taken from
    border: int = 0  # that machine's

    def pack(self) -> str:
        version, sections = _FORMAT, [self.program, self.variables, self.system, self.display]
        if self.memory:
            version = _WITH_MEMORY
            sections += self.memory, bytes([self.border])
        sections += self.tape
        data = zlib.compress(b"".join(len(s).to_bytes(_LENGTH, "little") + s for s in sections), 9)
        rows = (data[at : at + _BYTES_A_ROW] for at in range(0, len(data), _BYTES_A_ROW))
        return f"{version}\n" + b"".join(map(binascii.b2a_base64, rows)).decode("ascii")

    @staticmethod
    def unpack(text: str) -> "Image":
        """Raises ValueError, with the cause, for text that `pack` did not write."""
        version, _, rows = text.strip().partition("\n")
        if version not in (_FORMAT, _WITH_MEMORY):
            raise ValueError(f"the module's IMAGE has the unknown format {version[:10]!r}")
        try:
            data = zlib.decompress(binascii.a2b_base64(rows))
        except (ValueError, zlib.error):
            raise ValueError("the module's IMAGE is damaged: translate it again") from None
        sections, at = [], 0
        while at < len(data):
            start = at + _LENGTH
            at = start + int.from_bytes(data[at:start], "little")
            sections.append(data[start:at])
        program, variables, system, display, *tape = sections
        if version == _FORMAT:
            return Image(program, variables, system, display, tuple(tape))
        memory, border, *tape = tape
        return Image(program, variables, system, display, tuple(tape), memory, border[0])
