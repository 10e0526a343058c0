"""Which of a function's locals may still be read, at each of its statements."""

from typing import NamedTuple

from zxbas2py.emit import python as py

Names = frozenset[str]
_NOTHING: Names = frozenset()


class _Loop(NamedTuple):
    """What is live where `break` and `continue` lead."""

    end: Names = _NOTHING
    head: Names = _NOTHING


class LiveLocals:
    """It is worked out when first asked for, and stays true while statements read no more."""

    def __init__(self, function: py.Function) -> None:
        self._function = function
        self._after: dict[int, Names] = {}
        self._after_head: dict[int, Names] = {}
        self._heads: dict[int, Names] = {}

    def after(self, statement: py.Statement) -> Names:
        """Once it has run to its end, with all that it holds."""
        self._solve()
        return self._after.get(id(statement), self._all)

    def after_head(self, statement: py.Statement) -> Names:
        """The values that outlast a simple statement, or the test of a compound one."""
        self._solve()
        return self._after_head.get(id(statement), self._all)

    def _solve(self) -> None:
        if self._after:
            return
        self._statements = list(py.statements(self._function.body))  # so no `id` is used again
        self._reads = {id(s): frozenset(py.names_read(s)) for s in self._statements}
        self._all = _NOTHING.union(*self._reads.values())
        before = None
        while before != self._heads:
            before = dict(self._heads)
            self._suite(self._function.body, _NOTHING, _Loop())

    def _suite(self, suite: py.Suite, live: Names, loop: _Loop) -> Names:
        for statement in reversed(suite):
            key = id(statement)
            self._after[key] = live
            self._after_head[key] = live = self._onward(statement, live, loop)
            live |= self._reads[key]
        return live

    def _onward(self, statement: py.Statement, live: Names, loop: _Loop) -> Names:
        key = id(statement)
        match statement:
            case py.Return():
                return _NOTHING
            case py.Break():
                return loop.end
            case py.Continue():
                return loop.head
            case py.If(_, then, otherwise):
                return self._suite(then, live, loop) | self._suite(otherwise, live, loop)
            case py.Match(_, cases):
                return live.union(*(self._suite(case.body, live, loop) for case in cases))
            case py.With(_, body):
                return self._suite(body, live, loop)
            case py.While(test, body):
                head = self._heads.get(key, _NOTHING) | self._reads[key]
                ending = _NOTHING if test == py.Constant(True) else live
                self._heads[key] = self._suite(body, head, _Loop(live, head)) | ending
                return self._heads[key]
            case py.For(_, _, body, otherwise):
                head = self._heads.get(key, _NOTHING)
                trip = self._suite(body, head, _Loop(live, head)) - py.names_bound(statement)
                self._heads[key] = trip | self._suite(otherwise, live, loop)
                return self._heads[key]
        return live - py.names_bound(statement)
