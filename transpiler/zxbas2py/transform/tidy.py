"""Turn the walk's raw nesting into what a person would write.

Before:                           After:
    while True:                       while i <= 10:
        if i <= 10:                       if a:
            if a:                             b()
                b()                       i += 1
            i += 1
        else:
            break
"""

from enum import Enum, auto

from zxbas2py.ir import cfg, nested, ops
from zxbas2py.ir.nested import Break, Continue, For, If, Leave, Match, Statement, While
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
    return isinstance(exit, cfg.Return) and exit.outcome is not None


def _replace_breaks(suite: Suite, instead: Statement) -> None:
    for position, statement in enumerate(suite):
        if isinstance(statement, Break):
            suite[position] = instead
        for inner in nested.suites_in_same_loop(statement):
            _replace_breaks(inner, instead)


def _negated(test: tree.Expr | nested.OutcomeTest) -> tree.Expr | nested.OutcomeTest:
    if isinstance(test, nested.OutcomeTest):
        first, second = test.call.outcomes
        return nested.OutcomeTest(test.call, second if test.outcome is first else first)
    return ops.negation(test)


class Tidier:
    def __init__(self, *, plain_returns: bool) -> None:
        """With `plain_returns`, reaching the end of the function is as good as a RETURN."""
        self._plain_returns = plain_returns

    def routine(self, body: Suite) -> Suite:
        return self._suite(body, End.ROUTINE if self._plain_returns else End.CODE)

    def _is_needless(self, statement: Statement, end: End) -> bool:
        if end is End.ROUTINE and isinstance(statement, Leave):
            return isinstance(statement.exit, cfg.Return)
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
        if self._end_alike(choice.then, choice.otherwise, end):
            choice.then.pop()
            return [choice.otherwise.pop()]
        short = int(_size(arms[1]) < _size(arms[0]))
        goes_on = [self._goes_on(arm, end) for arm in arms]
        if all(goes_on) or end is not End.CODE and goes_on[short]:
            guard = self._early_exit(arms, short, goes_on, end)
        else:
            guard = self._leaving_arm(choice, short)
        if guard is None:
            return []
        if guard:
            choice.test = _negated(choice.test)
        choice.then, choice.otherwise = arms[guard], []
        return arms[1 - guard]

    def _goes_on(self, arm: Suite, end: End) -> bool:
        """True if the arm can reach what follows its `if`, even by a needless jump."""
        if arm and isinstance(arm[-1], If | Match):
            return any(self._goes_on(inner, end) for inner in nested.suites(arm[-1]))
        return nested.falls_through(arm) or self._is_needless(arm[-1], end)

    def _end_alike(self, one: Suite, other: Suite, end: End) -> bool:
        if not (one and other) or max(_size(one), _size(other)) > _LONGEST_GUARDED:
            return False
        a, b = one[-1], other[-1]
        if isinstance(a, Leave) and isinstance(b, Leave):
            return a.exit is b.exit and not self._is_needless(a, end)
        return (
            isinstance(a, Break | Continue) and type(a) is type(b) and not self._is_needless(a, end)
        )

    def _early_exit(
        self, arms: list[Suite], short: int, goes_on: list[bool], end: End
    ) -> int | None:
        """The arm to make a guard of, with an early exit if that unindents a long one."""
        long, falls = arms[1 - short], nested.falls_through(arms[short])
        if goes_on[1 - short]:
            chained = short == 0 and falls and _only_if(long) and _size(arms[0]) > 1
            deep = _depth(long) > (1 if _size(long) > _LONGEST_GUARDED else 2)
            if end is End.CODE or chained or not deep:
                return None
        elif _size(long) <= _LONGEST_GUARDED:
            return 1 - short
        if falls:
            arms[short].append(Continue() if end is End.TRIP else Leave(cfg.Return(None)))
        return short

    def _leaving_arm(self, choice: If, short: int) -> int | None:
        """The arm to make a guard of, when at least one already leaves, or None."""
        arms = [choice.then, choice.otherwise]
        falls = [nested.falls_through(arm) for arm in arms]
        if not any(falls) and _size(arms[0]) <= 2 * _size(arms[1]) + 2:
            return 0  # near enough: keep the order of the text
        if not falls[short]:
            return short
        if not arms[short] or _size(arms[1 - short]) <= _LONGEST_GUARDED:
            return 1 - short
        if short:
            choice.test = _negated(choice.test)
            choice.then, choice.otherwise = arms[1], arms[0]
        return None

    def _if(self, choice: If, end: End) -> Suite:
        choice.then = self._suite(choice.then, end)
        link = _only_if(choice.otherwise) if choice.then else None
        if link and all(0 < _size(arm) <= _LONGEST_GUARDED for arm in nested.suites(link)):
            choice.otherwise = self._if(link, end)  # left whole, it is an `elif`
        else:
            choice.otherwise = self._suite(choice.otherwise, end)
        inner, other = _only_if(choice.then), _only_if(choice.otherwise)
        chains = inner and inner.otherwise and not other  # turned round, it gives an `elif`
        if choice.otherwise and (not choice.then or chains):
            choice.test = _negated(choice.test)
            choice.then, choice.otherwise = choice.otherwise, choice.then
        if isinstance(choice.test, nested.OutcomeTest) and not choice.then:
            return [choice.test.call]  # both outcomes lead to the same place
        return [choice]

    def _while(self, loop: While) -> While:
        loop = self._with_test(loop)
        loop.body = self._suite(loop.body, End.TRIP)
        return self._with_test(loop)

    def _with_test(self, loop: While) -> While:
        """A test that leaves the loop before anything else is done is the loop's own."""
        first = loop.body[0] if loop.body and not loop.test else None
        if isinstance(first, If):
            for leaving, staying in (first.then, first.otherwise), (first.otherwise, first.then):
                if len(leaving) == 1 and isinstance(leaving[0], Break):
                    test = first.test if staying is first.then else _negated(first.test)
                    return While([*staying, *loop.body[1:]], test, first.place, loop.closing)
        return loop
