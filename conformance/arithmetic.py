"""Compare the five-byte arithmetic with the ROMs' own calculators, on seeded values.

With --sample FILE, the ROMs' answers are also written out; the tests keep a small sample.
"""

import argparse
import math
import operator
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from conformance import reference
from conformance.errors import run_command
from zxruntime.language.charsets import ZX81
from zxruntime.language.dialects import DIALECTS
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.fivebyte import pack, read_literal, unpack
from zxruntime.values.numbers import whole
from zxruntime.values.real import real
from zxruntime.values.reports import Report

# The calculator's codes, which both ROMs share for these.
OPERATORS: dict[str, tuple[int, Callable[[Any, Any], float]]] = {
    "+": (0x0F, operator.add),
    "-": (0x03, operator.sub),
    "*": (0x04, operator.mul),
    "/": (0x05, operator.truediv),
    "<=": (0x09, operator.le),
    ">=": (0x0A, operator.ge),
    "<>": (0x0B, operator.ne),
    ">": (0x0C, operator.gt),
    "<": (0x0D, operator.lt),
    "=": (0x0E, operator.eq),
}
POWER = 0x06
FUNCTIONS = ("sin", "cos", "tan", "asn", "acs", "atn", "ln", "exp", "int", "sqr")  # in code order
CODE, TEXT, STACK, DONE = 0x7000, 0x7100, 0x7400, 0x7FF0
RAMTOP = 0x5CB2


class Rom(NamedTuple):
    """Addresses and codes in one ROM."""

    iy: int
    stkend: int
    mem: int
    membot: int
    ch_add: int
    end_calc: int
    sin: int
    print_number: int
    read_number: int
    find_integer: int
    encode: Callable[[str], bytes]
    decode: Callable[[bytes], str]


ROMS = {
    "spectrum": Rom(
        *(0x5C3A, 0x5C65, 0x5C68, 0x5C92, 0x5C5D, 0x38, 0x1F, 0x2DE3, 0x2C9B, 0x1E99),
        lambda text: text.encode() + b"\r",
        bytes.decode,
    ),
    "zx81": Rom(
        *(0x4000, 0x401C, 0x401F, 0x405D, 0x4016, 0x34, 0x1C, 0x15DB, 0x14D9, 0x0EA7),
        lambda text: ZX81.encode(text) + b"\x76",
        ZX81.decode,
    ),
    "ts2068": Rom(
        *(0x5C3A, 0x5C65, 0x5C68, 0x5C92, 0x5C5D, 0x38, 0x1F, 0x31A1, 0x3059, 0x1F23),
        lambda text: text.encode() + b"\r",
        bytes.decode,
    ),
}
# Where a character in A is about to be printed.
PRINTING = {"spectrum": (0x0010, 0x15F2), "zx81": (0x0010, 0x07EE), "ts2068": (0x0010, 0x11ED)}


class Calculator:
    """A ROM's calculator on a simulated Z80."""

    def __init__(self, machine: str, image: bytes) -> None:
        import z80

        self.rom = ROMS[machine]
        self.printing = PRINTING[machine]
        self.cpu = z80.Z80Machine()
        self.cpu.set_memory_block(0, image)
        self.cpu.mark_addrs(0, len(image), self.cpu.WRITE_MARK)
        self.cpu.set_write_callback(lambda address, value: None)
        self._set_word(RAMTOP, DONE)  # the TS2068 finds the free memory from this, and not from SP
        for address in (0x0008, DONE, *self.printing):
            self.cpu.set_breakpoint(address)

    def _set_word(self, address: int, value: int) -> None:
        self.cpu.set_memory_block(address, value.to_bytes(2, "little"))

    def _pop(self) -> int:
        self.cpu.sp += 2
        return int.from_bytes(self.cpu.memory[self.cpu.sp - 2 : self.cpu.sp], "little")

    def _run(self, address: int, stack: bytes) -> bytes:
        """Call a routine, and give what it prints."""
        cpu, printed = self.cpu, bytearray()
        cpu.set_memory_block(STACK, stack)
        self._set_word(self.rom.stkend, STACK + len(stack))
        self._set_word(self.rom.mem, self.rom.membot)
        self._set_word(DONE - 2, DONE)
        cpu.pc, cpu.sp, cpu.iy = address, DONE - 2, self.rom.iy
        while cpu.pc != DONE:
            if cpu.pc == 0x0008:
                raise Report(f"{cpu.memory[self._pop()] + 1:X}")
            if cpu.pc in self.printing:
                printed.append(cpu.a)
                cpu.pc = self._pop()
            else:
                cpu.run()
        return bytes(printed)

    def answer(self, operation: str, operands: list[str]) -> str:
        cpu, rom = self.cpu, self.rom
        if operation == "literal":
            cpu.set_memory_block(TEXT, rom.encode(operands[0]))
            self._set_word(rom.ch_add, TEXT)
            cpu.a = cpu.memory[TEXT]
            self._run(rom.read_number, b"")
            return str(cpu.memory[STACK : STACK + 5].hex())
        stack = bytes.fromhex("".join(operands))
        if operation == "print":
            return rom.decode(self._run(rom.print_number, stack))
        if operation == "whole":
            self._run(rom.find_integer, stack)
            return str(cpu.bc)
        if operation in FUNCTIONS:
            code = rom.sin + FUNCTIONS.index(operation)
        else:
            code = POWER if operation == "^" else OPERATORS[operation][0]
        cpu.b = code  # a comparison learns its kind from B
        cpu.set_memory_block(CODE, bytes((0xEF, code, rom.end_calc, 0xC9)))
        self._run(CODE, stack)
        return _hex(unpack(bytes(cpu.memory[STACK : STACK + 5])))


def _hex(value: float, small_integers: bool = False) -> str:
    return pack(value, small_integers=small_integers).hex()


def our_answer(arithmetic: Arithmetic, operation: str, operands: list[str]) -> str:
    """What the runtime makes of a case, in the form that `Calculator.answer` gives."""
    if operation == "literal":
        return read_literal(operands[0], arithmetic.dialect).hex()
    values = [real(unpack(bytes.fromhex(five))) for five in operands]
    if operation == "print":
        return arithmetic.format(values[0])
    if operation == "whole":
        return str(whole(values[0]))
    if operation in OPERATORS:
        result = OPERATORS[operation][1](*values)
    elif operation == "int":
        result = math.floor(values[0])
    else:
        result = getattr(arithmetic, "power" if operation == "^" else operation)(*values)
    # Packing would round away any bits too many.
    return _hex(result) if real(result.real).real == result.real else repr(result)


def or_report(function: Callable[..., str], *arguments: Any) -> str:
    try:
        return function(*arguments)
    except Report as report:
        return "!" + report.code


def _value(chance: random.Random, near: float = 1.0) -> float:
    """A number of one of the kinds that programs use, or that arithmetic gets wrong."""
    sign = chance.choice((1, 1, -1))
    kind = chance.randrange(8)
    if kind == 0:
        return sign * chance.randrange(chance.choice((3, 20, 300, 65536, 2**32)))
    if kind == 1:
        digits = chance.randrange(10 ** chance.randint(1, 9))
        return float(sign * digits / 10 ** chance.randrange(10))
    mantissa = chance.choice(
        (
            chance.getrandbits(31),
            chance.getrandbits(31),
            chance.getrandbits(17) << 14,  # products of these end in ties
            chance.randrange(3),
            2**31 - 1 - chance.randrange(3),
        )
    )
    exponent = (
        chance.randint(-127, 127),
        chance.choice((-127, -126, -125, -64, -63, 63, 64, 65, 126, 127)),
        math.frexp(near)[1] + chance.randint(-1, 1),
        math.frexp(near)[1] + chance.randint(-34, 34),
        chance.randint(-3, 1),
        chance.randint(-2, 9),
    )[kind - 2]
    return sign * math.ldexp(2**31 + mantissa, min(max(exponent, -127), 127) - 32)


def _literal(chance: random.Random) -> str:
    def digits() -> str:
        return "".join(chance.choices("00123456789", k=chance.choice((1, 1, 2, 3, 5, 12))))

    text = chance.choice((digits(), "." + digits(), f"{digits()}.{digits()}", digits() + "."))
    if chance.random() < 0.4:
        text += f"E{chance.choice(('', '+', '-'))}{chance.randrange(chance.choice((6, 40, 70)))}"
    return text


def cases(machine: str, count: int, seed: int) -> Iterator[tuple[str, list[str]]]:
    chance = random.Random(seed)
    for operation in (*OPERATORS, "^", *FUNCTIONS, "print", "whole"):
        for _ in range(count):
            values = [_value(chance)]
            if operation in OPERATORS or operation == "^":
                values.append(_value(chance, values[0]))
            # The Spectrum's small integers go wrong at -65536, and the runtime's do not.
            if operation == "int" and machine != "zx81" and -65537 < values[0] < -65535:
                continue
            small = machine != "zx81" and chance.random() < 0.8
            yield operation, [_hex(value, small) for value in values]
    for _ in range(count):
        yield "literal", [_literal(chance)]


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare the arithmetic with the ROMs'.")
    parser.add_argument(
        "--machine", nargs="+", choices=ROMS, default=ROMS, help="default: all three"
    )
    parser.add_argument("--count", type=int, default=5000, help="cases for each operation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=Path, help="write the cases and the ROMs' answers here")
    options = parser.parse_args()

    rows: list[str] = []
    wrong = 0
    images = {machine: reference.machine(machine).rom()[:16384] for machine in options.machine}
    for machine, image in images.items():
        calculator = Calculator(machine, image)
        arithmetic = Arithmetic(DIALECTS[machine], exact=True)
        for operation, operands in cases(machine, options.count, options.seed + len(rows)):
            theirs = or_report(calculator.answer, operation, operands)
            ours = or_report(our_answer, arithmetic, operation, operands)
            rows.append(" ".join((machine, operation, *operands, theirs)))
            if ours != theirs:
                wrong += 1
                print(f"{rows[-1]}, but the runtime gives {ours}")
    if options.sample:
        options.sample.write_text("\n".join(rows) + "\n")
    print(f"{len(rows) - wrong} of {len(rows)} agree")
    return 1 if wrong else 0


if __name__ == "__main__":
    run_command(main)
