"""The memory as a program sees it: its lines and variables from PROG up, PEEK and POKE.

A module's variables are Python's. They are written out to the variables area only when the program
looks there, so that PEEK and POKE elsewhere cost nothing.
"""

from collections.abc import Callable

from zxruntime.formats.lines import spans
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum import keyboard, sysvars
from zxruntime.machines.spectrum.display import FONT, PIXELS
from zxruntime.machines.spectrum.models import BANK_M, SPECTRUM, needs_128k
from zxruntime.machines.spectrum.rounding import byte
from zxruntime.machines.spectrum.sysvars import E_LINE, FRAMES, NXTLIN, PPC, RAMTOP, STKEND, VARS
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report, Unsupported

_END_MARKER, _STACK_MARKER = 128, 62
_COMMAND = b"\xf7\r\x80"  # the edit line holds the RUN that started the program
_SPARE = 100  # about what the two stacks and the ROM's margin take
_CLEAR_MARGIN = 50
_NEXT_LINE = (NXTLIN, NXTLIN + 1)
_VARIABLE_POINTERS = (VARS, VARS + 1, E_LINE, E_LINE + 1, *range(sysvars.WORKSP, STKEND + 2))
_WATCHED = {*range(FRAMES, FRAMES + 3), BANK_M, sysvars.NSPPC, sysvars.DEFADD + 1, *_NEXT_LINE}


class Memory(Machine):
    model = SPECTRUM
    seed_address = sysvars.SEED

    def __init__(self) -> None:
        super().__init__()
        self.program_start = self.model.program
        self._too_big = b""  # a program that the memory cannot hold
        self._variables = range(0)  # the addresses of the area, as it was last written out
        # What brings each of these bytes up to date, just before it is read.
        self._updates: dict[int, Callable[[], object]] = {
            sysvars.LAST_K: lambda: keyboard.note_key(self.memory, self.host.last_key()),
            FRAMES: lambda: self.add_frames(self.host.take_frames(polling=True)),
            **dict.fromkeys((FRAMES + 1, FRAMES + 2), self.frames),
            **dict.fromkeys((PPC, PPC + 1, sysvars.SUBPPC, *_NEXT_LINE), self._update_line),
            **dict.fromkeys(_VARIABLE_POINTERS, self.expose_variables),
        }

    # The program and its variables

    def program(self) -> bytes:
        return self._too_big or bytes(self.memory[self.program_start : self._variables.start])

    def store_program(self, area: bytes) -> None:
        start = self.program_start
        fits = len(area) <= self.capacity()
        self._too_big = b"" if fits else area
        end = start + len(area) * fits
        self.memory[start:end] = area[: end - start]
        self.set_word(sysvars.PROG, start)
        self.set_word(sysvars.DATADD, start - 1)
        self.set_word(VARS, end)
        self._write_variables(end, b"")

    def capacity(self) -> int:
        return self.word(RAMTOP) - self.program_start - _SPARE

    def _clear_variables(self, ramtop: int) -> None:
        """Empty the variables area, and move RAMTOP."""
        self._write_variables(self._variables.start, b"")
        if not self.word(STKEND) + _CLEAR_MARGIN < ramtop <= self.word(sysvars.P_RAMT):
            raise Report("M")
        self._set_ramtop(ramtop)

    def _set_ramtop(self, ramtop: int) -> None:
        self.set_word(RAMTOP, ramtop)
        stack = self.model.stack or ramtop + 1
        self.set_word(sysvars.ERR_SP, stack - 4)
        self.memory[stack - 1] = _STACK_MARKER

    def expose_variables(self) -> None:
        """Bring the variables area, and the pointers above it, up to date."""
        self._write_variables(self._variables.start, self.encoded_variables())

    def _write_variables(self, start: int, area: bytes) -> None:
        room = max(self.word(RAMTOP) - _SPARE - start, 0)
        area = area[:room] + bytes((_END_MARKER,))
        self._variables = range(start, start + len(area))
        end = self._variables.stop + len(_COMMAND)
        self.memory[start:end] = area + _COMMAND
        self.set_word(E_LINE, self._variables.stop)
        for pointer in (sysvars.WORKSP, sysvars.STKBOT, STKEND):
            self.set_word(pointer, end)

    # PEEK and POKE

    def peek(self, address: float) -> int:
        address = whole(address)
        if address in self._updates:
            self._updates[address]()
        elif address in self._variables:
            self.expose_variables()
        elif address < FONT:
            self.warn_of_rom(address)
        return self.memory[address]

    def poke(self, address: float, value: float) -> None:
        value, address = byte(value), whole(address)
        if not self.program_start <= address < self._variables.stop:
            if address in _WATCHED:
                self._before_poke(address, value)
            if address >= PIXELS:
                self.memory[address] = value
        elif address in self._variables:
            self._poke_variables(address, value)
        elif self.memory[address] != value:
            self.memory[address] = value
            self.running.pokes.poked_program(address - self.program_start)

    def _poke_variables(self, address: int, value: int) -> None:
        """Change the variable that has this byte, unless that spoils the area."""
        self.expose_variables()
        area = slice(self._variables.start, self._variables.stop - 1)
        before = bytes(self.memory[area])
        self.memory[address] = value
        self.take_variables(before, bytes(self.memory[area]))

    def _before_poke(self, address: int, value: int) -> None:
        """Handle a POKE of a system variable that steers the ROM's interpreter or its clock."""
        if address == sysvars.NSPPC and value < 128:
            self.running.pokes.poked_jump(self.word(sysvars.NEWPPC), value)
        if address in _NEXT_LINE:
            self.running.pokes.poked_next_line(address - NXTLIN, value)
        if address == BANK_M and not self.memory[address - 1]:  # else it is filling a buffer
            self._warn_of_128k("POKE", address, value)
        if address == sysvars.DEFADD + 1 and value:
            raise Unsupported(
                "the program lays variables over memory by a POKE of DEFADD (23564):"
                " use an emulator instead"
            )
        self.frames()  # or the frames gone by would be added to a new value of FRAMES

    def _warn_of_128k(self, keyword: str, where: int, value: int) -> None:
        if self.dialect.has_128k_model and (text := needs_128k(keyword, where, value)):
            self.warn_once(f"{keyword} {where}", text)

    def _update_line(self) -> None:
        line, statement = self.running.position()
        self.set_word(PPC, line)
        self.memory[sysvars.SUBPPC] = statement & 255
        ends = (end for number, _, end in spans(self.program()) if number == line)
        self.set_word(NXTLIN, self.program_start + next(ends, 0))

    # The clock

    def frames(self) -> int:
        self.add_frames(self.host.take_frames(polling=False))
        return self.word(FRAMES)

    def add_frames(self, passed: int) -> None:
        frames = int.from_bytes(self.memory[FRAMES : FRAMES + 3], "little") + passed
        self.memory[FRAMES : FRAMES + 3] = (frames & 0xFFFFFF).to_bytes(3, "little")
