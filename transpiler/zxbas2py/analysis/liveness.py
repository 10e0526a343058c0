"""Interprocedural liveness, on the bit sets of `uses.py`.

A backward pass summarises each block as far as its routine's return. A forward pass then carries
what is live after each call into the callee.
"""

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
        # From the start of a block until its routine returns: the variables that may be read before
        # they are set, and those that some path does not set.
        self.upward_exposed: dict[Block, int] = defaultdict(int)
        self.not_killed: dict[Block, int] = defaultdict(int)
        self.live_after_return: dict[Block, int] = defaultdict(int)

        onward = {block: cfg.successors_and_callees(block) for block in self.blocks}
        order = graphs.postorder(self.blocks, onward.__getitem__)
        backward = graphs.reverse(order, onward.__getitem__)
        solve(order, lambda block: backward[block] if self._summarise(block) else ())
        solve(order[::-1], self._propagate)
        # What an ON ERR handler may read is live everywhere, since any statement may lead there.
        self.caught = 0
        for line in uses.facts.handlers:
            entry = graph.resumed[Place(line)].entry
            self.caught |= self.upward_exposed[entry] | self.not_killed[entry]
        for block in self.blocks if self.caught else ():
            self.upward_exposed[block] |= self.caught

    def live(self, block: Block, after_return: int | None = None) -> int:
        """The variables that are live at the start of a block."""
        after = self.live_after_return[block] if after_return is None else after_return
        return self.upward_exposed[block] | self.not_killed[block] & after

    def live_at_exit(self, block: Block) -> int:
        exposed, not_killed = self._at_exit(block)
        return exposed | not_killed & self.live_after_return[block] | self.caught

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
        """`upward_exposed` and `not_killed` after a block's steps."""
        exit, exposed, not_killed = block.exit, 0, 0
        use, targets = self.uses.of(exit), _continuations(block)
        for position, target in enumerate(targets):
            ends_for = position and isinstance(exit, cfg.ForEach)  # so it sets no counter
            preserved = ~self.uses.both_ways(0 if ends_for else use.writes)
            exposed |= self.upward_exposed[target] & preserved
            not_killed |= self.not_killed[target] & preserved
        if isinstance(exit, cfg.Return | cfg.Transfer) and not targets:
            not_killed = self.uses.both_ways(self.uses.all)
        if isinstance(exit, cfg.Call | cfg.Transfer):
            entry = exit.callee.entry
            exposed = self.upward_exposed[entry] | self.not_killed[entry] & exposed
            not_killed &= self.not_killed[entry]
        return exposed | use.reads, not_killed

    def _summarise(self, block: Block) -> bool:
        """Recompute a block's summary. True if it has changed."""
        exposed, not_killed = self._at_exit(block)
        for step in reversed(block.steps):
            use = self.uses.of(step)
            preserved = ~self.uses.both_ways(use.writes)
            exposed, not_killed = exposed & preserved | use.reads, not_killed & preserved
        changed = (exposed, not_killed) != (self.upward_exposed[block], self.not_killed[block])
        self.upward_exposed[block], self.not_killed[block] = exposed, not_killed
        return changed

    def _propagate(self, block: Block) -> list[Block]:
        """Pass `live_after_return` to successors and callees, and return those that gain."""
        exit, targets = block.exit, _continuations(block)
        after = self.live_after_return[block]
        given = [(target, after) for target in targets]
        if isinstance(exit, cfg.Transfer) and not targets:
            given = [(exit.callee.entry, after)]
        elif isinstance(exit, cfg.Call | cfg.Transfer):
            entry = exit.callee.entry
            given += [(entry, self.live(target, after)) for target in targets]
        changed = [target for target, live in given if live & ~self.live_after_return[target]]
        for target, live in given:
            self.live_after_return[target] |= live
        return changed


def _continuations(block: Block) -> list[Block]:
    """A block's successors. A GO SUB on the explicit stack goes on in another routine."""
    if isinstance(block.exit, cfg.Transfer) and block.exit.then:
        return [block.exit.then.entry]
    return block.successors
