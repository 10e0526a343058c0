"""Whether a program's machine code may look for BASIC's variables.

Code finds them, or the memory that they leave free, through a system variable, and so holds its
address. The runtime stops code that gets at them in any other way.
"""

import re

from zxbas2py.analysis.facts import Facts
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree

_LOOK_VARS = 0x28B2  # the Spectrum ROM's own search


def code_may_see_variables(program: BasicProgram, facts: Facts) -> bool:
    if not facts.own_code_calls or facts.context.exact or not _has_its_code(program, facts):
        return bool(facts.own_code_calls)
    pointers = program.dialect.variable_pointers
    held = b"".join((program.stored, program.variables, *program.tape))
    text = program.dialect.charset.decode(program.stored + program.variables)
    for address in *pointers, pointers[0] + 2, _LOOK_VARS:  # DEST follows VARS
        high, low = divmod(address, 256)
        written = rf"{address}|{low}\D.{{0,24}}{high}|{low:03}{high:03}|{low:02X}.?{high:02X}"
        if bytes((low, high)) in held or re.search(written, text, re.IGNORECASE | re.DOTALL):
            return True
    return False


def _has_its_code(program: BasicProgram, facts: Facts) -> bool:
    """False if the code may come from a file that the translator has not been given."""
    statements = facts.reached_statements.values()
    if program.state or "LOAD CODE" in map(tree.keyword_of, statements):
        return bool(program.tape) and not program.state  # a snapshot's memory is not searched
    pokes = [s for s in statements if isinstance(s, tree.Command) and s.keyword == "POKE"]
    poked = [facts.number(poke.arguments[0]) for poke in pokes]
    calls = (tree.usr_addresses(facts.outline.statements[i]) for i in facts.own_code_calls)
    end = program.dialect.variable_pointers[0] + len(program.stored)  # or a little before it
    return all(
        called.high < end or any(poke.limited(called.low, called.high) for poke in poked)
        for addresses in calls
        for called in map(facts.number, addresses)
    )
