"""How a function tells its caller where to go on: a bool for two outcomes, and an Enum for more."""

from zxbas2py.emit import python as py
from zxbas2py.emit.names import Names
from zxbas2py.ir import cfg
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.naming.destinations import FLOWS, final
from zxbas2py.naming.routines import line_name, unused

ENUM, _RETURN = "Outcome", "RETURN"


class Outcomes:
    def __init__(self, table: OutcomeTable, names: Names) -> None:
        self._table, self._names = table, names
        self._members: dict[str, str] = {}  # by destination, which is the member's value

    def is_bool(self, routine: cfg.Routine) -> bool:
        return len(self._table.of(routine)) == 2

    def annotation(self, routine: cfg.Routine) -> str:
        if self.is_bool(routine):
            return "bool"
        return f"{ENUM} | None" if _RETURN in _destinations(self._table.of(routine)) else ENUM

    def value(self, routine: cfg.Routine, outcome: cfg.Outcome) -> py.Expr:
        """What the routine returns for an outcome. In place of a member, a RETURN gives None."""
        every = self._table.of(routine)
        if self.is_bool(routine):
            return py.Constant(outcome is self._true(routine))
        destination = _destinations(every)[every.index(outcome)]
        if destination == _RETURN:
            return py.Constant(None)
        if destination not in self._members:
            self._members[destination] = self._free_name(final(outcome))
        return py.Attribute(py.Name(ENUM), self._members[destination])

    def test(self, call: cfg.Call, outcome: cfg.Outcome, result: py.Expr) -> py.Expr:
        """Python that is true if the result of a call with two outcomes is this one."""
        if isinstance(wanted := self.value(call.callee, outcome), py.Constant):
            return result if wanted.value else py.Unary("not", result)
        return py.Binary(result, "==", wanted)

    def question(self, call: cfg.Call) -> str:
        """A name for a call's bool, if the place to which True leads has one."""
        name = self._own_name(self._true(call.callee)) if self.is_bool(call.callee) else ""
        return name and self._names.variable(f"should_{name}")

    def meaning(self, routine: cfg.Routine) -> str:
        """A docstring's sentence on the routine's bool, if it gives one."""
        if not self.is_bool(routine):
            return ""
        if end := final(self._true(routine)):
            return f"Returns True to go on at {_place(end)}."
        return "Returns True if its caller is to return."

    def _true(self, routine: cfg.Routine) -> cfg.Outcome:
        """The unusual outcome of two, unless only the usual one has a name."""
        usual, unusual = self._table.of(routine)
        return usual if self._own_name(usual) and not self._own_name(unusual) else unusual

    def _own_name(self, outcome: cfg.Outcome) -> str:
        guesses = self._names.outcome(end) if (end := final(outcome)) else []
        return next((name for name in guesses if name not in FLOWS and name[-1].isalpha()), "")

    def _free_name(self, end: cfg.Outcome) -> str:
        best = self._names.outcome(end)[0] if end else "leave_caller"
        placed = line_name(end.place, best) if end and not best[-1].isdigit() else best
        taken = self._members.values()
        return unused(placed.upper() if best.upper() in taken else best.upper(), taken)

    def declaration(self) -> py.Class | None:
        """The Enum's class, or None if no member has been used."""
        members = sorted((name, place) for place, name in self._members.items())
        body: py.Suite = [py.Assign(py.Name(name), py.Constant(place)) for name, place in members]
        summary = "Where the caller of a function goes on."
        return py.Class(ENUM, "Enum", body, summary) if body else None


def _destinations(family: list[cfg.Outcome]) -> list[str]:
    """A different text for each outcome."""
    places = [_place(final(outcome)) for outcome in family]
    ways = ((place, places[:position].count(place)) for position, place in enumerate(places))
    return [f"{place}, way {way + 1}" if way else place for place, way in ways]


def _place(outcome: cfg.Outcome) -> str:
    if outcome is None:
        return _RETURN
    return "the end" if outcome.place == cfg.AFTER_ALL else f"line {outcome.place}"
