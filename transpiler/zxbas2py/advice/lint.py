"""Gathers the warnings about a program: what the user should know before playing it."""

import math
from collections.abc import Iterator

from zxbas2py.advice import slips
from zxbas2py.advice.loader import loader_warning
from zxbas2py.advice.unreached import unreached_code
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir.outline import END_OF_PROGRAM, LINE_JUMPS
from zxbas2py.notices import Notice
from zxbas2py.sources.listings.hidden_numbers import literals_in
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxruntime.language.keywords import KEYWORDS
from zxruntime.machines.spectrum.models import needs_128k
from zxruntime.machines.spectrum.sysvars import DEFADD
from zxruntime.values.fivebyte import unpack

_MOST_OF_A_KIND = 10


def warnings(facts: Facts, program: BasicProgram) -> list[str]:
    outline = facts.outline
    loader = loader_warning(program)
    groups = [
        _saved_variables(program),
        slips.unset_names(facts, program),
        _flow(facts, program),
        _machine_code(facts),
        _rom_contents(facts),
        _hidden_numbers(program),
        _long_products(facts),
        _hardware_of_128(facts),
        _overlays(facts),
    ]
    if not program.from_tape:
        groups += [slips.unread_names(outline), slips.missing_lines(facts)]
    if not loader:
        groups.append(unreached_code(facts))
    found: list[str] = [Notice("only a loader", loader)] if loader else []
    for group in groups:
        notices = list(dict.fromkeys(group))
        found += notices[:_MOST_OF_A_KIND]
        if rest := notices[_MOST_OF_A_KIND:]:
            found.append(Notice(rest[0].kind, f"and {len(rest)} more of that kind"))
    return found


def _saved_variables(program: BasicProgram) -> Iterator[Notice]:
    if program.start is not None and program.variables[:1] == b"\x80":
        text = "the saved variables begin with an end marker, so the machine would find no variable"
        text += " until RUN; here the program starts as it was meant to"
        yield Notice("saved variables", text)


def _reached(facts: Facts) -> Iterator[tuple[int, int, tree.Statement]]:
    """The index and line number of each statement that can run, with the statement."""
    return ((i, facts.outline.places[i].line, s) for i, s in facts.reached_statements.items())


def _flow(facts: Facts, program: BasicProgram) -> Iterator[Notice]:
    outline = facts.outline
    loops = {s.name for s in outline.statements if isinstance(s, tree.For)}
    for index, line, statement in _reached(facts):
        match statement:
            case tree.Next(name) if name not in loops or index not in facts.nexts:
                yield Notice("NEXT without FOR", f"line {line}: NEXT {name} has no FOR")
            case tree.Command(keyword, (tree.Number(target),)) if keyword in LINE_JUMPS:
                if outline.jump_target(index) == outline.end and target != END_OF_PROGRAM:
                    text = f"line {line}: {keyword} {target} jumps past the end of the program"
                    yield Notice("missing line", text)
            case tree.Command("MERGE") if not program.tape:
                text = f"line {line}: MERGE can bring in lines only from the program's own tape"
                yield Notice("MERGE", text)
            case tree.Command(keyword) if keyword and KEYWORDS[keyword].report == "O":
                text = f"line {line}: {keyword} needs a Microdrive, and gives report O"
                yield Notice("Microdrive", text)


def _machine_code(facts: Facts) -> Iterator[Notice]:
    lines = [facts.outline.places[index].line for index in facts.own_code_calls]
    for line in lines[:1]:
        yield Notice("machine code", f"line {line}: USR runs machine code")


def _rom_contents(facts: Facts) -> Iterator[Notice]:
    """Warn of a PEEK of the ROM, of which the runtime holds only the font."""
    font = facts.outline.dialect.font_address
    for _, line, statement in _reached(facts):
        for node in tree.walk(statement):
            if isinstance(node, tree.Apply) and node.function == "PEEK":
                address = facts.number(node.arguments[0])
                if address.low >= 0 and address.high < font:
                    text = "PEEK reads the ROM, which gives 0: if you have the ROM, use --rom FILE"
                    yield Notice("ROM contents", f"line {line}: {text}")
                    return


def _hidden_numbers(program: BasicProgram) -> Iterator[Notice]:
    for line in program.lines:
        for digits, five in literals_in(line.codes, program.dialect):
            shown, stored = float(digits), unpack(five)
            is_rounding = math.isclose(shown, stored, rel_tol=1e-8, abs_tol=1e-38)
            matters = abs(shown - stored) >= min(0.5, shown / 1000)
            if matters and not is_rounding:
                text = f"the number shown as {digits} is stored as {stored:.8g}"
                yield Notice("hidden number", f"line {line.number}: {text}")


def _long_products(facts: Facts) -> Iterator[Notice]:
    """Warn of products that Python keeps whole and the machine would round."""
    context = facts.context
    for _, line, statement in () if context.exact or context.python_numbers else _reached(facts):
        for node in tree.walk(statement):
            if isinstance(node, tree.Binary) and node.operator == "*":
                product = facts.number(node)
                if product.kind and 2**32 < product.magnitude < 2**53:
                    text = f"line {line}: a product can have more digits than the machine keeps"
                    advice = "if the result differs from the machine's, try --exact"
                    yield Notice("arithmetic", f"{text}; {advice}")


def _hardware_of_128(facts: Facts) -> Iterator[Notice]:
    if not facts.outline.dialect.has_128k_model:
        return
    for _, line, statement in _reached(facts):
        if isinstance(statement, tree.Command) and statement.keyword in ("OUT", "POKE"):
            where, value = (facts.number(operand).constant for operand in statement.arguments)
            if text := needs_128k(statement.keyword, where, value):
                yield Notice("128K hardware", f"line {line}: {text}")


def _overlays(facts: Facts) -> Iterator[Notice]:
    """Warn of a POKE of DEFADD. An unbounded address counts if the text has that number."""
    outline = facts.outline
    peeked = {call.arguments[0] for call in outline.every(tree.Apply) if call.function == "PEEK"}
    numbers = {number.value for number in outline.every(tree.Number) if number not in peeked}
    is_mentioned = not numbers.isdisjoint((DEFADD, DEFADD + 1))
    for _, line, statement in _reached(facts) if outline.dialect.counts_statements else ():
        if isinstance(statement, tree.Command) and statement.keyword == "POKE":
            address, value = map(facts.number, statement.arguments)
            is_likely = is_mentioned or address.high - address.low < 256
            if is_likely and address.low <= DEFADD + 1 <= address.high and value.constant != 0:
                text = "a POKE of DEFADD (23564) lays variables over memory, and stops the module"
                yield Notice("DEFADD", f"line {line}: {text}")
