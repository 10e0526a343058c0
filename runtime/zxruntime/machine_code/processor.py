"""Running code on a Z80 core.

The core has a memory of its own. The RAM is copied back to the machine in every frame, so the
window shows what the code draws, and both ways around each routine that stands in for the ROM.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import shake_128
from typing import Any

from zxruntime.machine_code.cores import new_core
from zxruntime.machine_code.cores.base import ADDRESSES, BREAKPOINT, WATCH_READS, WATCH_WRITES
from zxruntime.machine_code.rom import PAGE, Call, Rom, missing
from zxruntime.machines.base import Machine
from zxruntime.values.reports import Unsupported

_RESTARTS_END = 0x80  # below here are the routines that read the character at CH ADD
_DEEPEST = 16  # calls within calls
_BLOCK_COPIES = (b"\xed\xb0", b"\xed\xb8")  # LDIR and LDDR


class Processor:
    """Runs code on a core, and implements the core's `Bus` protocol."""

    _call: Call[Any]

    def __init__(self, machine: Machine, rom: Rom[Any], depth: int = 0) -> None:
        self._machine, self._rom, self._depth = machine, rom, depth
        self._ram = slice(rom.ram.start, rom.ram.stop)
        self._speaker = self._busy = False
        cpu = self._cpu = new_core(self)
        self._memory = cpu.memory
        self._first_page: int | None = None
        cpu.mark(range(rom.ram.stop, ADDRESSES), BREAKPOINT | WATCH_READS | WATCH_WRITES)
        sysvars = rom.sysvars
        for address in sysvars.DEST, sysvars.CH_ADD:
            cpu.mark(range(address, address + 1), WATCH_READS)
        self._pointers = (sysvars.VARS, sysvars.E_LINE, sysvars.STKBOT, sysvars.STKEND)
        words = (*self._pointers, sysvars.PPC, sysvars.NXTLIN, sysvars.LAST_K, rom.defadd)
        for address in filter(None, words):
            cpu.mark(range(address, address + 2), WATCH_READS)

    def _page_rom_in(self) -> None:
        """Fill the ROM's addresses, and stop the core wherever a routine must stand in."""
        machine, rom, memory = self._machine, self._rom, self._memory
        if (first := rom.first_page(machine)) == self._first_page:
            return
        self._first_page = first
        # Explosions are often the ROM's bytes sent to the speaker, so its place holds noise.
        memory[: rom.ram.start] = shake_128().digest(rom.ram.start)
        for address, table in rom.tables.items():
            memory[address : address + len(table)] = table
        memory[rom.font.start : rom.font.stop] = machine.memory[rom.font.start : rom.font.stop]
        self._cpu.mark(range(rom.ram.start), BREAKPOINT | WATCH_WRITES)

        for address, place in (0, first), (PAGE, PAGE):
            if page := machine.rom[place : place + PAGE]:
                memory[address : address + PAGE] = page
                self._cpu.mark(range(address, address + PAGE), WATCH_WRITES)
                for entered, entry in rom.entries.items():
                    if entry.always and 0 <= (offset := entered - place) < PAGE:
                        at = address + offset
                        self._cpu.mark(range(at, at + 1), BREAKPOINT | WATCH_WRITES)

    @cached_property
    def _inner(self) -> "Processor":
        """Code can reach more code, through the calculator's VAL or a channel's output routine."""
        if self._depth == _DEEPEST:
            raise Unsupported("machine code calls itself without end, through PRINT or VAL")
        return Processor(self._machine, self._rom, self._depth + 1)

    def run(self, address: int, a: int | None = None, stack: int | None = None) -> int:
        if self._busy:
            return self._inner.run(address, a, self._cpu.sp)
        self._page_rom_in()
        self._cpu.reset()
        call = self._call = Call(self._machine, self._rom, self._cpu)
        self._up_to_date: set[int] = set()
        self._busy = True
        start = self._machine.word(self._rom.sysvars.VARS)
        if not self._machine.running.code_sees_variables and start in self._rom.ram:
            self._cpu.mark(range(start, start + 1), WATCH_READS)
        try:
            call.begin(address, stack)
            if a is not None:
                call.cpu.a = a
            while not call.has_returned():
                if entry := call.stand_in():
                    call.serve(entry)
                else:
                    call.clock.spend(self._execute(call.clock.left))
                    call.between_frames()
            call.end()
            return call.cpu.bc
        finally:
            self._busy = False

    def _execute(self, ticks: int) -> int:
        """Run until a breakpoint or until the T-states are used up, and give the number used."""
        self._copy_in()
        if self._call.interrupt_due:
            self._call.interrupt_due = False
            self._cpu.interrupt()
        used = self._cpu.run_for(ticks)
        self._copy_out()
        return used

    def _copy_in(self) -> None:
        self._memory[self._ram] = memoryview(self._machine.memory)[self._ram]

    def _copy_out(self) -> None:
        memoryview(self._machine.memory)[self._ram] = self._memory[self._ram]

    @contextmanager
    def _on_machine(self) -> Iterator[None]:
        self._copy_out()
        yield
        self._copy_in()

    def read(self, address: int) -> int:
        """An address above the RAM, or a system variable that is kept up to date on demand."""
        sysvars = self._rom.sysvars
        if address not in self._rom.ram:
            return self._memory[address % self._rom.ram.stop]
        opcode = bytes(self._memory[self._cpu.pc - 2 : self._cpu.pc])
        # The ROM's own code reads the pointers whenever it makes room, and needs no variable.
        is_pointer = address in self._pointers and self._cpu.pc in self._rom.ram
        if opcode not in _BLOCK_COPIES and (is_pointer or address == self._call.word(sysvars.VARS)):
            self._call.variables.require()
        if address == sysvars.CH_ADD:
            if self._cpu.pc < _RESTARTS_END and not self._memory[address + 1]:
                raise missing("the interpreter, to read the rest of its BASIC line")
        elif address == sysvars.DEST:
            # Code that only copies the system variables does not name the address.
            if opcode == address.to_bytes(2, "little"):
                with self._on_machine():
                    if not self._call.variables.write_destination():
                        raise missing("DEST after anything but a plain copy of a variable")
        elif address not in self._up_to_date:
            self._up_to_date.add(address)
            with self._on_machine():
                if address in self._pointers or address - 1 in self._pointers:
                    self._call.variables.write_out()
                elif sysvars.LAST_K in (address, address - 1):
                    self._rom.read_keyboard(self._call)
                elif self._rom.defadd in (address, address - 1):
                    self._call.variables.write_arguments()
                else:
                    self._machine.peek(address)
        return self._memory[address]

    def write(self, address: int, value: int) -> None:
        """The ROM, or above the RAM, where a 16K ZX81 sees its memory again."""
        address %= self._rom.ram.stop
        if address in self._rom.ram:
            self._memory[address] = value

    def port_in(self, port: int) -> int:
        return self._rom.port_in(self._call, port)

    def port_out(self, port: int, value: int) -> None:
        level = self._rom.port_out(self._machine, port, value)
        self._page_rom_in()
        if level is not None and level != self._speaker:
            self._speaker = level
            self._call.clock.click(self._cpu.ticks_to_stop)
