"""The Z80's instructions, each under the bit pattern of its opcodes, as the manuals give them.

In a pattern, `r` and `s` are a register or the byte at HL, `p` is a pair and `c` a condition. Where
two patterns match an opcode, the later one has it.

X and Y are right except after BIT n,(HL), SCF, CCF and a step of a repeating block instruction.
"""

from collections.abc import Callable
from itertools import product

from zxruntime.machine_code.cores import alu
from zxruntime.machine_code.cores.alu import FLAGS, FLAGS_WITH_PARITY, SIGN_ZERO_PARITY, XY
from zxruntime.machine_code.cores.base import CARRY, HALF, PARITY, SIGN, SUBTRACT, ZERO, X
from zxruntime.machine_code.cores.state import AT_HL, IX, IY, SP, A, B, C, CoreState, D, F, H

Instruction = Callable[[CoreState, int], None]


def _nop(cpu: CoreState, opcode: int) -> None:
    """Also any opcode that has no meaning after ED."""


MAIN: list[Instruction] = [_nop] * 256
_AFTER_ED: list[Instruction] = [_nop] * 256


def _opcodes(
    *patterns: str, table: list[Instruction] = MAIN
) -> Callable[[Instruction], Instruction]:
    def enter(instruction: Instruction) -> Instruction:
        for pattern in patterns:
            for bits in product(*(bit if bit in "01" else "01" for bit in pattern)):
                table[int("".join(bits), 2)] = instruction
        return instruction

    return enter


# Loads of bytes


@_opcodes("01rrrsss")
def _load(cpu: CoreState, opcode: int) -> None:
    """LD r,s. Beside (IX+d), H and L are themselves."""
    target, source = opcode >> 3 & 7, opcode & 7
    if source == AT_HL:
        cpu.bytes[target] = cpu.read(cpu.operand_address())
    elif target == AT_HL:
        cpu.write(cpu.operand_address(), cpu.bytes[source])
    else:
        cpu.bytes[cpu.place(target)] = cpu.bytes[cpu.place(source)]


@_opcodes("00rrr110")
def _load_constant(cpu: CoreState, opcode: int) -> None:
    if (target := opcode >> 3) != AT_HL:
        cpu.bytes[cpu.place(target)] = cpu.next_byte()
        return
    cpu.write(cpu.operand_address(), cpu.next_byte())
    if cpu.index != H:
        cpu.ticks_to_stop += 3  # the offset is added while the constant is read


@_opcodes("000px010", "0011x010")
def _load_or_store_a(cpu: CoreState, opcode: int) -> None:
    """A from or to (BC), (DE) or (nn)."""
    address = cpu.next_word() if opcode & 32 else cpu.pair(cpu.pair_in(opcode))
    if opcode & 8:
        cpu.bytes[A] = cpu.read(address)
    else:
        cpu.write(address, cpu.bytes[A])


@_opcodes("0100x111", table=_AFTER_ED)
def _load_i_or_r(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 1
    if opcode & 8:
        cpu.r = cpu.a
    else:
        cpu.i = cpu.a


@_opcodes("0101x111", table=_AFTER_ED)
def _load_a_from_i_or_r(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 1
    cpu.a = cpu.r if opcode & 8 else cpu.i
    cpu.f = cpu.f & CARRY | FLAGS[cpu.a] | (PARITY if cpu.iff2 else 0)


# Loads of pairs, and exchanges


@_opcodes("00pp0001")
def _load_pair_constant(cpu: CoreState, opcode: int) -> None:
    cpu.set_pair(cpu.pair_in(opcode), cpu.next_word())


@_opcodes("0010x010")
@_opcodes("01ppx011", table=_AFTER_ED)
def _load_or_store_pair(cpu: CoreState, opcode: int) -> None:
    if opcode & 8:
        cpu.set_pair(cpu.pair_in(opcode), cpu.read_word(cpu.next_word()))
    else:
        cpu.write_word(cpu.next_word(), cpu.pair(cpu.pair_in(opcode)))


@_opcodes("11111001")
def _load_sp(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 2
    cpu.sp = cpu.pair(cpu.index)


@_opcodes("11pp0101")
def _push(cpu: CoreState, opcode: int) -> None:
    pair = cpu.pair_in(opcode)
    cpu.push(cpu.af if pair == SP else cpu.pair(pair))


@_opcodes("11pp0001")
def _pop(cpu: CoreState, opcode: int) -> None:
    if (pair := cpu.pair_in(opcode)) == SP:
        cpu.af = cpu.pop()
    else:
        cpu.set_pair(pair, cpu.pop())


@_opcodes("00001000")
def _exchange_af(cpu: CoreState, opcode: int) -> None:
    cpu.af, cpu.alt_af = cpu.alt_af, cpu.af


@_opcodes("11011001")
def _exchange_pairs(cpu: CoreState, opcode: int) -> None:
    cpu.bc, cpu.alt_bc = cpu.alt_bc, cpu.bc
    cpu.de, cpu.alt_de = cpu.alt_de, cpu.de
    cpu.hl, cpu.alt_hl = cpu.alt_hl, cpu.hl


@_opcodes("11101011")
def _exchange_de_hl(cpu: CoreState, opcode: int) -> None:
    cpu.de, cpu.hl = cpu.hl, cpu.de


@_opcodes("11100011")
def _exchange_with_stack(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 2
    top = cpu.pop()
    cpu.push(cpu.pair(cpu.index))
    cpu.set_pair(cpu.index, top)


# Arithmetic and logic


@_opcodes("10ooosss", "11ooo110")
def _operate(cpu: CoreState, opcode: int) -> None:
    """ADD, ADC, SUB, SBC, AND, XOR, OR or CP of A and a register, the byte at HL or a constant."""
    registers = cpu.bytes
    if opcode & 7 != AT_HL:
        operand = registers[cpu.place(opcode & 7)]
    else:
        operand = cpu.next_byte() if opcode & 64 else cpu.read(cpu.operand_address())
    operation = alu.OPERATIONS[opcode >> 3 & 7]
    registers[A], registers[F] = operation(registers[A], operand, registers[F])


@_opcodes("00rrr10x")
def _count(cpu: CoreState, opcode: int) -> None:
    """INC r and DEC r."""
    registers, change = cpu.bytes, alu.decrement if opcode & 1 else alu.increment
    if opcode >> 3 != AT_HL:
        place = cpu.place(opcode >> 3)
        registers[place], registers[F] = change(registers[place], registers[F])
        return
    cpu.ticks_to_stop -= 1
    address = cpu.operand_address()
    value, registers[F] = change(cpu.read(address), registers[F])
    cpu.write(address, value)


@_opcodes("00ppx011")
def _count_pair(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 2
    pair = cpu.pair_in(opcode)
    cpu.set_pair(pair, cpu.pair(pair) + (-1 if opcode & 8 else 1))


@_opcodes("00pp1001")
def _add_pair(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 7
    a, b = cpu.pair(cpu.index), cpu.pair(cpu.pair_in(opcode))
    total = a + b
    cpu.set_pair(cpu.index, total)
    carries = (a ^ b ^ total) >> 8 & HALF | total >> 16
    cpu.bytes[F] = cpu.bytes[F] & SIGN_ZERO_PARITY | total >> 8 & XY | carries


@_opcodes("01ppx010", table=_AFTER_ED)
def _add_or_subtract_pair_with_carry(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 7
    operation = alu.add_with_carry if opcode & 8 else alu.subtract_with_carry
    cpu.hl, cpu.f = alu.on_words(operation, cpu.hl, cpu.pair(cpu.pair_in(opcode)), cpu.f)


@_opcodes("01xxx100", table=_AFTER_ED)
def _negate(cpu: CoreState, opcode: int) -> None:
    cpu.a, cpu.f = alu.subtract_with_carry(0, cpu.a, 0)


@_opcodes("00100111")
def _decimal_adjust(cpu: CoreState, opcode: int) -> None:
    cpu.a, cpu.f = alu.decimal_adjust(cpu.a, cpu.f)


@_opcodes("00101111")
def _complement(cpu: CoreState, opcode: int) -> None:
    cpu.a ^= 255
    cpu.f = cpu.f & ~XY | cpu.a & XY | HALF | SUBTRACT


@_opcodes("0011x111")
def _set_or_complement_carry(cpu: CoreState, opcode: int) -> None:
    cleared = opcode & 8 and cpu.f & CARRY
    cpu.f = cpu.f & SIGN_ZERO_PARITY | cpu.a & XY | (HALF if cleared else CARRY)


# Shifts and bits


@_opcodes("000kk111")
def _rotate_a(cpu: CoreState, opcode: int) -> None:
    registers = cpu.bytes
    registers[A], flags = alu.shift(opcode >> 3, registers[A], registers[F])
    registers[F] = registers[F] & SIGN_ZERO_PARITY | flags & (XY | CARRY)


@_opcodes("0110x111", table=_AFTER_ED)
def _rotate_digits(cpu: CoreState, opcode: int) -> None:
    """RRD and RLD."""
    cpu.ticks_to_stop -= 4
    high, low = divmod(cpu.read(cpu.hl), 16)
    own = cpu.a & 15
    own, high, low = (high, low, own) if opcode & 8 else (low, own, high)
    cpu.write(cpu.hl, high << 4 | low)
    cpu.a = cpu.a & 0xF0 | own
    cpu.f = cpu.f & CARRY | FLAGS_WITH_PARITY[cpu.a]


@_opcodes("11001011")
def _after_cb(cpu: CoreState, prefix: int) -> None:
    """A shift, BIT, RES or SET. With IX or IY it works on memory, and a register gets a copy."""
    registers, address = cpu.bytes, None
    if cpu.index == H:
        opcode = cpu.next_opcode()
        if opcode & 7 == AT_HL:
            address = cpu.operand_address()
    else:
        address, opcode = cpu.operand_address(), cpu.next_byte()
        cpu.ticks_to_stop += 3  # the offset is added while the opcode is read
    group, number, register = opcode >> 6, opcode >> 3 & 7, opcode & 7
    if address is None:
        value = registers[register]
    else:
        cpu.ticks_to_stop -= 1
        value = cpu.read(address)

    if group == 0:
        value, registers[F] = alu.shift(number, value, registers[F])
    elif group == 1:
        shown = value if address is None else address >> 8
        tested = FLAGS_WITH_PARITY[value & 1 << number] & ~XY
        registers[F] = registers[F] & CARRY | HALF | tested | shown & XY
        return
    else:
        value = value & ~(1 << number) if group == 2 else value | 1 << number
    if address is not None:
        cpu.write(address, value)
    if register != AT_HL:
        registers[register] = value


# Jumps

# For each pair of conditions, the flag that the first needs clear and the second set.
_TESTED = (ZERO, CARRY, PARITY, SIGN)


def _holds(cpu: CoreState, condition: int) -> bool:
    return bool(cpu.bytes[F] & _TESTED[condition >> 1 & 3]) == condition & 1


def _jump_by_offset(cpu: CoreState, taken: bool) -> None:
    offset = cpu.next_offset()
    if taken:
        cpu.ticks_to_stop -= 5
        cpu.pc = cpu.pc + offset & 65535


@_opcodes("00010000")
def _count_and_jump(cpu: CoreState, opcode: int) -> None:
    """DJNZ."""
    cpu.ticks_to_stop -= 1
    cpu.bytes[B] = count = cpu.bytes[B] - 1 & 255
    _jump_by_offset(cpu, count != 0)


@_opcodes("00011000", "001cc000")
def _jump_relative(cpu: CoreState, opcode: int) -> None:
    _jump_by_offset(cpu, opcode == 0x18 or _holds(cpu, opcode >> 3 & 3))


@_opcodes("11000011", "11ccc010")
def _jump(cpu: CoreState, opcode: int) -> None:
    target = cpu.next_word()
    if opcode & 1 or _holds(cpu, opcode >> 3):
        cpu.pc = target


@_opcodes("11101001")
def _jump_to_hl(cpu: CoreState, opcode: int) -> None:
    cpu.pc = cpu.pair(cpu.index)


@_opcodes("11001101", "11ccc100")
def _call(cpu: CoreState, opcode: int) -> None:
    target = cpu.next_word()
    if opcode & 1 or _holds(cpu, opcode >> 3):
        cpu.push(cpu.pc)
        cpu.pc = target


@_opcodes("11ttt111")
def _restart(cpu: CoreState, opcode: int) -> None:
    cpu.push(cpu.pc)
    cpu.pc = opcode & 0x38


@_opcodes("11001001")
def _return(cpu: CoreState, opcode: int) -> None:
    cpu.pc = cpu.pop()


@_opcodes("11ccc000")
def _return_if(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 1
    if _holds(cpu, opcode >> 3):
        cpu.pc = cpu.pop()


@_opcodes("01xxx101", table=_AFTER_ED)
def _return_from_interrupt(cpu: CoreState, opcode: int) -> None:
    cpu.iff1 = cpu.iff2
    cpu.pc = cpu.pop()


# Ports


@_opcodes("1101x011")
def _port_with_a(cpu: CoreState, opcode: int) -> None:
    port = cpu.bytes[A] << 8 | cpu.next_byte()
    if opcode & 8:
        cpu.bytes[A] = cpu.port_in(port)
    else:
        cpu.port_out(port, cpu.bytes[A])


@_opcodes("01rrr000", table=_AFTER_ED)
def _in_from_bc(cpu: CoreState, opcode: int) -> None:
    value = cpu.port_in(cpu.bc)
    cpu.f = cpu.f & CARRY | FLAGS_WITH_PARITY[value]
    if (register := opcode >> 3 & 7) != AT_HL:
        cpu.bytes[register] = value


@_opcodes("01rrr001", table=_AFTER_ED)
def _out_to_bc(cpu: CoreState, opcode: int) -> None:
    register = opcode >> 3 & 7
    cpu.port_out(cpu.bc, 0 if register == AT_HL else cpu.bytes[register])


# Blocks. Bit 3 of the opcode makes HL go down, and bit 4 runs it again while there is more to do.


def _advance(cpu: CoreState, pair: int, opcode: int) -> int:
    """Move a pair on, and give the address that it held."""
    address = cpu.pair(pair)
    cpu.set_pair(pair, address + (-1 if opcode & 8 else 1))
    return address


def _repeat(cpu: CoreState, opcode: int, more: object) -> None:
    if opcode & 16 and more:
        cpu.ticks_to_stop -= 5
        cpu.pc = cpu.pc - 2 & 65535


def _count_block(cpu: CoreState, byte: int) -> int:
    """Count BC down. Gives PARITY unless it is 0, and X and Y from bits 3 and 1 of a byte."""
    left = cpu.pair(B) - 1
    cpu.set_pair(B, left)
    return (PARITY if left else 0) | byte & X | (byte & 2) << 4


@_opcodes("101xx000", table=_AFTER_ED)
def _copy_block(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 2
    registers, value = cpu.bytes, cpu.read(_advance(cpu, H, opcode))
    cpu.write(_advance(cpu, D, opcode), value)
    registers[F] = registers[F] & (SIGN | ZERO | CARRY) | _count_block(cpu, value + registers[A])
    _repeat(cpu, opcode, registers[F] & PARITY)


@_opcodes("101xx001", table=_AFTER_ED)
def _search_block(cpu: CoreState, opcode: int) -> None:
    cpu.ticks_to_stop -= 5
    difference, flags = alu.subtract_with_carry(cpu.a, cpu.read(_advance(cpu, H, opcode)), 0)
    counted = _count_block(cpu, difference - 1 if flags & HALF else difference)
    cpu.f = cpu.f & CARRY | flags & (SIGN | ZERO | HALF | SUBTRACT) | counted
    _repeat(cpu, opcode, difference and counted & PARITY)


@_opcodes("101xx01x", table=_AFTER_ED)
def _port_block(cpu: CoreState, opcode: int) -> None:
    """INI, OUTI and their kin. Only ZERO and SUBTRACT are documented."""
    cpu.ticks_to_stop -= 1
    port, address = cpu.bc, _advance(cpu, H, opcode)
    cpu.b = count = cpu.b - 1 & 255
    if opcode & 1:
        cpu.port_out(cpu.bc, value := cpu.read(address))
        total = value + cpu.l
    else:
        cpu.write(address, value := cpu.port_in(port))
        total = value + (cpu.bytes[C] + (-1 if opcode & 8 else 1) & 255)
    cpu.f = FLAGS[count] | FLAGS_WITH_PARITY[total & 7 ^ count] & PARITY
    cpu.f |= (SUBTRACT if value & 128 else 0) | (HALF | CARRY if total > 255 else 0)
    _repeat(cpu, opcode, count)


# Control and prefixes


@_opcodes("01110110")
def _halt(cpu: CoreState, opcode: int) -> None:
    """The processor runs NOPs until the time is up."""
    nops = max(cpu.ticks_to_stop + 3, 0) // 4
    cpu.fetches += nops
    cpu.ticks_to_stop -= 4 * nops


@_opcodes("1111x011")
def _disable_or_enable_interrupts(cpu: CoreState, opcode: int) -> None:
    cpu.iff1 = cpu.iff2 = bool(opcode & 8)


@_opcodes("01xmm110", table=_AFTER_ED)
def _set_interrupt_mode(cpu: CoreState, opcode: int) -> None:
    cpu.interrupt_mode = (0, 0, 1, 2)[opcode >> 3 & 3]


@_opcodes("11101101")
def _after_ed(cpu: CoreState, prefix: int) -> None:
    cpu.index = H
    opcode = cpu.next_opcode()
    _AFTER_ED[opcode](cpu, opcode)


@_opcodes("11x11101")
def _after_dd_or_fd(cpu: CoreState, prefix: int) -> None:
    """IX or IY stands for HL in the next instruction, unless that is another such prefix."""
    if MAIN[cpu.memory[cpu.pc]] is not _after_dd_or_fd:
        cpu.index = IY if prefix & 32 else IX
        opcode = cpu.next_opcode()
        MAIN[opcode](cpu, opcode)
        cpu.index = H
