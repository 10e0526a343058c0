"""Whether running some code, with all that it calls, may change an expression's value."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from zxbas2py.analysis.uses import Uses
from zxbas2py.ir import cfg
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that

_CHANGING_ANY = words_that(Effect.CLEARS) | words_that(Effect.LOADS)


class Changes:
    def __init__(self, uses: Uses) -> None:
        self._uses = uses
        self._by_routine: dict[cfg.Routine, int] = {}

    def affect(self, parts: Iterable[cfg.Step | cfg.Exit], value: tree.Expr) -> bool:
        reads = self._uses.either_way(self._uses.of(cfg.Branch(None, value)).reads)
        return any(reads & (self._own(part) | self._called(part)) for part in parts)

    def _called(self, part: cfg.Step | cfg.Exit) -> int:
        if not isinstance(part, cfg.Call):
            return 0
        if part.callee not in self._by_routine:
            blocks = cfg.reachable([part.callee.entry], through_calls=True)
            masks = (self._own(each) for block in blocks for each in block.parts)
            self._by_routine[part.callee] = reduce(or_, masks)
        return self._by_routine[part.callee]

    def _own(self, part: cfg.Step | cfg.Exit) -> int:
        uses, facts, changed = self._uses, self._uses.facts, self._uses.of(part).writes
        for node in cfg.evaluated(part):
            word = tree.keyword_of(node)
            is_poke = word == "POKE" and facts.is_introspective
            if (
                is_poke
                or word in _CHANGING_ANY
                or facts.own_code_calls
                and tree.usr_addresses(node)
            ):
                return uses.all
            if isinstance(node, tree.Let):  # an array's item, or a slice
                changed |= uses.bits[tree.target_name(node.target)]
            elif isinstance(node, tree.For):
                changed |= uses.bits[node.name]
        return changed
