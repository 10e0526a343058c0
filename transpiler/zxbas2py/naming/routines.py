"""A name for each routine, different from every other name in the module."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import pairwise

from zxbas2py.analysis.scopes import Scope, Scopes
from zxbas2py.ir import cfg, nested
from zxbas2py.naming.descriptions import Description
from zxbas2py.naming.summary import Summaries
from zxbas2py.naming.titles import Titles, short_title
from zxbas2py.naming.topics import is_game
from zxbas2py.naming.words import phrase
from zxbas2py.syntax.tree import Place

_LONGEST_NAME = 56
# The forms of the names that generated code makes for FNs, lines, loops and temporaries.
_GENERATED = re.compile(
    r"fn_|line_\d|left_early|subscript_|colour_\d|new_.$|[a-z]_(str|array|limit|step|loop|first)$"
)
_FIXED = {cfg.Role.MAIN: "main", cfg.Role.SAVED_VARIABLES: "saved_variables"}


def line_name(place: Place, prefix: str = "line") -> str:
    if place == cfg.AFTER_ALL:
        return "the_end"
    return f"{prefix}_{str(place).replace(':', '_')}"


class RoutineNamer:
    def __init__(
        self,
        graph: cfg.Graph,
        scopes: Scopes,
        titles: Titles,
        variable: Callable[[str], str],
    ) -> None:
        """`variable` gives the word by which a name mentions a variable."""
        outline = scopes.uses.outline
        routines = [r for r in cfg.routines_of(graph) if r.role is not cfg.Role.TABLE]
        self._routines = routines
        self._summaries = summaries = Summaries(outline)
        self._describe = partial(Description, variable=variable, in_game=is_game(outline))
        self._handlers = {graph.resumed.get(Place(line)) for line in scopes.uses.facts.handlers}
        self._keys: dict[cfg.Routine, set[str]] = defaultdict(set)
        self._before: dict[cfg.Routine, list[cfg.Routine]] = defaultdict(list)
        self._called_after: dict[cfg.Routine, list[cfg.Routine]] = defaultdict(list)
        self._callers: dict[cfg.Routine, list[cfg.Routine]] = defaultdict(list)
        for routine in routines:
            for following in summaries[routine].goes_to:
                self._before[following].append(routine)
            for callee in summaries[routine].calls:
                self._callers[callee].append(routine)
            for earlier, later in pairwise(summaries[routine].calls):
                self._called_after[later].append(earlier)
            for reached, keys in summaries[routine].keys.items():
                self._keys[reached] |= keys
        self._titles = {routine: titles.at(routine.entry.place) for routine in routines}
        self._descriptions = {r: self._describe(summaries[r], scope=scopes[r]) for r in routines}
        self._plain = {routine: self._plain_name(routine) for routine in routines}
        self._bearers = Counter(self._plain.values())

    def names(self, taken: Collection[str]) -> dict[cfg.Routine, str]:
        names = {r: _FIXED[r.role] for r in self._routines if r.role in _FIXED}
        used = {*taken, *names.values()}
        alike: dict[str, list[cfg.Routine]] = defaultdict(list)
        for routine in self._routines:
            if routine not in names:
                alike[self._wanted(routine)].append(routine)
        for wanted, group in sorted(alike.items(), key=lambda pair: len(pair[1])):
            for routine, options in self._told_apart(wanted, group).items():
                free = (n for n in options if n not in used and not _GENERATED.match(n))
                names[routine] = next(free, None) or unused(numbered(routine), used)
                used.add(names[routine])
        return names

    def landmark(self, block: cfg.Block) -> str:
        """A name for a place within a routine, if it is plainly an ending, a menu or a set-up."""
        if isinstance(block.exit, cfg.Halt) and not block.steps:
            return "stop"
        return self._from(block).landmark()

    def first_words(self, block: cfg.Block) -> str:
        """A name for a place within a routine, from what is asked or said there."""
        return self._from(block).first_words()

    def opening(self, block: cfg.Block) -> str:
        """A name for a place within a routine, from whatever is done there."""
        return self._from(block).name()

    def _from(self, block: cfg.Block) -> Description:
        return self._describe(self._summaries.from_block(block), scope=Scope(()))

    def _plain_name(self, routine: cfg.Routine) -> str:
        if routine.role is cfg.Role.MAIN:
            return ""
        titles = self._titles[routine]
        return short_title(titles[0]) if titles else self._descriptions[routine].name()

    def _wanted(self, routine: cfg.Routine) -> str:
        """A routine that does next to nothing itself is named for those that it runs."""
        summary = self._summaries[routine]
        if routine in self._handlers and not self._titles[routine] and not self._before[routine]:
            return "on_error"
        does_nothing = not any(action.own for action in summary.actions)
        if self._titles[routine] or not does_nothing or summary.counters:
            return self._plain[routine]
        for verb, others in ("call", summary.calls), ("go_to", summary.goes_to):
            names = [self._plain.get(other, "") for other in dict.fromkeys(others)]
            if len(names) == 1 and names[0] and self._bearers[names[0]] == 1:
                return f"{verb}_{names[0]}"
            if names:
                return self._plain[routine]
        return "just_return" if routine.body or not routine.is_state else "finish"

    def _told_apart(self, wanted: str, group: list[cfg.Routine]) -> dict[cfg.Routine, list[str]]:
        """For each routine, names that no other of the group could have.

        The first keeps the plain name if that is a title, or if nothing sets it apart.
        """
        if not wanted:
            return {routine: [] for routine in group}
        if len(group) == 1:
            return {group[0]: [wanted, *self._variants(group[0], wanted)]}
        variants = {routine: self._variants(routine, wanted) for routine in group}
        counts = Counter(name for names in variants.values() for name in names)
        found = {}
        for routine, names in variants.items():
            own = [name for name in names if counts[name] == 1]
            # A name from its neighbours says less than the plain one does.
            inner = [name for name in own if not re.search("_(before|after|for)_", name)]
            is_first_title = routine is group[0] and self._titles[routine]
            found[routine] = [wanted, *own] if is_first_title else [*inner, wanted, *own]
        return found

    def _variants(self, routine: cfg.Routine, wanted: str) -> list[str]:
        description = self._descriptions[routine]
        names = [phrase(title, 9, _LONGEST_NAME) for title in self._titles[routine]]
        if self._titles[routine]:
            if self._bearers[wanted] == 1:  # a variable or a word of Python's has the name
                verb = "show" if description.name().startswith("show_") else "handle"
                names.append(f"{verb}_{wanted}")
            names.append(description.name())
        elif wanted == "on_error" and self._plain[routine]:
            names.append(f"on_error_{self._plain[routine]}")
        keys = self._keys[routine]
        endings = [f"on_key_{key}" for key in keys if key and len(keys) == 1]
        endings += [*description.details(), *self._neighbours(routine)]
        known = set(wanted.split("_"))
        if "and" in known:  # three things in a row are too many
            endings = [ending for ending in endings if not ending.startswith("and_")]
        names += [f"{wanted}_{e}" for e in endings if not set(e.split("_")[1:] or [e]) <= known]
        return [n for n in dict.fromkeys(names) if n and n != wanted and len(n) <= _LONGEST_NAME]

    def _neighbours(self, routine: cfg.Routine) -> Iterator[str]:
        for word, others in (
            ("before", self._summaries[routine].goes_to),
            ("after", self._before[routine]),
            ("for", self._callers[routine]),
            ("after", self._called_after[routine]),
        ):
            name = self._plain.get(others[0], "") if len(set(others)) == 1 else ""
            if name and self._bearers[name] == 1 and "_and_" not in name:
                yield f"{word}_{name}"


def unused(name: str, used: Collection[str]) -> str:
    while name in used:
        name += "_"
    return name


def numbered_names(graph: cfg.Graph) -> dict[cfg.Routine, str]:
    """A different name for each routine, from its line alone."""
    names: dict[cfg.Routine, str] = {}
    for routine in cfg.routines_of(graph):
        if routine.role is not cfg.Role.TABLE:
            names[routine] = _FIXED.get(routine.role) or unused(numbered(routine), names.values())
    return names


def numbered(routine: cfg.Routine) -> str:
    if routine.role is cfg.Role.SUBROUTINE:
        return line_name(routine.entry.place, "sub")
    loops = routine.body and isinstance(routine.body[0], nested.While | nested.For)
    return line_name(routine.entry.place, "loop" if loops and not routine.is_state else "line")
