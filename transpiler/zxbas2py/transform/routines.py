"""The graph is cut into routines, each of which owns its blocks and becomes a Python function.

A block belongs to the entry that dominates it. One that several entries reach is an entry itself.
"""

from collections.abc import Iterable

from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Block, Edge, Manner, Routine
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.transform import escapes
from zxbas2py.transform.loops import LoopConverter


def needs_explicit_stack(graph: cfg.Graph) -> bool:
    """True if a looked-up line or a resumed entry can lead from the top level to a RETURN."""
    returns = graphs.returning(cfg.blocks_of(graph))
    tables = any(isinstance(block.exit, cfg.Table) for block in returns & escapes.top_level(graph))
    return tables or any(routine.entry in returns for routine in graph.resumed.values())


def separate_ends(blocks: list[Block]) -> None:
    """Give each edge its own copy of a bare RETURN or STOP, so that it is never shared."""
    for block in blocks:
        for edge in block.edges if not isinstance(block.exit, cfg.Table) else ():
            if cfg.is_bare_end(edge.target):
                edge.target = Block(edge.target.place, edge.target.exit)


def report_stray_returns(graph: cfg.Graph) -> set[Block]:
    """Make report 7 of each RETURN in top-level-only code. Returns that code's blocks."""
    blocks = cfg.blocks_of(graph)
    alone = escapes.top_level(graph) - escapes.in_subroutines(blocks)
    for block in alone:
        if isinstance(block.exit, cfg.Return):
            block.exit = cfg.Halt(block.exit.place, "7")
    return alone


class Cutter:
    def __init__(self, loops: LoopConverter, *, flat: bool) -> None:
        self._loops, self._flat = loops, flat
        self.routines: dict[Block, Routine] = {}
        self._pinning: set[Block] = set()  # the blocks whose edges must all leave their routine

    def routine(self, entry: Block) -> Routine:
        role = cfg.Role.TABLE if isinstance(entry.exit, cfg.Table) else cfg.Role.PART
        return self.routines.setdefault(entry, Routine(entry, role))

    def cut_program(self, graph: cfg.Graph, unwinding: list[Edge]) -> None:
        self.routines = {routine.entry: routine for routine in cfg.routines_of(graph)}
        blocks = cfg.blocks_of(graph)
        alone = set() if graph.explicit_stack else report_stray_returns(graph)
        returns = graphs.returning(blocks)
        manners = dict.fromkeys(unwinding, Manner.UNWIND)
        shared = returns - alone
        manners |= {
            e: Manner.FALL for b in blocks if b in alone for e in b.edges if e.target in shared
        }
        entries = [*self.routines, *(edge.target for edge in manners)]
        for block in blocks:
            pushes = graph.explicit_stack and isinstance(block.exit, cfg.Call)
            if pushes or self._flat or isinstance(block.exit, cfg.Table | cfg.Dispatch | cfg.Retry):
                self._pinning.add(block)
                entries += [b for b in block.successors if pushes or not self._stays(block, b)]
        self.cut(entries, manners)
        for block in cfg.blocks_of(graph):
            self._finish(block, graph.explicit_stack)

    def _stays(self, source: Block, target: Block) -> bool:
        """True if the target is only the program's end, which needs no state even when flat."""
        ends = not target.steps and isinstance(target.exit, cfg.Halt) and target.exit.code == "0"
        return ends and not isinstance(source.exit, cfg.Table | cfg.Retry)

    def cut(
        self, entries: list[Block], manners: dict[Edge, Manner], obstacles: Iterable[Block] = ()
    ) -> list[Routine]:
        """Make routines of the entries, of the obstacles to nesting, and of whatever they share.

        An obstacle that is a `for` is lowered to a plain loop instead, which may then nest.
        """
        starts = dict.fromkeys((*entries, *obstacles))
        above_all = Block(cfg.BEFORE_ALL, cfg.Jump(None), [Edge(block) for block in starts])
        while True:
            tree = graphs.Dominators(above_all)
            roots = tree.children[above_all]
            broken = [block for block in tree.order if _is_broken_for(block, tree)]
            if not broken:
                break
            self._loops.lower(broken, tree.order)
            lowered = set(broken).difference(entries)
            above_all.edges = [edge for edge in above_all.edges if edge.target not in lowered]
        for root in roots:
            for block in tree.subtree(root):
                for edge in block.edges:
                    leaves = tree.parent[edge.target] is above_all
                    loops = edge.target is root and not self._flat and block not in self._pinning
                    if edge in manners or leaves and not loops:
                        manner = manners.get(edge, Manner.TAIL)
                        exit = cfg.Transfer(edge.place, self.routine(edge.target), manner)
                        edge.target = Block(edge.target.place, exit)
        return [self.routine(root) for root in roots]

    def _finish(self, block: Block, explicit_stack: bool) -> None:
        """Fold into one Transfer each exit that cannot be written apart from it."""
        exit = block.exit
        onward = block.edges[0].target.exit if block.edges else None
        then = onward.callee if isinstance(onward, cfg.Transfer) else None
        if isinstance(exit, cfg.Call) and explicit_stack:
            assert then or not exit.outcomes, "a call can return, and has nowhere to go on"
            block.exit = cfg.Transfer(exit.place, exit.callee, Manner.PUSH, exit.line, then)
        elif isinstance(exit, cfg.Dispatch) and then:
            block.exit = cfg.Transfer(exit.place, then, Manner.TAIL, exit.line)
        elif isinstance(exit, cfg.Retry) and then:
            block.exit = cfg.Transfer(exit.place, then, Manner.RETRY)
        else:
            return
        block.edges = []
        if block.steps:  # a function made of the steps must leave the Transfer to its caller
            bare = Block(exit.place or block.place, block.exit)
            block.exit, block.edges = cfg.Jump(None), [Edge(bare)]


def _is_broken_for(block: Block, tree: graphs.Dominators) -> bool:
    """True for a `for` whose NEXT can be reached without passing through the loop's start."""
    return isinstance(block.exit, cfg.ForEach) and any(
        not isinstance(source.exit, cfg.Enter) and not tree.dominates(block, source)
        for source in tree.predecessors[block]
    )


def mark_states(graph: cfg.Graph) -> None:
    """Make a state of each routine in a cycle of tail calls. The rest just call each other."""
    routines = cfg.routines_of(graph)
    transfers = {routine: cfg.exits_in(routine.blocks, cfg.Transfer) for routine in routines}
    in_cycles = graphs.cycles(  # unwinding leaves no call behind, so it closes no cycle
        routines, lambda r: (t.callee for t in transfers[r] if t.manner is not Manner.UNWIND)
    )
    # On the explicit stack only a function that structuring has made is a Python call.
    called = [call.callee for call in cfg.exits_in(cfg.blocks_of(graph), cfg.Call)]
    returning = OutcomeTable(graph).returning if graph.explicit_stack else set()
    tails = {r: [t.callee for t in transfers[r] if t.callee in returning] for r in routines}
    plain = {graph.main, *graphs.postorder(called, tails.__getitem__)}
    for routine in routines:
        routine.is_state |= routine in in_cycles or routine.role is cfg.Role.TABLE
        routine.is_state |= graph.explicit_stack and routine not in plain
        for transfer in transfers[routine] if routine.role is cfg.Role.TABLE else ():
            transfer.callee.is_state = True
