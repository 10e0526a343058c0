"""What a ZX81's memory says about the BASIC program in it.

From its top down, the machine stack holds an end marker, a line number for each GO SUB, the address
to which a report returns (where ERR SP points), and then the calls of the running statement.
"""

from itertools import takewhile

from zxruntime.formats import lines, p_file
from zxruntime.formats.lines import Place
from zxruntime.formats.snapshots import Snapshot
from zxruntime.formats.state import PAST_THE_END, MachineState
from zxruntime.language.dialects import ZX81
from zxruntime.machines.zx81 import layout

_IN_INPUT = 0x20  # in FLAGX
_STACK_MARKER = 0x3E
_LOWER_ROWS = 2
# Addresses in the ROM: the loop over the lines, and where the machine code of a USR returns to.
_IN_LINE, _AFTER_LINE = range(0x066F, 0x0677), range(0x0677, 0x06A6)
_STACK_BC = 0x1520


class ZX81Memory:
    dialect = ZX81

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._memory, self._word = snapshot, snapshot.memory, snapshot.word
        self._report_slot = self._word(layout.ERR_SP)

    def holds_basic(self) -> bool:
        return 0 < p_file.saved_length(self._memory[p_file.ORIGIN :]) <= 65536 - p_file.ORIGIN

    def _saved(self) -> p_file.Saved:
        return p_file.Saved.read(self._memory[p_file.ORIGIN :])

    def program(self) -> bytes:
        return self._saved().program

    def in_machine_code(self) -> bool:
        """True inside a USR. Addresses above 32767 are the ROM's display routine at work."""
        counter, stack = self._snapshot.program_counter, self._snapshot.stack_pointer
        calls = range(self._report_slot, max(stack, self._report_slot - 4096) - 1, -2)
        return layout.ROM_SIZE <= counter < layout.RAM_END or _STACK_BC in map(self._word, calls)

    def state(self) -> MachineState:
        saved, memory = self._saved(), bytearray(self._memory)
        end = self._word(layout.E_LINE)
        memory[layout.VERSN : end] = bytes(end - layout.VERSN)
        idle = MachineState(variables=saved.variables, system=saved.system, memory=bytes(memory))
        if (place := self._place()) is None:
            return idle
        if self._memory[layout.FLAGX] & _IN_INPUT:
            saved = self._before_input(saved)
        return idle._replace(
            place=place, returns=self._returns(), system=saved.system, display=saved.display
        )

    def _place(self) -> Place | None:
        line = self._word(layout.PPC)
        if line > lines.HIGHEST_LINE:  # a direct command
            return None
        has_called = self._snapshot.stack_pointer <= self._report_slot
        outermost = self._word(self._report_slot) if has_called else self._snapshot.program_counter
        if self._memory[layout.FLAGX] & _IN_INPUT or outermost in _IN_LINE:
            return line, 1
        if outermost in _AFTER_LINE:
            following = self._saved().start_line()
            return PAST_THE_END if following is None else (following, 1)
        return None

    def _returns(self) -> tuple[Place, ...]:
        slots = range(self._report_slot + 2, min(self._word(layout.RAMTOP), 65535), 2)
        used = list(takewhile(lambda at: self._memory[at + 1] != _STACK_MARKER, slots))
        return tuple((self._word(at), 1) for at in reversed(used))

    def _before_input(self, saved: p_file.Saved) -> p_file.Saved:
        """Take the half-typed answer off the screen, and put the print position back."""
        rows = saved.display.split(bytes([layout.NEWLINE]))[1:-1]
        lower = max(self._memory[layout.DF_SZ], _LOWER_ROWS)
        rows[-lower:] = [bytes(len(row)) for row in rows[-lower:]]
        display = b"".join(row + bytes([layout.NEWLINE]) for row in (b"", *rows))
        column, row = self._memory[layout.T_ADDR :][:2]  # where INPUT keeps the print position
        above = sum(len(cells) + 1 for cells in rows[: max(layout.ROWS - row, 0)])
        address = self._word(layout.D_FILE) + 1 + above + layout.LEFT_EDGE - column

        memory = bytearray(self._memory[: layout.PROGRAM])
        memory[layout.S_POSN_COLUMN], memory[layout.S_POSN_ROW] = column, row
        memory[layout.DF_CC : layout.DF_CC + 2] = (address & 65535).to_bytes(2, "little")
        memory[layout.DF_SZ] = _LOWER_ROWS
        memory[layout.FLAGX] &= ~_IN_INPUT
        return saved._replace(system=bytes(memory[layout.VERSN :]), display=display)
