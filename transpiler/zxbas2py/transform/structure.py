"""Give every routine a nested body, with as few states as reads well.

A routine is tried on a copy of its blocks. If the remedies run out, the copy is thrown away, the
block in the way becomes a state, and each piece is tried again.
"""

from zxbas2py.ir import cfg
from zxbas2py.ir.cfg import Block, Routine
from zxbas2py.ir.graphs import Dominators
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.ir.outline import Outline
from zxbas2py.transform.nesting import Obstacle, SideEntry, nest
from zxbas2py.transform.remedies import Remedies
from zxbas2py.transform.rewrites import Rewrites
from zxbas2py.transform.routines import Cutter, separate_ends
from zxbas2py.transform.sections import Sections, Shape, split_at_lines
from zxbas2py.transform.tail_cycles import MOST_HEADS, find_tail_cycles, loop_at
from zxbas2py.transform.tidy import Tidier

_FREE_REMEDIES, _STATEMENTS_A_REMEDY, _REMEDIES_A_CUT = 5, 7, 2
# Each attempt walks a whole routine. This bounds the blocks walked, as a multiple of the program's.
_EFFORT, _LEAST_EFFORT = 6, 40_000
_MOST_CYCLES = 20
_MOST_ROUNDS = 4  # of cutting into sections, each of which may hold those of the round before


class Structurer:
    def __init__(self, graph: cfg.Graph, cutter: Cutter, outline: Outline) -> None:
        self._graph, self._cutter, self._outline = graph, cutter, outline
        blocks = cfg.blocks_of(graph)
        self._effort = max(_EFFORT * len(blocks), _LEAST_EFFORT)
        falls = cfg.exits_in(blocks, cfg.Transfer)
        entries = [fall.callee.entry for fall in falls if fall.manner is cfg.Manner.FALL]
        self._fallen_into = set(cfg.reachable(entries, through_calls=True))

    def run(self) -> None:
        pending = [r for r in cfg.routines_of(self._graph) if r.role is not cfg.Role.TABLE]
        while pending:
            routine = pending.pop()
            blocks = routine.blocks
            trial = Routine(cfg.copies(blocks)[routine.entry])
            allowed = _FREE_REMEDIES + sum(b.weight for b in blocks) // _STATEMENTS_A_REMEDY
            keep_returns = self._graph.explicit_stack or trial.entry.origin in self._fallen_into
            if stuck := self._nest(trial, allowed, keep_returns):
                pending += self._cutter.cut([routine.entry], {}, self._states(blocks, stuck))
            else:
                routine.entry, routine.body = trial.entry, trial.body

    def replace_tail_cycles(self) -> None:
        """Replace each cycle of tail calls with a loop, if one can be found that nests."""
        cycles = list(find_tail_cycles(self._graph))
        fallen_into = OutcomeTable(self._graph).fallen_into if cycles else set()
        for members, entered in cycles[:_MOST_CYCLES]:
            keep_returns = not fallen_into.isdisjoint(members)
            for head in members[:MOST_HEADS]:
                kept, functions = loop_at(head, members, entered, keep_returns)
                pieces = *kept.values(), *functions
                if kept and not any(self._nest(p, _FREE_REMEDIES, keep_returns) for p in pieces):
                    for member, new in kept.items():
                        member.entry, member.body = new.entry, new.body
                    break
                if self._effort < 0:
                    return

    def shorten(self) -> None:
        """Cut up each routine that is too long or too deep, if its pieces can still be nested."""
        routines, outcomes = cfg.routines_of(self._graph), OutcomeTable(self._graph)
        self._effort = max(_EFFORT * len(cfg.blocks_of(self._graph)) * _MOST_ROUNDS, _LEAST_EFFORT)
        for routine in routines:
            for _ in range(_MOST_ROUNDS):
                keep_returns = self._graph.explicit_stack or routine in outcomes.fallen_into
                if Shape(routine.body).fits:  # tidying makes it no deeper, and hardly longer
                    break
                tidier = Tidier(gives_value=bool(outcomes.of(routine)[1:]), keep_returns=False)
                shape = Shape(tidier.routine(nest(Dominators(routine.entry))))
                if shape.fits or not self._cut(routine, shape, keep_returns):
                    break

    def _cut(self, routine: Routine, shape: Shape, keep_returns: bool) -> bool:
        copies = cfg.copies(routine.blocks)
        split_at_lines(list(copies.values()))
        tree = Dominators(copies[routine.entry])
        rewrites = Rewrites(tree, keep_returns)
        sections = Sections(self._outline, tree, is_main=routine is self._graph.main)
        if not sections.cut(shape, rewrites):
            return False
        trial = Routine(rewrites.entry)
        if any(self._nest(p, _REMEDIES_A_CUT, keep_returns) for p in (trial, *rewrites.made)):
            return False
        routine.entry, routine.body = trial.entry, trial.body
        return True

    def _states(self, blocks: list[Block], stuck: list[Block]) -> list[Block]:
        own = {block for block in blocks[1:] if not cfg.is_bare_end(block)}
        found = [block.origin for block in stuck if block.origin and block.origin in own]
        if self._effort > 0 and found:
            return found[:1]
        tree = Dominators(blocks[0])
        inner = [block for block in blocks if block in own]
        return [block for block in inner if tree.predecessors[block][1:]] or inner

    def _nest(self, routine: Routine, allowed: int, keep_returns: bool) -> list[Block]:
        """Give the routine its body. If that fails, returns the blocks that were in the way."""
        pending, candidates = [routine], []
        while pending:
            separate_ends(pending[-1].blocks)
            tree = Dominators(pending[-1].entry)
            self._effort -= len(tree.order)
            try:
                pending[-1].body = nest(tree)
                pending.pop()
            except Obstacle as obstacle:
                candidates.append(obstacle.target)
                allowed -= 1
                # Each side entry takes a walk. If they would use half of what is left, give up now.
                entries = obstacle.count if isinstance(obstacle, SideEntry) else 0
                if 2 * entries * len(tree.order) > self._effort:
                    self._effort = -1
                rewrites = Rewrites(tree, keep_returns)
                if allowed < 0 or self._effort < 0 or not Remedies(tree, rewrites).apply(obstacle):
                    return [candidates[-1], *candidates]
                pending[-1].entry = rewrites.entry
                pending += rewrites.made
        return []
