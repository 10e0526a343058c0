"""How each numeric array is held, and whether the arrays can fill the memory."""

from collections import Counter
from math import prod

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.values import rounded
from zxbas2py.ir import cfg, ops
from zxbas2py.syntax import tree
from zxruntime.values.room import NUMBER_BYTES

_USUAL_RAMTOP = 65367
# If more than one subscript in this many needs a guard, an array that checks itself reads better.
_SUBSCRIPTS_A_GUARD = 4


def plain_lists(facts: Facts, graph: cfg.Graph) -> set[str]:
    """The arrays that can be Python lists, since most subscripts are proved whole and positive."""
    shapes = facts.context.shapes
    lists = {name for name in shapes.ranks if name.endswith(")") and shapes[name] is Shape.ARRAY}
    steps = (step for block in cfg.blocks_of(graph) for step in block.steps)
    lists -= {step.statement.name for step in steps if isinstance(step.statement, ops.Preset)}
    spare: Counter[str] = Counter()
    for element in facts.variables:
        if isinstance(element, tree.Element) and element.name in lists:
            if len(element.subscripts) != shapes.ranks[element.name]:
                lists.remove(element.name)
            for subscript in element.subscripts:
                proved = facts.number(subscript).is_index
                spare[element.name] += 1 if proved else 1 - _SUBSCRIPTS_A_GUARD
    return {name for name in lists if spare[name] >= 0}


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
