"""Slips in typing a listing that the syntax check lets through."""

from collections.abc import Collection, Iterator

from zxbas2py.analysis.facts import Facts
from zxbas2py.ir.outline import LINE_JUMPS, Outline
from zxbas2py.notices import Notice, some
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree

_SHORTEST_SLIP = 3  # letters; any two shorter names are one slip apart
_MOST_COMPARED = 500  # names, to keep the time in step with the program
_LOOK_ALIKE = str.maketrans("oli", "011")


def unset_names(facts: Facts, program: BasicProgram) -> Iterator[Notice]:
    """Warn of each variable that is read and never set."""
    outline = facts.outline
    if outline.uses("MERGE"):
        return
    known = set(facts.entry.variables).union(*map(tree.set_by, outline.statements))
    named: set[str] = set()
    for index, statement in enumerate(outline.statements):
        is_data = tree.keyword_of(statement) == "DATA"
        # READ finds a DATA item wherever it stands. A tape has been run, and may keep text there.
        if index not in facts.reached and (program.from_tape or not is_data):
            continue
        if tree.names_in(statement) <= known:  # true of any NEXT, which has a warning of its own
            continue
        for name in sorted(tree.read_by(statement) - known - named):
            named.add(name)
            advice = ""
            if name in facts.entry.saved:
                advice = "; the tape holds it, and --start LINE keeps it"
            elif number := _as_number(name):
                advice = f"; did you mean {number}?"
            elif len(named) <= _MOST_COMPARED and (other := _near(name, known)):
                advice = f"; did you mean {other}?"
            elif is_data:
                advice = "; if it is text, it needs quotes"
            line = outline.places[index].line
            yield Notice("unset name", f"line {line}: {name} is read but never set{advice}")


def _as_number(name: str) -> str | None:
    """The number that a name such as `l00` looks like. A lone `i` is more likely a counter."""
    digits = name.translate(_LOOK_ALIKE)
    return digits if name != "i" and digits.isdecimal() and str(int(digits)) == digits else None


def unread_names(outline: Outline) -> Iterator[Notice]:
    """Warn of a likely misspelling that is set and never read, as in `LET scroe=score+1`."""
    read = set[str]().union(*map(tree.read_by, outline.statements))
    written = list(map(tree.set_by, outline.statements))
    # A name that no line sets has a warning already, and a string may be meant for VAL.
    usable = read & set[str]().union(*written)
    texts = " ".join(text.value for text in outline.every(tree.Text)).lower()
    for place, names in zip(outline.places, written, strict=True):
        for name in sorted(names - read):
            read.add(name)
            if (other := _near(name, usable)) and not (outline.uses("VAL") and name in texts):
                text = f"line {place.line}: {name} is set but never read; did you mean {other}?"
                yield Notice("unread name", text)


def _near(name: str, others: Collection[str]) -> str | None:
    if len(others) > _MOST_COMPARED or not name.isalnum():
        return None
    return min((each for each in others if each.isalnum() and _is_slip(name, each)), default=None)


def _is_slip(one: str, other: str) -> bool:
    """True if the names differ by look-alike characters, one edit or one transposition."""
    if len(one) > 1 and one.translate(_LOOK_ALIKE) == other.translate(_LOOK_ALIKE):
        return True
    if min(len(one), len(other)) < _SHORTEST_SLIP:
        return False
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    if len(one) == 2 and one == other[::-1]:
        return True
    # Names such as `dx1` and `dx2`, or `posx` and `posy`, differ on purpose.
    is_series = (one + other).isdecimal() or one and other and set(one + other) <= set("xyz")
    return len(one) <= 1 and len(other) <= 1 and not is_series


def missing_lines(facts: Facts) -> Iterator[Notice]:
    """Warn once of all jumps to missing lines, since authors often mean them."""
    outline = facts.outline
    numbers = {line.number for line in outline.lines}
    jumps: dict[float, str] = {}
    for index, statement in facts.reached_statements.items():
        match statement:
            case tree.Command(keyword, (tree.Number(target),)) if keyword in LINE_JUMPS:
                is_start = target <= 1 and keyword != "GO SUB"  # a way to say "from the top"
                is_inside = outline.at_line(round(target)) < outline.end
                if round(target) not in numbers and is_inside and not is_start:
                    jumps.setdefault(target, f"{target} (from line {outline.places[index].line})")
    if jumps:
        listed = some(list(jumps.values()))
        yield Notice("missing line", f"a jump to a missing line goes on at the next: {listed}")
