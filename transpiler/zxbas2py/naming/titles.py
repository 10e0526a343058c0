"""The name that the author gave a routine, in a label or a REM."""

import re
from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence

from zxbas2py.analysis.facts import Facts
from zxbas2py.naming.words import first_clause, is_word, phrase, readable, vocabulary, words_of
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.language.dialects import Dialect

_LONGEST_TITLE = 32
_FEWEST_ECHOES = 3  # that show a habit of writing a REM after each jump
_CREDIT = re.compile(
    r"©|\(c\)|copyright|rights reserved|\b(19[789]|20[0-3])\d\b|\d+[-/]\d+[-/]\d+|@|www\.|http"
    r"|^\W*(by|por|par|von|av|author|autor|based on|ver|version|v\d)\b"
    r"|\b(written|adapted|typed|converted|programmed|modified|hecho|realizado) (in )?(by|por|for)\b"
    r"|\b(software|ltd|inc|todo|to do)\b",
    re.IGNORECASE,
)
# A statement that has been switched off, or a note on what a variable holds.
_CODE = re.compile(
    r"^\W*(go ?to|go ?sub|poke|pause|beep|ink|paper|border|plot|draw|randomize usr|rand usr) *\d"
    r"|^\W*(l?print|input|save|load)\W*(\"|at \d)|^\W*(cls|stop|return|next [a-z])\s*(:|$)"
    r"|^\W*dim +[a-z]\$? *\(|[\w$)] *(=|<>) *[\w\"(-]",
    re.IGNORECASE,
)
# These say only that a routine begins here, as in "SUBROUTINE TO PRINT THE SCORE".
_FRAME = vocabulary(
    "this subroutine subroutines routine routines sub subr subrutina rutina procedure proc"
    " section part lbl label"
)
# These stand in for line numbers or a structured language's keywords, or close what is above.
_PLACE_MARK = re.compile(
    r"(l|line|linea|sub|label|loop|routine|end|next)_?\d+|(end_?if|else|then|wend|repeat)[_\d]*"
    r"|end_of_(?!(the_)?(game|program|level|round|turn)$).*"
)
_LEADING = _FRAME | vocabulary("to that which for de para que now here we")


class Titles:
    def __init__(self, facts: Facts, labels: Mapping[int, str]) -> None:
        self._facts, self._labels = facts, labels
        self._outline = outline = facts.context.outline
        self._targets = {target for targets in facts.cases.values() for target in targets}
        self._remarks = {
            index: _title(statement, outline.dialect)
            for index, statement in enumerate(outline.statements)
            if isinstance(statement, tree.Rem)
        }
        self._annotates_jumps = sum(map(self._echoes_target, self._remarks)) >= _FEWEST_ECHOES

    def index_of(self, place: Place) -> int | None:
        index = bisect_left(self._outline.places, place)
        return index if self._outline.places[index : index + 1] == [place] else None

    def at(self, place: Place) -> str:
        """The name from a line's label, from the REMs above it, or from the REM that ends it."""
        outline, index = self._outline, self.index_of(place)
        if index is None or place.statement > 1:
            return ""
        first = index
        while first - 1 in self._remarks and outline.places[first - 1].statement == 1:
            first -= 1
        labels = (self._labels.get(outline.places[i].line, "") for i in range(index, first - 1, -1))
        titles: list[Sequence[str]]
        titles = [words_of(re.sub("(?<=[a-z])(?=[A-Z])", " ", label)) for label in labels]
        above = range(first or index, index)  # the REMs at the top are the program's title
        # A jump to one of the REMs shows where the title starts.
        entered = next((i for i in above if i in self._targets), index)
        titles += (self._remarks[i] for i in range(entered, index))
        titles += (self._remarks[i] for i in above if not self._follows_its_code(i, index))
        last = outline.next_line(index) - 2  # the statement that a closing REM follows
        if last >= index and not isinstance(outline.statements[last], tree.Let):
            titles.append(() if last in self._facts.cases else self._remarks.get(last + 1, ()))
        return next(filter(None, map(_name, titles)), "")

    def covers(self, place: Place, places: Collection[Place]) -> bool:
        """True if a fair part of a routine's statements come before any further title."""
        later = (other for other in sorted(places) if other > place and self.at(other))
        end = next(later, None)
        return not end or 3 * sum(place <= other < end for other in places) >= len(places)

    def of_jump(self, index: int) -> str:
        """The name that a jump gives its target: `GO SUB 500: REM deal`, or `GO SUB deal`."""
        outline = self._outline
        if len(self._facts.cases.get(index, ())) != 1:
            return ""
        match outline.statements[index]:
            case tree.Command(_, (tree.Variable(name),)) if is_word(name.rstrip("0123456789")):
                return _name((name,))
            case tree.Command("GO SUB") if index + 1 < outline.next_line(index):
                return _name(self._remarks.get(index + 1, ()))
        return ""

    def _follows_its_code(self, remark: int, following: int) -> bool:
        """True if a REM is about the statement above it, by the author's habit or numbering."""
        if self._annotates_jumps and remark - 1 in self._facts.cases:
            return True
        above, own, below = (self._outline.places[i].line for i in (remark - 1, remark, following))
        return remark - 1 not in self._remarks and below - own > max(4 * (own - above), 10)

    def _echoes_target(self, remark: int) -> bool:
        """True if a REM follows a jump, and repeats the REM to which that jump leads."""
        targets = self._facts.cases.get(remark - 1, ())
        is_own_line = self._outline.places[remark].statement == 1
        words = self._remarks[remark]
        return is_own_line and any(words and self._remarks.get(t) == words for t in targets)


def says_only(remark: str, name: str) -> bool:
    """True if the remark says no more than the name does."""
    words = [word for word in words_of(remark) if word not in _FRAME]
    return remark.isascii() and words == name.split("_")


def _title(rem: tree.Rem, dialect: Dialect) -> tuple[str, ...]:
    remark = readable(dialect.charset.decode(rem.codes).replace("©", "(c)"), dialect)
    if _CREDIT.search(remark) or _CODE.search(remark):
        return ()
    words = first_clause(remark)
    if words and words[0] in (*_FRAME, "now"):
        while words and words[0] in _LEADING:
            words = words[1:]
    while words and words[-1] in _FRAME:
        words = words[:-1]
    is_told = "that" in words[1:-2]  # "THE CLEVER CODE THAT MOVES THE GHOSTS"
    return words[words.index("that") + 1 :] if is_told and words[4:] else words


def _name(title: Sequence[str]) -> str:
    name = phrase(title, _LONGEST_TITLE)
    is_usable = len(name) > 2 and name[0].isalpha() and not _PLACE_MARK.fullmatch(name)
    return name if is_usable else ""
