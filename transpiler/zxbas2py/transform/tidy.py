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

from zxbas2py.ir import cfg, nested
from zxbas2py.ir.nested import Break, Continue, For, If, Match, Statement, While
from zxbas2py.syntax import tree
from zxruntime.language.keywords import KEYWORDS, Effect

Suite = list[Statement]
Jump = Break | Continue | cfg.Leave
End = Jump | None  # the jump that reaching the end of a suite amounts to, if any
_LONGEST_GUARDED = 10  # statements that an `if` may wrap, where an early exit would unindent them
_LONGEST_ENDING = 6


def _size(suite: Suite, most: int = 40) -> int:
    return sum(1 for _ in zip(nested.walk(suite), range(most), strict=False))


def _depth(suite: Suite, most: int = 4) -> int:
    inner = (each for statement in suite for each in nested.suites(statement) if each)
    return most and max((1 + _depth(each, most - 1) for each in inner), default=0)


def _only_if(suite: Suite) -> If | None:
    return suite[0] if len(suite) == 1 and isinstance(suite[0], If) else None


def _returns(statement: Statement) -> bool:
    return isinstance(statement, cfg.Return)


def _end_before(pending: Suite, end: End) -> End:
    """The end of the statement before those that are pending, which are listed last first."""
    following = pending[-1] if pending else end
    return following if isinstance(following, Jump) else None


def _innermost_arms(suite: Suite) -> list[Suite]:
    """The suites at whose ends this one ends."""
    if suite and isinstance(suite[-1], If):
        return [arm for outer in nested.suites(suite[-1]) for arm in _innermost_arms(outer)]
    return [suite]


def _needs_no_place(step: tree.Statement) -> bool:
    """True if a step reads nothing and gives no report, so that any line can stand for its own."""
    match step:
        case tree.Let(tree.Variable(), tree.Number() | tree.Text()) | tree.Command("RUN"):
            return True
        case tree.Command(keyword, ()):
            return KEYWORDS[keyword].effects in Effect.DRAWS | Effect.CLEARS
    return False


def _return_from_inside(loop: While, pending: Suite) -> None:
    """If a loop has a `return`, a short ending that returns takes the place of its `break`."""
    ending, arms = pending[::-1], nested.breaking(loop.body)
    is_short = len(ending) <= (1 if arms[1:] else _LONGEST_ENDING)
    is_plain = is_short and not any(map(nested.suites, ending)) and any(map(_returns, ending))
    if is_plain and not loop.test and any(map(_returns, nested.walk(loop.body))):
        for arm in arms:
            arm[-1:] = ending
        pending.clear()


def _with_test(loop: While) -> While:
    """A test that leaves the loop before anything else is done is the loop's own."""
    first = loop.body[0] if loop.body and not loop.test else None
    if isinstance(first, If):
        for leaving, staying in (first.then, first.otherwise), (first.otherwise, first.then):
            if len(leaving) == 1 and isinstance(leaving[0], Break):
                test = first.test if staying is first.then else nested.negated(first.test)
                return While([*staying, *loop.body[1:]], test, first.place, loop.closing)
    return loop


class Tidier:
    def __init__(self, *, gives_value: bool, keep_returns: bool) -> None:
        """`keep_returns` keeps RETURNs apart, for when report 7 must name the one that ran."""
        self._gives_value, self._keep_returns = gives_value, keep_returns

    def routine(self, body: Suite) -> Suite:
        is_plain = not (self._gives_value or self._keep_returns)
        return self._suite(body, cfg.Return(None) if is_plain else None)

    def _alike(self, one: Statement, other: Statement | None) -> bool:
        """True if either statement can stand for both."""
        match one, other:
            case cfg.Return() as a, cfg.Return() as b if not self._keep_returns:
                return a.outcome is b.outcome or not self._gives_value
            case cfg.Transfer(manner=cfg.Manner.TAIL, line=None) as jump, cfg.Transfer() as same:
                return vars(same) == vars(jump) | {"place": same.place}
            case cfg.Leave(), _:
                return one is other
            case cfg.Step(_, step), cfg.Step(_, other_step):
                return _needs_no_place(step) and tree.same(step, other_step)
        return isinstance(one, Break | Continue) and type(one) is type(other)

    def _suite(self, suite: Suite, end: End) -> Suite:
        out: Suite = []
        pending = suite[::-1]
        while pending:
            if self._alike(pending[0], end):
                del pending[0]
                continue
            statement = pending.pop()
            match statement:
                case If():
                    pending += self._take_shared_tail(statement, _end_before(pending, end))
                    pending += reversed(self._split(statement, _end_before(pending, end)))
                    statement = self._if(statement, _end_before(pending, end))
                case Match():
                    own_end = _end_before(pending, end)
                    statement.arms = [self._suite(arm, own_end) for arm in statement.arms]
                case While():
                    statement = _with_test(statement)
                    statement.body = self._suite(statement.body, Continue())
                    _return_from_inside(statement := _with_test(statement), pending)
                case For():
                    statement.body = self._suite(statement.body, Continue())
                    if not nested.breaking(statement.body):
                        pending += reversed(statement.otherwise)
                        statement.otherwise = []
                    own_end = _end_before(pending, end)
                    statement.otherwise = self._suite(statement.otherwise, own_end)
            out.append(statement)
        return out

    def _split(self, choice: If, end: End) -> Suite:
        """Take from an `if` the code that can follow it unindented."""
        arms = [choice.then, choice.otherwise]
        short = int(_size(arms[1]) < _size(arms[0]))
        goes_on = [self._goes_on(arm, end) for arm in arms]
        if all(goes_on) or end and goes_on[short]:
            guard = self._early_exit(arms, short, goes_on[1 - short], end)
        else:
            guard = self._leaving_arm(choice, short)
        if guard is None:
            return []
        if guard:
            choice.test = nested.negated(choice.test)
        choice.then, choice.otherwise = arms[guard], []
        return arms[1 - guard]

    def _goes_on(self, arm: Suite, end: End) -> bool:
        """True if the arm can reach what follows its `if`, even by a needless jump."""
        if arm and isinstance(arm[-1], If | Match):
            return any(self._goes_on(inner, end) for inner in nested.suites(arm[-1]))
        return nested.falls_through(arm) or self._alike(arm[-1], end)

    def _take_shared_tail(self, choice: If, end: End) -> Suite:
        """Take from an `if` the statements with which all its arms end, last first."""
        arms, count = _innermost_arms([choice]), 0
        while all(len(arm) > count and self._alike(arm[~count], arms[0][~count]) for arm in arms):
            count += 1
        is_guard = any(map(_returns, choice.then[:1])) and _size(choice.otherwise) > 2
        if is_guard or count == 1 and self._alike(arms[0][-1], end):
            return []
        return [[arm.pop() for arm in arms][-1] for _ in range(count)]

    def _early_exit(self, arms: list[Suite], short: int, rejoins: bool, end: End) -> int | None:
        """The arm to make a guard of, with an early exit if that unindents a long one."""
        long, falls = arms[1 - short], nested.falls_through(arms[short])
        if rejoins:  # the long arm can reach what follows
            chained = short == 0 and falls and _only_if(long) and _size(arms[0]) > 1
            deep = _depth(long) > (1 if _size(long) > _LONGEST_GUARDED else 2)
            if not end or chained or not deep:
                return None
        elif _size(long) <= _LONGEST_GUARDED:
            return 1 - short
        if falls and end:
            arms[short].append(end)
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
            choice.test = nested.negated(choice.test)
            choice.then, choice.otherwise = arms[1], arms[0]
        return None

    def _if(self, choice: If, end: End) -> Statement:
        choice.then = self._suite(choice.then, end)
        link = _only_if(choice.otherwise) if choice.then else None
        if link and all(0 < _size(arm) <= _LONGEST_GUARDED for arm in nested.suites(link)):
            choice.otherwise = [self._if(link, end)]  # left whole, it is an `elif`
        else:
            choice.otherwise = self._suite(choice.otherwise, end)
        inner, other = _only_if(choice.then), _only_if(choice.otherwise)
        chains = inner and inner.otherwise and not other  # turned round, it gives an `elif`
        if choice.otherwise and (not choice.then or chains):
            choice.test = nested.negated(choice.test)
            choice.then, choice.otherwise = choice.otherwise, choice.then
        if isinstance(choice.test, nested.OutcomeTest) and not choice.then:
            return choice.test.call  # both outcomes lead to the same place
        return choice
