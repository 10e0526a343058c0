"""What the idioms on nested statements know about the routine that they are rewriting."""

from typing import NamedTuple

from zxbas2py.analysis.effects import Effects
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.scopes import Scope, Scopes
from zxbas2py.analysis.shapes import Shape
from zxbas2py.ir import cfg
from zxbas2py.syntax import tree


class RoutineFacts(NamedTuple):
    facts: Facts
    effects: Effects
    scopes: Scopes
    scope: Scope  # this routine's
    guarded: set[tree.Expr]  # the values that are checked as they are assigned
    dropped: set[str]  # the graph's, to which an idiom adds

    def is_simple(self, name: str) -> bool:
        """True for a variable that is no array and no string of a fixed length."""
        return self.facts.context.shapes[name] is Shape.SIMPLE

    def is_simple_local(self, name: str) -> bool:
        return self.is_simple(name) and name not in self.scope.fields

    def is_live_after(self, name: str, part: cfg.Step | cfg.Exit) -> bool:
        uses = self.scopes.uses
        return bool(uses.either_way(self.scopes.liveness.after[part]) & uses.bits[name])
