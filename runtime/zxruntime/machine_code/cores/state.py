"""The registers of our own Z80, and the machine cycles from which its instructions are made.

Each cycle takes its T-states from `ticks_to_stop`: 4 to fetch an opcode, 3 to read or write memory
and 4 for a port. An instruction adds only the time that it spends inside the processor.
"""

from zxruntime.machine_code.cores.base import ADDRESSES, WATCH_READS, WATCH_WRITES, Bus

# Places in `CoreState.bytes`. A pair is named by its high byte. The first eight are as opcodes
# number them, except that an opcode's 6 means the byte at HL.
B, C, D, E, H, L, F, A, IX, IY, SP = (*range(9), 10, 12)
AT_HL = 6


class _Byte:
    def __init__(self, place: int) -> None:
        self._place = place

    def __get__(self, state: "CoreState", owner: type) -> int:
        return state.bytes[self._place]

    def __set__(self, state: "CoreState", value: int) -> None:
        state.bytes[self._place] = value


class _Pair:
    def __init__(self, high: int, low: int) -> None:
        self._high, self._low = high, low

    def __get__(self, state: "CoreState", owner: type) -> int:
        return state.bytes[self._high] << 8 | state.bytes[self._low]

    def __set__(self, state: "CoreState", value: int) -> None:
        state.bytes[self._high], state.bytes[self._low] = value >> 8 & 255, value & 255


class CoreState:
    b, c, d, e = _Byte(B), _Byte(C), _Byte(D), _Byte(E)
    h, l, f, a = _Byte(H), _Byte(L), _Byte(F), _Byte(A)  # noqa: E741
    af, bc, de, hl = _Pair(A, F), _Pair(B, C), _Pair(D, E), _Pair(H, L)
    ix, iy, sp = _Pair(IX, IX + 1), _Pair(IY, IY + 1), _Pair(SP, SP + 1)

    def __init__(self, bus: Bus) -> None:
        self.bus = bus
        self.memory = memoryview(bytearray(ADDRESSES))
        self.marks = bytearray(ADDRESSES)
        self.reset()

    def reset(self) -> None:
        """Clear the registers, and select interrupt mode 1. The memory and its marks stay."""
        self.bytes = [0] * (SP + 2)
        self.pc = self.i = self.alt_af = self.alt_bc = self.alt_de = self.alt_hl = 0
        self.iff1 = self.iff2 = False
        self.interrupt_mode = 1
        self.index = H  # the pair that stands for HL: IX or IY after a prefix
        self.fetches = self.r_bit_7 = 0  # R's low seven bits count the opcodes that are fetched
        self.ticks_to_stop = 0  # the T-states that are left of the current run

    def mark(self, addresses: range, marks: int) -> None:
        """Give these addresses these marks, and no others."""
        self.marks[addresses.start : addresses.stop] = bytes([marks]) * len(addresses)

    @property
    def r(self) -> int:
        return self.r_bit_7 | self.fetches & 127

    @r.setter
    def r(self, value: int) -> None:
        self.r_bit_7, self.fetches = value & 128, value

    def pair(self, high: int) -> int:
        return self.bytes[high] << 8 | self.bytes[high + 1]

    def set_pair(self, high: int, value: int) -> None:
        self.bytes[high], self.bytes[high + 1] = value >> 8 & 255, value & 255

    # Memory and ports

    def next_opcode(self) -> int:
        self.fetches += 1
        self.ticks_to_stop -= 1
        return self.next_byte()

    def next_byte(self) -> int:
        pc = self.pc
        self.pc = pc + 1 & 65535
        self.ticks_to_stop -= 3
        return self.memory[pc]

    def next_word(self) -> int:
        return self.next_byte() | self.next_byte() << 8

    def next_offset(self) -> int:
        return (self.next_byte() ^ 128) - 128

    def read(self, address: int) -> int:
        self.ticks_to_stop -= 3
        return self.bus.read(address) if self.marks[address] & WATCH_READS else self.memory[address]

    def write(self, address: int, value: int) -> None:
        self.ticks_to_stop -= 3
        if self.marks[address] & WATCH_WRITES:
            self.bus.write(address, value)
        else:
            self.memory[address] = value

    def read_word(self, address: int) -> int:
        return self.read(address) | self.read(address + 1 & 65535) << 8

    def write_word(self, address: int, value: int) -> None:
        self.write(address, value & 255)
        self.write(address + 1 & 65535, value >> 8)

    def push(self, value: int) -> None:
        top = self.pair(SP) - 2 & 65535
        self.set_pair(SP, top)
        self.ticks_to_stop -= 1
        self.write_word(top, value)

    def pop(self) -> int:
        top = self.pair(SP)
        self.set_pair(SP, top + 2)
        return self.read_word(top)

    def port_in(self, port: int) -> int:
        self.ticks_to_stop -= 4
        return self.bus.port_in(port)

    def port_out(self, port: int, value: int) -> None:
        self.ticks_to_stop -= 4
        self.bus.port_out(port, value)

    # Operands

    def operand_address(self) -> int:
        """HL, or after a prefix IX or IY plus the offset that comes next."""
        if self.index == H:
            return self.bytes[H] << 8 | self.bytes[L]
        self.ticks_to_stop -= 5
        return self.pair(self.index) + self.next_offset() & 65535

    def place(self, register: int) -> int:
        """After a prefix, H and L stand for the halves of IX or IY."""
        return register if register >> 1 != H >> 1 else self.index + register - H

    def pair_in(self, opcode: int) -> int:
        """The pair that bits 4 and 5 name."""
        return (B, D, self.index, SP)[opcode >> 4 & 3]
