"""BASIC's variables and a FN's arguments, written into memory only for code that looks for them."""

from typing import Protocol

from zxruntime.machine_code.destination import destination
from zxruntime.machines.base import Machine
from zxruntime.values.fivebyte import pack
from zxruntime.values.real import plain
from zxruntime.values.reports import Report, Unsupported


class SystemVariables(Protocol):
    """The addresses of the system variables that both ROMs name alike."""

    ERR_NR: int
    ERR_SP: int
    RAMTOP: int
    PPC: int
    NXTLIN: int
    LAST_K: int
    VARS: int
    DEST: int
    STRLEN: int
    E_LINE: int
    CH_ADD: int
    STKBOT: int
    STKEND: int
    MEM: int


class MemoryMap:
    """Where a ROM keeps its variables and work space."""

    ram: range
    spare: int  # the bytes that the ROM keeps free below the machine stack
    sysvars: SystemVariables
    defadd: int | None = None  # only a ROM with DEF FN has this one
    dest_ends_source = False  # LET of a whole string leaves DEST at the last byte that it copied


class VariableArea:
    def __init__(self, machine: Machine, rom: MemoryMap) -> None:
        self._machine, self._rom, self._sysvars = machine, rom, rom.sysvars
        self._written: tuple[int, bytes] | None = None  # where the area was put, and what it held
        self._arguments_written = False

    def _area(self) -> tuple[int, bytes]:
        machine = self._machine
        start, end = machine.word(self._sysvars.VARS), machine.word(self._sysvars.E_LINE) - 1
        return start, bytes(machine.memory[start : max(start, end)])

    def require(self) -> None:
        """Stop code that is about to use the variables, if the module does not declare them all."""
        if not self._machine.running.code_sees_variables:
            raise Unsupported("machine code looks for BASIC's variables: translate with --exact")

    def write_out(self) -> None:
        """Write out the variables area, which also sets the pointers above it."""
        if self._written is None or self._written[0] != self._machine.word(self._sysvars.VARS):
            self._machine.peek(self._sysvars.E_LINE)
            self._written = self._area()

    def write_destination(self) -> bool:
        """Set DEST and STRLEN as the last assignment left them, if that can be known."""
        self.require()
        self.write_out()
        if found := destination(self._machine, self._rom.dest_ends_source, *self._area()):
            self._machine.set_word(self._sysvars.DEST, found[0])
            self._machine.set_word(self._sysvars.STRLEN, found[1])
        return found is not None

    def read_back(self) -> None:
        """Set the variables whose bytes the code has changed."""
        if self._arguments_written and self._rom.defadd:
            self._machine.set_word(self._rom.defadd, 0)
        if self._written is None:
            return
        (start, before), (now, after) = self._written, self._area()
        # If the area has moved, as a ZX81's does with its display, it is stale.
        if now == start and after != before:
            self._machine.take_variables(before, after, may_add=True)

    def reserve(self, data: bytes) -> int:
        """Put bytes in the work space, below the calculator's stack, and give their address."""
        self.write_out()
        machine, rom, sysvars = self._machine, self._rom, self._sysvars
        start, end = machine.word(sysvars.STKBOT), machine.word(sysvars.STKEND)
        if not rom.ram.start <= start <= end < machine.word(sysvars.RAMTOP) - len(data) - rom.spare:
            raise Report("4")
        machine.memory[start : end + len(data)] = data + machine.memory[start:end]
        machine.set_word(sysvars.STKBOT, start + len(data))
        machine.set_word(sysvars.STKEND, end + len(data))
        return start

    def write_arguments(self) -> None:
        """In `DEF FN a(x,y)=USR n`, DEFADD points at the arguments."""
        if self._arguments_written or not self._rom.defadd:
            return
        self._arguments_written = True
        slots = []
        for name, value in self._machine.running.scope.function_arguments().items():
            if isinstance(value, str):
                address = self.reserve(self._machine.charset.encode(value))
                slots.append(f"{name[0]}$\x0e".encode() + string_slot(address, len(value)))
            else:
                slots.append(f"{name[0]}\x0e".encode() + pack(plain(value), small_integers=True))
        address = self.reserve(b",".join(slots) + b")") if slots else 0
        self._machine.set_word(self._rom.defadd, address)


def string_slot(address: int, length: int) -> bytes:
    """The five bytes that stand for a string on the calculator's stack."""
    return b"\0" + address.to_bytes(2, "little") + length.to_bytes(2, "little")
