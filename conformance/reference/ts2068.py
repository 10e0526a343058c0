"""The Timex/Sinclair 2068 reference: the Spectrum's, with this machine's ROM, ports and banks.

The tape routines are in the extension ROM, which the ROM's own code pages in. No cartridge is
fitted and no joystick is touched. The ROM is read from the file that TS2068_ROM names.
"""

from __future__ import annotations

import re
import weakref
from functools import cache
from typing import Any

from conformance.reference import spectrum
from conformance.reference import spectrum_formats as formats
from conformance.reference.roms import read_rom

__all__ = ["ListingError", "rom", "run", "screen_image", "screen_text", "typed_lines"]

screen_image, ListingError = formats.screen_image, formats.Unusable

ROM_SIZE = 24576
ROM_CRC = 0x48004230
CHARS, RAMTOP = 23606, 23730
CHUNK = 0x2000  # memory is paged in eight chunks
HOME, EXROM, DOCK = 0, 0x10000, 0x20000  # banks, as added to an address
EXROM_RET = 0x00FB
# Ports are decoded in full. Each bit of CHUNKS pages a chunk out of HOME; bit 7 of CONTROL gives
# those chunks to EXROM and not to DOCK. Both read back.
CHUNKS, KEYBOARD, CONTROL = 244, 254, 255

KEYWORDS = {"DELETE": 12, "ON ERR": 123, "STICK": 124, "SOUND": 125, "FREE": 126, "RESET": 127}
SPELT_OUT = re.compile(rf'"[^"\n]*"|\b(?i:REM)\b.*|\b({"|".join(KEYWORDS)})\b(?!\$)'.encode())

# Each was found by matching the 48K ROM's code around the same place.
ADDRESSES = spectrum.Addresses(
    start=0x0000, ret=0x0052, beeper=0x03F3, beep_checked=0x04A3,
    ld_start=EXROM + 0x0112, sa_all=EXROM + 0x04C9,
    scroll=0x07D6, scrolled=0x0800, cls=0x08A6, copy=0x0A02, key_input=0x0C16, new_done=0x0DE2,
    auto_list=0x0E2C, main_1=0x0E2F, editor=0x0E37, line_scanned=0x0E3D,
    report=0x0EC8,  # once ON ERR has let the report through
    stmt_ret=0x1AB9, poke=0x1F0D, pause_1=0x1FF2, pause_end=0x2004,
    in_prompt=0x22AA, in_var_4=0x231E, inkey=0x2A04, inkey_decoded=0x2A15, inkey_stack=0x2A1E,
    port_in=0x3867, peek=0x386E, usr=0x3875,
)  # fmt: skip


@cache
def rom() -> bytes:
    """The 16K home ROM, then the 8K extension ROM."""
    return read_rom("TS2068_ROM", ROM_SIZE, ROM_CRC)


def screen_text(screen: bytes) -> list[str]:
    return formats.screen_text(screen, rom())


def typed_lines(listing: bytes) -> list[tuple[int, bytes]]:
    """As on the Spectrum, with the six new keywords read where they are spelt in capitals."""

    def escape(match: re.Match[bytes]) -> bytes:
        return b"\\{%d}" % KEYWORDS[match[1].decode()] if match[1] else match[0]

    return formats.typed_lines(SPELT_OUT.sub(escape, listing))


class TS2068(spectrum.Spectrum):
    name, clock_hz, at, keywords = "ts2068", 3_528_000, ADDRESSES, KEYWORDS
    rom = staticmethod(rom)
    typed_lines = staticmethod(typed_lines)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.banks = [HOME] * 8
        self.paged_out: dict[int, bytes] = {}  # HOME's chunks, by address
        self.ports = bytearray(b"\xff" * 0x10000)
        self.ports[CHUNKS::256] = self.ports[CONTROL::256] = bytes(256)
        self.cpu.set_input_callback(self.ports.__getitem__)
        machine = weakref.proxy(self)  # the CPU's callback must not keep this object alive
        self.cpu.set_output_callback(lambda port, value: machine.port_out(port & 0xFF, value))

    def port_out(self, port: int, value: int) -> None:
        if port == KEYBOARD:
            self.border[0] = value & 7
        elif port in (CHUNKS, CONTROL):
            self.ports[port::256] = bytes([value]) * 256
            other = EXROM if self.ports[CONTROL] & 0x80 else DOCK
            for chunk in range(8):
                self.page(chunk, other if self.ports[CHUNKS] >> chunk & 1 else HOME)

    def page(self, chunk: int, bank: int) -> None:
        if bank == self.banks[chunk]:
            return
        cpu, start = self.cpu, chunk * CHUNK
        if bank == HOME:
            content = self.paged_out.pop(start)
            if start >= 0x4000:
                cpu.unmark_addrs(start, CHUNK, cpu.WRITE_MARK)
        else:
            self.paged_out.setdefault(start, bytes(self.memory[start : start + CHUNK]))
            content = rom()[0x4000:] if bank == EXROM else b"\xff" * CHUNK
            cpu.mark_addrs(start, CHUNK, cpu.WRITE_MARK)
        self.memory[start : start + CHUNK] = content
        self.banks[chunk] = bank

    def place(self) -> int:
        return self.banks[self.cpu.pc // CHUNK] + self.cpu.pc

    def leave_routine(self) -> None:
        self.cpu.pc = EXROM_RET if self.banks[0] == EXROM else self.at.ret

    def top_of_room(self) -> int:
        return self.read(RAMTOP)  # the machine stack lies below the program

    def wait(self, kind: str) -> None:
        if (font := self.read(CHARS) + 256) < formats.FONT:
            self.peeks.add(font)  # printing shows the ROM's code
        super().wait(kind)

    def port_value(self, port: int) -> int:
        """The keyboard port reads 31 when no key is down."""
        return self.key_bits() if port == KEYBOARD else self.ports[port]


def run(
    program: bytes,
    suffix: str,
    script: dict[str, Any],
    player: spectrum.Player | None = None,
    max_seconds: float = 600,
) -> dict[str, Any]:
    """Run a ".bas", ".tap" or ".tzx" program and return its record, as `spectrum.run` does."""
    return TS2068(script, player, max_seconds).run(program, suffix.lower())
