"""The Python name of each variable, FN and routine: the reader's if there is one, or else ours."""

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from zxbas2py.advice.keys.reactions import Reactions
from zxbas2py.analysis.scopes import Scopes
from zxbas2py.emit import python as py
from zxbas2py.ir import cfg
from zxbas2py.naming import file as names_file
from zxbas2py.naming.callers import choice_names
from zxbas2py.naming.destinations import Destinations
from zxbas2py.naming.file import RESERVED, RESERVED_FOR_FUNCTIONS, ChosenNames, Row
from zxbas2py.naming.keys import RoutineKeys
from zxbas2py.naming.routines import RoutineNamer, line_name, numbered_names, unused
from zxbas2py.naming.summary import Summaries, Summary
from zxbas2py.naming.titles import Titles
from zxbas2py.naming.variables import Caption, Variables
from zxbas2py.notices import Notice
from zxruntime.modules.python_names import spellings
from zxruntime.values import names as runtime

CLASS, INSTANCE = "Game", "game"
CONSTANT = "constant "  # begins a constant's name until `spelling.py` settles it


class Names:
    def __init__(
        self,
        graph: cfg.Graph,
        scopes: Scopes,
        labels: Mapping[int, str],
        reactions: Reactions,
        keys: Mapping[str, str],
        chosen: ChosenNames,
    ) -> None:
        """`labels` are the listing's, by line. `keys` are those that the module declares."""
        uses, self._chosen = scopes.uses, ChosenNames()
        self.given: set[str] = set()  # by the reader
        self._outline = outline = uses.outline
        self._loop_parts = uses.loop_parts
        self._basic = sorted(uses.facts.context.shapes.names)
        self._parameters = {name for fn in outline.functions.values() for name in fn.parameters}
        self._numbers = {*self._basic, *self._parameters}
        self.warnings: list[Notice] = []
        self.captions: Mapping[str, Caption] = {}
        self._roles: dict[str, dict[cfg.Routine | None, str]] = {}
        # One node stands for a constant wherever it is used.
        self.constants = {name: py.Name(CONSTANT + name) for name in sorted(scopes.constants)}
        self._summaries: dict[cfg.Routine, Summary] = {}
        self.docstrings: dict[cfg.Routine, str] = {}  # where our name ends with its line
        self._destinations: Destinations | None = None

        numbered = numbered_names(graph)
        self.routines = dict(numbered)
        self._keys = RoutineKeys(numbered, outline)
        namer = None
        with self._guessing():
            namer = self._guess(graph, scopes, Titles(uses.facts, labels), reactions, keys)
        # A row that only gives a variable its own letters, as we would list it, is no choice.
        plain = {(n, n.rstrip("$()")) for n in self._basic if self._listed(n) == n.rstrip("$()")}
        rows = (row for row in chosen.variables.items() if row not in plain)
        self._chosen = replace(chosen, variables=dict(rows))
        self.given = self._chosen.given
        for routine, name in self.routines.items():
            if namer and not graph.flat and name.rstrip("_")[-1].isdigit():
                with self._guessing():
                    word = partial(self.word, routine=routine)
                    self.docstrings[routine] = namer.docstring(routine, word)
        self._apply_chosen(numbered)
        self._check()
        unknown = [f"variable {n!r}" for n in self._chosen.variables if n not in self._basic]
        unknown += [f"FN {name!r}" for name in chosen.functions if name not in outline.functions]
        texts = (f"in the names file: the program has no {what}" for what in unknown)
        self.warnings += [*(Notice("unused name", text) for text in texts), *self._keys.warnings]

    def _guess(
        self,
        graph: cfg.Graph,
        scopes: Scopes,
        titles: Titles,
        reactions: Reactions,
        keys: Mapping[str, str],
    ) -> RoutineNamer:
        """Choose our own names, which do not depend on the reader's."""
        facts, routines = scopes.uses.facts, list(self.routines)
        summaries = Summaries(self._outline, reactions.probe.reads_keys)
        self._summaries = {routine: summaries[routine] for routine in routines}
        variables = Variables(self._summaries, scopes, summaries.counting)
        taken = {*map(self.own_name, self._numbers), *RESERVED_FOR_FUNCTIONS}
        self._roles = variables.roles(taken)
        taken.update(role for roles in self._roles.values() for role in roles.values())
        self.captions = variables.captions

        choices = choice_names(facts, reactions, self._summaries.values(), keys)
        namer = RoutineNamer(graph, scopes, summaries, titles, choices, variables)
        self.routines |= namer.names(routines, {*taken, *self.routines.values()})
        self._destinations = Destinations(graph, titles, namer, self.routines)
        return namer

    def _apply_chosen(self, numbered: Mapping[cfg.Routine, str]) -> None:
        """A name of ours gives way to the reader's, so that a mend cannot make a clash."""
        chosen, routines = self._chosen, self.routines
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

    def variable(self, name: str, routine: cfg.Routine | None = None) -> str:
        """A variable that is private to a routine may have a role of its own there."""
        if name in self._loop_parts and self._loop_parts[name][0] in self._chosen.variables:
            counter, part = self._loop_parts[name]
            return part.of(self.variable(counter))
        if "_" in name and name not in self._loop_parts:  # a temporary, such as i_first
            return unused(name, self.given)
        roles = self._roles.get(name, {})
        role = roles.get(routine, roles.get(None, ""))
        ours = role if role and role not in self.given else self.own_name(name)
        return self._chosen.variables.get(name, ours)

    def all_of(self, name: str) -> set[str]:
        return {self.variable(name, routine) for routine in self._roles.get(name, [None])}

    def word(self, name: str, routine: cfg.Routine | None = None) -> str:
        """What a comment calls a variable. Its suffix is not settled yet, so that is BASIC's."""
        python = self.variable(name, routine)
        return name if python == runtime.python_name(name) and name[-1] in "$)" else python

    def _listed(self, name: str) -> str:
        """A variable's name in a names file. Its letter stands for whatever suits each scope."""
        python, *others = self.all_of(name)
        is_own = others or python == self.own_name(name) and python not in self.given
        return name.rstrip("$()") if is_own else python

    def renamed(self, among: Container[str]) -> dict[str, str]:
        """The BASIC name for each of these Python names that does not spell it."""
        pairs = sorted((new, old) for old in self._basic for new in self.all_of(old))
        return {new: old for new, old in pairs if new in among and new not in spellings(old)[0]}

    def function(self, name: str) -> str:
        own = runtime.FUNCTION_PREFIX + runtime.python_name(name)
        return self._chosen.functions.get(name, own)

    def outcome(self, outcome: cfg.Block) -> list[str]:
        """The names that an outcome may take, best first. The last is its line."""
        guesses = []
        with self._guessing():
            guesses = self._destinations.names(outcome) if self._destinations else []
        return [*guesses, line_name(outcome.place)]

    def as_file(self) -> str:
        """A names file that gives every name as it is."""
        comments = {name: caption.comment for name, caption in self.captions.items()}
        return names_file.write_names(
            [Row(name, self._listed(name), comments.get(name, "")) for name in self._basic],
            [Row(name, self.function(name)) for name in self._outline.functions],
            [Row(key, self.routines[routine]) for routine, key in self._keys.best().items()],
        )

    def own_name(self, name: str) -> str:
        """A name from the BASIC's letters alone, as a FN's parameter always has."""
        if name.endswith("()") and name[:-2] not in self._numbers:
            return name[:-2]
        python = runtime.python_name(name)
        return python + "_" if python in RESERVED and "_" not in python else python

    def _check(self) -> None:
        """Refuse a name of the reader's that is needed for something else."""
        variables = [*self._basic, *self._loop_parts]
        owners = [(new, f"the variable {old}") for old in variables for new in self.all_of(old)]
        owners += [(self.function(name), f"FN {name}") for name in self._outline.functions]
        owners += [
            (name, f"the routine at line {routine.entry.place}")
            for routine, name in self.routines.items()
            if routine.role is not cfg.Role.MAIN
        ]
        owners += [
            (self.own_name(name), f"the FN parameter {name}")
            for name in self._parameters
            if name not in self._basic or self.own_name(name) not in self.all_of(name)
        ]
        first: dict[str, str] = {}
        for name, meaning in owners:
            if name in self.given:
                is_function = not meaning.startswith("the variable")
                names_file.check_free(name, meaning, is_function=is_function)
            if (other := first.setdefault(name, meaning)) != meaning:
                raise names_file.problem(f"{other} and {meaning} would both be called {name!r}")
