"""The variables that running some code may change, with all that it calls."""

from collections.abc import Iterable
from functools import cache

from zxbas2py.analysis.uses import Uses, union
from zxbas2py.ir import cfg
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that


class Changes:
    def __init__(self, uses: Uses) -> None:
        self._uses, self._in_routine = uses, cache(self._by_routine)
        self._changing_any = words_that(Effect.CLEARS) | words_that(Effect.LOADS)
        self._changing_any |= {"POKE"} if uses.facts.is_introspective else set()

    def by(self, parts: Iterable[cfg.Step | cfg.Exit]) -> int:
        return union(
            self._own(part) | (self._in_routine(part.callee) if isinstance(part, cfg.Call) else 0)
            for part in parts
        )

    def affect(self, changed: int, value: tree.Expr) -> bool:
        return bool(changed & self._uses.either_way(self._uses.of(cfg.Branch(None, value)).reads))

    def _by_routine(self, routine: cfg.Routine) -> int:
        blocks = cfg.reachable([routine.entry], through_calls=True)
        return union(self._own(part) for block in blocks for part in block.parts)

    def _own(self, part: cfg.Step | cfg.Exit) -> int:
        uses, changed = self._uses, self._uses.of(part).writes
        for node in cfg.evaluated(part):
            runs_code = uses.facts.own_code_calls and tree.usr_addresses(node)
            if runs_code or tree.keyword_of(node) in self._changing_any:
                return uses.all
            if isinstance(node, tree.Let):  # it may set an array's item, or a slice
                changed |= uses.bits[tree.target_name(node.target)]
            elif isinstance(node, tree.For):
                changed |= uses.bits[node.name]
        return changed
