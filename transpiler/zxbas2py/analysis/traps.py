"""Whether a TS2068 program's ON ERR and DELETE can pass control to any statement.

Most cannot. A handler is one more way into the program, and a DELETE of lines that are finished
with changes only the listing.
"""

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.start import TRAP_ADDRESS
from zxbas2py.analysis.values import rounded
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree
from zxruntime.formats.lines import HIGHEST_LINE

_WIDEST_AIM = 256  # a POKE with more addresses than this is not taken to be meant for the trap


def may_enter_anywhere(facts: Facts) -> bool:
    if not (facts.trapped or facts.unknown_handlers or facts.outline.uses("DELETE")):
        return False
    for index, statement in facts.reached_statements.items():
        match statement:
            case tree.Command("ON ERR CONTINUE") if index in facts.trapped:
                return True
            case tree.Command("ON ERR GO TO") if index in facts.unknown_handlers:
                return True
            case tree.Command("POKE", (address, _)) if facts.trapped:
                found = rounded(facts.number(address))
                is_aimed = found.high - found.low < _WIDEST_AIM
                if is_aimed and found.limited(TRAP_ADDRESS, TRAP_ADDRESS + 1):
                    return True
            case tree.Command("DELETE", (tree.Span() as lines,)) if _are_live(lines, index, facts):
                return True
    return False


def _are_live(lines: tree.Span, index: int, facts: Facts) -> bool:
    """True if a deleted line could otherwise run later, or give an item to READ."""
    outline, successors = facts.outline, facts.successors
    first = rounded(facts.number(lines.first)).low if lines.first else 0
    last = rounded(facts.number(lines.last)).high if lines.last else HIGHEST_LINE
    holds_data = any(first <= line <= last for line in outline.data)
    later = graphs.postorder(successors[index], lambda each: successors.get(each, ()))
    return any(
        first <= outline.places[each].line <= last
        or (holds_data and tree.keyword_of(outline.statements[each]) == "READ")
        for each in (*later, *facts.resumed.values())
        if each < outline.end
    )
