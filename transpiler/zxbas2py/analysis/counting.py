"""The transfer functions of FOR and NEXT. The limit, step and loop belong to the variable."""

from zxbas2py.analysis import arithmetic
from zxbas2py.analysis.conditions import compared
from zxbas2py.analysis.evaluation import Context, Evaluator, offset_variable
from zxbas2py.analysis.facts import NextFacts
from zxbas2py.analysis.state import State
from zxbas2py.analysis.statements import StatementTransfer
from zxbas2py.analysis.values import Kind, LoopOwners, Num, Progress, either, out_of_call
from zxbas2py.syntax import tree
from zxruntime.values.names import LIMIT_SUFFIX, LOOP_SUFFIX, STEP_SUFFIX


class LoopTransfer:
    def __init__(self, context: Context, transfer: StatementTransfer) -> None:
        self.context, self.transfer = context, transfer
        self.names = sorted({s.name for s in context.outline.statements if isinstance(s, tree.For)})

    def start(
        self, index: int, loop: tree.For, evaluator: Evaluator
    ) -> tuple[State | None, State | None]:
        """The states in which the loop makes its first trip, and makes none."""
        name, state = loop.name, evaluator.state
        evaluator.precise = name in self.context.shapes.jump_inputs
        first, limit, step = map(evaluator.number, (loop.first, loop.limit, loop.step))
        self.transfer.set(state, name, first)
        self.transfer.set(state, name + LIMIT_SUFFIX, limit)
        self.transfer.set(state, name + STEP_SUFFIX, step)
        self.transfer.set(state, name + LOOP_SUFFIX, _owned_by({index}, Progress.UNTOUCHED))
        if limit.kind and (bound := offset_variable(loop.limit)) and bound[0] != name:
            state.relate(bound[0], name + LIMIT_SUFFIX, -bound[1])

        inside = past = None
        if value := self._compared(first, limit, step, inside=True):
            inside = self._inside(name, self._all_trips(value, limit, step), state)
        # A loop such as FOR i=n TO n+7 is certain to make a trip, whatever the range of n.
        start, end = offset_variable(loop.first), offset_variable(loop.limit)
        certain = start and end and start[0] == end[0] and start[1] <= end[1] and step.low >= 0
        if not certain and self._compared(first, limit, step, inside=False):
            past = state.copy()
            past.values[name + LOOP_SUFFIX] = _owned_by({index}, Progress.FINISHED)
        return inside, past

    def again(self, owner: int, name: str, state: State) -> State | None:
        """The state in which NEXT goes back to the statement after a FOR."""
        known = self.facts(name, state)
        value = self._compared(self._advanced(name, known), known.limit, known.step, inside=True)
        if not value:
            return None
        inside = self._inside(name, value, state)
        owners = (o for o in known.owners if o[0] == owner and o[1] != Progress.FINISHED)
        inside.values[name + LOOP_SUFFIX] = LoopOwners(frozenset(owners))
        inside.defined |= self.context.bits[name + LOOP_SUFFIX]
        return inside

    def finish(self, name: str, state: State) -> State:
        known, past = self.facts(name, state), state.copy()
        value = self._advanced(name, known)
        value = self._compared(value, known.limit, known.step, inside=False) or value
        self.transfer.set(past, name, value)
        owners = {owner for owner, _ in known.owners}
        self.transfer.set(past, name + LOOP_SUFFIX, _owned_by(owners, Progress.FINISHED))
        return past

    def facts(self, name: str, state: State) -> NextFacts:
        loops = state.values[name + LOOP_SUFFIX]
        found = [
            state.values.get(name + suffix, Num()) for suffix in ("", LIMIT_SUFFIX, STEP_SUFFIX)
        ]
        value, limit, step = (number for number in found if isinstance(number, Num))
        assert isinstance(loops, LoopOwners)
        sure = bool(state.defined & self.context.bits[name + LOOP_SUFFIX])
        return NextFacts(loops.owners, sure, value, limit, step)

    def leave_calls(self, state: State) -> None:
        """Apply `leave_call` to every loop variable."""
        for name in self.names:
            self.leave_call(name, state)

    def leave_call(self, name: str, state: State) -> None:
        """Note that control passes to another Python call, so the loop cannot be a `for`."""
        if isinstance(loops := state.values.get(name + LOOP_SUFFIX), LoopOwners):
            state.values[name + LOOP_SUFFIX] = out_of_call(loops)

    def _inside(self, name: str, value: Num, state: State) -> State:
        inside = state.copy()
        self.transfer.set(inside, name, value)
        step = state.values[name + STEP_SUFFIX]
        if value.kind and isinstance(step, Num) and step.low >= 0:
            inside.relate_to_limit(name)
        return inside

    def _advanced(self, name: str, known: NextFacts) -> Num:
        precise = name in self.context.shapes.jump_inputs
        value = arithmetic.calculate("+", known.value, known.step, precise=precise)
        return self._as_stepped(Evaluator(self.context, State()).result(value))

    def _as_stepped(self, value: Num) -> Num:
        """The runtime steps fractions in five bytes, whatever the program's arithmetic."""
        if value.kind:
            return value._replace(real=False, short=False)
        return arithmetic.five_byte(value)._replace(real=self.context.exact and value.real)

    def _compared(self, value: Num, limit: Num, step: Num, *, inside: bool) -> Num | None:
        signs = ("<=", ">=") if inside else (">", "<")
        rising = compared(value, signs[0], limit, exact=True) if step.high >= 0 else None
        falling = compared(value, signs[1], limit, exact=True) if step.low < 0 else None
        return either(rising, falling) if rising and falling else rising or falling

    def _all_trips(self, first: Num, limit: Num, step: Num) -> Num:
        """Every value that the variable takes if only NEXT changes it. This saves many sweeps."""
        low = min(first.low, limit.low) if step.low < 0 else first.low
        high = max(first.high, limit.high) if step.high > 0 else first.high
        kind = min(first.kind, step.kind)
        if kind and self.context.exact and max(-low, high) > arithmetic.EXACT_INTEGERS:
            kind = Kind.WHOLE
        return self._as_stepped(Num(kind=kind).limited(low, high) or first)


def _owned_by(owners: set[int], progress: Progress) -> LoopOwners:
    return LoopOwners(frozenset((owner, progress) for owner in owners))
