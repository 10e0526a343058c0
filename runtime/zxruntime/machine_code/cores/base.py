"""What both cores share: the flags, the marks on addresses, and the bus."""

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
