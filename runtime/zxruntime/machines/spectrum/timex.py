"""The TS2068's own hardware and keywords."""

from zxruntime.formats.image import Image
from zxruntime.formats.lines import spans
from zxruntime.machines.host import DOWN, FIRE, LEFT, RIGHT, UP
from zxruntime.machines.spectrum import video_modes
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.spectrum.models import TS2068
from zxruntime.machines.spectrum.rounding import magnitude, rounded
from zxruntime.machines.spectrum.sysvars import FLAGS, RAMTOP, STKEND
from zxruntime.machines.spectrum.timex_sysvars import MSTBOT, SYSCON
from zxruntime.values.reports import Report

_BANK_PORT, _REGISTER_PORT, _DATA_PORT, _ULA_PORT, _CONTROL_PORT = 244, 245, 246, 254, 255
_EXTENSION_BANK = 128  # in the control port, below which is the video mode
_JOYSTICK_REGISTER = 14
_REGISTER_BITS = (8, 4, 8, 4, 8, 4, 5, 8, 5, 5, 5, 8, 8, 4, 8, 8)  # that the sound chip keeps
_STICK_BITS = {UP: 1, DOWN: 2, LEFT: 4, RIGHT: 8, FIRE: 128}
_DIRECTIONS = 15
_CARTRIDGE_TABLE = 0x5EEA
_RUNNING = 16  # in FLAGS: codes such as 123 print as characters, and not as keywords
EXTENSION = 0x4000  # where a ROM file has the extension ROM, after the home ROM
# The ROM keeps its routines for switching banks in RAM, with a pointer to their own stack.
_SWITCHING_SOURCE = slice(EXTENSION + 0x1000, EXTENSION + 0x1630)
SWITCHING, _BANK_STACK = slice(0x6200, 0x6830), 0x65CE


class Timex(Spectrum):
    kinds = ("spectrum", "timex")
    model = TS2068
    rom_sizes = (24576, EXTENSION)

    def switch_on(self, image: Image) -> None:
        self._register = 0
        self._registers = bytearray(len(_REGISTER_BITS))
        self._latches = {_BANK_PORT: 0, _CONTROL_PORT: 0}
        super().switch_on(image)
        self.memory[FLAGS] |= _RUNNING
        self.set_word(SYSCON, _CARTRIDGE_TABLE)
        self.set_word(MSTBOT, SWITCHING.start)
        if switching := self.rom[_SWITCHING_SOURCE]:
            self.memory[SWITCHING] = switching
            self.set_word(_BANK_STACK, _BANK_STACK)

    def picture(self) -> bytes:
        return video_modes.picture(self.memory, self._latches[_CONTROL_PORT])

    # Statements and functions

    def sound(self, *values: float) -> None:
        """SOUND: a register and its value, and so on."""
        for register, value in zip(values[::2], values[1::2], strict=True):
            if _low_byte(register) > 16:
                raise Report("C")
            self._register = _low_byte(register)
            self._write_register(_low_byte(value))

    def stick(self, kind: float, player: float) -> int:
        """STICK. The one joystick serves either player, as games differ in which they read."""
        kind, player = magnitude(kind), magnitude(player)
        if kind not in (1, 2) or player not in (1, 2):
            raise Report("A")
        held = self._held()
        return held >> 7 if kind == 2 else (held & _DIRECTIONS) % _DIRECTIONS

    def free(self) -> int:
        self.expose_variables()
        return self.word(RAMTOP) - self.word(STKEND)

    def delete(self, numbers: range) -> bool:
        """Remove a range of lines. True if there were any."""
        program = self.program()
        self.store_program(b"".join(program[a:b] for n, a, b in spans(program) if n not in numbers))
        return len(self.program()) < len(program)

    def _held(self) -> int:
        held = self.host.joystick()
        return sum(bit for direction, bit in _STICK_BITS.items() if held & direction)

    # Ports, which are told apart by their whole low byte

    def is_ula(self, port: int) -> bool:
        return port & 255 == _ULA_PORT

    def read_device(self, port: int) -> int:
        if port & 255 != _DATA_PORT:
            return self._latches.get(port & 255, 255)
        if self._register == _JOYSTICK_REGISTER:
            return 255 - self._held()
        return self._registers[self._register] if self._register < len(self._registers) else 255

    def write_device(self, port: int, value: int) -> None:
        port &= 255
        if port == _REGISTER_PORT:
            self._register = value
        elif port == _DATA_PORT:
            self._write_register(value)
        elif port in self._latches:
            self._latches[port] = value
        if port == _CONTROL_PORT and value & video_modes.SIXTY_FOUR_COLUMNS:
            text = f"OUT 255,{value} selects the 64-column mode, which is shown at half its width"
            self.warn_once("64 columns", text)

    def _write_register(self, value: int) -> None:
        if self._register < len(self._registers):
            self._registers[self._register] = value % (1 << _REGISTER_BITS[self._register])
            self.host.sound(self._register, value)

    def extension_is_paged_in(self) -> bool:
        """Over the first 8K of the home ROM. No other bank is fitted."""
        latches = self._latches
        return bool(latches[_BANK_PORT] & 1 and latches[_CONTROL_PORT] & _EXTENSION_BANK)


def _low_byte(value: float) -> int:
    return abs(rounded(value)) & 255
