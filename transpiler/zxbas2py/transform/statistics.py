"""How much of a program's structure was recovered."""

from zxbas2py.ir import cfg
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree


def _is_jump(block: cfg.Block) -> bool:
    """True if the block is written as a state or a `zx.jump`, and not as a call."""
    if block.steps or not isinstance(exit := block.exit, cfg.Transfer):
        return False
    return exit.callee.is_state or exit.manner is cfg.Manner.UNWIND


def statistics(graph: cfg.Graph, outline: Outline) -> dict[str, int]:
    keywords = [s.keyword if isinstance(s, tree.Command) else None for s in outline.statements]
    states = sum(r.is_state and r.role is not cfg.Role.TABLE for r in cfg.routines_of(graph))
    blocks = cfg.blocks_of(graph)
    selectors = {switch for switch in cfg.exits_in(blocks, cfg.Switch) if switch.selects_loop}
    transfers = cfg.exits_in(blocks, cfg.Transfer)
    left = {t.place for t in transfers if t.line and t.manner is cfg.Manner.TAIL}
    left.update(goto for b in blocks for e in b.edges if _is_jump(e.target) for goto in e.gotos)
    gotos = {p for p, word in zip(outline.places, keywords, strict=True) if word == "GO TO"}
    return {
        "statements": sum(word != "" for word in keywords),
        "jumps": keywords.count("GO TO"),
        "jumps_left": keywords.count("GO TO") if graph.flat else len(left & gotos),
        "states": states + sum(len(selector.cases) for selector in selectors),
    }
