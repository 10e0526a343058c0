"""The machine: its parts, switching it on, and the statements that reach the keys and the ports."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from zxruntime.formats import lines
from zxruntime.formats.image import Image
from zxruntime.machines.base import CommandLine
from zxruntime.machines.spectrum import display, keyboard, sysvars
from zxruntime.machines.spectrum.display import END, PIXELS
from zxruntime.machines.spectrum.memory import Memory
from zxruntime.machines.spectrum.output import Output, stream_number
from zxruntime.machines.spectrum.printing import Printing
from zxruntime.machines.spectrum.rounding import byte
from zxruntime.machines.spectrum.screen import FIRST_UDG
from zxruntime.machines.spectrum.sysvars import BORDCR, RAMTOP, UDG
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Outcome, Report

if TYPE_CHECKING:
    from zxruntime.machines.spectrum.editor import Editor
    from zxruntime.machines.spectrum.graphics import Graphics
    from zxruntime.machines.spectrum.tape import Tape

_UDGS, _FIRST_UDG_ADDRESS = 21, 65368
KEMPSTON = 31
_FIRST_BYTES = {
    sysvars.KSTATE: 255,
    sysvars.KSTATE + 4: 255,
    sysvars.LAST_K: 13,
    sysvars.REPDEL: 35,
    sysvars.REPPER: 5,
    sysvars.RASP: 64,
    sysvars.ERR_NR: 255,
    sysvars.FLAGS: 204,
    sysvars.NSPPC: 255,
    sysvars.BORDCR: 56,
    sysvars.DF_SZ: 2,
    sysvars.ATTR_P: 56,
}
_FIRST_WORDS = {
    sysvars.CHARS: display.ROM_CHARS,
    sysvars.MEM: sysvars.MEMBOT,
    sysvars.UDG: _FIRST_UDG_ADDRESS,
    sysvars.PR_CC: END,
    sysvars.RAMTOP: _FIRST_UDG_ADDRESS - 1,
}


class Spectrum(Memory):
    kinds: tuple[str, ...] = ("spectrum",)
    rom_sizes: tuple[int, ...] = (PIXELS,)

    def __init__(self) -> None:
        super().__init__()
        self.dialect, self.frame_rate = self.model.dialect, self.model.frame_rate
        self.charset = self.dialect.charset
        self.output = Output(self, self.model)
        self.printing = Printing(self, self.output)

    # Many programs need none of these, so they are imported when they are first used.

    @cached_property
    def editor(self) -> "Editor":
        from zxruntime.machines.spectrum.editor import Editor

        return Editor(self, self.output, self.printing)

    @cached_property
    def graphics(self) -> "Graphics":
        from zxruntime.machines.spectrum.graphics import Graphics

        return Graphics(self.memory)

    @cached_property
    def tape(self) -> "Tape":
        from zxruntime.machines.spectrum.tape import Tape

        return Tape(self, self.output, self._blocks)

    # Running a module

    def switch_on(self, image: Image) -> None:
        if self.rom:
            self.model = self.model._replace(font=self.rom[display.FONT : PIXELS])
        memory, model = self.memory, self.model
        memory[:] = self.rom[:PIXELS].ljust(len(memory), b"\0")
        for address, value in _FIRST_BYTES.items():
            memory[address] = value
        for address, value in _FIRST_WORDS.items():
            self.set_word(address, value)
        self.add_frames(self.host.seed)
        letters = 8 * (ord("A") - 32)
        memory[_FIRST_UDG_ADDRESS:] = model.font[letters : letters + 8 * _UDGS]
        self.border = 7
        self.output.screen.set_font(model.font)
        self.output.switch_on()
        self.printing.switch_on()
        self.output.cls()
        if image.memory:
            from zxruntime.machines.spectrum.restoring import restored

            memory[:], self.border = restored(memory, image, model), image.border
            if not image.display:
                self.output.cls()
        self.set_word(sysvars.P_RAMT, 65535)
        self._set_ramtop(self.word(RAMTOP))
        self.replace_program(image)
        self._blocks = image.tape
        vars(self).pop("tape", None)  # which winds it back

    def replace_program(self, image: Image) -> None:
        self.abandon_statement()
        self.store_program(image.program)

    def command_line(self) -> CommandLine:
        from zxruntime.machines.spectrum.command_line import SpectrumCommandLine

        return SpectrumCommandLine(self, self.editor)

    def abandon_statement(self) -> None:
        self.printing.unfinished = False

    def functions(self) -> dict[str, Callable[..., Any]]:
        return super().functions() | {
            "IN": self.port_in,
            "USR": lambda value: self.udg(value) if isinstance(value, str) else self.usr(value),
            "POINT": self.graphics.point,
            "ATTR": self.graphics.attr,
            "SCREEN$": self.graphics.screen,
        }

    def clear(self, ramtop: float = 0) -> None:
        ramtop = whole(ramtop)
        self.running.scope.forget()
        self.output.cls()
        self._clear_variables(ramtop or self.word(RAMTOP))
        self.running.returns.clear()

    def describe(self, code: str) -> str:
        return self.model.reports.get(code, "")

    def show_report(self, outcome: Outcome) -> None:
        self.output.printer.flush()
        self.output.switch_on()  # the program may have spoilt the channels
        self.output.clear_lower()
        code, place = outcome.code or "", f"{outcome.line}:{outcome.statement}"
        self.printing.text(f"{code} {self.describe(code)}, {place}")

    # What a host sees

    def screen_bytes(self) -> bytes:
        return bytes(self.memory[PIXELS:END])

    def picture(self) -> bytes:
        return self.screen_bytes()

    def text(self) -> list[str]:
        at = self.word(UDG)
        graphics = bytes(self.memory[at : at + 8 * _UDGS])
        codes = (
            display.codes_by_shape(graphics, FIRST_UDG)
            | display.codes_by_shape(display.font(self.memory))
            | display.codes_by_shape(self.model.font)
        )
        characters = {shape: self.charset.characters[code] for shape, code in codes.items()}
        return display.as_text(self.picture(), characters)

    # Keys, and USR

    def inkey(self, stream: float | None = None) -> str:
        """INKEY$, or INKEY$#stream."""
        if stream is None:
            key = self.host.key()
            return key and keyboard.characters(self.memory).get(key, "")
        before = self.output.channel
        self.output.select(stream_number(stream))
        if not self.output.has_keyboard():
            raise Report("J")
        self.output.select_channel(before)
        return ""  # opening the channel throws away the key that was waiting

    def pause(self, frames: float) -> None:
        self.host.pause(whole(frames) or None)
        self.memory[sysvars.FLAGS] &= ~sysvars.NEW_KEY

    def udg(self, letter: str) -> int:
        """USR of a string."""
        code = self.charset.codes.get(letter, 0)
        index = (code & 31) - 1 if letter.isascii() and letter.isalpha() else code - FIRST_UDG
        if not 0 <= index < _UDGS:
            raise Report("A")
        return self.word(UDG) + 8 * index & 65535

    def usr(self, address: float) -> int:
        """USR of a number."""
        return self.running.call_code(whole(address))

    # Ports

    def is_ula(self, port: int) -> bool:
        """True for the port of the keyboard, the border and the speaker."""
        return not port & 1

    def no_key(self) -> int:
        """What the keyboard's port reads at rest. A plain script always gets the later board."""
        is_played = self.has_player or self.replays_player
        return 255 if is_played and self.running.issue_2 else self.model.no_key

    def port_in(self, port: float) -> int:
        """IN."""
        port = whole(port)
        if self.is_ula(port):
            return keyboard.read_port(self.host.held_keys(), port) & self.no_key()
        return self.host.joystick() if port & 255 == KEMPSTON else self.read_device(port)

    def port_out(self, port: float, value: float) -> None:
        """OUT."""
        value, port = byte(value), whole(port)
        if self.is_ula(port):
            self.border = value & 7
        else:
            self.write_device(port, value)

    def read_device(self, port: int) -> int:
        """Read a port other than the ULA's and the joystick's."""
        return 255

    def write_device(self, port: int, value: int) -> None:
        """A 48K Spectrum has nothing on its other ports."""
        self._warn_of_128k("OUT", port, value)

    # The border, listings and the printer

    def set_border(self, colour: float) -> None:
        colour = whole(colour, 255)
        if colour > 7:
            raise Report("K")
        self.border = colour
        self.memory[BORDCR] = colour << 3 | (7 if colour < 4 else 0)

    def list_lines(self, line: float = 0, *, stream: float = 2) -> None:
        self.output.select(stream_number(stream))
        first = whole(line) & lines.HIGHEST_LINE
        self.set_word(sysvars.E_PPC, first)
        for number, codes in lines.listed(self.program(), first, self.dialect):
            self.output.list_line(number, codes, is_current=number == first)

    def copy(self) -> None:
        self.host.files.print_picture(self.screen_bytes())
        self.output.printer.reset()
