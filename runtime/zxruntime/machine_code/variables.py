"""BASIC's variables and a FN's arguments, written into memory only for code that looks for them."""

from typing import TYPE_CHECKING, Any

from zxruntime.machines.base import Machine
from zxruntime.values.fivebyte import pack
from zxruntime.values.reports import Report

if TYPE_CHECKING:
    from zxruntime.machine_code.rom import Rom


class Variables:
    def __init__(self, machine: Machine, rom: "Rom[Any]") -> None:
        self._machine, self._rom = machine, rom
        self._shown: tuple[int, bytes] | None = None  # where the area was put, and what it held
        self._arguments_shown = False

    def _area(self) -> tuple[int, bytes]:
        machine = self._machine
        start, end = machine.word(self._rom.variables), machine.word(self._rom.e_line) - 1
        return start, bytes(machine.memory[start : max(start, end)])

    def show(self) -> None:
        """Write out the variables area, which also sets the pointers above it."""
        if self._shown is None or self._shown[0] != self._machine.word(self._rom.variables):
            self._machine.functions()["PEEK"](self._rom.e_line)
            self._shown = self._area()

    def show_destination(self) -> bool:
        """Set DEST and STRLEN as the last assignment left them, if that can be known."""
        from zxruntime.machine_code.destination import destination

        self.show()
        if found := destination(self._machine, self._rom, *self._area()):
            self._machine.set_word(self._rom.dest, found[0])
            self._machine.set_word(self._rom.strlen, found[1])
        return found is not None

    def take_back(self) -> None:
        """Set the variables whose bytes the code has changed."""
        if self._arguments_shown and self._rom.defadd:
            self._machine.set_word(self._rom.defadd, 0)
        if self._shown is None:
            return
        from zxruntime.formats.variables import decode, encode

        (start, before), (now, after), dialect = self._shown, self._area(), self._machine.dialect
        if now != start or after == before:
            return  # if the area has moved, as a ZX81's does with its display, it is stale
        try:
            old, new = decode(before, dialect), decode(after, dialect)
        except ValueError:
            return  # the code has used the area for something else
        kept = {encode({key: value}, dialect) for key, value in old.items()}
        self._machine.running.scope.set(
            {key: value for key, value in new.items() if encode({key: value}, dialect) not in kept}
        )

    def reserve(self, data: bytes) -> int:
        """Put bytes in the work space, below the calculator's stack, and give their address."""
        self.show()
        machine, rom = self._machine, self._rom
        start, end = machine.word(rom.stkbot), machine.word(rom.stkend)
        if not rom.ram.start <= start <= end < machine.word(rom.ramtop) - len(data) - rom.spare:
            raise Report("4")
        machine.memory[start : end + len(data)] = data + machine.memory[start:end]
        machine.set_word(rom.stkbot, start + len(data))
        machine.set_word(rom.stkend, end + len(data))
        return start

    def show_arguments(self) -> None:
        """In `DEF FN a(x,y)=USR n`, DEFADD points at the arguments."""
        if self._arguments_shown or not self._rom.defadd:
            return
        self._arguments_shown = True
        slots = []
        for name, value in self._machine.running.scope.function_arguments().items():
            if isinstance(value, str):
                address = self.reserve(self._machine.charset.encode(value))
                slots.append(f"{name[0]}$\x0e".encode() + string_slot(address, len(value)))
            else:
                slots.append(f"{name[0]}\x0e".encode() + pack(value, small_integers=True))
        address = self.reserve(b",".join(slots) + b")") if slots else 0
        self._machine.set_word(self._rom.defadd, address)


def string_slot(address: int, length: int) -> bytes:
    """The five bytes that stand for a string on the calculator's stack."""
    return b"\0" + address.to_bytes(2, "little") + length.to_bytes(2, "little")
