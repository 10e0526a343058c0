"""Which variables may still be read, at each block, across calls. `uses` describes the sets."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from zxbas2py.analysis.uses import Uses
from zxbas2py.analysis.worklist import solve
from zxbas2py.ir import cfg, graphs
from zxbas2py.ir.cfg import Block
from zxbas2py.syntax.tree import Place


class Liveness:
    def __init__(self, graph: cfg.Graph, uses: Uses) -> None:
        self.uses = uses
        self.blocks = cfg.blocks_of(graph)
        # From the start of a block until its routine returns: what may be read before it is set,
        # and what may come through unset.
        self.exposed: dict[Block, int] = defaultdict(int)
        self.passing: dict[Block, int] = defaultdict(int)
        self.beyond: dict[Block, int] = defaultdict(int)  # live once its routine has returned

        onward = {block: cfg.successors_and_callees(block) for block in self.blocks}
        order = graphs.postorder(self.blocks, onward.__getitem__)
        backward = graphs.reverse(order, onward.__getitem__)
        solve(order, lambda block: backward[block] if self._summarise(block) else ())
        solve(order[::-1], self._pass_on)
        # What an ON ERR handler may read is live everywhere, since any statement may lead there.
        self.caught = 0
        for line in uses.facts.handlers:
            entry = graph.resumed[Place(line)].entry
            self.caught |= self.exposed[entry] | self.passing[entry]
        for block in self.blocks if self.caught else ():
            self.exposed[block] |= self.caught

    def live(self, block: Block) -> int:
        return self.exposed[block] | self.passing[block] & self.beyond[block]

    def live_at_exit(self, block: Block) -> int:
        exposed, passing = self._at_exit(block)
        return exposed | passing & self.beyond[block] | self.caught

    @cached_property
    def after(self) -> dict[cfg.Step | cfg.Exit, int]:
        """What is live after each part. For a `for`, that is wherever control leaves the loop."""
        found: dict[cfg.Step | cfg.Exit, int] = defaultdict(int)
        loops = graphs.for_loops(self.blocks)
        for block in self.blocks:
            for part, live in self.after_each(block) if block not in loops else ():
                found[part] |= live
        for header, body in loops.items():
            for target in {target for block in body for target in block.successors} - body:
                found[header.exit] |= self.live(target)
        return found

    def after_each(self, block: Block) -> Iterator[tuple[cfg.Step | cfg.Exit, int]]:
        """Each part of a block, last first, with what is live after it."""
        live = self.caught
        for target in block.successors:
            live |= self.live(target)
        yield block.exit, live
        live = self.live_at_exit(block)
        for step in reversed(block.steps):
            yield step, live
            use = self.uses.of(step)
            live = live & ~self.uses.both_ways(use.writes) | use.reads | self.caught

    def _at_exit(self, block: Block) -> tuple[int, int]:
        """`exposed` and `passing` after a block's steps."""
        exit, exposed, passing = block.exit, 0, 0
        if type(exit) is cfg.Jump:
            target = block.edges[0].target
            return self.exposed[target], self.passing[target]
        use, targets = self.uses.of(exit), _continuations(block)
        for position, target in enumerate(targets):
            ends_for = position and isinstance(exit, cfg.ForEach)  # so it sets no counter
            kept = ~self.uses.both_ways(0 if ends_for else use.writes)
            exposed |= self.exposed[target] & kept
            passing |= self.passing[target] & kept
        if isinstance(exit, cfg.Return | cfg.Transfer) and not targets:
            passing = self.uses.both_ways(self.uses.all)
        if isinstance(exit, cfg.Call | cfg.Transfer):
            entry = exit.callee.entry
            exposed = self.exposed[entry] | self.passing[entry] & exposed
            passing &= self.passing[entry]
        return exposed | use.reads, passing

    def _summarise(self, block: Block) -> bool:
        exposed, passing = self._at_exit(block)
        for step in reversed(block.steps):
            use = self.uses.of(step)
            kept = ~self.uses.both_ways(use.writes)
            exposed, passing = exposed & kept | use.reads, passing & kept
        changed = (exposed, passing) != (self.exposed[block], self.passing[block])
        self.exposed[block], self.passing[block] = exposed, passing
        return changed

    def _pass_on(self, block: Block) -> list[Block]:
        exit, targets, beyond = block.exit, _continuations(block), self.beyond[block]
        given = [(target, beyond) for target in targets]
        if isinstance(exit, cfg.Transfer) and not targets:
            given = [(exit.callee.entry, beyond)]
        elif isinstance(exit, cfg.Call | cfg.Transfer):
            entry = exit.callee.entry
            given += [(entry, self.exposed[t] | self.passing[t] & beyond) for t in targets]
        changed = [target for target, live in given if live & ~self.beyond[target]]
        for target, live in given:
            self.beyond[target] |= live
        return changed


def _continuations(block: Block) -> list[Block]:
    """Its successors. A GO SUB on the explicit stack is a call that goes on in another routine."""
    if isinstance(block.exit, cfg.Transfer) and block.exit.then:
        return [block.exit.then.entry]
    return block.successors
