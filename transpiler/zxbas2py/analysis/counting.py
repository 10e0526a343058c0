"""The transfer functions of FOR and NEXT. The limit, step and loop belong to the variable."""

from collections.abc import Iterator

from zxbas2py.analysis import arithmetic, values
from zxbas2py.analysis.conditions import compared
from zxbas2py.analysis.evaluation import Evaluator, offset_variable
from zxbas2py.analysis.facts import NextFacts
from zxbas2py.analysis.state import State
from zxbas2py.analysis.statements import StatementTransfer
from zxbas2py.analysis.values import NUMBER, Kind, LoopOwners, Num, Progress, either, owned_by
from zxbas2py.syntax import tree
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX


class LoopTransfer(StatementTransfer):
    def start(
        self, index: int, loop: tree.For, evaluator: Evaluator
    ) -> tuple[State | None, State | None]:
        """The states in which the loop makes its first trip, and makes none."""
        name, state = loop.name, evaluator.state
        evaluator.precise = name in self.shapes.jump_inputs
        first, limit, step = map(evaluator.number, (loop.first, loop.limit, loop.step))
        self.set(state, name, first)
        self.set(state, name + LIMIT_SUFFIX, limit)
        self.set(state, name + STEP_SUFFIX, step)
        self.set(state, name + LOOP_SUFFIX, owned_by([index], Progress.UNTOUCHED))
        start, end = offset_variable(loop.first), offset_variable(loop.limit)
        if limit.kind and end and end[0] != name:
            state.relate(end[0], name + LIMIT_SUFFIX, -end[1])

        inside = past = None
        if value := _compared(first, limit, step, inside=True):
            trips = self._all_trips(value, limit, step, evaluator.precise)
            inside = self._inside(name, trips, step, state)
        # A loop such as FOR i=n TO n+7 is certain to make a trip, whatever the range of n.
        certain = start and end and start[0] == end[0] and start[1] <= end[1] and step.low >= 0
        if not certain and _compared(first, limit, step, inside=False):
            past = state.copy()
            past.values[name + LOOP_SUFFIX] = owned_by([index], Progress.FINISHED)
        return inside, past

    def at_next(self, name: str, loops: LoopOwners, state: State) -> NextFacts:
        found = (state.values.get(name + part, NUMBER) for part in ("", LIMIT_SUFFIX, STEP_SUFFIX))
        value, limit, step = (number for number in found if isinstance(number, Num))
        sure = bool(state.defined & self.context.bits[name + LOOP_SUFFIX])
        return NextFacts(loops, sure, value, limit, step)

    def next(
        self, index: int, name: str, known: NextFacts, state: State
    ) -> Iterator[tuple[int, State]]:
        """Each FOR that a NEXT may go back to, and then the NEXT, with the state after it."""
        limit, step, precise = known.limit, known.step, name in self.shapes.jump_inputs
        value = arithmetic.calculate("+", known.value, step, precise=precise)
        value = self._as_stepped(Evaluator(self.context, State()).result(value))
        if within := _compared(value, limit, step, inside=True):
            for owner in known.owners.under_way:
                inside = self._inside(name, within, step, state)
                own = (o for o in known.owners if o[0] == owner and o[1] != Progress.FINISHED)
                inside.values[name + LOOP_SUFFIX] = LoopOwners(own)
                inside.defined |= self.context.bits[name + LOOP_SUFFIX]
                yield owner, inside
        past = state.copy()
        self.set(past, name, _compared(value, limit, step, inside=False) or value)
        self.set(past, name + LOOP_SUFFIX, owned_by(dict(known.owners), Progress.FINISHED))
        yield index, past

    def _inside(self, name: str, value: Num, step: Num, state: State) -> State:
        inside = state.copy()
        self.set(inside, name, value)
        if value.kind and step.low >= 0:
            inside.relate_to_limit(name)
        return inside

    def _as_stepped(self, value: Num) -> Num:
        """The runtime steps fractions in five bytes, whatever the program's arithmetic."""
        if value.kind:
            return value._replace(real=False, short=False)
        return arithmetic.five_byte(value)._replace(real=self.context.exact and value.real)

    def _all_trips(self, first: Num, limit: Num, step: Num, precise: bool) -> Num:
        """Every value that the variable takes if only NEXT changes it. This saves many sweeps."""
        low = min(first.low, limit.low) if step.low < 0 else first.low
        high = max(first.high, limit.high) if step.high > 0 else first.high
        kind = min(first.kind, step.kind)
        if kind and self.context.exact and max(-low, high) > arithmetic.EXACT_INTEGERS:
            kind = Kind.WHOLE
        value = self._as_stepped(Num(kind=kind).limited(low, high) or first)
        if precise and kind and first.constant is not None and step.constant:
            trips = (value.high - value.low) // abs(step.constant) + 1
            if trips <= values.MOST_MEMBERS:
                return value.only(first.low + n * step.low for n in range(int(trips))) or value
        return value


def _compared(value: Num, limit: Num, step: Num, *, inside: bool) -> Num | None:
    signs = ("<=", ">=") if inside else (">", "<")
    rising = compared(value, signs[0], limit, exact=True) if step.high >= 0 else None
    falling = compared(value, signs[1], limit, exact=True) if step.low < 0 else None
    return either(rising, falling) if rising and falling else rising or falling
