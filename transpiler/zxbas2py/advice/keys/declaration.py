"""The keys that a module declares, by what they do."""

import re
from itertools import groupby
from string import ascii_letters

from zxbas2py.advice.keys.reactions import NEAR, Reaction, Reactions
from zxbas2py.advice.keys.steering import OPPOSITE, KeyPair, Steering
from zxbas2py.analysis.facts import Facts
from zxbas2py.ir.outline import Outline
from zxbas2py.syntax import tree
from zxruntime.language.keyboards import ANY, DIRECTIONS, FIRE, OTHER, command_keys, named_keys
from zxruntime.language.keywords import Effect, words_that

_MOST_BESIDE = 5  # with more keys than this beside the moves, they are an editor's commands
_USUAL_FIRE = " 0fm"
# A key that leads to one of these leaves the game, so it is not for firing.
_INTERRUPTIONS = words_that(Effect.ENDS | Effect.CLEARS | Effect.READS_PROGRAM)
_INTERRUPTIONS |= {"INPUT", "CLS", "COPY", "LPRINT"}
_ASKED_FOR = re.compile(r"\b(?i:press|hit|type|key|touch) +[\"'<(]*([A-Z]{3,})\b")
_SHORTEST_RANGE = 5


def declared_keys(facts: Facts, reactions: Reactions) -> dict[str, str]:
    """For each meaning, the names of its keys. An arrow presses the first of its direction's."""
    outline = facts.outline
    if not any(map(reactions.probe.reads_keys, outline.every(tree.Apply))):
        return {}
    tested = {key: reaction for key, reaction in reactions.by_key.items() if reaction.tests}
    meanings = _directions(Steering(facts, reactions.paths, reactions.probe), tested)
    meanings[FIRE] = _fire(outline, tested, meanings)
    meanings |= _keywords(outline, tested)
    taken = {key for keys in meanings.values() for key in keys}
    names = {character: name for name, character in named_keys(outline.dialect).items()}
    declared = {what: [names.get(key, key) for key in keys] for what, keys in meanings.items()}
    others = sorted(key for key in tested if key not in taken)
    if reactions.takes_text and set(ascii_letters) <= tested.keys():
        others = [key for key in others if not key.isalnum()]  # "any" says it
    declared[OTHER] = _with_ranges([key for key in others if key not in names])
    declared[OTHER] += [names[key] for key in others if key in names]
    if reactions.takes_text:
        declared[OTHER].append(ANY)
    return {what: " ".join(keys) for what, keys in declared.items() if keys}


def _directions(steering: Steering, tested: dict[str, Reaction]) -> dict[str, list[str]]:
    pairs = steering.pairs(tested)
    found: dict[str, list[str]] = {direction: [] for direction in DIRECTIONS}
    used: set[str] = set()

    def add(direction: str, key: str) -> None:
        if key not in used:
            used.add(key)
            found[direction].append(key)

    for pair in sorted(pairs, key=lambda pair: _rank(pair, pairs)):
        if used.isdisjoint((pair.first, pair.second)):
            add(pair.direction, pair.first)
            add(OPPOSITE[pair.direction], pair.second)
    for key, direction in steering.cursor_keys.items():
        is_delete = direction == "left" and tested.keys() & steering.cursor_keys == {key}
        if key in tested and not is_delete:
            add(direction, key)
    if pairs:  # one key for a third way, as in a game where nothing goes back
        ways = {
            key: {steering.move(change).way for change in reaction.changes} - {""}
            for key, reaction in tested.items()
        }
        for key, reaction in tested.items():
            if len(ways[key]) == 1 and any(reaction.is_near(tested[other]) for other in used):
                (way,) = ways[key]
                if not found[way] and not any(OPPOSITE[way] in other for other in ways.values()):
                    add(way, key)
    return {direction: keys for direction, keys in found.items() if keys}


def _rank(pair: KeyPair, pairs: list[KeyPair]) -> tuple[bool, bool, bool]:
    """A sort key. Pairs with a second axis come first, since one axis may be a menu's."""
    has_partner = any(
        other.direction != pair.direction and abs(other.statement - pair.statement) < NEAR
        for other in pairs
    )
    keys = pair.first + pair.second
    is_mixed = not (keys.isdigit() or keys.isalpha() and (keys.islower() or keys.isupper()))
    return not has_partner, keys not in ("58", "76"), is_mixed and keys.isalnum()


def _fire(outline: Outline, tested: dict[str, Reaction], moves: dict[str, list[str]]) -> list[str]:
    """The fire key: the only usual one that is tested near the moves and does not interrupt."""
    steering = {key: tested[key] for keys in moves.values() for key in keys}
    beside = [
        key
        for key, reaction in tested.items()
        if key not in steering
        and (len(tested) == 1 or any(map(reaction.is_near, steering.values())))
    ]
    if len({key.lower() for key in beside}) > _MOST_BESIDE:
        return []
    found = [
        key
        for key in beside
        if key.lower() in _USUAL_FIRE
        and not any(_interrupts(outline.statements[i]) for i in sorted(tested[key].branch)[:4])
    ]
    return found if len({key.lower() for key in found}) == 1 else []


def _interrupts(statement: tree.Statement) -> bool:
    match statement:
        case tree.Command("PAUSE", (tree.Number(frames),)):
            return frames == 0
    return tree.keyword_of(statement) in _INTERRUPTIONS


def _keywords(outline: Outline, tested: dict[str, Reaction]) -> dict[str, list[str]]:
    """Keys that a program names by the keyword printed on them, as "PRESS CONT" means C."""
    charset, letters = outline.dialect.charset, command_keys(outline.dialect)
    spelt = {ord(each): f" {word} " for word, each in charset.keyword_characters.items()}
    found = {}
    for node in outline.every(tree.Text):
        text = node.value.translate(spelt).replace("”", '"').replace("CONTINUE", "CONT")
        for word in _ASKED_FOR.findall(text):
            if keys := [key for key in tested if key.lower() == letters.get(word)]:
                found[word] = keys
    return found


def _with_ranges(keys: list[str]) -> list[str]:
    """The keys, with each run of letters or digits written as a-z or 1-9."""
    names = []
    for _, group in groupby(enumerate(keys), lambda at: (ord(at[1]) - at[0], at[1].isalnum())):
        run = [key for _, key in group]
        is_range = len(run) >= _SHORTEST_RANGE and run[0].isalnum()
        names += [f"{run[0]}-{run[-1]}"] if is_range else run
    return names
