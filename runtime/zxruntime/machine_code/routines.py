"""The routines that both ROMs have, each at its own address. They keep the disassemblies' names."""

from collections.abc import Callable
from math import floor
from typing import Any, NoReturn

from zxruntime.formats.image import Image
from zxruntime.formats.lines import listed_number
from zxruntime.machine_code.calculator import Stack
from zxruntime.machine_code.rom import Call, report_for
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Finished, Report

AnyCall = Call[Any]
_FIRST_NON_LINE = 0x40  # no line begins with this byte or a higher one


def in_turn(*routines: Callable[[Any], None]) -> Callable[[AnyCall], None]:
    """A routine that only calls others."""

    def routine(call: AnyCall) -> None:
        for each in routines:
            each(call)

    return routine


def nothing(call: AnyCall) -> None:
    """A bare RET."""


def jump_to_hl(call: AnyCall) -> int:
    return call.cpu.hl


def new(call: AnyCall) -> NoReturn:
    """NEW, or a reset: the program is gone."""
    call.machine.switch_on(Image())
    raise Finished


def error(call: AnyCall) -> NoReturn:
    """RST 8, followed by the report's number less one."""
    raise report_for(call.read(call.pop(), 1)[0])


def test_room(call: AnyCall) -> None:
    """Report 4 unless BC more bytes fit. HL is minus the bytes that would be left."""
    cpu = call.cpu
    used = Stack(call).end()
    end = used + cpu.bc
    # The TS2068's machine stack lies below the program, so there the limit is RAMTOP.
    limit = cpu.sp if cpu.sp > used else call.word(call.sysvars.RAMTOP)
    if end + call.rom.spare >= limit:
        raise Report("4")
    cpu.de, cpu.hl = end, end + call.rom.spare - limit & 65535
    call.flags(carry=True)


# The program


def find_line(call: AnyCall, first: int) -> None:
    """LINE-ADDR: HL is the first line from number HL on, and DE the one before."""
    cpu = call.cpu
    wanted, before, at = cpu.hl, first, first
    while (number := int.from_bytes(call.read(at, 2))) < min(wanted, _FIRST_NON_LINE << 8):
        if (following := at + 4 + call.word(at + 2)) > 65535:
            break
        before, at = at, following
    cpu.bc, cpu.de, cpu.hl = wanted, before, at
    call.flags(zero=number == wanted)


# Printing


def print_a(call: AnyCall) -> None:
    call.rom.print_codes(call.machine, bytes([call.cpu.a]))


def out_code(call: AnyCall) -> None:
    """The digit in A."""
    zero = call.machine.charset.codes["0"]
    call.rom.print_codes(call.machine, bytes([zero + call.cpu.a & 255]))


def out_num_1(call: AnyCall) -> None:
    """BC, as a line number."""
    _print_line_number(call, 0 if call.cpu.bc & 0x8000 else call.cpu.bc, 1)


def out_num_2(call: AnyCall) -> None:
    """The line number at HL, right-aligned."""
    _print_line_number(call, int.from_bytes(call.read(call.cpu.hl, 2)), 4)
    call.cpu.hl = call.cpu.hl + 1 & 65535


def _print_line_number(call: AnyCall, number: int, width: int) -> None:
    call.rom.print_codes(call.machine, listed_number(number, call.machine.dialect, width))


def print_fp(call: AnyCall) -> None:
    text = call.machine.arithmetic.format(Stack(call).pop())
    call.rom.print_codes(call.machine, call.machine.charset.encode(text))


# The calculator's stack


def stack_a(call: AnyCall) -> None:
    call.cpu.bc = call.cpu.a
    stack_bc(call)


def stack_bc(call: AnyCall) -> None:
    stack = Stack(call)
    stack.push(call.cpu.bc)
    stack.point_at_top()
    call.cpu.iy = call.sysvars.ERR_NR
    call.flags()


def stk_store(call: AnyCall) -> None:
    cpu, stack = call.cpu, Stack(call)
    stack.push_slot(bytes((cpu.a, cpu.e, cpu.d, cpu.c, cpu.b)))
    cpu.hl = stack.end()


def stk_fetch(call: AnyCall) -> None:
    cpu, stack = call.cpu, Stack(call)
    cpu.a, cpu.e, cpu.d, cpu.c, cpu.b = stack.pop_slot()
    cpu.hl = stack.end()


def _unstack(call: AnyCall, most: int) -> None:
    """The size goes to BC and A. Carry says that it is too big, and zero that it is positive."""
    stack = Stack(call)
    value = stack.pop().real
    # The Spectrum rounds the number, and the ZX81 its size.
    signed = floor(value + 0.5) if call.machine.dialect.small_integers else value
    size = floor(abs(signed) + 0.5)
    call.cpu.bc, call.cpu.a = size & 65535, size & 255
    stack.point_at_top()
    call.flags(carry=size > most, zero=signed >= 0)


def fp_to_bc(call: AnyCall) -> None:
    _unstack(call, 65535)


def fp_to_a(call: AnyCall) -> None:
    _unstack(call, 255)


def find_int(call: AnyCall, most: int = 65535) -> None:
    stack = Stack(call)
    call.cpu.bc = whole(stack.pop(), most)
    call.cpu.a = call.cpu.c
    stack.point_at_top()
    call.flags(zero=True)
