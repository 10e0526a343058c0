"""Structured code: the statements of a routine, nested as Python will have them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from zxbas2py.ir import cfg, ops
from zxbas2py.ir.cfg import Statement as Statement
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place


@dataclass
class If(Statement):
    place: Place | None
    test: tree.Expr | OutcomeTest
    then: list[Statement]
    otherwise: list[Statement]


@dataclass
class OutcomeTest:
    """The test that a call with two outcomes has a given one."""

    call: cfg.Call
    outcome: cfg.Outcome


@dataclass
class Match(Statement):
    """An arm for each case of a Switch, or each outcome of a Call."""

    exit: cfg.Switch | cfg.Call
    arms: list[list[Statement]]


@dataclass
class While(Statement):
    body: list[Statement]
    test: tree.Expr | OutcomeTest | None = None
    place: Place | None = None
    closing: Place | None = None  # the GO TO that the end of the body stands for, if just one does


@dataclass
class For(Statement):
    each: cfg.ForEach
    body: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)
    is_idle: bool = False  # it only passes time
    delay: tree.Expr | None = None  # its trip count, if that is all there is to it
    text: tree.Variable | None = None  # a string to go over, in place of counting to its length
    picks: Sequence[tree.Expr] = ()  # the expressions in the body that stand for its character


@dataclass
class Break(Statement):
    place: Place | None = None


@dataclass
class Continue(Statement):
    place: Place | None = None


def negated(test: tree.Expr | OutcomeTest) -> tree.Expr | OutcomeTest:
    if isinstance(test, OutcomeTest):
        first, second = test.call.outcomes
        return OutcomeTest(test.call, second if test.outcome is first else first)
    return ops.negation(test)


def suites(statement: Statement) -> list[list[Statement]]:
    match statement:
        case If():
            return [statement.then, statement.otherwise]
        case Match():
            return statement.arms
        case While():
            return [statement.body]
        case For():
            return [statement.body, statement.otherwise]
    return []


def walk(suite: list[Statement]) -> Iterator[Statement]:
    pending = suite[::-1]
    while pending:
        statement = pending.pop()
        yield statement
        for inner in reversed(suites(statement)):
            pending += reversed(inner)


def parts(suite: list[Statement]) -> Iterator[cfg.Step | cfg.Exit]:
    """The steps and exits that the statements stand for, however deep."""
    for statement in walk(suite):
        match statement:
            case cfg.Step() | cfg.Exit():
                yield statement
            case If(place, test) | While(_, test, place) if test:
                yield test.call if isinstance(test, OutcomeTest) else cfg.Branch(place, test)
            case Match(exit):
                yield exit
            case For(each):
                yield cfg.Enter(each.place, each.loop)


def breaking(suite: list[Statement]) -> list[list[Statement]]:
    """The suites within this one that end with a `break` of the enclosing loop."""
    found = [suite] if suite and isinstance(suite[-1], Break) else []
    for statement in suite:
        is_loop = isinstance(statement, While | For)
        for inner in suites(statement)[1:] if is_loop else suites(statement):
            found += breaking(inner)
    return found


def falls_through(suite: list[Statement]) -> bool:
    match suite[-1] if suite else None:
        case Break() | Continue() | cfg.Leave():
            return False
        case cfg.Call(outcomes=outcomes):
            return bool(outcomes)
        case If() | Match() as choice:
            return any(falls_through(arm) for arm in suites(choice))
        case While(body, test):
            return test is not None or bool(breaking(body))
        case For(_, body, otherwise):
            return falls_through(otherwise) or bool(breaking(body))
    return True
