"""A core in plain Python, for wherever the `z80` package is not installed."""

from zxruntime.machine_code.cores.base import BREAKPOINT
from zxruntime.machine_code.cores.instructions import MAIN
from zxruntime.machine_code.cores.state import CoreState

_MODE_1_HANDLER = 0x38  # mode 0 goes there too, since the idle bus reads 255, which is RST 38h


class PortableCore(CoreState):
    def interrupt(self) -> None:
        """Take a maskable interrupt, if they are enabled."""
        if self.iff1:
            self.iff1 = self.iff2 = False
            self.fetches += 1
            self.push(self.pc)
            vectored = self.interrupt_mode == 2
            self.pc = self.read_word(self.i << 8 | 255) if vectored else _MODE_1_HANDLER

    def run_for(self, ticks: int) -> int:
        """Run until a breakpoint or for so many T-states, and give the number that were used.

        HALT uses all that are left, and the next run goes on after it.
        """
        memory, marks = self.memory, self.marks
        self.ticks_to_stop = ticks
        while self.ticks_to_stop > 0 and not marks[pc := self.pc] & BREAKPOINT:
            opcode = memory[pc]  # `next_opcode`, written out for speed
            self.pc = pc + 1 & 65535
            self.fetches += 1
            self.ticks_to_stop -= 4
            MAIN[opcode](self, opcode)
        return ticks - max(self.ticks_to_stop, 0)
