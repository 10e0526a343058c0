"""Changes to a routine's graph that keep its behaviour, whatever its shape.

A *region* is a list of blocks that can be entered only at the first.
"""

from zxbas2py.ir import cfg
from zxbas2py.ir.cfg import Block, Edge, Routine
from zxbas2py.ir.graphs import Dominators
from zxbas2py.transform.nesting import exits_of

MOST_OUTCOMES = 5
_COMING_BACK = (cfg.Manner.TAIL, cfg.Manner.PUSH, cfg.Manner.RETRY)


def weight(blocks: list[Block]) -> int:
    return sum(block.weight for block in blocks)


def only_returns(block: Block) -> bool:
    """True if the block only returns from the routine, which a callee could not do for it."""
    exit = block.exit
    if block.steps:
        return False
    if isinstance(exit, cfg.Transfer) and exit.manner is cfg.Manner.TAIL:
        return any(_comes_back(onward.exit) for onward in exit.callee.blocks)
    return _comes_back(exit)


def _comes_back(exit: cfg.Exit) -> bool:
    is_transfer = isinstance(exit, cfg.Transfer) and exit.manner in _COMING_BACK
    return is_transfer or isinstance(exit, cfg.Return)


class Rewrites:
    """Rewrites of one routine. Each successful one leaves the dominator tree out of date.

    The tree stays good enough to `lift` further regions that overlap none before them.
    """

    def __init__(self, tree: Dominators, keep_returns: bool) -> None:
        """`keep_returns` keeps RETURNs apart, for when report 7 must name the one that ran."""
        self._tree, self._keep_returns = tree, keep_returns
        self.entry = tree.entry
        self.made: list[Routine] = []

    def edges_into(self, region: list[Block]) -> list[Edge]:
        sources = dict.fromkeys(p for p in self._tree.predecessors[region[0]] if p not in region)
        return [edge for source in sources for edge in source.edges if edge.target is region[0]]

    def outcomes(self, region: list[Block]) -> dict[object, Block]:
        """The ways out of a region, were it a function."""
        found: dict[object, Block] = {}
        for target in exits_of([block for block in region if not only_returns(block)]):
            found.setdefault(self._kind(target), target)
        return found

    def _kind(self, target: Block) -> object:
        """A key that is equal for exits that do the same."""
        exit = target.exit
        if isinstance(exit, cfg.Return) and not target.steps and not self._keep_returns:
            return "return", exit.outcome
        if isinstance(exit, cfg.Transfer) and not (target.steps or exit.line or exit.then):
            return exit.callee, exit.manner
        return exit if only_returns(target) else target

    def copy(self, region: list[Block], edges: list[Edge]) -> bool:
        """Give the edges into a region a copy of it to themselves."""
        copy = cfg.copies(region)[region[0]]
        for edge in edges:
            edge.target = copy
        return True

    def hand_over(self, entry: Block) -> bool:
        """The rest of the routine, from this block on, becomes a function."""
        routine = Routine(entry)
        for edge in self.edges_into(self._tree.subtree(entry)):
            edge.target = Block(entry.place, cfg.Transfer(edge.place, routine))
        self.made.append(routine)
        return True

    def lift(self, region: list[Block], *, repeats: bool = True) -> Block | None:
        """Make a function of a region, and give the block that calls it.

        Unless it `repeats`, an edge back to the region's start is a way out like any other.
        """
        inside = [block for block in region if not only_returns(block)]
        if isinstance(region[0].exit, cfg.ForEach):
            inside.insert(0, self._tree.parent[region[0]])
        entry = (inside or region)[0]
        loops = any(entry in block.successors for block in inside)
        own = set(inside) - ({entry} if not repeats else set())
        outcomes = self.outcomes(inside) | ({entry: entry} if loops and not repeats else {})
        everything = weight(inside) + len(outcomes) >= self._tree.weight[self._tree.entry]
        if not inside or len(outcomes) > MOST_OUTCOMES or self._splits_for(inside):
            return None
        if entry is self.entry and everything:  # that would be the same routine again
            return None

        labels = {kind: target if len(outcomes) > 1 else None for kind, target in outcomes.items()}
        self.made.append(routine := Routine(entry))
        call = Block(entry.place, cfg.Call(None, routine, tuple(labels.values())))
        call.edges = [Edge(call if target is entry else target) for target in outcomes.values()]
        for edge in [edge for block in inside for edge in block.edges if edge.target not in own]:
            leaving = cfg.Return(edge.place, labels[self._kind(edge.target)])
            edge.target = Block(edge.target.place, leaving)
        for edge in self.edges_into(inside):
            edge.target = call
        if self.entry is entry:
            self.entry = call
        for target in call.successors:
            self._tree.predecessors[target].append(call)
        is_lead_in = entry is not region[0] or not repeats
        if is_lead_in and not (loops and repeats):  # the entry's steps can stay in the caller
            call.steps, entry.steps = entry.steps, []
            entry.place = entry.exit.place or entry.place
        return call

    def lift_and_copy(self, region: list[Block], groups: list[list[Edge]]) -> bool:
        """The region becomes a function, with a call of its own for each group of edges."""
        call = self.lift(region)
        return bool(call and all(self.copy([call], edges) for edges in groups))

    def _splits_for(self, blocks: list[Block]) -> bool:
        """True if a `for` is partly among the blocks and partly not."""
        inside, predecessors = set(blocks), self._tree.predecessors
        headers = (b for b in blocks if isinstance(b.exit, cfg.ForEach))
        entered = (b.edges[0].target for b in blocks if isinstance(b.exit, cfg.Enter))
        return not all(inside.issuperset((h, *predecessors[h])) for h in (*headers, *entered))
