"""Whether a program may POKE its own statements, or the system variables that steer the ROM.

It is a guess, on which `--run` chooses a slower translation that can follow such POKEs. If the
guess misses one, the runtime still notices it, and says so.
"""

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import rounded
from zxbas2py.sources.program import Program
from zxbas2py.syntax import tree
from zxruntime.machines.spectrum import models, sysvars
from zxruntime.machines.zx81 import layout
from zxruntime.running.changes import remarks_in

_NARROW = 2048  # addresses; a wider range says only that the analysis could not bound it
_NUMBER_SIZE = 2  # of the first line, which programs make 0 to protect it


def may_edit_itself(facts: Facts, program: Program) -> bool:
    outline, dialect = facts.context.outline, program.dialect
    addresses = [
        rounded(facts.number(statement.arguments[0]))
        for statement in map(outline.statements.__getitem__, facts.reached)
        if isinstance(statement, tree.Command) and statement.keyword == "POKE"
    ]
    if not addresses:
        return False
    if dialect.counts_statements:
        start = models.MODELS[dialect].program
        targets = {sysvars.NSPPC, sysvars.NXTLIN, sysvars.NXTLIN + 1}
        pointers = {sysvars.PROG, sysvars.DATADD, sysvars.NEWPPC}
    else:
        start, targets, pointers = layout.PROGRAM, {layout.NXTLIN, layout.NXTLIN + 1}, set()
    offsets = set(range(_NUMBER_SIZE, len(program.stored))) - remarks_in(program.stored, dialect)
    targets |= {start + offset for offset in offsets}
    # An address that cannot be bounded must still have come from some number in the text.
    numbers = {number.value for number in outline.every(tree.Number)}
    is_mentioned = not numbers.isdisjoint({start, *targets, *pointers})
    for address in addresses:
        if address.high - address.low < _NARROW:
            if not targets.isdisjoint(range(int(address.low), int(address.high) + 1)):
                return True
        elif is_mentioned and address.low <= max(targets) and address.high >= min(targets):
            return True
    return False
