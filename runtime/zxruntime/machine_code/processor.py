"""Running code on the z80 package.

The package has a memory of its own. The RAM is copied back to the machine in every frame, so the
window shows what the code draws, and both ways around each routine that stands in for the ROM.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import shake_128
from typing import Any, cast

import z80

from zxruntime.machine_code.registers import Registers
from zxruntime.machine_code.rom import Call, Rom, missing
from zxruntime.machines.base import Machine

_ADDRESSES = 65536
_BREAKPOINT = 1  # the package's mark for one
_IM_1 = b"\xed\x56"


class Processor:
    _call: Call[Any]

    def __init__(self, machine: Machine, rom: Rom[Any]) -> None:
        self._machine, self._rom = machine, rom
        self._ram = slice(rom.ram.start, rom.ram.stop)
        self._speaker = False
        cpu = self._cpu = z80.Z80Machine()
        self._memory = memoryview(cpu.memory)
        self._state = cpu.get_state_view()[:-_ADDRESSES]

        # Explosions are often the ROM's bytes sent to the speaker, so its place holds noise.
        cpu.set_memory_block(0, _IM_1 + shake_128().digest(rom.ram.start - len(_IM_1)))
        cpu.step_over_breakpoint()  # the package has no other way to set the interrupt mode
        for address, table in rom.tables.items():
            cpu.set_memory_block(address, table)
        cpu.set_memory_block(rom.font.start, machine.memory[rom.font.start : rom.font.stop])
        self._fresh_state = bytes(self._state)

        cpu.set_read_callback(self._read)
        cpu.set_write_callback(self._write)
        cpu.set_input_callback(lambda port: rom.port_in(self._call, port))
        cpu.set_output_callback(self._output)
        cpu.unmark_addrs(0, _ADDRESSES, cpu.READ_MARK | cpu.WRITE_MARK)
        cpu.mark_addrs(0, rom.ram.start, _BREAKPOINT | cpu.WRITE_MARK)
        above = _ADDRESSES - rom.ram.stop
        cpu.mark_addrs(rom.ram.stop, above, _BREAKPOINT | cpu.READ_MARK | cpu.WRITE_MARK)
        cpu.mark_addr(rom.dest, cpu.READ_MARK)
        self._pointers = (rom.variables, rom.e_line, rom.stkbot, rom.stkend)
        for address in filter(None, (*self._pointers, *rom.line_pointers, rom.last_k, rom.defadd)):
            cpu.mark_addrs(address, 2, cpu.READ_MARK)

    def run(self, address: int) -> int:
        """Code can reach a second USR through the calculator's VAL, so the state is kept."""
        outer = getattr(self, "_call", None), bytes(self._state)
        self._state[:] = self._fresh_state
        call = self._call = Call(self._machine, self._rom, cast(Registers, self._cpu))
        self._up_to_date: set[int] = set()
        try:
            call.begin(address)
            while not call.has_returned():
                if call.in_rom():
                    call.serve()
                else:
                    call.clock.spend(self._execute(call.clock.left))
                    call.between_frames()
            call.end()
            return call.cpu.bc
        finally:
            self._call, self._state[:] = outer[0] or call, outer[1]

    def _execute(self, ticks: int) -> int:
        """Run until the ROM is entered or the T-states are used up, and give the number used."""
        cpu = self._cpu
        self._copy_in()
        if self._call.interrupt_due:
            self._call.interrupt_due = False
            cpu.on_handle_active_int()
        cpu.ticks_to_stop = ticks
        while cpu.ticks_to_stop and not self._call.in_rom():
            cpu.run()
        cpu.halted = False  # HALT waits for the end of the frame, even if no interrupt comes
        self._copy_out()
        return ticks - cpu.ticks_to_stop

    def _copy_in(self) -> None:
        self._memory[self._ram] = memoryview(self._machine.memory)[self._ram]

    def _copy_out(self) -> None:
        memoryview(self._machine.memory)[self._ram] = self._memory[self._ram]
        self._rom.memory_changed(self._machine)

    @contextmanager
    def _on_machine(self) -> Iterator[None]:
        self._copy_out()
        yield
        self._copy_in()

    def _read(self, address: int) -> int:
        """An address above the RAM, or a system variable that is kept up to date on demand."""
        if address not in self._rom.ram:
            return self._memory[address % self._rom.ram.stop]
        if address == self._rom.dest:
            # Code that only copies the system variables does not name the address.
            if self._memory[self._cpu.pc - 2 : self._cpu.pc] == address.to_bytes(2, "little"):
                with self._on_machine():
                    if not self._call.variables.show_destination():
                        raise missing("DEST after anything but a plain copy of a variable")
        elif address not in self._up_to_date:
            self._up_to_date.add(address)
            with self._on_machine():
                if address in self._pointers or address - 1 in self._pointers:
                    self._call.variables.show()
                elif self._rom.last_k in (address, address - 1):
                    self._rom.read_keyboard(self._call)
                elif self._rom.defadd in (address, address - 1):
                    self._call.variables.show_arguments()
                else:
                    self._machine.functions()["PEEK"](address)
        return self._memory[address]

    def _write(self, address: int, value: int) -> None:
        """The ROM, or above the RAM, where a 16K ZX81 sees its memory again."""
        address %= self._rom.ram.stop
        if address in self._rom.ram:
            self._memory[address] = value

    def _output(self, port: int, value: int) -> None:
        level = self._rom.port_out(self._machine, port, value)
        if level is not None and level != self._speaker:
            self._speaker = level
            self._call.clock.click(self._cpu.ticks_to_stop)


@cache
def processor_for(machine: Machine, rom: Rom[Any]) -> Processor:
    return Processor(machine, rom)
