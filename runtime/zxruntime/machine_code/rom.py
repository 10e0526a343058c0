"""The replacement for a ROM: a table of Python routines, and the state of a USR call."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from zxruntime.machine_code.clock import Clock
from zxruntime.machine_code.cores import Core
from zxruntime.machine_code.cores.base import CARRY, ZERO
from zxruntime.machine_code.variables import MemoryMap, VariableArea
from zxruntime.machines.base import NAME_THE_ROM, Machine
from zxruntime.values.reports import MissingRoutine, Report, Unsupported

M = TypeVar("M", bound=Machine)
PAGE = 0x2000
_REPORT_CODES = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# A call to one of these addresses pages a disk interface's own ROM in, so --rom would not help.
_DOS_ENTRIES = {("spectrum", address): "TR-DOS" for address in (15616, 15619, 15635)}
_DOS_ENTRIES["ts2068", 100] = "Larken"


class EntryPoint(NamedTuple):
    """A ROM routine in Python. The function returns None for RET, or the address to go on at."""

    routine: Callable[[Any], int | None]
    ticks: int = 200  # roughly the T-states that the ROM takes
    # True if the routine replaces even a real ROM's, since it needs the host or Python's state.
    always: bool = False


class Rom(MemoryMap, ABC, Generic[M]):
    """A machine's entry points, addresses and hardware."""

    entries: Mapping[int, EntryPoint]  # by their places in a ROM file
    tables: Mapping[int, bytes]  # the data in the ROM that code is sent to
    font: range
    stack_bc: int  # the routine that USR returns to
    re_entry: int  # where that returns to, in the calculator
    report_handler: int  # the address at the foot of the machine stack
    stack_in_use: int  # the bytes between there and USR's return address
    registers: Mapping[str, int]  # as USR finds them
    calculator_codes: tuple[str, ...]

    def hertz(self, machine: M) -> float:
        """The T-states that the code gets in a second."""
        return machine.hertz

    @abstractmethod
    def print_codes(self, machine: M, codes: bytes) -> None:
        """RST 16, for each code."""

    @abstractmethod
    def read_keyboard(self, call: "Call[M]") -> None:
        """Leave the keys in the system variables, as the ROM does in every frame."""

    @abstractmethod
    def frame(self, call: "Call[M]") -> None:
        """What happens between frames. Under a script none passes, and so nothing does."""

    @abstractmethod
    def port_in(self, call: "Call[M]", port: int) -> int: ...

    @abstractmethod
    def port_out(self, machine: M, port: int, value: int) -> bool | None:
        """Gives the speaker's level, if the port has it."""

    def first_page(self, machine: M) -> int:
        """Where a ROM file has the page that is at address 0."""
        return 0


class Call(Generic[M]):
    """A USR call in progress. Routines work on the machine's own memory."""

    def __init__(self, machine: M, rom: Rom[M], cpu: Core) -> None:
        self.machine, self.rom, self.cpu = machine, rom, cpu
        self.memory, self.sysvars = machine.memory, rom.sysvars
        self.clock = Clock(machine, rom.hertz(machine))
        self.variables = VariableArea(machine, rom)
        self._held: frozenset[str] | None = None
        self.interrupt_due = False

    def begin(self, address: int, stack: int | None) -> None:
        """`stack` is the stack pointer of the code that this call interrupts, if there is any."""
        cpu, rom = self.cpu, self.rom
        cpu.sp = stack or self.machine.word(self.sysvars.ERR_SP) + 2 & 65535
        self.push(rom.report_handler)
        for _ in range(rom.stack_in_use // 2):
            self.push(rom.re_entry)
        self.push(rom.stack_bc)
        cpu.pc = cpu.bc = address
        cpu.a, cpu.de, cpu.hl = address & 255, self.machine.word(self.sysvars.STKEND), rom.stack_bc
        for name, value in rom.registers.items():
            setattr(cpu, name, value)

    def stand_in(self) -> EntryPoint | None:
        """The routine for the program counter, or None if there is code to run."""
        pc, rom, machine = self.cpu.pc, self.rom, self.machine
        if pc in rom.ram:
            return None
        if pc >= rom.ram.stop:
            raise missing(f"code above the RAM, at {pc} (0x{pc:04X})")
        place = pc + rom.first_page(machine) if pc < PAGE else pc
        entry = rom.entries.get(place)
        if place < len(machine.rom):
            return entry if entry and entry.always else None
        if entry:
            return entry
        if dos := _DOS_ENTRIES.get((machine.dialect.name, pc)):
            raise missing(f"the {dos} disk system, at {pc}")
        routine = f"the {'ROM' if place == pc else 'extension ROM'} routine at {pc} (0x{pc:04X})"
        if machine.rom:
            raise Unsupported(f"USR needs {routine}, which is beyond the end of the --rom file")
        raise missing(routine, NAME_THE_ROM)

    def has_returned(self) -> bool:
        """True on the return to BASIC. Code may also call that routine, and may move the stack."""
        return self.cpu.pc == self.rom.stack_bc and self.word(self.cpu.sp) == self.rom.re_entry

    def end(self) -> None:
        self.variables.read_back()
        self.clock.finish()

    def serve(self, entry: EntryPoint) -> None:
        """Do what the ROM does at the program counter."""
        cpu, rom = self.cpu, self.rom
        try:
            target = entry.routine(self)
        except Report as report:
            # Code can catch reports, by pointing ERR SP at an address of its own.
            foot = self.machine.word(self.sysvars.ERR_SP)
            caught = self.word(foot) in rom.ram and entry.routine is not show_report
            if not caught or report.code not in _REPORT_CODES:
                raise
            self.memory[self.sysvars.ERR_NR] = _REPORT_CODES.index(report.code) - 1 & 255
            cpu.sp, target = foot, None
        cpu.pc = self.pop() if target is None else target
        self.clock.spend(entry.ticks)
        self.between_frames()

    def between_frames(self) -> None:
        if self.clock.frame_ended:
            self.clock.frame_ended = False
            self._held = None
            self.rom.frame(self)

    def held_keys(self) -> frozenset[str]:
        """The host is asked once in a frame, however often the code looks."""
        if self._held is None:
            self._held = self.machine.host.held_keys(wait=False)
        return self._held

    # Addresses wrap round, and the ROM cannot be written.

    def read(self, address: int, size: int) -> bytes:
        address &= 65535
        return bytes(
            self.memory[address : address + size] + self.memory[: max(address + size - 65536, 0)]
        )

    def write(self, address: int, data: bytes) -> None:
        for at, byte in enumerate(data, address):
            if at & 65535 in self.rom.ram:
                self.memory[at & 65535] = byte

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 2), "little")

    def push(self, value: int) -> None:
        self.cpu.sp = self.cpu.sp - 2 & 65535
        self.write(self.cpu.sp, value.to_bytes(2, "little"))

    def pop(self) -> int:
        self.cpu.sp = self.cpu.sp + 2 & 65535
        return self.word(self.cpu.sp - 2)

    def flags(self, *, carry: object = False, zero: object = False) -> None:
        self.cpu.f = (CARRY if carry else 0) | (ZERO if zero else 0)


def missing(what: str, remedy: str = "use an emulator instead") -> Unsupported:
    return MissingRoutine(f"USR needs {what}, which the runtime lacks: {remedy}")


def show_report(call: Call[Any]) -> NoReturn:
    """The code has left BASIC's statement for good, with the report in ERR NR."""
    raise report_for(call.memory[call.sysvars.ERR_NR])


def report_for(err_nr: int) -> Report:
    """ERR NR holds one less than the report's number."""
    return Report(_REPORT_CODES[err_nr + 1 & 255 :][:1] or "?")
