"""Choose what to do about an obstacle to nesting: a small copy, or a function.

Every rewrite keeps the behaviour, so the choice among them affects only readability.
"""

import math

from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Block, Edge
from zxbas2py.ir.graphs import Dominators
from zxbas2py.transform.nesting import Crossing, Obstacle, SeveralExits, TooDeep, exits_of
from zxbas2py.transform.rewrites import MOST_OUTCOMES, Rewrites, weight

_MOST_COPIED = 3  # statements
_LARGEST_TAKEN_IN = 14  # of a branch that joins a new function, to give it fewer ways out
_SMALLEST_FUNCTION = 3


class Remedies:
    def __init__(self, tree: Dominators, rewrites: Rewrites) -> None:
        self.tree, self.rewrite = tree, rewrites

    def apply(self, obstacle: Obstacle) -> bool:
        match obstacle:
            case SeveralExits(_, header, inside, exits):
                return self._several_exits(header, inside, exits)
            case Crossing(target, edges, passed):
                return self._crossing(target, edges, passed)
            case TooDeep(_, inside):
                return bool(self.rewrite.lift(inside))
        return self._side_entry(obstacle.target)

    def _crossing(self, target: Block, edges: list[Edge], passed: Block | None) -> bool:
        tree = self.tree
        if tree.loop(target) and any(e in b.edges for b in tree.loop(target) for e in edges):
            return False
        tail = self._closed(target)
        if tail and weight(tail) <= _MOST_COPIED:
            return self.rewrite.copy(tail, edges)
        skipped = tree.subtree(passed) if passed and tree.forward(passed)[1:] else []
        ways_in = self.rewrite.edges_into(skipped) if skipped else []
        if skipped and self._is_small(skipped) and weight(skipped) * len(ways_in[1:]) <= 4:
            return all(self.rewrite.copy(skipped, [edge]) for edge in ways_in[1:])
        if tail:
            return self.rewrite.hand_over(target)

        # Either the code that is passed over becomes a function, or the jump becomes a `return`.
        start = tree.parent[target]
        before = self._grown(tree.between(start, tree.forward(target)))
        if skipped and len(ways_in) <= 4:
            own, other = len(self.rewrite.outcomes(skipped)), len(self.rewrite.outcomes(before))
            if own <= min(other, 2) and (own < other or len(ways_in) == 2) or other > MOST_OUTCOMES:
                return self.rewrite.lift_and_copy(skipped, [[edge] for edge in ways_in[1:]])
        return bool(self.rewrite.lift(before, repeats=False))

    def _several_exits(self, header: Block, inside: list[Block], exits: list[Block]) -> bool:
        tree = self.tree
        onward = [target for target in exits if not tree.dominates(target, header)]
        tails = sorted(filter(self._closed, onward), key=tree.weight.__getitem__)
        for target in tails[: len(exits) - 1]:
            if tree.weight[target] >= _SMALLEST_FUNCTION and len(exits) - len(tails) <= 1:
                return self.rewrite.hand_over(target)
        if len(self.rewrite.outcomes(inside)) > 2:
            inside = self._grown(inside, math.inf)
        return bool(self.rewrite.lift(inside))

    def _side_entry(self, target: Block) -> bool:
        """Copy the cheapest part of the loop for the code outside that enters it."""
        tree = self.tree
        parent = tree.parent[target]
        before = graphs.postorder([target], lambda b: () if b is parent else tree.predecessors[b])
        leads_back = set(before) - {parent}
        cycle = set(graphs.postorder([target], lambda b: leads_back.intersection(b.successors)))
        options = []
        for entry in (child for child in tree.children[parent] if child in cycle):
            outside = dict.fromkeys(p for p in tree.predecessors[entry] if p not in cycle)
            ways_in = [edge for source in outside for edge in source.edges if edge.target is entry]
            part, outcomes = [block for block in tree.subtree(entry) if block in cycle], 0
            if not self._is_small(part):  # then only a call to it is copied
                part = self._grown(part, max(_LARGEST_TAKEN_IN, weight(part)))
                outcomes = len(self.rewrite.outcomes(part))
            if ways_in:
                options.append((outcomes, part, ways_in))
        outcomes, part, ways_in = min(options, key=lambda option: (option[0], weight(option[1])))
        if outcomes:
            return self.rewrite.lift_and_copy(part, [ways_in])
        return self.rewrite.copy(part, ways_in)

    # Looking at the graph

    def _closed(self, block: Block) -> list[Block]:
        """All that a block dominates, if control never comes out of it again."""
        blocks = self.tree.subtree(block)
        whole = not exits_of(blocks) and not isinstance(block.exit, cfg.ForEach)
        return blocks if whole and block is not self.tree.entry else []

    def _is_small(self, blocks: list[Block]) -> bool:
        loops = (isinstance(b.exit, cfg.Enter | cfg.ForEach) or self.tree.loop(b) for b in blocks)
        return weight(blocks) <= _MOST_COPIED and not any(loops)

    def _grown(self, region: list[Block], most: float = _LARGEST_TAKEN_IN) -> list[Block]:
        """The region with whichever of the branches after it leave the fewest ways out."""
        tree = self.tree
        best, fewest = region, len(self.rewrite.outcomes(region))
        inside, exits = set(region), exits_of(region)
        while fewest > 1:
            ready = [
                target
                for target in exits
                if tree.dominates(region[0], target) and not isinstance(target.exit, cfg.ForEach)
                if tree.weight[target] <= most and inside.issuperset(tree.forward(target))
            ]
            if not ready:
                break
            branch = tree.subtree(min(ready, key=tree.weight.__getitem__))
            added = [block for block in branch if block not in inside]
            region = region + added
            inside.update(added)
            exits = [t for t in dict.fromkeys((*exits, *exits_of(added))) if t not in inside]
            if (count := len(self.rewrite.outcomes(region))) < fewest:
                best, fewest = region, count
        return best
