"""The transfer function: how a statement that does not jump changes the abstract state."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import reduce
from typing import Any

from zxbas2py.analysis import values
from zxbas2py.analysis.evaluation import Context, Evaluator
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.state import CLEARED, DATA_POINTER, SQUARE, TOP_LEVEL, State
from zxbas2py.analysis.values import Arr, Num, Progress, Str, Value, constant, ints, join
from zxbas2py.syntax import tree
from zxruntime.language.keywords import Effect, words_that
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX

_DIMMED = " dimmed"  # added to a name, for the bit of `defined` that says its DIM has run


class StatementTransfer:
    def __init__(self, context: Context) -> None:
        self.context, self.shapes = context, context.shapes
        evaluator = Evaluator(context, State())
        self._data = [evaluator.value(item) for item in context.outline.data_items]
        self._data_lines = [line for line, items in context.outline.data.items() for _ in items]
        # For each item, the join of all from there on: strings under True, numbers under False.
        self._readable_from: list[dict[bool, Value]] = [{}]
        for value in reversed(self._data):
            later, kind = self._readable_from[-1], isinstance(value, Str)
            self._readable_from.append(later | {kind: join(later.get(kind, value), value, True)})
        self._readable_from.reverse()

    def _read(self, state: State, is_string: bool) -> Value | None:
        pointer = state.values[DATA_POINTER]
        assert isinstance(pointer, Num)
        first, end = int(min(max(pointer.low, 0), len(self._data))), len(self._data)
        self.set(state, DATA_POINTER, ints(min(first + 1, end), min(pointer.high + 1, end)))
        if pointer.constant is not None and first < end:
            return self._data[first] if isinstance(self._data[first], Str) == is_string else None
        return self._readable_from[first].get(is_string)

    def _restore(self, state: State, line: Num) -> None:
        first, last = (bisect_left(self._data_lines, bound) for bound in (line.low, line.high))
        self.set(state, DATA_POINTER, ints(first, last))

    def apply(self, statement: tree.Statement, evaluator: Evaluator) -> None:
        """Apply a statement to the evaluator's state, in place."""
        state = evaluator.state
        match statement:
            case tree.Let(target, value):
                evaluator.precise = tree.target_name(target) in self.shapes.jump_inputs
                evaluator.assigned = value
                self._store(target, evaluator.value(value), evaluator)
                self._relate_square(statement, state)
                evaluator.limit_subscripts(tree.target_name(target))
            case tree.Dim(name, exprs):
                sizes = [values.rounded(evaluator.number(size)).limited(1, 65535) for size in exprs]
                known = tuple(size or ints(1, 1) for size in sizes)
                fixed = self.shapes[name] is Shape.FIXED
                self.set(state, name, Str(known[0]) if fixed else Arr(known, constant(0)))
                state.defined |= self.context.bits[name + _DIMMED]
            case tree.Command("READ", targets):
                for target in targets:
                    item = self._read(state, tree.is_string(target))
                    if evaluator.findings and isinstance(item, Num) and item.kind:
                        evaluator.findings.whole_reads.add(target)
                    self._store(target, item, evaluator)
            case tree.Command("LOAD DATA", (title, tree.Variable(name))):
                evaluator.value(title)
                self.set(state, name, self.shapes.unknown(name))
            case tree.Command("SAVE", (tree.Variable() as title,)):
                # A ZX81 marks the last character of the name.
                self._store(tree.Slice(title, tree.Span(None, None)), None, evaluator)
            case tree.Command("ON ERR RESET"):
                state.handlers = frozenset()
            case tree.Print(_, items):
                self._items(items, evaluator)
            case tree.Command(keyword, arguments, items) if keyword != "DATA":
                self._items(items, evaluator)
                for argument in arguments:
                    evaluator.value(argument)
                if keyword in ("RESTORE", "RUN"):
                    line = evaluator.number(arguments[0]) if arguments else constant(0)
                    self._restore(state, values.rounded(line))
                if keyword == "CLEAR" and self.context.outline.dialect.clear_restores:
                    self._restore(state, constant(0))
                if keyword in words_that(Effect.CLEARS):
                    self._clear(state)
                elif keyword == "MERGE":
                    self.forget_values(state)

    def set(self, state: State, name: str, value: Value) -> None:
        tracked = name in self.shapes.tracked or "_" in name
        if isinstance(value, Num) and value.members and name not in self.shapes.jump_inputs:
            value = value._replace(members=None)
        state.assign(name, self.context.bits[name], self._marked(value) if tracked else None)

    def _marked(self, value: Value) -> Value:
        """Note that a number is short, since widening may hide it."""
        if self.context.exact and isinstance(value, Num) and value.is_short_or_real:
            return value._replace(short=True)
        return value

    def _items(self, items: tuple[tree.Item, ...], evaluator: Evaluator) -> None:
        for item in items:
            for argument in item.arguments:
                if item.kind in ("ASK", "LINE"):
                    self._store(argument, None, evaluator)
                else:
                    evaluator.value(argument)
            evaluator.limit_subscripts()

    def _store(self, target: tree.Expr, value: Value | None, evaluator: Evaluator) -> None:
        state, name = evaluator.state, tree.target_name(target)
        if evaluator.findings:
            evaluator.findings.stored.add(target)
        if isinstance(target, tree.Variable):
            new = value or self.shapes.unknown(name)
            if self.shapes[name] in (Shape.FIXED, Shape.MIXED):
                strict, evaluator.strict = evaluator.strict, False
                old = evaluator.value(target)
                evaluator.strict = strict
                assert isinstance(old, Str) and isinstance(new, Str)
                if state.defined & self.context.bits[name + _DIMMED]:
                    new = Str(old.length)
                else:  # until its DIM has run, it is a simple string
                    new = (
                        Str(values.either(old.length, new.length)) if name in state.values else new
                    )
                    if evaluator.findings:
                        evaluator.findings.undimmed.add(name)
            self.set(state, name, new)
            state.disturb_loop(name)
            return
        evaluator.value(target)
        held = state.values.get(name)
        if isinstance(held, Str):
            state.values[name] = Str(held.length)
        elif isinstance(held, Arr) and name.endswith(")"):
            item = self._marked(value or Num())
            assert isinstance(item, Num)
            precise = name in self.shapes.jump_inputs
            item = item if precise else item._replace(members=None)
            state.values[name] = held._replace(item=values.either(held.item, item, precise=precise))
        if state.routines != TOP_LEVEL:
            state.touched |= self.context.bits[name]

    def _relate_square(self, let: tree.Let, state: State) -> None:
        match let.target, let.value:
            case tree.Variable(name), tree.Binary("*", tree.Variable(a), tree.Variable(b)):
                if a == b != name:
                    state.relate(name, a + SQUARE, 0)

    def _clear(self, state: State) -> None:
        state.values = {DATA_POINTER: state.values[DATA_POINTER]}
        state.relations, state.defined = {}, 0
        if self.context.outline.dialect.clear_forgets_returns:
            state.routines, state.touched = TOP_LEVEL, 0
        elif state.routines != TOP_LEVEL:
            state.touched |= CLEARED

    def forget_values(self, state: State) -> None:
        """Give every variable its widest value."""
        state.values |= {name: self.shapes.unknown(name) for name in self.shapes.tracked}
        state.relations = {}
        state.touched |= CLEARED
        for name in self.shapes.names:
            state.disturb_loop(name)

    def top(self) -> State:
        """The state about which nothing is known."""
        state = State({DATA_POINTER: ints(0, len(self._data))})
        self.forget_values(state)
        for index, statement in enumerate(self.context.outline.statements):
            if isinstance(statement, tree.For):
                loops = values.owned_by([index], Progress.DISTURBED)
                name, key = statement.name, statement.name + LOOP_SUFFIX
                state.values[key] = join(state.values.get(key, loops), loops)
                state.values |= {name + LIMIT_SUFFIX: Num(), name + STEP_SUFFIX: Num()}
        return state

    def loaded(self, saved: Mapping[str, Any], items_read: int) -> State:
        """The state in which a program starts with its saved variables."""
        state = State({DATA_POINTER: ints(items_read, items_read)})
        evaluator = Evaluator(self.context, state)
        for name, held in saved.items():
            value: Value
            if name.endswith(LOOP_SUFFIX):
                value = values.owned_by([held], Progress.DISTURBED)
            elif isinstance(held, str):
                value = evaluator.text(held)
            elif isinstance(held, StringArray):
                value = Arr(tuple(map(constant, held.sizes)))
            elif isinstance(held, Array):
                items = (evaluator.result(constant(item)) for item in set(held.values))
                item = reduce(lambda a, b: values.either(a, b, precise=True), items)
                value = Arr(tuple(map(constant, held.sizes)), item)
            else:
                value = evaluator.result(constant(held))
            self.set(state, name, value)
        return state
