"""The Enum by which a function tells its caller where to go on."""

from collections import defaultdict

from zxbas2py.emit import python as py
from zxbas2py.emit.names import Names
from zxbas2py.ir import cfg
from zxbas2py.ir.outcomes import OutcomeTable
from zxbas2py.naming.destinations import SHARED, final

ENUM = "Outcome"


class OutcomeEnum:
    """Builds the Enum. A member's value lists the places in the BASIC that it stands for."""

    def __init__(self, table: OutcomeTable, names: Names) -> None:
        self._table, self._names = table, names
        self._members: dict[str, str] = {}  # by destination
        self._rivals: dict[str, set[str]] = defaultdict(set)  # that some function can also give
        for family in table.families():
            destinations = _destinations(family)
            for destination in destinations:
                self._rivals[destination].update(destinations)

    def member(self, routine: cfg.Routine, outcome: cfg.Outcome) -> py.Expr:
        every = self._table.of(routine)
        destination = _destinations(every)[every.index(outcome)]
        if destination not in self._members:
            self._members[destination] = self._free_name(destination, final(outcome))
        return py.Attribute(py.Name(ENUM), self._members[destination].upper())

    def _free_name(self, destination: str, outcome: cfg.Outcome) -> str:
        taken = {
            name
            for other, name in self._members.items()
            if name not in SHARED or other in self._rivals[destination]
        }
        options = self._names.outcome(outcome) if outcome else ["return"]
        options = [name.lower() for name in options if name.lower() != "return" or not outcome]
        options += [f"{options[-1]}_way_{count}" for count in range(2, len(taken) + 2)]
        return next(name for name in options if name not in taken)

    def declaration(self) -> py.Class | None:
        """The Enum's class, or None if no member has been used."""
        values: dict[str, list[str]] = defaultdict(list)
        for destination, name in self._members.items():
            values[name.upper()].append(destination)
        body: py.Suite = [
            py.Assign(py.Name(name), py.Constant(" or ".join(values[name])))
            for name in sorted(values)
        ]
        summary = "Where the caller of a function goes on."
        return py.Class(ENUM, py.Name("Enum"), body, summary) if body else None


def _destinations(family: list[cfg.Outcome]) -> list[str]:
    """A different text for each outcome."""
    places = [_place(final(outcome)) for outcome in family]
    ways = [places[:position].count(place) for position, place in enumerate(places)]
    return [
        f"{place}, way {way + 1}" if way else place for place, way in zip(places, ways, strict=True)
    ]


def _place(outcome: cfg.Outcome) -> str:
    if outcome is None:
        return "RETURN"
    return "the end" if outcome.place == cfg.AFTER_ALL else f"line {outcome.place}"
