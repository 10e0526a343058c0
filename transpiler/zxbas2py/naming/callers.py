"""Names from the way into a routine: the menu entry, key or typed word that leads there."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from zxbas2py.advice.keys.reactions import Reactions
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir.outline import Outline
from zxbas2py.naming.summary import Kind, Summary
from zxbas2py.naming.topics import MENU_ENTRY
from zxbas2py.naming.words import first_clause, is_word, phrase
from zxbas2py.syntax import tree
from zxruntime.language.keyboards import DIRECTIONS, FIRE, named_keys

Edge = tuple[int, int]  # from one statement to another, by their indexes
_NEAR = 8  # statements between two entries of one menu, or two tests of one choice


class _Test(NamedTuple):
    """An IF that picks out some keys or answers."""

    statement: int
    choices: set[str]
    is_of_keys: bool


def choice_names(
    facts: Facts, reactions: Reactions, summaries: Iterable[Summary], keys: Mapping[str, str]
) -> dict[Edge, str]:
    """A name for each edge that one choice of the player's takes. `keys` are the declared ones."""
    outline = facts.context.outline
    tests = list(_tests(facts, reactions))
    entries = _entries_by_test(tests, _menus(summaries, outline))
    characters = named_keys(outline.dialect)
    moves = {
        characters.get(key, key).lower(): FIRE if meaning == FIRE else f"move_{meaning}"
        for meaning in (*DIRECTIONS, FIRE)
        for key in keys.get(meaning, "").split()
    }
    names = {}
    for index, choices, is_of_keys in tests:
        options = [entries.get(index, "")]
        options += (moves.get(key, "") for key in sorted(choices) if is_of_keys)
        options += (f"handle_{word}" for word in sorted(choices) if _is_command(word))
        names[index, index + 1] = name = next(filter(None, options), "")
        for jump in range(index + 1, outline.next_line(index)):
            names.update(((jump, target), name) for target in facts.cases.get(jump, ()))
    return names


def _is_command(word: str) -> bool:
    return word.isascii() and word.isalpha() and is_word(word) and word not in ("yes", "no", "si")


def _tests(facts: Facts, reactions: Reactions) -> Iterator[_Test]:
    outline = facts.context.outline
    pressed: dict[int, set[str]] = defaultdict(set)
    for key, reaction in reactions.by_key.items():
        for index in reaction.tests:
            if index + 1 in reaction.branch:
                pressed[index].add(key.lower())
    asks = (item for item in outline.every(tree.Item) if item.kind in ("ASK", "LINE"))
    asked = {tree.target_name(item.arguments[0]) for item in asks}
    lets = [let for let in outline.every(tree.Let) if tree.names_in(let.value) & asked]
    asked.update(tree.target_name(let.target) for let in lets if tree.is_string(let.target))
    for index, statement in enumerate(outline.statements):
        match statement:
            case tree.Command("IF") if 0 < len(pressed[index]) <= 3:
                yield _Test(index, pressed[index], True)
            case tree.Command("IF", (condition,)) if answers := _answers(condition, asked):
                yield _Test(index, answers, False)


def _answers(condition: tree.Expr, asked: set[str]) -> set[str]:
    """The literals that an answer is compared with."""
    match condition:
        case tree.Binary("OR", left, right):
            return _answers(left, asked) | _answers(right, asked)
        case tree.Binary("=", answer, tree.Text(value) | tree.Number(value)):
            return {str(value).lower().strip()} if tree.names_in(answer) & asked else set()
    return set()


def _menus(summaries: Iterable[Summary], outline: Outline) -> dict[int, dict[str, str]]:
    """The name for each key of each menu, by the statement at which the menu starts."""
    said = (action for summary in summaries for action in summary.of(Kind.SAY) if action.own)
    texts = dict.fromkeys(
        (bisect_left(outline.places, a.place), a.subject) for a in said if a.place
    )
    menus: dict[int, dict[str, str]] = {}
    start = last = -_NEAR - 1
    for index, text in sorted(texts, key=lambda pair: pair[0]):
        if entry := MENU_ENTRY.fullmatch(text):
            key, name = entry[1].lower(), phrase(first_clause(entry[2]))
            if index - last > _NEAR or key in menus[start]:
                start = index
            menus.setdefault(start, {})[key] = f"handle_{name}" if name.isalnum() else name
            last = index
    return menus


def _entries_by_test(tests: list[_Test], menus: dict[int, dict[str, str]]) -> dict[int, str]:
    """A run of tests takes the nearest free menu whose keys it tests: all, or all but one."""
    runs: list[list[_Test]] = []
    for test in tests:
        if not runs or test.statement - runs[-1][-1].statement > _NEAR:
            runs.append([])
        runs[-1].append(test)
    entries: dict[int, str] = {}
    for run in runs:
        tested = {choice for test in run for choice in test.choices}
        fitting = [
            start
            for start, menu in menus.items()
            if len(tested & menu.keys()) >= max(len(menu) - 1, len(tested) - 1, 2)
        ]
        above = [start for start in fitting if start < run[0].statement]
        if above or len(fitting) == 1:
            menu = menus.pop((above or fitting)[-1])
            entries |= {test.statement: menu.get(min(test.choices), "") for test in run}
    return entries
