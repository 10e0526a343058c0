"""An IF whose result follows from that of the IF before it joins that one.

    IF k=5 THEN LET x=x-1               if k == 5:
    IF k=5 THEN PRINT "<"                   x -= 1
    IF k=8 OR k>9 THEN LET x=x+1            zx.print("<")
                                        elif k == 8 or k > 9:
                                            x += 1

The code that the first IF runs must leave alone the value that both test.
"""

from zxbas2py.analysis.changes import Changes
from zxbas2py.analysis.effects import Effects
from zxbas2py.ir import nested
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect
from zxruntime.values.evaluator import COMPARISONS

_MOST_LINKS = 30  # CPython recurses for each `elif`
_NOTICED = Effect.FAILS | Effect.ACTS


def join_tests(suite: list[nested.Statement], effects: Effects, changes: Changes) -> None:
    def follows(new: nested.If) -> bool:
        """Add an `if` to the chain before it, if the chain's tests decide when it can run."""
        last, test = links[-1], new.test
        if not isinstance(test, tree.Expr) or len(links) >= _MOST_LINKS:
            return False
        same = tree.same(last.test, test) and nested.falls_through(last.then)
        subject = test if same else _subject(test)
        if effects.of(subject) & ~Effect.FAILS or effects.after([subject], test) & _NOTICED:
            return False
        if not same and not all(_exclude(link.test, test, subject) for link in links):
            return False
        if changes.affect(changes.by(nested.parts([links[0]])), subject):
            return False
        if same:
            last.then += new.then
        else:
            last.otherwise = [new]
            links.append(new)
        return True

    links: list[nested.If] = []
    kept = []
    for statement in suite:
        if not isinstance(statement, nested.If) or statement.otherwise:
            links = []
        elif links and follows(statement):
            continue
        else:
            links = [statement] if nested.falls_through(statement.then) else []
        kept.append(statement)
    suite[:] = kept
    for inner in (inner for statement in suite for inner in nested.suites(statement)):
        join_tests(inner, effects, changes)


def _subject(test: tree.Expr) -> tree.Expr:
    """The value that a test begins by comparing."""
    match test:
        case tree.Apply("NOT", (first,)) | tree.Binary("AND" | "OR", first):
            return _subject(first)
    return test.left if isinstance(test, tree.Binary) and test.operator in COMPARISONS else test


def _exclude(one: object, other: tree.Expr, subject: tree.Expr) -> bool:
    """True if no value of the subject passes both tests. Their constants give the values to try."""
    if not isinstance(one, tree.Expr) or not tree.same(_subject(one), subject):
        return False
    nodes = [*tree.walk(one), *tree.walk(other)]
    numbers = [0, *(n.value for n in nodes if isinstance(n, tree.Number))]
    values: list[object] = [number + near for number in numbers for near in (-0.5, 0, 0.5)]
    if tree.is_string(subject):  # None stands for any other string
        values = [None, *(n.value for n in nodes if isinstance(n, tree.Text))]
    return all(
        False in (_result(one, subject, value), _result(other, subject, value)) for value in values
    )


def _result(test: tree.Expr, subject: tree.Expr, value: object) -> bool | None:
    """A test's result if the subject has a value, or None if that does not decide it."""
    match test:
        case tree.Apply("NOT", (operand,)):
            return None if (result := _result(operand, subject, value)) is None else not result
        case tree.Binary("AND" | "OR" as word, left, right):
            sides = {_result(side, subject, value) for side in (left, right)}
            deciding = word == "OR"
            return deciding if deciding in sides else None if None in sides else not deciding
        case tree.Binary(sign, left, tree.Number(int(fixed))) | tree.Binary(
            "=" | "<>" as sign, left, tree.Text(fixed)
        ) if sign in COMPARISONS and tree.same(left, subject):
            return COMPARISONS[sign](value, fixed)
    return None
