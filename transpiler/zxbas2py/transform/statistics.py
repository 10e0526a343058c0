"""How much of a program's structure was recovered."""

from zxbas2py.ir import cfg
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree


def _is_jump(exit: cfg.Exit) -> bool:
    """True if the exit is written as a state or a `zx.jump`, and not as a call."""
    if not isinstance(exit, cfg.Transfer):
        return False
    return exit.callee.is_state or exit.manner is cfg.Manner.UNWIND


def statistics(graph: cfg.Graph, outline: Outline) -> dict[str, int]:
    keywords = [s.keyword if isinstance(s, tree.Command) else None for s in outline.statements]
    states = sum(r.is_state and r.role is not cfg.Role.TABLE for r in cfg.routines_of(graph))
    selectors = set()
    left = set()
    for block in cfg.blocks_of(graph):
        exit = block.exit
        if isinstance(exit, cfg.Switch) and exit.selects_loop:
            selectors.add(exit)
        elif isinstance(exit, cfg.Transfer) and exit.line and exit.manner is cfg.Manner.TAIL:
            left.add(exit.place)
        for edge in block.edges:
            if not edge.target.steps and _is_jump(edge.target.exit):
                left.update(edge.gotos)
    gotos = {p for p, word in zip(outline.places, keywords, strict=True) if word == "GO TO"}
    return {
        "statements": sum(word != "" for word in keywords),
        "jumps": keywords.count("GO TO"),
        "jumps_left": keywords.count("GO TO") if graph.flat else len(left & gotos),
        "states": states + sum(len(selector.cases) for selector in selectors),
    }
