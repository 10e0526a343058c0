"""Checks that every pass leaves the graph well formed. A failure is a fault in the translator."""

from zxbas2py.ir import cfg
from zxbas2py.ir.outcomes import OutcomeTable


def _edges_needed(exit: cfg.Exit) -> int:
    match exit:
        case cfg.Jump() | cfg.Dispatch():
            return 1
        case cfg.Branch() | cfg.ForEach():
            return 2
        case cfg.Switch(cases=ways) | cfg.Table(lines=ways) | cfg.Call(outcomes=ways):
            return len(ways)
    return 0


def validate(graph: cfg.Graph) -> None:
    blocks = cfg.blocks_of(graph)
    edges = [edge for block in blocks for edge in block.edges]
    _require(len(set(edges)) == len(edges), graph.main.entry, "an edge has two sources")
    entered = {block.edges[0].target for block in blocks if isinstance(block.exit, cfg.Enter)}
    for block in blocks:
        _require(len(block.edges) == _edges_needed(block.exit), block, "a wrong number of edges")
        is_for = isinstance(block.exit, cfg.ForEach)
        _require(is_for == (block in entered), block, "a `for` must follow its Enter")
        _require(not (is_for and block.steps), block, "a `for` has steps of its own")
        _require(graph.main.entry not in block.successors, block, "an edge leads to main")
    if graph.main.body:
        outcomes = OutcomeTable(graph)
        for block in blocks:
            if isinstance(call := block.exit, cfg.Call) and call.outcomes[1:]:
                given = set(call.outcomes) <= set(outcomes.of(call.callee))
                _require(given, block, "a call tests for an outcome that its routine never gives")
        owned = [b for routine in cfg.routines_of(graph) for b in routine.blocks]
        _require(len(set(owned)) == len(owned), graph.main.entry, "two routines share a block")


def _require(truth: bool, block: cfg.Block, problem: str) -> None:
    if not truth:
        raise AssertionError(f"bad IR at {block.place}: {problem}")
