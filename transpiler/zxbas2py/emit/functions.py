"""A routine's nested statements as a Python function."""

from zxbas2py.analysis.scopes import Scopes
from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions
from zxbas2py.emit.numbers import loop_label
from zxbas2py.emit.outcomes import Outcomes
from zxbas2py.emit.printing import with_forms
from zxbas2py.emit.returns import STATE, return_directly
from zxbas2py.emit.steps import Steps
from zxbas2py.emit.unparse import COMPARISONS
from zxbas2py.ir import cfg, nested
from zxbas2py.ir.cfg import Manner, Routine
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.ir.outline import HIGHEST_TARGET
from zxbas2py.syntax import tree

Cases = tuple[tuple[int, ...] | range, ...]
_HALTS = {"0": "end", "9": "stop"}
_MOST_ALTERNATIVES = 3  # a longer range of lines is a guard


class Functions:
    def __init__(
        self, graph: cfg.Graph, expressions: Expressions, scopes: Scopes, outcomes: OutcomeTable
    ) -> None:
        self._graph, self._write = graph, expressions
        self._scopes, self._outcomes = scopes, outcomes
        self._names, self._facts = expressions.names, expressions.facts
        self.spelling = Outcomes(outcomes, self._names)
        self.steps = Steps(expressions, graph.guarded)
        self.constants: dict[str, py.Assign] = {}
        self._routine = graph.main
        self._gives_state = False

    def write(self, routine: Routine) -> py.Function:
        self._routine, self._gives_state = routine, False
        self._write.scope = scope = self._scopes[routine]
        body = self._suite(routine.body, last=routine not in self._outcomes.fallen_into)
        if routine is self._graph.main:
            _drop_needless_end(body)
        names, form = self._names, self._write.annotation
        parameters = [py.Declare(names.variable(n, routine), form(n)) for n in scope.parameters]
        docstring = f"{names.docstrings.get(routine, '')} {self.spelling.meaning(routine)}".strip()
        return py.Function(names.routines[routine], parameters, self._results(), body, docstring)

    def _results(self) -> tuple[str, ...]:
        if self._gives_state:
            return STATE
        if self._outcomes.of(self._routine)[1:]:
            return (self.spelling.annotation(self._routine),)
        return tuple(map(self._write.annotation, self._write.scope.results))

    def _suite(self, suite: list[nested.Statement], last: bool = False) -> py.Suite:
        """The suite as Python. With `last`, the function returns None when the suite ends."""
        out: py.Suite = []
        if answer := self._returned_test(suite[-2:]):
            return [*self._suite(suite[:-2]), answer]
        for count, statement in enumerate(suite, 1):
            out += self._statement(statement, last and count == len(suite))
        return return_directly(with_forms(out))

    def _statement(self, statement: nested.Statement, last: bool) -> py.Suite:
        constants = self._names.constants
        match statement:
            case cfg.Step(place, tree.Let(tree.Variable(name), value)) if name in constants:
                literal = self._write.value(value)
                self.constants[name] = py.Assign(constants[name], literal, place=place)
            case cfg.Step(place, step, closing):
                written = self.steps.write(step)
                for each in written:
                    each.place, each.closing = place, closing
                return written
            case cfg.Call():
                return [self._receive(statement)]
            case nested.If():
                return self._if(statement, last)
            case nested.Match():
                return [self._match(statement, last)]
            case nested.While():
                return [self._while(statement)]
            case nested.For(loop, delay=tree.Expr() as trips):
                delay = py.helper("delay", self._write.value(trips))
                return [py.Evaluate(delay, place=loop.place, closing=loop.next_place)]
            case nested.For():
                return [self._for(statement, last)]
            case nested.Break(place):
                return [py.Verbatim("break", place=place)]
            case nested.Continue(place):
                return [py.Verbatim("continue", place=place)]
            case cfg.Halt(place, code) if code in _HALTS:
                return [py.Evaluate(py.helper(_HALTS[code]), place=place)]
            case cfg.Halt(place, code) if code:
                return [py.Evaluate(py.helper("fail", py.Constant(code)), place=place)]
            case cfg.Return() as exit:
                return [py.Return(self._returned(exit), place=exit.place)]
            case cfg.Transfer() as transfer:
                return [self._transfer(transfer, last)]
        return []  # the step before it never comes back

    # Choices

    def _if(self, choice: nested.If, last: bool) -> py.Suite:
        then, otherwise = self._suite(choice.then, last), self._suite(choice.otherwise, last)
        test, place = choice.test, choice.place
        if isinstance(test, nested.OutcomeTest) and (name := self.spelling.question(test.call)):
            asking = py.Assign(py.Name(name), self._call(test.call), place=place)
            answer = self.spelling.test(test.call, test.outcome, py.Name(name))
            return [asking, py.If(answer, then, otherwise)]
        return [py.If(self._test(test), then, otherwise, place=place)]

    def _test(self, test: tree.Expr | nested.OutcomeTest) -> py.Expr:
        if isinstance(test, nested.OutcomeTest):
            return self.spelling.test(test.call, test.outcome, self._call(test.call))
        return self._write.test(test)

    def _match(self, choice: nested.Match, last: bool) -> py.Statement:
        subject, cases = self._cases(choice.exit)
        if not cases:
            return py.Evaluate(subject, place=choice.exit.place)
        for case, arm in zip(cases, choice.arms, strict=True):
            case.body = self._suite(arm, last)
        if not any(case.guard for case in cases):  # or an empty case would pass to the next
            cases = [case for case in cases if case.body] or cases
        return py.Match(subject, cases, place=choice.exit.place)

    def _cases(self, exit: cfg.Switch | cfg.Call) -> tuple[py.Expr, list[py.Case]]:
        """The subject of a `match`, and its cases without their bodies."""
        if isinstance(exit, cfg.Call):
            cases = [py.Case([self.spelling.value(exit.callee, o)], []) for o in exit.outcomes]
            return self._call(exit), cases
        if exit.selects_loop:
            cases = [py.Case([loop_label(label)], []) for (label,) in exit.cases]
            return self._write.value(exit.line), cases
        line = self._facts.number(exit.line)
        if line.kind and line.within(0, HIGHEST_TARGET):
            choice, unscaled = self._unscaled(exit.line, exit.cases)
            return self._write.value(choice), list(map(_case, unscaled))
        return py.helper("line_number", self._write.value(exit.line)), list(map(_case, exit.cases))

    def _unscaled(self, line: tree.Expr, cases: Cases) -> tuple[tree.Expr, Cases]:
        """`GO TO 100+10*n` is a choice by n."""
        if isinstance(line, tree.Binary) and line.operator in ("+", "*"):
            for fixed, rest in (line.left, line.right), (line.right, line.left):
                if isinstance(fixed, tree.Number) and isinstance(by := fixed.value, int) and by > 0:
                    adds = line.operator == "+"
                    listed = all(
                        isinstance(c, tuple) and (adds or not any(n % by for n in c)) for c in cases
                    )
                    if listed and self._facts.number(rest).kind:
                        undone = (tuple(n - by if adds else n // by for n in c) for c in cases)
                        return self._unscaled(rest, tuple(undone))
        return line, cases

    # Loops

    def _while(self, loop: nested.While) -> py.While:
        test = self._test(loop.test) if loop.test else py.Constant(True)
        if not (loop.body or loop.test):  # `80 GO TO 80` holds a picture: let it rest
            forever = py.Constant(self._facts.outline.dialect.endless_pause)
            return py.While(test, [py.Evaluate(py.helper("pause", forever), place=loop.closing)])
        shown = any(isinstance(inner, nested.Continue) for inner in nested.walk(loop.body))
        closing = None if shown else loop.closing
        return py.While(test, self._suite(loop.body), place=loop.place, closing=closing)

    def _for(self, statement: nested.For, last: bool) -> py.For:
        each, write = statement.each, self._write
        target: py.Expr
        if statement.text:
            name = self._names.variable("char_str")  # no BASIC string has so long a name
            write.hoisted |= dict.fromkeys(statement.picks, name)
            target, values = py.Name(name), write.value(statement.text)
        elif each in self._scopes.used_loops:
            target = write.variable(each.loop.name, each.loop)
            values = self._counter_values(each.loop)
        else:
            target, values = py.Name("_"), self._counter_values(each.loop)
            match values:
                case py.Call(py.Name("range"), [py.Constant(1), _]):
                    values = py.call("range", write.value(each.loop.limit))
        return py.For(
            target,
            py.helper("paced", values) if statement.is_idle else values,
            self._suite(statement.body),
            self._suite(statement.otherwise, last),
            place=each.place,
            closing=each.next_place,
        )

    def _counter_values(self, loop: tree.For) -> py.Expr:
        write = self._write
        first, limit, step = map(self._facts.number, (loop.first, loop.limit, loop.step))
        by_one = isinstance(loop.step, tree.Number) and step.constant == 1
        start, by = write.value(loop.first), [] if by_one else [write.value(loop.step)]
        if not (first.is_int() and limit.is_int() and step.is_int()) or step.may_be_zero:
            return py.helper("steps", start, write.value(loop.limit), *by)
        stop = write.shifted(loop.limit, 1 if step.low > 0 else -1)
        if by_one and start == py.Constant(0):
            return py.call("range", stop)
        return py.call("range", start, stop, *by)

    # Calls, and ways out

    def _state(self, exit: cfg.Call | cfg.Transfer) -> py.Expr:
        if exit.line:
            return py.helper("line", self._write.value(exit.line))
        return py.Name(self._names.routines[exit.callee])

    def _call(self, exit: cfg.Call | cfg.Transfer) -> py.Call:
        if exit.callee.is_state:
            return py.helper("follow", self._state(exit))
        values = {name: self._write.variable(name) for name in self._scopes[exit.callee].parameters}
        for let in exit.arguments:
            values[tree.target_name(let.target)] = self.steps.assigned_value(let.target, let.value)
        return py.Call(self._state(exit), list(values.values()))

    def _receive(self, call: cfg.Call) -> py.Statement:
        results, ignored = self._scopes[call.callee].results, self._write.scope.ignored
        if all(name in ignored for name in results):
            return py.Evaluate(self._call(call), place=call.place)
        targets = [py.Name("_") if n in ignored else self._write.variable(n) for n in results]
        return py.Assign(py.one_or_tuple(targets), self._call(call), place=call.place)

    def _returned(self, exit: cfg.Return) -> py.Expr | None:
        if self._graph.pops(self._routine):
            self._gives_state = True
            return py.helper("return_")
        if self._outcomes.of(self._routine)[1:]:
            return self.spelling.value(self._routine, exit.outcome)
        results = [self._write.variable(name) for name in self._write.scope.results]
        return py.one_or_tuple(results) if results else None

    def _returned_test(self, ending: list[nested.Statement]) -> py.Return | None:
        """`return a > b`, if the ending only chooses between True and False."""
        gives_bool = self.spelling.is_bool(self._routine)
        match ending:
            case [nested.If(place, test, [cfg.Return() as met], []), cfg.Return()] if gives_bool:
                holds = self._returned(met) == py.Constant(True)
                answer = self._test(test if holds else nested.negated(test))
                compares = isinstance(answer, py.Binary) and answer.operator in COMPARISONS
                if compares or isinstance(test, nested.OutcomeTest):
                    return py.Return(answer, place=place)
        return None

    def _transfer(self, exit: cfg.Transfer, last: bool) -> py.Statement:
        routine, place = self._routine, exit.place
        match exit.manner:
            case Manner.FALL:
                return py.Evaluate(py.helper("fall_into", self._state(exit)), place=place)
            case Manner.UNWIND:
                return py.Evaluate(py.helper("jump", self._state(exit)), place=place)
            case Manner.PUSH:
                then = py.Name(self._names.routines[exit.then]) if exit.then else py.Constant(None)
                state: py.Expr = py.helper("gosub", self._state(exit), then)
            case Manner.RETRY:
                state = py.helper("on_err_continue", self._state(exit))
            case _ if exit.callee.is_state and (routine.is_state or routine is self._graph.main):
                state = self._state(exit)
            case _ if last and not self._outcomes.of(routine)[1:]:
                return py.Evaluate(self._call(exit), place=place)
            case _:
                return py.Return(self._call(exit), place=place)
        self._gives_state = True
        return py.Return(state, place=place)


def _drop_needless_end(body: py.Suite) -> None:
    """If main just returns, report 0 takes its place from the last marker."""
    match body[-1:]:
        case [py.Evaluate(call, place=place)] if call == py.helper("end"):
            marked = [statement.place for statement in py.statements(body) if statement.place]
            if marked[-2:] == [place, place]:
                body.pop()


def _case(lines: tuple[int, ...] | range) -> py.Case:
    if isinstance(lines, range) and len(lines) > _MOST_ALTERNATIVES:
        guard = py.Binary(py.Name("to_line"), "<=", py.Constant(lines[-1]))
        return py.Case([py.Name("to_line")], [], guard)
    return py.Case([py.Constant(line) for line in lines], [])
