"""Whether a program may POKE its own statements, or the system variables that steer the ROM.

`may_edit_itself` is a guess, on which `--run` chooses a slower translation that can follow such
POKEs. If it misses one, the runtime still says so, since `may_poke_lines` gives it the lines.
"""

from zxbas2py.advice.keys.paths import Paths
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import rounded
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxruntime.machines.spectrum import models, sysvars
from zxruntime.machines.zx81 import layout
from zxruntime.running.changes import remarks_in

_NARROW = 2048  # addresses; a wider range says only that the analysis could not bound it
_MOST_COPIES = 3  # assignments between a USR "a" and a POKE
_NUMBER_SIZE = 2  # of the first line, which programs make 0 to protect it


def may_edit_itself(facts: Facts, program: BasicProgram) -> bool:
    outline, dialect = facts.outline, program.dialect
    addresses = [
        rounded(facts.number(statement.arguments[0]))
        for statement in facts.reached_statements.values()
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


def may_poke_lines(facts: Facts, program: BasicProgram) -> bool:
    """True if a POKE may reach a Spectrum's lines, or the channels just before them."""
    outline, paths = facts.outline, Paths(facts)
    if not (model := models.MODELS.get(program.dialect)):
        return False

    def is_graphic(address: tree.Expr, index: int, seen: tuple[int, ...] = ()) -> bool:
        """True if the address is counted from a USR "a", whose own range is unbounded."""
        match address:
            case tree.Apply("USR", (letter,)):
                return tree.is_string(letter)
            case tree.Binary("+" | "-" as sign, left, right):
                terms = (left, right) if sign == "+" else (left,)
                return any(is_graphic(term, index, seen) for term in terms)
            case tree.Variable(name):
                setters = (i for i in facts.reached if name in tree.set_by(outline.statements[i]))
                reaching = [i for i in setters if index in paths.uses(i, name, past_updates=False)]
                return bool(reaching) and all(i in seen or sets_graphic(i, seen) for i in reaching)
        return False

    def sets_graphic(index: int, seen: tuple[int, ...]) -> bool:
        match outline.statements[index]:
            case tree.Let(_, value) | tree.For(_, value) if len(seen) < _MOST_COPIES:
                return is_graphic(value, index, (*seen, index))
        return False

    for index, statement in facts.reached_statements.items():
        match statement:
            case tree.Command("POKE", (address, _)):
                found, end = rounded(facts.number(address)), model.program + len(program.stored)
                if found.limited(model.channels, end) and not is_graphic(address, index):
                    return True
    return False
