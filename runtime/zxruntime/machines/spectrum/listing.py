"""LIST."""

from zxruntime.formats import lines
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum.output import ENTER, FIRST_KEYWORD, SPACE, Output
from zxruntime.machines.spectrum.sysvars import AFTER_SPACE, E_PPC, FLAGS


def list_lines(machine: Machine, output: Output, first: int) -> None:
    first &= lines.HIGHEST_LINE
    machine.set_word(E_PPC, first)
    for number, codes in lines.listed(machine.program(), first, machine.dialect):
        list_line(machine, output, number, codes, is_current=number == first)


def list_line(
    machine: Machine, output: Output, number: int, codes: bytes, *, is_current: bool
) -> None:
    output.write(lines.listed_number(number, machine.dialect))
    if is_current:
        output.put(ord(">"))
    machine.memory[FLAGS] = machine.memory[FLAGS] & ~AFTER_SPACE | is_current
    # Some codes of the TS2068 and the 128 are keywords only where a statement starts.
    starting, quoted = True, False
    for code in codes:
        keyword = machine.charset.all_keywords.get(code)
        if starting and keyword and code < FIRST_KEYWORD:
            output.keyword(code)
            starting = keyword == "ON ERR"
            continue
        output.put(code)
        quoted ^= code == ord('"')
        if code > SPACE:
            starting = keyword == "THEN" or (code == ord(":") and not quoted)
    output.put(ENTER)
