"""A cycle of tail calls becomes one loop that calls its routines.

def play():                        def play():
    ...                                while True:
    return game_over                       ...
                                           game_over()
def game_over():
    ...                            def game_over():
    return play                        ...

A member that is also entered from outside keeps a short routine, which calls its way to the loop.
"""

from collections import Counter
from collections.abc import Iterator

from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Block, Edge, Routine
from zxbas2py.transform.rewrites import Rewrites, weight

_MOST_MEMBERS = 8  # a larger cycle reads better as states
MOST_HEADS = 3  # that are tried
_LARGEST_COPIED = 2  # statements: so small a member is written out, and not called


def find_tail_cycles(graph: cfg.Graph) -> Iterator[tuple[list[Routine], set[Routine]]]:
    """Each cycle's members, the most jumped to first, and its members with outside callers."""
    exits = {r: cfg.exits_in(r.blocks, cfg.Transfer) for r in cfg.routines_of(graph)}
    onward = {r: [t.callee for t in exits[r] if _is_tail(t)] for r in exits}
    cycles = graphs.cycles(onward, onward.__getitem__)
    entered = set(graph.resumed.values())
    for routine in onward if cycles else ():
        for block in routine.blocks:
            own = cycles.get(routine, ()) if _is_tail(block.exit) else ()
            entered.update(callee for callee in cfg.callees(block) if callee not in own)
    for members in {id(members): members for members in cycles.values()}.values():
        is_plain = not any(r.role is cfg.Role.TABLE or _is_tail(r.entry.exit) for r in members)
        if is_plain and len(members) <= _MOST_MEMBERS:
            ways_in = Counter(callee for member in members for callee in set(onward[member]))
            ranked = sorted(members, key=lambda member: (-ways_in[member], member.entry.place))
            yield ranked, entered.intersection(members)


def _is_tail(exit: cfg.Exit) -> bool:
    return isinstance(exit, cfg.Transfer) and exit.manner is cfg.Manner.TAIL


def loop_at(
    head: Routine, members: list[Routine], entered: set[Routine], keep_returns: bool
) -> tuple[dict[Routine, Routine], list[Routine]]:
    """New routines for the head and the `entered`, and their callees. Empty if there can be none.

    They are made of copied blocks, and are not yet nested.
    """
    regions = {r: list(cfg.copies(r.blocks).values()) for r in members}
    # An entry stub is an empty block before a member. It stays when the member becomes a call.
    stubs = {member: cfg.leading_to(region[0]) for member, region in regions.items()}
    for edge in (edge for region in regions.values() for block in region for edge in block.edges):
        if _is_tail(edge.target.exit) and (callee := cfg.callees(edge.target)[0]) in stubs:
            edge.target = stubs[callee]
    above_all = Block(cfg.BEFORE_ALL, cfg.Jump(None), [Edge(stub) for stub in stubs.values()])
    tree = graphs.Dominators(above_all)
    rewrites = Rewrites(tree, keep_returns)
    for member, region in regions.items():
        region = [block for block in region if block in tree.rank]
        is_called = member is not head and weight(region) > _LARGEST_COPIED
        if is_called and not rewrites.lift(region):
            return {}, []

    def routine_from(member: Routine) -> Routine:
        copies = cfg.copies(cfg.reachable([stubs[member]]))
        if member is not head:
            copies[stubs[head]].exit, copies[stubs[head]].edges = cfg.Transfer(None, head), []
        return Routine(_without_stubs(copies[stubs[member]], {copies[d] for d in stubs.values()}))

    kept = (member for member in members if member is head or member in entered)
    return {member: routine_from(member) for member in kept}, rewrites.made


def _without_stubs(entry: Block, stubs: set[Block]) -> Block:
    def past(block: Block) -> Block:
        return block.successors[0] if block in stubs and block.edges else block

    for block in cfg.reachable([entry]):
        for edge in block.edges:
            edge.target = past(edge.target)
    return past(entry)
