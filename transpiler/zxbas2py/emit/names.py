"""The Python name of each variable, FN and routine: the reader's if there is one, or else ours."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager

from zxbas2py.advice.keys.paths import Paths
from zxbas2py.advice.keys.probe import Probe
from zxbas2py.advice.keys.reactions import Reactions
from zxbas2py.analysis.scopes import Scopes
from zxbas2py.ir import cfg
from zxbas2py.naming.callers import choice_names
from zxbas2py.naming.destinations import Destinations
from zxbas2py.naming.file import (
    RESERVED,
    RESERVED_FOR_FUNCTIONS,
    ChosenNames,
    Row,
    check_free,
    problem,
    write_names,
)
from zxbas2py.naming.keys import RoutineKeys
from zxbas2py.naming.routines import RoutineNamer, line_name, numbered_names, unused
from zxbas2py.naming.summary import Summaries, Summary
from zxbas2py.naming.titles import Titles
from zxbas2py.naming.variables import Caption, Variables
from zxbas2py.notices import Notice
from zxruntime.modules.python_names import spellings
from zxruntime.values import names as runtime

CLASS, INSTANCE = "Game", "game"


class Names:
    def __init__(
        self,
        graph: cfg.Graph,
        scopes: Scopes,
        labels: Mapping[int, str],
        keys: Mapping[str, str],
        chosen: ChosenNames,
    ) -> None:
        """`labels` are the listing's, by line. `keys` are those that the module declares."""
        uses, self._chosen = scopes.uses, chosen
        self._outline = outline = uses.outline
        self._loop_parts = uses.loop_parts
        self._basic = sorted(uses.facts.context.shapes.names)
        self._parameters = {name for fn in outline.functions.values() for name in fn.parameters}
        self._numbers = {*self._basic, *self._parameters}
        self.warnings: list[Notice] = []
        self.captions: Mapping[str, Caption] = {}
        self._routines: dict[cfg.Routine, str] = {}
        self._roles: dict[str, str] = {}
        self._summaries: dict[cfg.Routine, Summary] = {}
        self._docstrings: dict[cfg.Routine, str] = {}
        self._destinations: Destinations | None = None

        numbered = numbered_names(graph)
        self._routines |= numbered
        self._keys = RoutineKeys(numbered, outline)
        with self._guessing():
            self._guess(graph, scopes, labels, keys)
        self._apply_chosen(numbered)
        self._check()
        self.warnings += [*self._unknown_keys(), *self._keys.warnings]

    def _guess(
        self, graph: cfg.Graph, scopes: Scopes, labels: Mapping[int, str], keys: Mapping[str, str]
    ) -> None:
        """Choose our own names, which do not depend on the reader's."""
        facts, routines = scopes.uses.facts, list(self._routines)
        probe = Probe(facts)
        summaries, titles = Summaries(self._outline, probe.reads_keys), Titles(facts, labels)
        self._summaries = {routine: summaries[routine] for routine in routines}
        variables = Variables(self._summaries.values(), self._outline, facts.context.shapes)
        taken = {*map(self._own_name, self._numbers), *RESERVED_FOR_FUNCTIONS}
        roles = variables.roles(taken)
        self._roles = {old: new for old, new in roles.items() if new not in self._chosen.given}
        self.captions = variables.captions

        reactions = Reactions(facts, Paths(facts), probe)
        choices = choice_names(facts, reactions, self._summaries.values(), keys)
        namer = RoutineNamer(graph, scopes, summaries, titles, choices, variables.word)
        self._routines |= namer.names(routines, {*taken, *roles.values(), *self._routines.values()})
        self._destinations = Destinations(graph, titles, namer, self._routines)
        for routine in routines[1:] if not graph.flat else ():
            if self._routines[routine].rstrip("_")[-1].isdigit():
                self._docstrings[routine] = namer.docstring(routine, self.variable)

    def _apply_chosen(self, numbered: Mapping[cfg.Routine, str]) -> None:
        """A name of ours gives way to the reader's, so that a mend cannot make a clash."""
        chosen, routines = self._chosen, self._routines
        keys = self._keys.find_all(chosen.routines, routines, self._summaries)
        given = {*chosen.given, *map(self.variable, self._loop_parts)}
        for routine, name in routines.items():
            if routine in keys:
                routines[routine] = chosen.routines[keys[routine]]
            elif name in given and name != "main":
                routines[routine] = unused(numbered[routine], {*given, *routines.values()})

    @contextmanager
    def _guessing(self) -> Iterator[None]:
        """A module is right under any names, so a fault in choosing them costs only the names."""
        try:
            yield
        except Exception as error:
            text = f"some names are line numbers, owing to a fault in zxbas2py: {error!r:.200}"
            if not self.warnings:
                self.warnings.append(Notice("naming", text))

    def variable(self, name: str) -> str:
        if name in self._loop_parts and self._loop_parts[name][0] in self._chosen.variables:
            counter, part = self._loop_parts[name]
            return part.of(self.variable(counter))
        if "_" in name and name not in self._loop_parts:  # a temporary, such as new_x
            return unused(name, self._chosen.given)
        return self._chosen.variables.get(name) or self._roles.get(name) or self._own_name(name)

    def renamed(self, among: Container[str]) -> dict[str, str]:
        """The BASIC name for each of these Python names that does not spell it."""
        pairs = sorted((self.variable(name), name) for name in self._basic)
        return {new: old for new, old in pairs if new in among and new not in spellings(old)[0]}

    def parameter(self, name: str) -> str:
        """A FN's parameter is not the variable of the same letter."""
        return self._own_name(name)

    def function(self, name: str) -> str:
        own = runtime.FUNCTION_PREFIX + runtime.python_name(name)
        return self._chosen.functions.get(name, own)

    def routine(self, routine: cfg.Routine) -> str:
        return self._routines[routine]

    def docstring(self, routine: cfg.Routine) -> str:
        """Empty unless our name for the routine ends with its line."""
        return self._docstrings.get(routine, "")

    def outcome(self, outcome: cfg.Block) -> list[str]:
        """The names that an outcome may take, best first. The last is its line."""
        guesses = []
        with self._guessing():
            guesses = self._destinations.names(outcome) if self._destinations else []
        return [*guesses, line_name(outcome.place)]

    def as_file(self) -> str:
        """A names file that gives every name as it is."""
        comments = {name: caption.comment for name, caption in self.captions.items()}
        return write_names(
            [Row(name, self.variable(name), comments.get(name, "")) for name in self._basic],
            [Row(name, self.function(name)) for name in self._outline.functions],
            [Row(key, self._routines[routine]) for routine, key in self._keys.best().items()],
        )

    def _own_name(self, name: str) -> str:
        if name.endswith("()") and name[:-2] not in self._numbers:
            return name[:-2]
        python = runtime.python_name(name)
        return python + "_" if python in RESERVED and "_" not in python else python

    def _check(self) -> None:
        """Refuse a name of the reader's that is needed for something else."""
        chosen, functions = self._chosen, self._outline.functions
        variables = [*self._basic, *self._loop_parts]
        owners = [(self.variable(name), f"the variable {name}") for name in variables]
        owners += [(self.function(name), f"FN {name}") for name in functions]
        owners += [
            (name, f"the routine at line {routine.entry.place}")
            for routine, name in self._routines.items()
            if routine.role is not cfg.Role.MAIN
        ]
        owners += [
            (self.parameter(name), f"the FN parameter {name}")
            for name in self._parameters
            if name not in self._basic or self.variable(name) != self.parameter(name)
        ]
        given = chosen.given
        first: dict[str, str] = {}
        for name, meaning in owners:
            if name in given:
                check_free(name, meaning, is_function=not meaning.startswith("the variable"))
            if first.setdefault(name, meaning) != meaning:
                raise problem(f"{first[name]} and {meaning} would both be called {name!r}")

    def _unknown_keys(self) -> Iterator[Notice]:
        chosen, functions = self._chosen, self._outline.functions
        unknown = [f"variable {name!r}" for name in chosen.variables if name not in self._basic]
        unknown += [f"FN {name!r}" for name in chosen.functions if name not in functions]
        for what in unknown:
            yield Notice("unused name", f"in the names file: the program has no {what}")
