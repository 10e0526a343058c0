"""How a names file says which routine it means: by its line, or by our name for it."""

import re
from collections.abc import Collection, Mapping

from zxbas2py.ir import cfg
from zxbas2py.ir.outline import Outline
from zxbas2py.naming.file import ChosenNames, problem
from zxbas2py.naming.routines import numbered, unused
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place

_PLACE = re.compile(r"([0-9]{1,5})(?::([0-9]{1,3}))?")


class RoutineKeys:
    def __init__(self, names: Mapping[cfg.Routine, str], outline: Outline) -> None:
        self._names, self._outline = names, outline
        others = [routine for routine in names if routine.role is not cfg.Role.MAIN]
        self._by_name = {names[routine]: routine for routine in others}
        # If several begin at one place, it stands for the first, or for the one that GO SUB calls.
        others.sort(key=lambda routine: routine.role is not cfg.Role.SUBROUTINE)
        self._by_place = {routine.entry.place: routine for routine in reversed(others)}

    def find(self, key: str) -> cfg.Routine | None:
        """A line is looked up as GO SUB would, so a key outlasts a new first line or a REM."""
        if not (place := _PLACE.fullmatch(key)):
            return self._by_name.get(key)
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
        """The line that the program jumps to, or else the first line, or else the name."""
        keys = {routine: name for name, routine in self._by_name.items()}
        lines = [str(place) for place in self._by_place]
        for statement in self._outline.statements:
            match statement:
                case tree.Command("GO SUB" | "GO TO", (tree.Number(int(line)),)):
                    lines.append(str(line))
        keys.update((routine, line) for line in lines if (routine := self.find(line)))
        return keys

    def renamed(self, reader: ChosenNames, variables: Collection[str]) -> dict[cfg.Routine, str]:
        """A name of ours gives way to the reader's, so that a mend cannot make a clash."""
        chosen, given = reader.routines, {*reader.given, *variables}
        keys: dict[cfg.Routine, str] = {}
        for key in chosen:
            if (routine := self.find(key)) and keys.setdefault(routine, key) != key:
                raise problem(f"{keys[routine]!r} and {key!r} are the same routine")
        ours = dict(self._names)
        for routine, name in self._names.items():
            if name in given and name != "main":
                ours[routine] = unused(numbered(routine), {*given, *ours.values()})
        return ours | {routine: chosen[key] for routine, key in keys.items()}
