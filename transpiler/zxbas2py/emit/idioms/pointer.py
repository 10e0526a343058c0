"""Which DATA item is the next one, at each statement of a module."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import rounded
from zxbas2py.emit import python as py
from zxbas2py.emit.idioms.running import READS, NotConstant, Run
from zxbas2py.ir import graphs
from zxbas2py.syntax import tree

_ENDINGS = ("end", "stop", "fail", "new", "jump", "fall_into")
_WITH_STATES = ("follow", "line", "jump", "fall_into", "gosub", "return_")
_MOST_STEPS = 100_000
_EXACT_ROUNDS = 3  # after this many trips of an uncounted loop, any later item may be next


class Pointer(NamedTuple):
    positions: int = 0  # a bit for each item that may be next, and one for the end
    restores: frozenset[int] = frozenset()  # the statements, by `id`, that may have set it

    def joined(self, other: "Pointer") -> "Pointer":
        if other is self or other is _UNREACHED:
            return self
        return Pointer(self.positions | other.positions, self.restores | other.restores)


_UNREACHED = Pointer()


@dataclass
class _Exits:
    breaks: Pointer = _UNREACHED
    continues: Pointer = _UNREACHED


class _GiveUp(Exception):
    pass


class DataPointer:
    """It runs the functions on the pointer alone, and counts the trips of bounded loops.

    All states share one pointer, which covers each place that one can be entered from.
    """

    def __init__(
        self, functions: list[py.Function], data: py.Table, states: set[str], facts: Facts
    ) -> None:
        """The runtime may enter the `states`, beside any function that is used as a value."""
        outline = facts.context.outline
        lines = [entry.place.line for entry in data.entries if entry.place for _ in entry.items]
        restoring = {"reset", "clear"} if outline.dialect.clear_restores else {"reset"}
        self._facts = facts
        self._basic = dict(zip(outline.places, outline.statements, strict=True))
        # A LOAD or a trapped error enters with the pointer wherever it happened to be.
        self._unforeseen = bool(facts.resumed or facts.trapped)
        self.is_known = False
        self.before: dict[int, Pointer] = defaultdict(Pointer)  # by a statement's `id`
        self.at_reads: dict[int, Pointer] = {}
        self._functions = {function.name: function for function in functions}
        self._lines, self._restoring = lines, restoring
        self._anywhere = (2 << len(lines)) - 1
        self._states = set(states)
        self._helpers: dict[int, dict[str, py.Call]] = {}
        self._mentions: dict[int, set[str]] = {}  # of functions
        self._callees: dict[int, list[str]] = {}
        for statement in (s for function in functions for s in py.statements(function.body)):
            self._note(statement)
        self._concerned = self._using({*READS, "restore", *restoring, *_WITH_STATES}, self._states)
        self._results: dict[tuple[str, Pointer], Pointer] = {}
        self._running: list[str] = []
        self._returned = self._shared = _UNREACHED
        self._steps = 0
        with suppress(_GiveUp):
            self._call(functions[0].name, Pointer(1))
            self._run_states(functions[0].name)
            self.is_known = True

    def _note(self, statement: py.Statement) -> None:
        key, exprs = id(statement), py.own_expressions(statement)
        nodes = py.walk(py.Tuple(exprs))
        calls = [node for node in nodes if isinstance(node, py.Call)]
        named = [n.name for n in nodes if isinstance(n, py.Name) and n.name in self._functions]
        called = (call.function.name for call in calls if isinstance(call.function, py.Name))
        self._helpers[key] = {name: call for call in calls if (name := py.helper_name(call))}
        self._mentions[key] = set(named)
        self._callees[key] = [name for name in called if name in self._functions]
        if len(named) > len(self._callees[key]):
            self._states.update(Counter(named) - Counter(self._callees[key]))

    def drop_needless_restores(self) -> None:
        """Those that no READ depends on. One with a computed line may give a report, and stays."""
        needed = {key for pointer in self.at_reads.values() for key in pointer.restores}

        def is_needless(statement: py.Statement) -> bool:
            call = self._helpers[id(statement)].get("restore")
            return call is not None and id(statement) not in needed and _is_fixed(call.arguments)

        for function in self._functions.values() if self.is_known else ():
            for suite in py.suites(function.body):
                suite[:] = [s for s in suite if not is_needless(s) or len(suite) == 1]

    def _using(self, helpers: set[str], states: set[str]) -> set[str]:
        """The functions that use a helper or mention a state, or call one that does."""
        callers: dict[str, set[str]] = defaultdict(set)
        users = set()
        for name, function in self._functions.items():
            for key in map(id, py.statements(function.body)):
                if helpers & self._helpers[key].keys() or states & self._mentions[key]:
                    users.add(name)
                for callee in self._mentions[key]:
                    callers[callee].add(name)
        return set(graphs.postorder(users, callers.__getitem__))

    def _run_states(self, main: str) -> None:
        def each_state(pointer: Pointer) -> Pointer:
            self._shared = pointer
            self._results.clear()
            ends = [self._call(name, pointer) for name in sorted(self._states)]
            self._call(main, Pointer(1))
            for end in ends:
                self._shared = self._shared.joined(end)
            return self._shared

        if self._states:
            self._fixpoint(self._shared, each_state)

    def _fixpoint(self, pointer: Pointer, step: Callable[[Pointer], Pointer]) -> Pointer:
        rounds = 0
        while (grown := pointer.joined(step(pointer))) != pointer:
            pointer, rounds = grown, rounds + 1
            if rounds > _EXACT_ROUNDS:
                lowest = pointer.positions & -pointer.positions
                pointer = pointer._replace(positions=self._anywhere & -lowest)
        return pointer

    def _call(self, name: str, pointer: Pointer) -> Pointer:
        if name not in self._concerned:
            return pointer
        if (name, pointer) not in self._results:
            if name in self._running:
                raise _GiveUp
            self._running.append(name)
            outer, self._returned = self._returned, _UNREACHED
            end = self._suite(self._functions[name].body, pointer, _Exits())
            self._results[name, pointer], self._returned = end.joined(self._returned), outer
            self._running.pop()
        return self._results[name, pointer]

    def _suite(self, suite: py.Suite, pointer: Pointer, exits: _Exits) -> Pointer:
        for statement in suite:
            if not pointer.positions:
                return _UNREACHED
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise _GiveUp
            self.before[id(statement)] = self.before[id(statement)].joined(pointer)
            if self._unforeseen:
                self._shared = self._shared.joined(pointer)
            pointer = self._statement(statement, pointer, exits)
        return pointer

    def _statement(self, statement: py.Statement, pointer: Pointer, exits: _Exits) -> Pointer:
        if isinstance(statement, py.While):
            return self._while(statement, pointer)
        pointer = self._head(statement, pointer)
        match statement:
            case py.Return():
                self._returned = self._returned.joined(pointer)
            case py.Break():
                exits.breaks = exits.breaks.joined(pointer)
            case py.Continue():
                exits.continues = exits.continues.joined(pointer)
            case py.If(_, then, otherwise):
                end = self._suite(then, pointer, exits)
                return end.joined(self._suite(otherwise, pointer, exits))
            case py.Match(_, cases):
                for end in [self._suite(case.body, pointer, exits) for case in cases]:
                    pointer = pointer.joined(end)
                return pointer
            case py.With(_, body):
                return self._suite(body, pointer, exits)
            case py.For():
                return self._for(statement, pointer, exits)
            case _:
                return pointer
        return _UNREACHED

    def _trip(self, body: py.Suite, pointer: Pointer, exits: _Exits) -> Pointer:
        exits.continues = _UNREACHED
        return self._suite(body, pointer, exits).joined(exits.continues)

    def _while(self, loop: py.While, pointer: Pointer) -> Pointer:
        own = _Exits()
        head = self._fixpoint(pointer, lambda p: self._trip(loop.body, self._head(loop, p), own))
        if loop.test == py.Constant(True):
            return own.breaks
        return own.breaks.joined(self._head(loop, head))

    def _for(self, loop: py.For, pointer: Pointer, exits: _Exits) -> Pointer:
        own, trips = _Exits(), _trips(loop)
        most = self._most_trips(loop) if trips is None else trips
        if most is None:
            pointer = self._fixpoint(pointer, lambda p: self._trip(loop.body, p, own))
        for _ in range(most or 0):
            before, pointer = pointer, self._trip(loop.body, pointer, own)
            if trips is None:
                pointer = pointer.joined(before)
            if pointer == before:
                break
        return own.breaks.joined(self._suite(loop.otherwise, pointer, exits))

    def _most_trips(self, loop: py.For) -> int | None:
        basic = self._basic.get(loop.place) if loop.place else None
        if not isinstance(basic, tree.For):
            return None
        first, limit, step = map(self._facts.number, (basic.first, basic.limit, basic.step))
        span = limit.high - first.low
        return int(span // step.low) + 1 if step.is_int(1) and 0 <= span < 2**16 else None

    def _head(self, statement: py.Statement, pointer: Pointer) -> Pointer:
        """What the statement does, apart from those within it."""
        key = id(statement)
        helpers, mentions = self._helpers[key], self._mentions[key]
        if helpers.keys() & READS:
            self.at_reads[key] = self.before[key]
            return pointer._replace(positions=pointer.positions << 1 & self._anywhere)
        if "restore" in helpers:
            return Pointer(
                self._restored(statement, helpers["restore"].arguments), frozenset({key})
            )
        if helpers.keys() & self._restoring:
            return Pointer(1)
        if helpers.keys() & _WITH_STATES or mentions & self._states:
            pointer = self._shared = self._shared.joined(pointer)
        for callee in self._callees[key]:
            pointer = self._call(callee, pointer)
        return _UNREACHED if helpers.keys() & _ENDINGS else pointer

    def _restored(self, statement: py.Statement, arguments: list[py.Expr]) -> int:
        match arguments:
            case []:
                return 1
            case [py.Constant(int(line))] if _is_fixed(arguments):
                return 1 << bisect_left(self._lines, line)
            case [_] if statement.place:
                basic = self._basic[statement.place]
                assert isinstance(basic, tree.Command)
                target = rounded(self._facts.number(basic.arguments[0]))
                first, last = (bisect_left(self._lines, end) for end in (target.low, target.high))
                return (2 << last) - (1 << first)
        raise _GiveUp  # it skips items, as on entering a snapshot


def _is_fixed(arguments: list[py.Expr]) -> bool:
    return all(isinstance(line, py.Constant) and line.value in range(2**16) for line in arguments)


def _trips(loop: py.For) -> int | None:
    with suppress(NotConstant):
        return len(Run([], 0).counter_values(loop))
    return None
