"""The names to which a listing gives values, found before its keywords are told from its names."""

import re
from collections.abc import Iterable, Iterator

from zxbas2py.sources.listings.looks import bare

_STATEMENT = re.compile(
    r"(?:^|:|THEN) *+(?:(?:LET|FOR) *+(?P<name>[A-Z][A-Z0-9 ]*+)="
    r"|(?:READ|INPUT)(?P<items>[^:]*)|DEF *FN[^(:]{1,6}\((?P<parameters>[^():]*))",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]*\)")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9 ]*")
# Among the items of INPUT, `TAB 4` and `INK c` are not names with a space.
_NO_NAME = re.compile(
    r"(?:AT|TAB|LINE|INK|PAPER|FLASH|BRIGHT|INVERSE|OVER|NOT|SGN|INT|LEN)(?: |[0-9]+$)"
    r"|(?:BIN|PI|RND)\b",
    re.IGNORECASE,
)
_CROWDED = re.compile(
    r"(?:^|:) *(?:(?:LET|IF|NEXT|PRINT|GOTO|GOSUB)[A-Z0-9]|FOR[A-Z]=)", re.IGNORECASE
)
_WORDS = re.compile(r"[A-Za-z0-9]++(?: ++[A-Za-z0-9]++){1,7}")


def _assigned(line: str) -> Iterator[str]:
    for statement in _STATEMENT.finditer(line):
        if statement["name"]:
            yield statement["name"]
        elif listed := statement["items"] or statement["parameters"]:
            items = (item.strip() for item in re.split("[,;']", _BRACKETS.sub("()", listed)))
            yield from (i for i in items if _NAME.fullmatch(i) and not _NO_NAME.match(i))


class AssignedNames:
    def __init__(self, lines: Iterable[str], saved: Iterable[str]) -> None:
        code = [bare(line) for line in lines]
        names = {" ".join(name.split()) for line in code for name in _assigned(line)}
        self.spelt = {name.replace(" ", "") for name in names} | set(saved)  # in their own case
        self._known = {name.lower() for name in self.spelt}
        self._spaced = {name.lower() for name in names if " " in name}
        # True if the author leaves out the spaces after keywords.
        self.crowded = 4 * sum(1 for line in code if _CROWDED.search(line)) > len(code)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._known

    def with_spaces(self, text: str, at: int) -> int | None:
        """The end of a known name of several words, such as `time to go`, that starts here."""
        words = _WORDS.match(text, at) if self._spaced else None
        phrase = words[0] if words else ""
        while " " in phrase:
            if " ".join(phrase.lower().split()) in self._spaced:
                return at + len(phrase)
            phrase = phrase.rpartition(" ")[0].rstrip()
        return None
