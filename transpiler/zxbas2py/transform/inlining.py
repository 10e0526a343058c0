"""A tiny subroutine that only a hot loop calls is written out in that loop.

    10 FOR i=1 TO 200: GO SUB 400: NEXT i        for i in range(1, 201):
    ...                                              t += a[i]
    400 LET t=t+a(i): RETURN

Where a loop does nothing but compute, a Python call can take as long as all the rest.
"""

from bisect import bisect_left
from collections import Counter

from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Block, Edge
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxbas2py.transform.rewrites import weight
from zxbas2py.transform.sections import only_computes
from zxbas2py.transform.simplify import count_entrances

_LARGEST = 8  # statements, with the RETURN


def inline_hot_calls(graph: cfg.Graph, outline: Outline) -> None:
    blocks = cfg.blocks_of(graph)
    calls = Counter(callee for block in blocks for callee in cfg.callees(block))
    tiny = {
        block: body
        for block in blocks
        if isinstance(call := block.exit, cfg.Call) and call.callee.role is cfg.Role.SUBROUTINE
        if calls[call.callee] == 1 and (body := _tiny_body(call.callee, outline))
    }
    if not tiny:
        return
    loops = graphs.cycles(tiny, lambda block: block.successors)
    ways_in = count_entrances(graph)
    for caller, body in tiny.items():
        others = (block for block in loops.get(caller, ()) if block is not caller)
        own = Counter([body[0]] * 2 + [target for block in body for target in block.successors])
        is_hot = caller in loops and all(map(only_computes, others))
        if is_hot and all(ways_in[block] == own[block] for block in body):
            (last,) = (block for block in body if isinstance(block.exit, cfg.Return))
            last.exit, last.edges = cfg.Jump(None), caller.edges
            caller.exit, caller.edges = cfg.Jump(None), [Edge(body[0])]


def _tiny_body(routine: cfg.Routine, outline: Outline) -> list[Block]:
    """Its blocks, if it has one RETURN, no FOR, and no REM above it to serve as a title."""
    body = cfg.reachable([routine.entry])
    ends = [type(b.exit) for b in body if type(b.exit) not in (cfg.Jump, cfg.Branch)]
    first = bisect_left(outline.places, routine.entry.place)
    is_titled = any(isinstance(s, tree.Rem) for s in outline.statements[first - 1 : first + 1])
    is_tiny = ends == [cfg.Return] and weight(body) <= _LARGEST and all(map(only_computes, body))
    return body if is_tiny and not is_titled else []
