"""Nest a routine's blocks by walking its dominator tree (Ramsey, "Beyond Relooper").

Each edge must become fall-through, `continue`, `break`, or the target's own code. Python has no
other jump, so the walk stops at the first edge that fits none, and says what is in the way.
"""

from dataclasses import dataclass
from typing import NamedTuple

from zxbas2py.ir import cfg, nested
from zxbas2py.ir.cfg import Block, Edge
from zxbas2py.ir.graphs import Dominators

# The most code after a loop's exit that may stand inside the loop, or in its `else`.
_MOST_INSIDE, _MOST_IN_ELSE = 12, 20
_DEEPEST_LOOPS = 6
_Queued = list[tuple[Block, Block | None]]  # blocks to write, last first, each with its follower


@dataclass
class Obstacle(Exception):
    target: Block  # making this a state removes the obstacle


@dataclass
class SideEntry(Obstacle):
    """A loop has more than one way in."""

    count: int  # of all such entries in the routine


@dataclass
class SeveralExits(Obstacle):
    header: Block
    inside: list[Block]
    exits: list[Block]


@dataclass
class Crossing(Obstacle):
    """A forward jump has to pass over code that is not its own."""

    edges: list[Edge]
    passed: Block | None


@dataclass
class TooDeep(Obstacle):
    inside: list[Block]


class _Context(NamedTuple):
    follow: Block | None = None  # where falling through leads
    header: Block | None = None  # `continue`
    after: Block | None = None  # `break`
    depth: int = 0


def exits_of(blocks: list[Block]) -> list[Block]:
    inside = set(blocks)
    return list({e.target: None for block in blocks for e in block.edges if e.target not in inside})


def nest(tree: Dominators) -> list[nested.Statement]:
    return _Nesting(tree).code(tree.entry, _Context())


class _Nesting:
    def __init__(self, tree: Dominators) -> None:
        self.tree = tree
        self.placed_after: set[Block] = set()  # the blocks that follow a loop
        self.headers: set[Block] = set()
        self.open_loops: set[Block] = set()  # the headers that have been written
        side_entries = []
        for block in tree.order:
            for target in block.successors:
                if tree.rank[target] <= tree.rank[block]:
                    self.headers.add(target)
                    if not tree.dominates(target, block):
                        side_entries.append(target)
            if isinstance(block.exit, cfg.ForEach):
                self.headers.add(block)
        if side_entries:
            raise SideEntry(side_entries[0], len(set(side_entries)))

    def code(self, start: Block, context: _Context) -> list[nested.Statement]:
        """A block, and all that it dominates. Only nesting recurses; what follows is queued."""
        out: list[nested.Statement] = []
        pending = [(start, context.follow)]
        while pending:
            block, follow = pending.pop()
            opens_loop = block in self.headers and block not in self.open_loops
            write = self._loop if opens_loop else self._block
            pending += write(block, context._replace(follow=follow), out)
        return out

    def _block(self, block: Block, context: _Context, out: list[nested.Statement]) -> _Queued:
        """Write a block, and give the blocks that come after it."""
        tree = self.tree
        joins = (child for child in tree.children[block] if tree.predecessors[child][1:])
        merges = [c for c in joins if tree.forward(c)[1:] and c not in self.placed_after]
        later = list(zip(merges, [*merges[1:], context.follow], strict=False))[::-1]
        if merges:
            context = context._replace(follow=merges[0])
        out += block.steps
        exit = block.exit
        if isinstance(exit, cfg.Leave):
            out.append(exit)
        elif isinstance(exit, cfg.Switch) or block.edges[1:]:
            arms = [self._edge(edge, context) for edge in block.edges]
            if isinstance(exit, cfg.Branch):
                out.append(nested.If(exit.place, exit.test, arms[0], arms[1]))
            elif isinstance(exit, cfg.Call) and len(arms) == 2:
                test = nested.OutcomeTest(exit, exit.outcomes[1])
                out.append(nested.If(exit.place, test, arms[1], arms[0]))
            else:
                assert isinstance(exit, cfg.Switch | cfg.Call)
                out.append(nested.Match(exit, arms))
        else:
            out += [exit] if isinstance(exit, cfg.Call) else []
            for edge in block.edges:
                if self._is_inline(edge.target, context) and edge.target.edges:
                    later.append((edge.target, context.follow))
                else:
                    out += self._edge(edge, context)
        return later

    def _is_inline(self, target: Block, context: _Context) -> bool:
        if target in (context.follow, context.header, context.after) or target in self.open_loops:
            return False
        return target not in self.placed_after and len(self.tree.forward(target)) == 1

    def _edge(self, edge: Edge, context: _Context) -> list[nested.Statement]:
        if self._is_inline(edge.target, context):
            return self.code(edge.target, context)
        return self._jump([edge], edge.target, context)

    def _jump(self, edges: list[Edge], target: Block, context: _Context) -> list[nested.Statement]:
        place = edges[0].place if len(edges) == 1 else None
        if target is context.follow:
            return []
        if target is context.header:
            return [nested.Continue(place)]
        if target is context.after:
            return [nested.Break(place)]
        raise Crossing(target, edges, context.follow)

    def _loop(self, header: Block, context: _Context, out: list[nested.Statement]) -> _Queued:
        inside, after = self._plan(header, context)
        if context.depth >= _DEEPEST_LOOPS:
            raise TooDeep(header, inside)
        follows = after and self._is_own(after, header)  # so its code goes straight after the loop
        if after and follows:
            self.placed_after.add(after)
        within = _Context(header, header, after, context.depth + 1)
        self.open_loops.add(header)
        if isinstance(header.exit, cfg.ForEach):
            body = self._edge(header.edges[0], within)
            otherwise = self._edge(header.edges[1], context._replace(follow=after))
            out.append(nested.For(header.exit, body, otherwise))
        else:
            latches = set(self.tree.predecessors[header]) - set(self.tree.forward(header))
            gotos = {e.place for block in latches for e in block.edges if e.target is header}
            closing = gotos.pop() if len(gotos) == 1 else None
            out.append(nested.While(self.code(header, within), closing=closing))
        if after and follows:
            return [(after, context.follow)]
        if after:
            edges = [e for block in inside for e in block.edges if e.target is after]
            out += self._jump(edges, after, context)
        return []

    def _plan(self, header: Block, context: _Context) -> tuple[list[Block], Block | None]:
        """A loop's blocks, and where `break` leads. The code on the way to there goes inside."""
        tree = self.tree
        body = tree.loop(header) or [header]
        if not isinstance(header.exit, cfg.ForEach):
            inside, exits = self._absorb(body, exits_of(body), [])
        else:
            done = header.edges[1].target
            breaks = exits_of([*body[1:], cfg.leading_to(header.edges[0].target)])
            breaks = [target for target in breaks if target is not header]
            inside, exits = self._absorb(body, breaks, [done])
            if exits[1:] and done in (context.header, context.after):  # `else: break`
                inside, exits = self._absorb(body, breaks, [])
            elif exits[1:] and len(tree.predecessors[done]) == 1 and done not in self.placed_after:
                inside, exits = self._with_else(body, breaks, done, context) or (inside, exits)
        if exits[1:]:
            exits = exits_of(inside)
            shared = [target for target in exits if not self._is_own(target, header)]
            smallest = min(shared or exits, key=tree.weight.__getitem__)
            raise SeveralExits(smallest, header, inside, exits)
        has_after = exits and not self._ends_inner_loop(exits[0], header, inside)
        return inside, exits[0] if has_after else None

    def _ends_inner_loop(self, end: Block, header: Block, inside: list[Block]) -> bool:
        """True for a short ending that only an inner loop reaches, and so is best written there."""
        tree = self.tree
        if tree.weight[end] > _MOST_INSIDE or tree.predecessors[end][1:]:
            return False
        if not self._is_own(end, header) or exits_of(tree.subtree(end)):
            return False
        source = tree.parent[end]
        inner = (b for b in inside if b in self.headers and b is not header)
        # An inner loop with no other way out can simply `break` to it.
        return any(source in (body := tree.loop(h)) and exits_of(body)[1:] for h in inner)

    def _is_own(self, block: Block, header: Block) -> bool:
        return self.tree.dominates(header, block) and block not in self.placed_after

    def _with_else(
        self, body: list[Block], breaks: list[Block], done: Block, context: _Context
    ) -> tuple[list[Block], list[Block]] | None:
        if self.tree.weight[done] > _MOST_IN_ELSE:
            return None
        own = set(self.tree.subtree(done))
        for block in own & self.placed_after:
            own -= set(self.tree.subtree(block))
        onward = exits_of(sorted(own, key=self.tree.rank.__getitem__))
        for kept in onward, [t for t in onward if t not in (context.header, context.after)]:
            inside, exits = self._absorb(body, breaks, kept)
            if len(exits) == 1:
                return inside, exits
        return None

    def _absorb(
        self, body: list[Block], exits: list[Block], kept: list[Block]
    ) -> tuple[list[Block], list[Block]]:
        """Move the smallest exits into the loop until one is left. The `kept` exits stay."""
        tree = self.tree
        inside, frontier = dict.fromkeys(body), dict.fromkeys((*kept, *exits))
        while len(frontier) > 1:
            ready = [
                block
                for block in frontier
                if not (block in kept or block in self.placed_after or block in self.open_loops)
                if tree.weight[block] <= _MOST_INSIDE
                and all(p in inside for p in tree.forward(block))
            ]
            if not ready:
                break
            chosen = min(ready, key=tree.weight.__getitem__)
            taken = tree.loop(chosen) or [chosen]
            if isinstance(chosen.exit, cfg.Enter):  # nothing may come between it and its `for`
                taken += tree.loop(chosen.successors[0]) or chosen.successors
            del frontier[chosen]
            inside |= dict.fromkeys(taken)
            frontier |= {target: None for target in exits_of(taken) if target not in inside}
        return list(inside), list(frontier)
