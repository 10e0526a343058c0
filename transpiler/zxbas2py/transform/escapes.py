"""A subroutine that leaves by GO TO tells its caller where to go on.

    100 GO SUB 500                  while True:
    ...                                 if move():
    500 IF hit THEN GO TO 100               continue

This is right only where no RETURN can follow, so that nothing misses the abandoned return address.
"""

from dataclasses import replace

from zxbas2py.analysis.effects import Effects
from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Block, Edge
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that


def top_level(graph: cfg.Graph) -> set[Block]:
    """The blocks that can run with no GO SUB under way."""
    return set(cfg.reachable(cfg.top_entries(graph)))


def in_subroutines(blocks: list[Block]) -> set[Block]:
    return set(cfg.reachable(call.callee.entry for call in cfg.exits_in(blocks, cfg.Call)))


def clears(block: Block) -> bool:
    """True if the block has a CLEAR or a RUN, which is always its last step."""
    return any(tree.keyword_of(s.statement) in words_that(Effect.CLEARS) for s in block.steps[-1:])


def unwind_after_clear(graph: cfg.Graph) -> None:
    """Where CLEAR forgets return addresses and a RETURN may follow, Python must forget too."""
    blocks = cfg.blocks_of(graph)
    risky = in_subroutines(blocks) & graphs.returning(blocks)
    restarts: dict[Block, cfg.Routine] = {}
    for block in blocks:
        for edge in block.edges if block in risky and clears(block) else ():
            restart = restarts.setdefault(edge.target, cfg.Routine(cfg.leading_to(edge.target)))
            edge.target = Block(block.place, cfg.Transfer(None, restart, cfg.Manner.UNWIND))
    graph.restarts = list(restarts.values())


def _waits(block: Block, effects: Effects) -> bool:
    parts = [node for part in block.parts for node in cfg.evaluated(part)]
    pauses = any(tree.keyword_of(part) in words_that(Effect.WAITS) for part in parts)
    return pauses or bool(effects.of(*parts) & Effect.WAITS)


def find_escapes(graph: cfg.Graph, effects: Effects) -> list[Edge]:
    """The edges by which a subroutine goes back to code that will call it again.

    Left as calls, they would pile up Python frames. That is what the machine does, so it is kept
    for a cycle that never waits: it is a runaway, and must end with report 4.
    """
    blocks = cfg.blocks_of(graph)
    returns = graphs.returning(blocks)
    called = dict.fromkeys(call.callee.entry for call in cfg.exits_in(blocks, cfg.Call))
    entries = cfg.top_entries(graph)
    above_all = Block(entries[0].place, cfg.Jump(None), [Edge(b) for b in (*entries, *called)])
    shared = graphs.Dominators(above_all).children[above_all]
    endless = (block for block in shared if block not in called and block not in returns)
    home = set(cfg.reachable((*entries, *endless)))

    cycles = graphs.cycles(blocks, cfg.successors_and_callees)
    leaving = [
        (block, edge)
        for block in blocks
        if block not in home and block in cycles and not isinstance(block.exit, cfg.Table)
        for edge in block.edges
        if edge.target in home and edge.target not in returns
        if cycles.get(edge.target) is cycles[block] and not isinstance(edge.target.exit, cfg.Table)
    ]
    left = {id(cycles[block]): cycles[block] for block, _ in leaving}
    played = {key for key in left if any(clears(b) or _waits(b, effects) for b in left[key])}
    return [edge for block, edge in leaving if id(cycles[block]) in played]


def escape_by_outcome(graph: cfg.Graph, escapes: list[Edge]) -> None:
    home = top_level(graph) | set(cfg.reachable(edge.target for edge in escapes))
    blocks = cfg.blocks_of(graph)
    for edge in escapes:
        edge.target = _leaving(edge.target, edge.place)
    calls = {block: block.exit for block in blocks if isinstance(block.exit, cfg.Call)}
    callees = {call.callee for call in calls.values()}
    changed = True
    while changed:
        changed = False
        returns = {callee: cfg.exits_in(callee.blocks, cfg.Return) for callee in callees}
        for block, call in calls.items():
            for target in (exit.outcome for exit in returns[call.callee]):
                if target and target not in call.outcomes:
                    call = replace(call, outcomes=(*call.outcomes, target))
                    block.exit = calls[block] = call
                    block.edges.append(Edge(target if block in home else _leaving(target, None)))
                    changed = True


def _leaving(target: Block, place: tree.Place | None) -> Block:
    return Block(target.place, cfg.Return(place, target))
