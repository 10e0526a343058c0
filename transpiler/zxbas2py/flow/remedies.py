"""Rewrites that remove an obstacle to nesting: a small copy, a flag, or a function of its own.

Each keeps the behaviour, whatever the graph. The choice among them is only about how it reads.
"""

import math

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import TRUTH
from zxbas2py.flow import graphs, ir
from zxbas2py.flow.graphs import Dominators
from zxbas2py.flow.ir import Block, Edge, Routine, Step
from zxbas2py.flow.nesting import Crossing, Obstacle, SeveralExits, SideEntry, TooDeep, exits_of
from zxbas2py.syntax import tree as syntax

_MOST_COPIED = 3  # statements
_MOST_OUTCOMES = 5
_LARGEST_FLAGGED = 14  # a bigger loop reads better as a function than with a flag
_SMALLEST_FUNCTION = 3
FLAG = "left_early"
_COMING_BACK = (ir.Manner.TAIL, ir.Manner.PUSH, ir.Manner.RETRY)


def _weight(blocks: list[Block]) -> int:
    return sum(block.weight for block in blocks)


def _is_bare_exit(block: Block) -> bool:
    """Does it only return, in a way that a function made of it could not do for its caller?"""
    exit = block.exit
    if block.steps or not isinstance(exit, ir.Return | ir.Transfer):
        return False
    if isinstance(exit, ir.Return) or exit.manner is not ir.Manner.TAIL:
        return isinstance(exit, ir.Return) or exit.manner in _COMING_BACK
    onward = (b.exit for b in ir.reachable([exit.callee.entry]))
    return any(
        isinstance(e, ir.Return) or getattr(e, "manner", None) in _COMING_BACK for e in onward
    )


class Remedies:
    def __init__(self, tree: Dominators, facts: Facts, keep_returns: bool) -> None:
        """With `keep_returns`, it matters which RETURN runs."""
        self.tree, self.facts, self.keep_returns = tree, facts, keep_returns
        self.entry = tree.entry
        self.made: list[Routine] = []

    def apply(self, obstacle: Obstacle) -> bool:
        match obstacle:
            case SideEntry(target):
                return self._side_entry(target)
            case SeveralExits(_, header, inside, exits):
                return self._several_exits(header, inside, exits)
            case Crossing(target, edges, passed):
                return self._crossing(target, edges, passed)
            case TooDeep(_, inside):
                return bool(self._lift(inside))
        return False

    # The choices

    def _crossing(self, target: Block, edges: list[Edge], passed: Block | None) -> bool:
        tree = self.tree
        if tree.loop(target) and any(e in b.edges for b in tree.loop(target) for e in edges):
            return False
        tail = self._closed(target)
        if tail and _weight(tail) <= _MOST_COPIED:
            return self._copy(tail, edges)
        if self._is_small([target]) and target.successors == [passed]:
            return self._copy([target], edges)
        skipped = tree.subtree(passed) if passed and tree.forward(passed)[1:] else []
        ways_in = self._edges_into(skipped) if skipped else []
        if skipped and self._is_small(skipped) and _weight(skipped) * len(ways_in[1:]) <= 4:
            return all(self._copy(skipped, [edge]) for edge in ways_in[1:])
        if tail:
            return self._hand_over(target)
        if self._is_small([target]) and len(target.edges) == 1 and len(tree.forward(target)) <= 3:
            return self._copy([target], edges)

        # Either the code that is passed over becomes a function, or the jump becomes a `return`.
        start = tree.parent[target]
        before = self._grown(tree.between(start, tree.forward(target)))
        if skipped and len(ways_in) <= 4:
            own, other = len(self._outcomes(skipped)), len(self._outcomes(before))
            if (
                own <= min(other, 2)
                and (own < other or len(ways_in) == 2)
                or other > _MOST_OUTCOMES
            ):
                return self._lift_and_copy(skipped, [[edge] for edge in ways_in[1:]])
        return bool(self._lift(before, repeats=False))

    def _several_exits(self, header: Block, inside: list[Block], exits: list[Block]) -> bool:
        tree = self.tree
        leaving = {t: [e for b in inside for e in b.edges if e.target is t] for t in exits}
        for target in sorted(exits, key=tree.weight.__getitem__):
            tail = self._closed(target) or [target]
            shared = any(p not in inside for p in tree.forward(target))
            if shared and self._is_small(tail) and set(exits_of(tail)) <= set(exits) - {target}:
                return self._copy(tail, leaving[target])
        tails = sorted(filter(self._closed, exits), key=tree.weight.__getitem__)
        for target in tails[: len(exits) - 1]:
            if tree.weight[target] >= _SMALLEST_FUNCTION and len(exits) - len(tails) <= 1:
                return self._hand_over(target)
        inner = [block for block in inside if block is not header and tree.loop(block)]
        if len(exits) == 2 and _weight(inside) <= _LARGEST_FLAGGED:
            usual = header.edges[1].target if isinstance(header.exit, ir.ForEach) else None
            usual = usual if usual in exits else min(exits, key=lambda t: t.place < header.place)
            unusual = exits[exits[0] is usual]
            if not any(unusual in block.successors for h in inner for block in tree.loop(h)):
                return self._flag(header, leaving[usual], leaving[unusual])
        region = inside if len(self._outcomes(inside)) <= 3 else self._grown(inside, math.inf)
        return bool(self._lift(region))

    def _side_entry(self, target: Block) -> bool:
        """Copy the cheapest part of the loop for the code outside that enters it."""
        tree = self.tree
        parent = tree.parent[target]
        cycle = set(
            graphs.cycles([target], lambda b: (t for t in b.successors if self._below(parent, t)))[
                target
            ]
        )
        options = []
        for entry in tree.children[parent]:
            ways_in = [
                e
                for p in tree.predecessors[entry]
                if p not in cycle
                for e in p.edges
                if e.target is entry
            ]
            if entry in cycle and ways_in:
                part = [block for block in tree.subtree(entry) if block in cycle]
                grown = self._grown(part, max(_LARGEST_FLAGGED, _weight(part)))
                cost = (
                    (0, _weight(part))
                    if self._is_small(part)
                    else (len(self._outcomes(grown)), _weight(grown))
                )
                options.append((cost, part, grown, ways_in))
        cost, part, grown, ways_in = min(options, key=lambda option: option[0])
        return self._lift_and_copy(grown, [ways_in]) if cost[0] else self._copy(part, ways_in)

    # Looking at the graph

    def _below(self, top: Block, block: Block) -> bool:
        return block is not top and self.tree.dominates(top, block)

    def _closed(self, block: Block) -> list[Block]:
        """All that a block dominates, if control never comes out of it again."""
        blocks = self.tree.subtree(block)
        whole = not exits_of(blocks) and not isinstance(block.exit, ir.ForEach)
        return blocks if whole and block is not self.tree.entry else []

    def _is_small(self, blocks: list[Block]) -> bool:
        loops = any(
            isinstance(b.exit, ir.Enter | ir.ForEach) or self.tree.loop(b) for b in blocks[:5]
        )
        return _weight(blocks) <= _MOST_COPIED and not loops

    def _edges_into(self, region: list[Block]) -> list[Edge]:
        sources = dict.fromkeys(p for p in self.tree.predecessors[region[0]] if p not in region)
        return [edge for source in sources for edge in source.edges if edge.target is region[0]]

    def _grown(self, region: list[Block], most: float = _LARGEST_FLAGGED) -> list[Block]:
        """The region with whichever of the branches after it leave the fewest ways out."""
        tree = self.tree
        best, fewest = region, len(self._outcomes(region))
        while fewest > 1:
            inside = set(region)
            ready = [
                target
                for target in exits_of(region)
                if self._below(region[0], target) and not isinstance(target.exit, ir.ForEach)
                if tree.weight[target] <= most and inside.issuperset(tree.forward(target))
            ]
            if not ready:
                break
            branch = tree.subtree(min(ready, key=tree.weight.__getitem__))
            region = region + [block for block in branch if block not in inside]
            if (count := len(self._outcomes(region))) < fewest:
                best, fewest = region, count
        return best

    def _outcomes(self, region: list[Block]) -> dict[object, Block]:
        """The ways out of a region, were it a function. A RETURN stays with the caller."""
        kept = [block for block in region if not _is_bare_exit(block)]
        found: dict[object, Block] = {}
        for target in exits_of(kept):
            found.setdefault(self._kind(target), target)
        return found

    def _kind(self, target: Block) -> object:
        exit = target.exit
        if not _is_bare_exit(target):
            return target
        if isinstance(exit, ir.Return):
            return exit if self.keep_returns else ("return", exit.outcome)
        assert isinstance(exit, ir.Transfer)
        return exit if exit.line or exit.then else (exit.callee, exit.manner)

    # The rewrites

    def _copy(self, region: list[Block], edges: list[Edge]) -> bool:
        copy = ir.copies(region)[region[0]]
        for edge in edges:
            edge.target = copy
        return True

    def _hand_over(self, entry: Block) -> bool:
        """The rest of the routine, from this block on, becomes a function."""
        routine = Routine(entry)
        for edge in self._edges_into(self.tree.subtree(entry)):
            place = edge.gotos[0] if edge.gotos else None
            edge.target = Block(entry.place, ir.Transfer(place, routine))
        self.made.append(routine)
        return True

    def _flag(self, header: Block, usual: list[Edge], unusual: list[Edge]) -> bool:
        def setting(truth: str) -> Step:
            return Step(
                None, syntax.Let(syntax.Variable(name), self.facts.made(syntax.Apply(truth), TRUTH))
            )

        steps = (step.statement for block in self.tree.order for step in block.steps)
        taken = {syntax.target_name(s.target) for s in steps if isinstance(s, syntax.Let)}
        name = f"{FLAG}_{header.place.line}" if FLAG in taken else FLAG
        if name in taken:
            return False
        flag = self.facts.made(syntax.Variable(name), TRUTH)
        edges = [Edge(unusual[0].target), Edge(usual[0].target)]
        test = Block(usual[0].target.place, ir.Branch(None, flag), edges)
        for edge in usual:
            edge.target = test
        for edge in unusual:
            raising = ir.leading_to(test, setting("TRUE"), place=header.place)
            raising.edges[0].gotos, edge.target = edge.gotos, raising
        if isinstance(header.exit, ir.ForEach):
            self.tree.parent[header].steps.append(setting("FALSE"))
        else:
            self._replace(header, ir.leading_to(header, setting("FALSE")), self.tree.loop(header))
        return True

    def _replace(self, old: Block, new: Block, except_from: list[Block]) -> None:
        for source in self.tree.predecessors[old]:
            for edge in source.edges if source not in except_from else ():
                if edge.target is old:
                    edge.target = new
        if self.entry is old:
            self.entry = new

    def _lift(self, region: list[Block], *, repeats: bool = True) -> Block | None:
        """Make a function of a region with one entry, and give the block that calls it.

        Unless it `repeats`, an edge back to the entry is a way out like any other.
        """
        entry = region[0]
        inside = [block for block in region if not _is_bare_exit(block)]
        if isinstance(entry.exit, ir.ForEach):
            entry = self.tree.parent[entry]
            inside.insert(0, entry)
        loops_back = not repeats and any(entry in block.successors for block in inside)
        outcomes = self._outcomes(inside) | ({entry: entry} if loops_back else {})
        splits_for = any(
            isinstance(b.exit, ir.ForEach)
            and not set(self.tree.predecessors[b]) <= set(inside)
            or isinstance(b.exit, ir.Enter)
            and b.edges[0].target not in inside
            for b in inside
        )
        if len(outcomes) > _MOST_OUTCOMES or splits_for or not inside:
            return None
        if entry is self.entry and _weight(inside) + len(outcomes) >= self.tree.weight[entry]:
            return None  # that would be the same routine again

        routine = Routine(entry)
        single = len(outcomes) == 1
        labels = {kind: None if single else target for kind, target in outcomes.items()}
        exit = ir.Call(None, routine, tuple(labels.values()))
        call = Block(entry.place, exit, [Edge(target) for target in outcomes.values()])
        own = set(inside) - ({entry} if loops_back else set())
        for edge in [edge for block in inside for edge in block.edges if edge.target not in own]:
            place = edge.gotos[0] if edge.gotos else None
            edge.target = Block(
                edge.target.place, ir.Return(place, labels[self._kind(edge.target)])
            )
        self._replace(entry, call, inside)
        for edge in call.edges:
            edge.target = call if edge.target is entry else edge.target
        if (
            not any(entry in block.successors for block in inside)
            and not repeats
            or entry is not region[0]
        ):
            self._leave_steps(entry, call, inside)
        self.made.append(routine)
        return call

    def _leave_steps(self, entry: Block, call: Block, inside: list[Block]) -> None:
        """The steps before the region's first branch or loop stay with the caller."""
        if not any(entry in block.successors for block in inside):
            flags = [
                s
                for s in entry.steps
                if FLAG in getattr(getattr(s.statement, "target", None), "name", "")
            ]
            if not flags:
                call.steps, entry.steps = entry.steps, []
                entry.place = entry.exit.place or entry.place

    def _lift_and_copy(self, region: list[Block], groups: list[list[Edge]]) -> bool:
        call = self._lift(region)
        return bool(call and all(self._copy([call], edges) for edges in groups))
