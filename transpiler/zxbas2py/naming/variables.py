"""Names for variables of one or two letters, where the program shows what they hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from zxbas2py.analysis.scopes import Scopes
from zxbas2py.analysis.shapes import Shape
from zxbas2py.ir import cfg
from zxbas2py.naming.summary import ASSIGNING, Action, Kind, Summary
from zxbas2py.naming.topics import NOUNS, is_game, is_yes_or_no, noun, topic
from zxbas2py.naming.words import first_clause, words_of
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place

# The last words of a literal. Nothing in them can end a comment's quotes, or pass for a marker.
_CAPTION = re.compile(r"(?:.*(?:  |[.:!]))?\W*?([A-Za-z]+(?:[ -]{1,3}[A-Za-z]+)?)[ .:=>$-]*")
_NEEDED = re.compile(r"_(str|array|limit|step|loop|first)$|^fn_")  # by generated code
_MOST_COMPUTED = 2  # a variable that is given more new values than this serves several ends
# The role of a variable that is used only as one of these operands, or given only these results.
_OPERANDS = {"BEEP": ("duration", "pitch"), "POKE": ("address", "byte"), "PAUSE": ("frames",)}
_OPERANDS |= dict.fromkeys(("AT", "ATTR", "SCREEN$"), ("row", "column"))
_OPERANDS |= {"INK": ("ink",), "PAPER": ("paper",), "BORDER": ("border",), "PEEK": ("address",)}
_RESULTS = {"ATTR": "attribute", "SCREEN$": "character", "LEN": "length"}
_WAYS = {"row": {"-": "up", "+": "down"}, "column": {"-": "left", "+": "right"}}
_MOMENT = re.compile(r"(?i)^(start|starting|initial|final|new) ")  # true only where it is shown


class Caption(NamedTuple):
    text: str
    places: set[Place | None]  # of the PRINTs

    @property
    def comment(self) -> str:
        return f'shown as "{self.text}"'


class _Web(NamedTuple):
    """A variable in a routine that keeps it to itself or, with None, in all that share it."""

    name: str
    routine: cfg.Routine | None


class Variables:
    def __init__(
        self, summaries: Mapping[cfg.Routine, Summary], scopes: Scopes, counting: Collection[Place]
    ) -> None:
        """`counting` has the places of the FORs and NEXTs."""
        self._counting, self._shapes = counting, scopes.uses.facts.context.shapes
        self.in_game = is_game(scopes.uses.outline)
        self._actions: dict[_Web, Summary] = defaultdict(Summary)
        self._reads: dict[_Web, Counter[str]] = defaultdict(Counter)  # by role
        self._results: dict[_Web, set[str]] = defaultdict(set)
        shown: dict[str, list[Action]] = defaultdict(list)
        for routine, summary in summaries.items():
            blocks, scope = routine.blocks, scopes[routine]
            linked = [scope, *(scopes[callee] for b in blocks for callee in cfg.callees(b))]
            shared = {n for each in linked for n in (*each.parameters, *each.results)}
            shared.update(scope.fields)
            webs = {n: _Web(n, None if n in shared else routine) for n in self._shapes.names}
            for action in summary.actions:
                if action.own and action.kind is not Kind.SAY and action.subject in webs:
                    self._actions[webs[action.subject]].actions.append(action)
                    shown[action.subject] += [action] * (action.kind is Kind.SHOW)
            for part in (part for block in blocks for part in block.parts):
                self._note(part, webs)
        simple = [n for n in shown if self._shapes[n] is Shape.SIMPLE]
        simple = [n for n in simple if n not in scopes.uses.counters]
        self.captions = {name: found for name in simple if (found := _caption(shown[name]))}

    def _note(self, part: cfg.Step | cfg.Exit, webs: Mapping[str, _Web]) -> None:
        """Count the role of each variable that a part reads, and of the one that it sets."""
        nodes, target = cfg.nodes_in([part]), ""
        match part:
            case cfg.Step(_, tree.Let(tree.Variable(target), value)) if target in webs:
                word = value.function if isinstance(value, tree.Apply) else ""
                result = "counter" if part.place in self._counting else _RESULTS.get(word, "")
                self._results[webs[target]].add(result)
            case cfg.ForEach(loop=loop):
                self._results[webs[loop.name]].add("counter")
        roles = {operand: role for node in nodes for operand, role in _operands(node)}
        for node in nodes:
            if isinstance(node, tree.Variable) and node.name != target and node.name in webs:
                other = "test" if isinstance(part, cfg.Branch) else ""
                self._reads[webs[node.name]][roles.get(node, other)] += 1

    def word(self, name: str) -> str:
        """What a variable holds: its caption, or else its own name."""
        text = self.captions[name].text if name in self.captions else ""
        return noun(words_of(_MOMENT.sub("", text))) or name

    def ways(self, name: str) -> dict[str, str]:
        """The ways in which + and - move what is printed, if the variable is a row or a column."""
        roles = {role for web, reads in self._reads.items() if web.name == name for role in reads}
        return _WAYS[min(axes)] if len(axes := roles & _WAYS.keys()) == 1 else {}

    def roles(self, taken: Collection[str]) -> dict[str, dict[cfg.Routine | None, str]]:
        """Each variable's role in each web, or "". Of several with a role, the most used has it."""
        holders: dict[str, str] = {}
        found: dict[str, dict[cfg.Routine | None, str]] = defaultdict(dict)
        webs = dict.fromkeys((*self._actions, *self._reads, *self._results))
        for web in sorted(webs, key=lambda web: -self._reads[web].total()):
            role = self._role(web) if len(web.name.rstrip("$()")) <= 2 else ""
            is_free = role not in taken and not _NEEDED.search(role)
            is_first = is_free and holders.setdefault(role, web.name) == web.name
            found[web.name][web.routine] = role if is_first else ""
        return found

    def _role(self, web: _Web) -> str:
        name, uses, shape = web.name, self._actions[web], self._shapes[web.name]
        keys, questions = uses.of(Kind.READ_KEY, Kind.WAIT), uses.of(Kind.ASK)
        computed = {action.place for action in uses.of(Kind.COMPUTE, Kind.READ)}
        texts = [action.detail for action in uses.of(Kind.SET)]
        if "counter" in self._results[web]:
            return self._role_from_use(web)
        if keys:
            is_only_a_key = not (questions or computed or "".join(texts).strip())
            role = "key" if name.endswith("$") else "key_code"
            return role if is_only_a_key and shape is Shape.SIMPLE else ""
        if questions and not computed and len({*map(str.strip, texts)} - {""}) < 2:
            topics = {"" if is_yes_or_no(q.detail) else noun(topic(q.detail)) for q in questions}
            if len(topics) == 1 and _fits(name, role := topics.pop()):
                is_array = shape is Shape.ARRAY or name.endswith(")")
                return role.removesuffix("s") + "s" if is_array else role
            if len(questions) == len(uses.of(Kind.ASK, *ASSIGNING)) and name not in self.captions:
                return "answer" if name.endswith("$") and not uses.of(Kind.SHOW) else ""
        if shape is not Shape.SIMPLE or name.endswith(")"):
            return ""
        if name in self.captions and _caption(uses.of(Kind.SHOW)):
            is_sure = len(computed) + len(questions) <= _MOST_COMPUTED
            is_sure &= name[-1] != "$" or self.word(name)[0] == name[0]
            return self.word(name) if is_sure and _fits(name, self.word(name)) else ""
        messages = sum(len(first_clause(text)) > 1 for text in texts)
        is_message = 0 < messages == len(uses.of(Kind.ASK, *ASSIGNING))
        is_table = messages == 1 and not self._reads[web]  # it is only ever sliced
        return "message" if is_message and not is_table else self._role_from_use(web)

    def _role_from_use(self, web: _Web) -> str:
        """A test may be about anything, so it takes two operands to outweigh one."""
        if len(results := self._results[web]) == 1 and results.issubset(_RESULTS.values()):
            return min(results)
        reads = self._reads[web]
        roles = reads.keys() - {"test"}
        is_sure = len(roles) == 1 and (not reads["test"] or reads[min(roles)] > 1)
        is_coordinate = web.name[0] in "xy" and roles <= {"row", "column"}
        return min(roles) if is_sure and not is_coordinate else ""


def _operands(node: tree.Node) -> Iterator[tuple[tree.Expr, str]]:
    """The operands that have a role, less any constant that is added."""
    match node:
        case tree.Command(word, operands) | tree.Apply(word, operands) | tree.Item(word, operands):
            for operand, role in zip(operands, _OPERANDS.get(word, ()), strict=False):
                match operand:
                    case tree.Binary("+" | "-", moved, tree.Number(1 | 2)):
                        operand = moved
                yield operand, role


def _fits(name: str, role: str) -> bool:
    """True if the role is a usual one, or the variable's first letter is one of its initials."""
    return bool(role) and any(word in NOUNS or word[0] == name[0] for word in role.split("_"))


def _caption(shown: list[Action]) -> Caption | None:
    """The noun that a variable is printed after, if it has one and no other."""
    texts: dict[str, str] = {}
    places = set()
    for action in shown:
        if (found := _CAPTION.fullmatch(action.detail)) and (role := noun(words_of(found[1]))):
            texts.setdefault(role, found[1])
            places.add(action.place)
    shortest = min(texts, key=len, default="")
    is_one = texts and all(shortest in role for role in texts)  # "SCORE" and "FINAL SCORE"
    return Caption(texts[shortest], places) if is_one else None
