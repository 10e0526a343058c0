"""Turn the walk's raw nesting into what a person would write.

while True:                       while i <= 10:
    if i <= 10:                       if a:
        if a:                             b()
            b()                       i += 1
        i += 1
    else:
        break
"""

from enum import Enum, auto

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import TRUTH
from zxbas2py.flow import ir, nested
from zxbas2py.flow.nested import Break, Continue, For, If, Leave, Match, Statement, While
from zxbas2py.syntax import tree

Suite = list[Statement]
_LONGEST_GUARDED = 10  # statements that an `if` may wrap, where an early exit would unindent them


class End(Enum):
    """What comes after a suite."""

    CODE = auto()
    TRIP = auto()  # the same as `continue`
    ROUTINE = auto()  # the same as `return`


def _size(suite: Suite, most: int = 40) -> int:
    return sum(1 for _ in zip(nested.walk(suite), range(most), strict=False))


def _depth(suite: Suite, most: int = 4) -> int:
    inner = (each for statement in suite for each in nested.suites(statement) if each)
    return most and max((1 + _depth(each, most - 1) for each in inner), default=0)


def _only_if(suite: Suite) -> If | None:
    return suite[0] if len(suite) == 1 and isinstance(suite[0], If) else None


def _gives_outcome(statement: Statement) -> bool:
    exit = statement.exit if isinstance(statement, Leave) else None
    return isinstance(exit, ir.Return) and exit.outcome is not None


def _replace_breaks(suite: Suite, instead: Statement) -> None:
    for position, statement in enumerate(suite):
        if isinstance(statement, Break):
            suite[position] = instead
        for inner in nested.suites(statement)[isinstance(statement, While | For) :]:
            _replace_breaks(inner, instead)


class Tidier:
    def __init__(self, facts: Facts, *, plain_returns: bool) -> None:
        """With `plain_returns`, reaching the end of the function is as good as a RETURN."""
        self._facts, self._plain_returns = facts, plain_returns

    def routine(self, body: Suite) -> Suite:
        return self._suite(body, End.ROUTINE if self._plain_returns else End.CODE)

    def _negated(self, test: tree.Expr | nested.Outcome) -> tree.Expr | nested.Outcome:
        if isinstance(test, nested.Outcome):
            outcomes = test.call.outcomes
            return nested.Outcome(test.call, outcomes[outcomes[0] is test.outcome])
        return self._facts.made(tree.Apply("NOT", (test,)), TRUTH)

    def _is_needless(self, statement: Statement, end: End) -> bool:
        if end is End.ROUTINE and isinstance(statement, Leave):
            return isinstance(statement.exit, ir.Return)
        return end is End.TRIP and isinstance(statement, Continue)

    def _suite(self, suite: Suite, end: End) -> Suite:
        out: Suite = []
        pending = suite[::-1]
        while pending:
            if self._is_needless(pending[0], end):
                del pending[0]
                continue
            statement = pending.pop()
            own_end = End.CODE if pending else end
            match statement:
                case If():
                    pending += reversed(self._split(statement, own_end))
                    own_end = End.CODE if pending else end
                    out += self._if(statement, own_end)
                case Match():
                    statement.arms = [self._suite(arm, own_end) for arm in statement.arms]
                    out.append(statement)
                case While():
                    loop = self._while(statement)
                    if not loop.test and len(pending) == 1 and _gives_outcome(pending[0]):
                        _replace_breaks(loop.body, pending.pop())
                    out.append(loop)
                case For():
                    statement.body = self._suite(statement.body, End.TRIP)
                    if not nested.breaks(statement.body):
                        pending += reversed(statement.otherwise)
                        statement.otherwise = []
                    statement.otherwise = self._suite(statement.otherwise, own_end)
                    out.append(statement)
                case _:
                    out.append(statement)
        return out

    def _split(self, choice: If, end: End) -> Suite:
        """Take from an `if` the code that can follow it unindented."""
        arms = [choice.then, choice.otherwise]
        if all(arms) and all(isinstance(arm[-1], Leave | Break | Continue) for arm in arms):
            a, b = (arm[-1] for arm in arms)
            same = (
                a.exit is b.exit
                if isinstance(a, Leave) and isinstance(b, Leave)
                else type(a) is type(b)
            )
            if same and not self._is_needless(a, end) and max(map(_size, arms)) <= _LONGEST_GUARDED:
                choice.then.pop()
                return [choice.otherwise.pop()]
        sizes = [_size(arm) for arm in arms]
        short = int(sizes[1] < sizes[0])
        falls = [nested.falls_through(arm) for arm in arms]
        soft = [f or self._is_needless(arm[-1], end) for f, arm in zip(falls, arms, strict=True)]
        if all(soft) or end is not End.CODE and soft[short]:
            # Both arms reach the end of the loop or function. An early exit is only for a long one.
            long = arms[1 - short]
            chained = short == 0 and _only_if(long) and sizes[0] > 1
            deep = sizes[1 - short] > _LONGEST_GUARDED and _depth(long) > 1 or _depth(long) > 2
            if soft[1 - short] and (end is End.CODE or chained and falls[0] or not deep):
                return []
            if soft[1 - short] or sizes[1 - short] > _LONGEST_GUARDED:
                if falls[short]:
                    arms[short].append(Continue() if end is End.TRIP else Leave(ir.Return(None)))
                guard = short
            else:
                guard = 1 - short
        else:
            guard = short if not falls[short] else 1 - short
            if not any(falls) and sizes[0] <= 2 * sizes[1] + 2:
                guard = 0  # near enough: keep the order of the text
            elif falls[short] and arms[short] and sizes[guard] > _LONGEST_GUARDED:
                if short:
                    choice.test = self._negated(choice.test)
                choice.then, choice.otherwise = arms[short], arms[guard]
                return []
        if guard:
            choice.test = self._negated(choice.test)
        choice.then, choice.otherwise = arms[guard], []
        return arms[1 - guard]

    def _if(self, choice: If, end: End) -> Suite:
        choice.then = self._suite(choice.then, end)
        choice.otherwise = self._suite(choice.otherwise, end)
        inner, other = _only_if(choice.then), _only_if(choice.otherwise)
        chains = inner and inner.otherwise and not other  # turned round, it gives an `elif`
        if choice.otherwise and (not choice.then or chains):
            choice.test = self._negated(choice.test)
            choice.then, choice.otherwise = choice.otherwise, choice.then
        return [choice]

    def _while(self, loop: While) -> While:
        first = loop.body[0] if loop.body else None
        if isinstance(first, If):
            for leaving, staying in (first.then, first.otherwise), (first.otherwise, first.then):
                if len(leaving) == 1 and isinstance(leaving[0], Break):
                    test = first.test if staying is first.then else self._negated(first.test)
                    loop = While([*staying, *loop.body[1:]], test, first.place, loop.closing)
                    break
        loop.body = self._suite(loop.body, End.TRIP)
        return loop
