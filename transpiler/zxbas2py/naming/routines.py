"""A name for each routine, different from every other name in the module."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping

from zxbas2py.analysis.scopes import Scopes
from zxbas2py.ir import cfg, nested
from zxbas2py.naming.callers import Edge
from zxbas2py.naming.docstrings import docstring
from zxbas2py.naming.roles import Description
from zxbas2py.naming.summary import Summaries
from zxbas2py.naming.titles import Titles
from zxbas2py.naming.variables import Variables
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.language.keyboards import FIRE

# The forms of the names that generated code makes for FNs, lines, loops and temporaries.
GENERATED = re.compile(
    r"fn_|(line|loop|sub|colour)_\d|should_|subscript_"
    r"|([a-z]|char)_(str|array|limit|step|loop|first)(_first)?$"
)
_FIXED = {cfg.Role.MAIN: "main", cfg.Role.SAVED_VARIABLES: "saved_variables"}


class RoutineNamer:
    def __init__(
        self,
        graph: cfg.Graph,
        scopes: Scopes,
        summaries: Summaries,
        titles: Titles,
        choices: Mapping[Edge, str],
        variables: Variables,
    ) -> None:
        self._scopes, self._summaries, self._variables = scopes, summaries, variables
        self._titles, self._choices = titles, choices
        self._facts, self._outline = scopes.uses.facts, scopes.uses.outline
        self._handlers = {graph.resumed.get(Place(line)) for line in self._facts.handlers}

    def names(self, routines: Collection[cfg.Routine], taken: set[str]) -> dict[cfg.Routine, str]:
        """The sure names. A routine whose names are all taken adds its line to the first."""
        names: dict[cfg.Routine, str] = {}
        unnamed = [routine for routine in routines if routine.role not in _FIXED]
        for routine in sorted(unnamed, key=lambda each: -len(self._summaries[each].actions)):
            options = [n for n in self._options(routine) if n and not GENERATED.match(n)]
            if not options:
                continue
            if options[0] in taken and options[0] not in names.values():  # a variable, or Python's
                options[0] = f"handle_{options[0]}"
            placed = unused(line_name(routine.entry.place, f"{options[0]}_line"), taken)
            names[routine] = next((name for name in options if name not in taken), placed)
            taken.add(names[routine])
        return names

    def _options(self, routine: cfg.Routine) -> Iterator[str]:
        """Best first. Any may be empty."""
        place, places = routine.entry.place, _places(routine)
        entry = self._titles.index_of(place)
        ways_in = [e for e in self._ways_in(entry) if self._outline.places[e[0]] not in places]
        if routine.role is cfg.Role.SUBROUTINE or self._titles.covers(place, places):
            yield self._titles.at(place)
        yield next(filter(None, (self._titles.of_jump(source) for source, _ in ways_in)), "")
        if routine in self._handlers:
            yield "on_error"
        choices = {self._choices.get(edge, "") for edge in ways_in}
        description, onward = self._description(routine), map(self._description, _onward(routine))
        role = "" if choices == {FIRE} else description.role()  # a shot's flight may read the keys
        plays = "instructions" in role and any("play" in other.role() for other in onward)
        yield f"{role}_and_play" if plays else role
        yield choices.pop() if len(choices) == 1 else ""
        yield "" if role else description.activity()

    def _description(self, routine: cfg.Routine) -> Description:
        return Description(self._summaries[routine], self._variables, self._kept(routine))

    def _ways_in(self, entry: int | None) -> Iterator[Edge]:
        """The edges that lead to a statement, or to the REMs above it."""
        targets = [] if entry is None else [entry]
        for target in targets:
            sources = self._facts.predecessors[target]
            for source in sorted(each for each in sources if each < self._outline.end):
                if not isinstance(self._outline.statements[source], tree.Rem):
                    yield source, target
                elif source not in targets:
                    targets.append(source)

    def _kept(self, routine: cfg.Routine) -> set[str]:
        """The variables that other routines may see after this one has set them."""
        scope = self._scopes[routine]
        passed = (name for callee in _onward(routine) for name in self._scopes[callee].parameters)
        return {*scope.fields, *scope.results, *passed} - self._scopes.constants

    def docstring(self, routine: cfg.Routine, word: Callable[[str], str]) -> str:
        lines = {place.line for place in _places(routine)}
        kept = self._kept(routine)
        return docstring(self._summaries[routine], lines, word, kept) if lines else ""

    def at(self, block: cfg.Block) -> Description:
        """The description of a place within a routine."""
        summary = self._summaries.from_block(block)
        return Description(summary, self._variables, self._scopes.uses.names)


def _onward(routine: cfg.Routine) -> list[cfg.Routine]:
    return [each.callee for each in cfg.exits_in(routine.blocks, cfg.Transfer) if not each.line]


def _places(routine: cfg.Routine) -> set[Place]:
    return {part.place for block in routine.blocks for part in block.parts if part.place}


def line_name(place: Place, prefix: str = "line") -> str:
    if place == cfg.AFTER_ALL:
        return "the_end"
    return f"{prefix}_{str(place).replace(':', '_')}"


def unused(name: str, used: Collection[str]) -> str:
    while name in used:
        name += "_"
    return name


def numbered_names(graph: cfg.Graph) -> dict[cfg.Routine, str]:
    """A different name for each routine, from its line alone."""
    names: dict[cfg.Routine, str] = {}
    used: set[str] = set()
    for routine in cfg.routines_of(graph):
        if routine.role is not cfg.Role.TABLE:
            names[routine] = _FIXED.get(routine.role) or unused(_numbered(routine), used)
            used.add(names[routine])
    return names


def _numbered(routine: cfg.Routine) -> str:
    if routine.role is cfg.Role.SUBROUTINE:
        return line_name(routine.entry.place, "sub")
    loops = routine.body and isinstance(routine.body[0], nested.While | nested.For)
    return line_name(routine.entry.place, "loop" if loops and not routine.is_state else "line")
