"""How each array is held, and whether the arrays can fill the memory."""

from collections import defaultdict
from math import prod

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.values import rounded
from zxbas2py.ir import cfg, ops
from zxbas2py.syntax import tree
from zxruntime.modules.variables import Lists
from zxruntime.values.room import NUMBER_BYTES

_USUAL_RAMTOP = 65367
# With more guards than this, and one for each proved subscript, an array that checks itself reads
# better. The guard of a subscript that may be a fraction counts three times.
_SPARE_GUARDS = 4


def plain_lists(facts: Facts, graph: cfg.Graph) -> dict[str, Lists]:
    """The arrays that can be Python lists, since most subscripts are proved whole and positive."""
    steps = (step.statement for block in cfg.blocks_of(graph) for step in block.steps)
    preset = {statement.name for statement in steps if isinstance(statement, ops.Preset)}
    elements: dict[str, list[tree.Element]] = defaultdict(list)
    for element in facts.variables:
        if isinstance(element, tree.Element):
            elements[element.name].append(element)
    names = facts.context.shapes.ranks.keys() - preset - facts.undimmed
    return {name: form for name in names if (form := _form(name, elements[name], facts))}


def _form(name: str, elements: list[tree.Element], facts: Facts) -> Lists:
    """How the array is held. Strings are lists of characters if they are mostly used so."""
    shapes, is_text = facts.context.shapes, name.endswith("$")
    rank, spare = shapes.ranks[name], _SPARE_GUARDS
    if shapes[name] is Shape.MIXED or is_text and facts.capturable:
        return False
    for element in elements:
        indexes = [each for each in element.subscripts if not isinstance(each, tree.Span)]
        if len(element.subscripts) > rank or len(indexes) < rank - is_text:
            return False
        spare += sum(
            1 if n.is_index else -1 if n.is_int() else -3 for n in map(facts.number, indexes)
        )
    characters = {e for e in elements if is_text and is_character(e, rank)}
    if spare < 0 or characters.isdisjoint(facts.stored):
        return spare >= 0 and shapes[name] is Shape.ARRAY
    whole = (e for e in facts.values if isinstance(e, tree.Variable) and e.name == name)
    joins = {*elements, *whole} - characters - facts.stored
    return len(characters) >= len(joins) and "characters"


def is_character(element: tree.Element, rank: int) -> bool:
    return len(element.subscripts) == rank and not isinstance(element.subscripts[-1], tree.Span)


def array_bytes(dim: tree.Dim, facts: Facts) -> float:
    count = prod(max(rounded(facts.number(size)).high, 1) for size in dim.sizes)
    return count * (1 if dim.name.endswith("$") else NUMBER_BYTES)


def room(facts: Facts) -> float:
    """The bytes that arrays can surely fill, however low a CLEAR puts RAMTOP."""
    outline = facts.outline
    clears = (s for s in facts.cleared if isinstance(s, tree.Command) and s.keyword == "CLEAR")
    tops = [facts.number(top).low for clear in clears for top in clear.arguments]
    return outline.dialect.array_room - max((_USUAL_RAMTOP - top for top in tops if top), default=0)


def may_fill_memory(facts: Facts) -> bool:
    """True if arrays that each fit may not fit together. Any of unknown size is left out."""
    largest: dict[str, float] = {}
    for dim in facts.reached_statements.values():
        if isinstance(dim, tree.Dim) and (size := array_bytes(dim, facts)) < 2**16:
            largest[dim.name] = max(size, largest.get(dim.name, 0))
    return len(largest) > 1 and sum(largest.values()) > room(facts)
