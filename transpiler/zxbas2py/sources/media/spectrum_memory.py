"""What a Spectrum's or a TS2068's memory says about the BASIC program in it.

From its top down, the machine stack holds an end marker, three bytes for each GO SUB, the address
to which a report returns, and then the calls of the statement that is running.
"""

import re
from itertools import accumulate
from typing import NamedTuple

from zxruntime.formats import lines
from zxruntime.formats.lines import Place
from zxruntime.formats.snapshots import Snapshot
from zxruntime.formats.state import DIRECT, PAST_THE_END, MachineState
from zxruntime.language.dialects import SPECTRUM, TS2068
from zxruntime.machines.spectrum import models, sysvars
from zxruntime.machines.spectrum.display import END, PIXELS, ROWS

_END_OF_VARIABLES = 128
_NO_ERROR, _NO_JUMP = 255, 128
_MOST_STATEMENTS = 128
_DEEPEST_CALLS = 4096  # bytes of stack, far more than the ROM uses
_RETURN_SIZE, _STACK_MARKER = 3, 0x3E
# A 128K ROM keeps its paging routines, and its editor's stack, in the printer buffer.
_PAGING_AREA = range(END, sysvars.KSTATE)

# Addresses in the ROMs, under the names of the usual disassemblies.
_STACK_BC = {SPECTRUM: 0x2D2B, TS2068: 0x30E9}  # where the machine code of a USR returns to
_RETADDR = 0x5B5A  # holds a 128K ROM's return address while it calls the 48K one
_AT_SCROLL = 0x0CB6  # where the wait for an answer to "scroll?" returns to


class _Rom(NamedTuple):
    """The code that a ROM runs between statements. The ranges are offsets from its STMT-LOOP."""

    loops: dict[int, int]  # each version's STMT-LOOP, by the word that it leaves at `mark`
    after_statement: tuple[range, ...]  # SUBPPC is the statement before the next one to run
    after_line: range  # NXTLIN is the next line to run
    new_line: range  # PPC is that line, and SUBPPC is out of date
    mark: int = 0


_OF_48K = (range(5), range(79, 91), range(187, 214)), range(138, 170), range(170, 187)
_OF_TIMEX = (range(5), range(118, 131), range(245, 285)), range(188, 228), range(228, 245)
_OF_128K = (range(5), range(98, 144), range(212, 242)), range(162, 195), range(195, 212)
# By the address to which a report returns: 48K, TS2068, 128 and +2, +2A and +3.
_ROMS = {
    0x1303: _Rom({0: 0x1B28}, *_OF_48K),
    0x0E8D: _Rom({0: 0x1A44}, *_OF_TIMEX),
    0x5B1D: _Rom({0x06D8: 0x17C0, 0x06F7: 0x17DF}, *_OF_128K, mark=0x5B30),
    0x5B3A: _Rom({0x25CB: 0xFD0, 0x2739: 0xFEC, 0x2747: 0xFF8}, *_OF_128K, mark=0x5B6C),
}


class SpectrumMemory:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._memory, self._word = snapshot, snapshot.memory, snapshot.word
        is_timex = self._word(sysvars.CHANS) == models.TS2068.channels
        self.dialect = TS2068 if is_timex else SPECTRUM
        self._start, self._variables = self._word(sysvars.PROG), self._word(sysvars.VARS)
        top = (is_timex and models.TS2068.stack) or self._word(sysvars.RAMTOP) + 1
        # A 128K ROM may begin its stack two bytes lower.
        is_lower = self._memory[top - 1] != _STACK_MARKER == self._memory[top - 3]
        self._stack_top = top - 2 if is_lower else top
        self._returns, self._report_slot = self._read_stack()

    def holds_basic(self) -> bool:
        """False if machine code has overwritten the system variables."""
        end = self._word(sysvars.E_LINE)
        in_order = models.SPECTRUM.channels <= self._start <= self._variables < end
        return in_order and self._memory[end - 1] == _END_OF_VARIABLES

    def program(self) -> bytes:
        return self._memory[self._start : self._variables]

    def in_machine_code(self) -> bool:
        counter, stack = self._snapshot.program_counter, self._snapshot.stack_pointer
        # A TS2068's ROM keeps routines in RAM, below the program.
        lowest = models.TS2068.program if self.dialect is TS2068 else PIXELS
        if counter >= lowest and counter not in _PAGING_AREA:
            return True
        if stack in _PAGING_AREA:
            return False
        if not 0 <= self._stack_top - stack < _DEEPEST_CALLS + _RETURN_SIZE * len(self._returns):
            return True  # machine code has moved the stack
        return _STACK_BC[self.dialect] in self._calls()

    def _calls(self) -> list[int]:
        """The words that the running statement has stacked, its return addresses among them."""
        addresses = range(self._report_slot or 0, self._snapshot.stack_pointer - 1, -2)
        return [self._word(address) for address in addresses]

    def state(self) -> MachineState:
        memory, end = bytearray(self._memory), self._word(sysvars.E_LINE)
        memory[PIXELS:END] = bytes(END - PIXELS)
        memory[self._start : end] = bytes(end - self._start)
        idle = MachineState(
            variables=self._memory[self._variables : end - 1],
            memory=bytes(memory),
            border=self._snapshot.border,
        )
        if (place := self._place()) is None:
            return idle
        display = bytearray(self._memory[PIXELS:END])
        if _AT_SCROLL in self._calls():  # take the question away, to be asked again
            memory[sysvars.SCR_CT] = 1
            for line in range(8):
                start = ROWS[22] - PIXELS + 256 * line
                display[start : start + 64] = bytes(64)
        return idle._replace(
            memory=bytes(memory),
            place=place,
            returns=self._returns,
            items_read=self._items_read(place),
            display=bytes(display),
        )

    def _read_stack(self) -> tuple[tuple[Place, ...], int | None]:
        """The GO SUB stack, and where the report's address lies, if a program is running.

        ERR SP would say where, but INPUT moves it, and so do programs that guard against BREAK.
        """
        returns: list[Place] = []
        for slot in range(self._stack_top - 4, PIXELS, -_RETURN_SIZE):
            if self._word(slot) in _ROMS:
                return tuple(returns), slot
            line, statement = self._word(slot - 1), self._memory[slot + 1]
            is_line = line <= lines.HIGHEST_LINE or line == DIRECT
            if not (is_line and 1 < statement <= _MOST_STATEMENTS):
                break
            returns.append(PAST_THE_END if line == DIRECT else (line, statement))
        return (), None

    def _place(self) -> Place | None:
        """The statement that was running, or else the one that was about to."""
        slot, memory = self._report_slot, self._memory
        stack = self._snapshot.stack_pointer
        if slot is None or stack in _PAGING_AREA or memory[sysvars.ERR_NR] != _NO_ERROR:
            return None
        line, statement = self._word(sysvars.PPC), memory[sysvars.SUBPPC]
        if memory[sysvars.NSPPC] < _NO_JUMP:
            line, statement = self._word(sysvars.NEWPPC), max(memory[sysvars.NSPPC], 1)
        elif line <= lines.HIGHEST_LINE:
            rom = _ROMS[self._word(slot)]
            outermost = self._word(slot - 2) if stack < slot else self._snapshot.program_counter
            if rom.mark and outermost >= PIXELS:
                outermost = self._word(_RETADDR)
            offset = outermost - rom.loops.get(rom.mark and self._word(rom.mark), PIXELS)
            if any(offset in offsets for offsets in rom.after_statement):
                statement += 1
            elif offset in rom.new_line:
                statement = 1
            elif offset in rom.after_line:
                following = self._span_at(self._word(sysvars.NXTLIN))
                return (following.number, 1) if following else PAST_THE_END
        # After NEW or a reset the line is 0, which the program then lacks.
        has_line = line or self._memory[self._start : self._start + 2] == bytes(2)
        return (line, max(statement, 1)) if has_line and line <= lines.HIGHEST_LINE else None

    def _span_at(self, address: int) -> lines.Span | None:
        offset = address - self._start
        return next((s for s in lines.spans(self.program()) if s.start <= offset < s.end), None)

    def _statements_before(self, address: int) -> list[bytes]:
        program = self.program()[: max(address - self._start, 0)]
        held = (codes for _, codes in lines.read_lines(program, self.dialect))
        return [part for codes in held for part in lines.statements(codes, self.dialect)]

    def _items_read(self, place: Place) -> int:
        """The number of DATA items read. A READ in progress restarts, so its own do not count."""
        data, read = (bytes([lines.keyword_code(word, self.dialect)]) for word in ("DATA", "READ"))
        before = self._statements_before(self._word(sysvars.DATADD))
        count = sum(_commas(statement) + 1 for statement in before if statement.startswith(data))
        if place == (self._word(sysvars.PPC), self._memory[sysvars.SUBPPC]):
            is_at_item = self._memory[sysvars.X_PTR + 1]  # READ keeps its own place there meanwhile
            reached = self._word(sysvars.X_PTR if is_at_item else sysvars.CH_ADD)
            running = b"".join(self._statements_before(reached)[-1:])
            if running.startswith(read) and self._span_at(reached):
                count -= _commas(running)
        return max(count, 0)


def _commas(statement: bytes) -> int:
    """The number of commas outside brackets."""
    signs = re.findall(rb"[(),]", statement)
    depths = accumulate((sign == b"(") - (sign == b")") for sign in signs)
    return sum(sign == b"," and depth == 0 for sign, depth in zip(signs, depths, strict=True))
