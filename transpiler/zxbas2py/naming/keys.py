"""How a names file says which routine it means: by its line, or by our name for it."""

import re
from collections.abc import Collection, Mapping

from zxbas2py.ir import cfg
from zxbas2py.ir.outline import Outline
from zxbas2py.naming.file import problem
from zxbas2py.naming.outdated import find_outdated
from zxbas2py.naming.summary import Summary
from zxbas2py.notices import Notice
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place

_PLACE = re.compile(r"([0-9]{1,5})(?::([0-9]{1,3}))?")


class RoutineKeys:
    def __init__(self, numbered: Mapping[cfg.Routine, str], outline: Outline) -> None:
        """`numbered` has the name that each routine takes from its line."""
        self._outline = outline
        self._numbered = {r: name for r, name in numbered.items() if r.role is not cfg.Role.MAIN}
        # If several begin at one place, it stands for the first, or for the one that GO SUB calls.
        ranked = sorted(self._numbered, key=lambda routine: routine.role is not cfg.Role.SUBROUTINE)
        self._by_place = {routine.entry.place: routine for routine in reversed(ranked)}
        self.warnings: list[Notice] = []

    def _at(self, key: str) -> cfg.Routine | None:
        """A line is looked up as GO SUB would, so a key outlasts a new first line or a REM."""
        if not (place := _PLACE.fullmatch(key)):
            return None
        outline = self._outline
        if place[2]:
            return self._by_place.get(Place(int(place[1]), int(place[2])))
        for index in range(outline.at_line(int(place[1])), outline.end):
            statement = outline.statements[index]
            if routine := self._by_place.get(outline.places[index]):
                return routine
            is_passive = isinstance(statement, tree.Rem | tree.DefFn)
            if not is_passive and tree.keyword_of(statement) != "DATA":
                break
        return None

    def best(self) -> dict[cfg.Routine, str]:
        """The line that the program jumps to, or else the first line, or else the numbered name."""
        lines = [str(place) for place in self._by_place]
        for statement in self._outline.statements:
            match statement:
                case tree.Command("GO SUB" | "GO TO", (tree.Number(int(line)),)):
                    lines.append(str(line))
        return self._numbered | {routine: line for line in lines if (routine := self._at(line))}

    def find_all(
        self,
        keys: Collection[str],
        ours: Mapping[cfg.Routine, str],
        summaries: Mapping[cfg.Routine, Summary],
    ) -> dict[cfg.Routine, str]:
        """The key for each routine that one of them means. The others give warnings."""
        by_name = {name: r for r in self._numbered for name in (self._numbered[r], ours[r])}
        by_name |= {name.replace("_line_", "_"): r for name, r in by_name.items()}  # as in 0.1
        found: dict[cfg.Routine, str] = {}
        for key in keys:
            if (routine := self._at(key)) and found.setdefault(routine, key) != key:
                raise problem(f"{found[routine]!r} and {key!r} are the same routine")
        for key in keys:
            if key in by_name:
                found.setdefault(by_name[key], key)
        for key in [key for key in keys if key not in found.values()]:
            left = {r: summaries[r] for r in self._numbered if r in summaries and r not in found}
            text = f"the program has no {'other ' * (key in by_name)}routine {key!r}"
            if key.isidentifier() and (routine := find_outdated(key, left)):
                found[routine] = key
                text = f"{key!r} is an outdated name, and is taken for {self.best()[routine]!r}"
            self.warnings.append(Notice("unused name", f"in the names file: {text}"))
        return found
