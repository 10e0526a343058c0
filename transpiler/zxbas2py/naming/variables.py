"""Names for variables of one or two letters, where the program shows what they hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from zxbas2py.analysis.shapes import Shape, Shapes
from zxbas2py.ir.outline import Outline
from zxbas2py.naming.summary import ASSIGNING, Action, Kind, Summary
from zxbas2py.naming.topics import NOUNS, is_yes_or_no, noun, topic
from zxbas2py.naming.words import words_of
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place

# The last words of a literal. Nothing in them can end a comment's quotes, or pass for a marker.
_CAPTION = re.compile(r"(?:.*(?:  |[.:!]))?\W*?([A-Za-z]+(?:[ -]{1,3}[A-Za-z]+)?)[ .:=>$-]*")
_NEEDED = re.compile(r"_(str|array|limit|step|loop|first|early)$|^fn_")  # by generated code
_MOST_COMPUTED = 2  # a variable that is given more new values than this serves several ends


class Caption(NamedTuple):
    text: str
    places: set[Place | None]  # of the PRINTs

    @property
    def comment(self) -> str:
        return f'shown as "{self.text}"'


class Variables:
    def __init__(self, summaries: Iterable[Summary], outline: Outline, shapes: Shapes) -> None:
        counters = {loop.name for loop in outline.every(tree.For)}
        self._mentions = Counter(variable.name for variable in outline.every(tree.Variable))
        self._uses: dict[str, Summary] = defaultdict(Summary)
        simple = {name for name in shapes.names if shapes[name] is Shape.SIMPLE} - counters
        for summary in summaries:
            for action in summary.actions:
                if action.own and action.kind is not Kind.SAY and action.subject in simple:
                    self._uses[action.subject].actions.append(action)
        found = {name: _caption(uses.of(Kind.SHOW)) for name, uses in self._uses.items()}
        self.captions = {name: caption for name, caption in found.items() if caption}

    def word(self, name: str) -> str:
        """What a variable holds: its caption, or else its own name."""
        return noun(words_of(self.captions[name].text)) if name in self.captions else name

    def roles(self, taken: Collection[str]) -> dict[str, str]:
        """A new name for each that has a role. Of several with one role, the most used has it."""
        holders: dict[str, str] = {}
        for name, _ in self._mentions.most_common():
            role = self._role(name) if len(name.rstrip("$")) <= 2 else ""
            if role and role not in taken and not _NEEDED.search(role):
                holders.setdefault(role, name)
        return {name: role for role, name in holders.items()}

    def _role(self, name: str) -> str:
        uses = self._uses[name]
        keys, questions = uses.of(Kind.READ_KEY, Kind.WAIT), uses.of(Kind.ASK)
        computed = {action.place for action in uses.of(Kind.COMPUTE, Kind.READ)}
        has_text = any(action.detail.strip() for action in uses.of(Kind.SET))
        if keys:
            is_only_a_key = not (questions or computed or has_text)
            return ("key" if name.endswith("$") else "key_code") if is_only_a_key else ""
        if questions and not computed:
            topics = {"" if is_yes_or_no(q.detail) else noun(topic(q.detail)) for q in questions}
            if len(topics) == 1 and _fits(name, role := topics.pop()):
                return role
            if len(questions) == len(uses.of(Kind.ASK, *ASSIGNING)) and name not in self.captions:
                return "answer" if name.endswith("$") and not uses.of(Kind.SHOW) else ""
        if name in self.captions and len(computed) + len(questions) <= _MOST_COMPUTED:
            return self.word(name) if _fits(name, self.word(name)) else ""
        return ""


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
