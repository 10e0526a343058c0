"""The interfaces of a Z80 core and of its bus."""

from typing import Protocol

ADDRESSES = 65536
# The bits of F. X and Y are the undocumented ones, which mostly copy those bits of a result.
CARRY, SUBTRACT, PARITY, X, HALF, Y, ZERO, SIGN = (1 << bit for bit in range(8))
# The marks that an address can have: stop before running it, and send reads or writes to the bus.
BREAKPOINT, WATCH_READS, WATCH_WRITES = 1, 2, 4


class Bus(Protocol):
    """The ports, and the addresses that are watched."""

    def read(self, address: int, /) -> int: ...

    def write(self, address: int, value: int, /) -> None: ...

    def port_in(self, port: int, /) -> int: ...

    def port_out(self, port: int, value: int, /) -> None: ...


class Core(Protocol):
    """A processor with a memory of its own. The attributes' names are the z80 package's."""

    a: int
    f: int
    b: int
    c: int
    d: int
    e: int
    h: int
    l: int  # noqa: E741
    af: int
    bc: int
    de: int
    hl: int
    ix: int
    iy: int
    sp: int
    pc: int
    i: int
    alt_af: int
    alt_hl: int
    iff1: bool
    iff2: bool
    memory: memoryview
    ticks_to_stop: int  # the T-states that are left of the current run

    def reset(self) -> None:
        """Clear the registers, and select interrupt mode 1. The memory and its marks stay."""

    def mark(self, addresses: range, marks: int) -> None:
        """Give these addresses these marks, and no others."""

    def interrupt(self) -> None:
        """Take a maskable interrupt, if they are enabled."""

    def run_for(self, ticks: int) -> int:
        """Run until a breakpoint or for so many T-states, and give the number that were used.

        HALT uses all that are left, and the next run goes on after it.
        """
