"""LIST."""

from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.output import ENTER, FIRST_KEYWORD, Output
from zxruntime.machines.spectrum.sysvars import AFTER_SPACE, E_PPC, FLAGS
from zxruntime.machines.spectrum.workspace import lines_of

_NUMBERS = 0x4000  # a line number from here on is taken for the start of the variables


def list_program(machine: Machine, output: Output, program: bytes, first: int) -> None:
    """As in the ROM, a line ends at its first ENTER, whatever length it claims."""
    first %= _NUMBERS
    machine.set_word(E_PPC, first)
    mark, keywords = machine.charset.number_mark, machine.charset.keywords
    at = next((start for number, start, _ in lines_of(program) if number >= first), len(program))
    while at + 4 <= len(program) and (number := int.from_bytes(program[at : at + 2])) < _NUMBERS:
        thousands, rest = divmod(number, 1000)
        digits = f"{chr(ord('0') + thousands)}{rest:03}" if thousands else f"{rest:4}"
        output.write(digits.encode())
        if number == first:
            output.put(ord(">"))
        machine.memory[FLAGS] = machine.memory[FLAGS] & ~AFTER_SPACE | (number == first)
        at += 4
        while at < len(program):
            at += 6 * (program[at] == mark)
            code = program[at] if at < len(program) else ENTER
            at += 1
            if code == ENTER:
                break
            if code < FIRST_KEYWORD and code in keywords:
                output.keyword(code)
            else:
                output.put(code)
        output.put(ENTER)
