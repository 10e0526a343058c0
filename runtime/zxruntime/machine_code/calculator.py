"""The calculator's stack, and the language that follows RST 40. Its arithmetic is always exact."""

import operator
from collections.abc import Callable
from math import floor, trunc
from typing import Any

from zxruntime.machine_code.rom import Call, missing
from zxruntime.machine_code.variables import string_slot
from zxruntime.values import series
from zxruntime.values.evaluator import COMPARISONS
from zxruntime.values.fivebyte import pack, unpack
from zxruntime.values.numbers import whole
from zxruntime.values.real import real
from zxruntime.values.reports import Report
from zxruntime.values.tokens import NAME

SLOT = 5
_SERIES = ("sin", "cos", "tan", "asn", "acs", "atn", "ln", "exp")
# The operations in the order of their codes. The ZX81 lacks some, and has the rest in this order.
SPECTRUM_CODES = (
    *("jump-true", "exchange", "delete", "-", "*", "/", "^", "or", "and", *COMPARISONS, "+"),
    *("$and", *(f"${sign}" for sign in COMPARISONS), "$+", "val$", "usr$", "read-in", "negate"),
    *("code", "val", "len", *_SERIES, "int", "sqr", "sgn", "abs", "peek", "in", "usr", "str$"),
    *("chr$", "not", "duplicate", "n-mod-m", "jump", "stk-data", "dec-jr-nz", "less-0"),
    *("greater-0", "end-calc", "get-argt", "truncate", "fp-calc-2", "e-to-fp", "re-stack"),
)
ZX81_CODES = tuple(
    name for name in SPECTRUM_CODES if name not in ("val$", "usr$", "read-in", "in", "re-stack")
)
_STACK_CONSTANT, _STORE, _GET = 0xA0, 0xC0, 0xE0  # each plus a number
_CONSTANTS = (0, 1, 0.5, series.HALF_PI, 10)
_OPERATION_TICKS, _SERIES_TICKS = 1500, 150_000

_BINARY: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": lambda x, y: series.power(x.real, y.real),
    "or": lambda x, y: 1 if y else x,
    "and": lambda x, y: x if y else 0,
    **COMPARISONS,
}
_UNARY: dict[str, Callable[[float], float]] = {
    **{name: getattr(series, name) for name in (*_SERIES, "sqr")},
    "negate": operator.neg,
    "abs": abs,
    "int": floor,
    "truncate": trunc,
    "sgn": lambda x: (x > 0) - (x < 0),
    "not": operator.not_,
    "less-0": lambda x: x < 0,
    "greater-0": lambda x: x > 0,
}


class Stack:
    """Five-byte slots that end at STKEND."""

    def __init__(self, call: Call[Any]) -> None:
        self._call = call
        call.variables.write_out()  # the stack lies above them

    def end(self) -> int:
        return self._call.word(self._call.sysvars.STKEND)

    def push_slot(self, slot: bytes) -> None:
        call, end = self._call, self.end()
        if end + SLOT + call.rom.spare > call.word(call.sysvars.RAMTOP):
            raise Report("4")
        call.write(end, slot)
        call.machine.set_word(call.sysvars.STKEND, end + SLOT)

    def pop_slot(self) -> bytes:
        self._call.machine.set_word(self._call.sysvars.STKEND, self.end() - SLOT)
        return self._call.read(self.end(), SLOT)

    def push(self, value: float) -> None:
        self.push_slot(pack(value, small_integers=self._call.machine.dialect.small_integers))

    def pop(self) -> float:
        return real(unpack(self.pop_slot()))

    def push_string(self, codes: bytes) -> None:
        self.push_slot(string_slot(self._call.variables.reserve(codes), len(codes)))

    def pop_string(self) -> bytes:
        slot = self.pop_slot()
        return self._call.read(slot[1] | slot[2] << 8, slot[3] | slot[4] << 8)

    def point_at_top(self) -> None:
        """The calculator leaves HL at the last value and DE after it."""
        self._call.cpu.de, self._call.cpu.hl = self.end(), self.end() - SLOT & 65535


def calculate(call: Call[Any]) -> int:
    """RST 40: obey the codes that follow the call, up to end-calc."""
    stack, cpu, names = Stack(call), call.cpu, call.rom.calculator_codes
    at = call.pop()
    while True:
        code = call.read(at, 1)[0]
        at += 1
        if code < len(names) and names[code] == "fp-calc-2":
            code = cpu.b
        name = names[code] if code < len(names) else ""
        slow = name in (*_SERIES, "sqr", "^")
        call.clock.spend(_SERIES_TICKS if slow else _OPERATION_TICKS)
        if name == "end-calc":
            stack.point_at_top()
            return at & 65535
        if name in ("jump", "jump-true", "dec-jr-nz"):
            if name == "dec-jr-nz":
                cpu.b = cpu.b - 1 & 255
            taken = name == "jump" or (stack.pop() if name == "jump-true" else cpu.b)
            at += int.from_bytes(call.read(at, 1), signed=True) if taken else 1
        elif name == "stk-data":
            at = _stack_data(call, stack, at)
        elif not (_move(call, stack, code, name) or _compute(call, stack, name)):
            raise missing(f"the calculator's operation 0x{code:02X}, at {at - 1 & 65535}")


def _stack_data(call: Call[Any], stack: Stack, at: int) -> int:
    """A packed number: the count of mantissa bytes, then an exponent of six bits or a byte."""
    size, exponent = divmod(call.read(at, 1)[0], 64)
    if not exponent:
        at += 1
        exponent = call.read(at, 1)[0]
    stack.push_slot(bytes([exponent + 0x50 & 255]) + call.read(at + 1, size + 1).ljust(4, b"\0"))
    return at + size + 2


def _move(call: Call[Any], stack: Stack, code: int, name: str) -> bool:
    """The operations that only move slots about. False for any other."""
    memory = call.word(call.sysvars.MEM) + SLOT * (code & 31)
    if code >= _GET:
        stack.push_slot(call.read(memory, SLOT))
    elif code >= _STORE:
        call.write(memory, call.read(stack.end() - SLOT, SLOT))
    elif 0 <= code - _STACK_CONSTANT < len(_CONSTANTS):
        stack.push(_CONSTANTS[code - _STACK_CONSTANT])
    elif name == "duplicate":
        stack.push_slot(call.read(stack.end() - SLOT, SLOT))
    elif name == "delete":
        stack.pop_slot()
    elif name == "exchange":
        for slot in (stack.pop_slot(), stack.pop_slot()):
            stack.push_slot(slot)
    elif name == "re-stack":
        stack.push_slot(pack(stack.pop(), small_integers=False))
    else:
        return False
    return True


def _compute(call: Call[Any], stack: Stack, name: str) -> bool:
    """The operators and functions. False for any other."""
    machine = call.machine
    if name in _UNARY:
        stack.push(_UNARY[name](stack.pop().real))
    elif name in _BINARY:
        y, x = stack.pop(), stack.pop()
        stack.push(_BINARY[name](x, y))
    elif name == "n-mod-m":
        y, x = stack.pop(), stack.pop()
        stack.push(x - y * floor(x / y))
        stack.push(floor(x / y))
        call.write(call.word(call.sysvars.MEM), call.read(stack.end() - SLOT, SLOT))
    elif name in ("peek", "in", "usr"):
        stack.push(machine.functions()[name.upper()](stack.pop()))
    elif name == "$and":
        if not stack.pop():
            stack.push_slot(stack.pop_slot()[:3] + bytes(2))
    elif name.startswith("$"):
        second, first = stack.pop_string(), stack.pop_string()
        if name == "$+":
            stack.push_string(first + second)
        else:
            stack.push(COMPARISONS[name[1:]](first, second))
    elif name == "code":
        stack.push((stack.pop_string() + b"\0")[0])
    elif name == "len":
        stack.push(len(stack.pop_string()))
    elif name == "val":
        text, answers = machine.charset.decode(stack.pop_string()), machine.running.answers
        if any(token.kind == NAME for token in answers.tokeniser.tokens(text)):
            call.variables.require()
        stack.push(answers.number(text))
    elif name == "usr$":
        stack.push(machine.functions()["USR"](machine.charset.decode(stack.pop_string())))
    elif name == "chr$":
        stack.push_string(bytes([whole(stack.pop(), 255)]))
    elif name == "str$":
        stack.push_string(machine.charset.encode(machine.arithmetic.format(stack.pop())))
    else:
        return False
    return True
