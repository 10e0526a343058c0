"""What one row of text looks like, judged before the machine or the notation is known."""

import difflib
import re
from functools import lru_cache

from zxbas2py.sources.listings import keywords
from zxbas2py.sources.listings.keywords import VOCABULARIES, WordClass, any_machine
from zxruntime.formats.lines import HIGHEST_LINE

UNNUMBERED = -1  # in place of a line number
_FLAGS = re.IGNORECASE | re.ASCII
COMMAND = any_machine(WordClass.COMMAND)
_CURSOR = rf"[>＞](?={COMMAND}(?![A-Za-z]))"  # LIST and LLIST mark the current line
_NUMBERED = re.compile(rf"\s*([0-9]{{1,9}})(?![0-9])(?:{_CURSOR})?\s*(.*)", re.DOTALL)
LABEL = re.compile(r'\s*@([^\s:"]+)\s*:\s*')
_STEP = re.compile(rf"\+([0-9]{{1,4}})(?: +(?=@|(?i:{COMMAND}))| *$)")  # as in zmakebas's `500+5`
_COMMAND = re.compile(rf"(?!INKEY){COMMAND}", _FLAGS)
_KEYWORD = re.compile(rf"{any_machine(*WordClass)}|GO|SUB|DEF|OPEN|CLOSE|ON|ERR", _FLAGS)
_STRING_OR_REMARK = re.compile(r'("[^"]*"?)|((?:^|:|THEN)\s*REM).*', _FLAGS | re.DOTALL)
_COMMAND_WORDS = sorted({w for k in VOCABULARIES.values() for w in k.words(WordClass.COMMAND)})
_OPEN_END = re.compile(
    rf"(?:[-+*/^↑=<>(,;:'#]|(?<![A-Z])(?!(?:{'|'.join(keywords.TAKE_NOTHING)})$)"
    rf"{any_machine(WordClass.COMMAND, WordClass.PREFIX, WordClass.INFIX)}|\b(?:GO|DEF))$",
    _FLAGS,
)
_CARRIES_ON = re.compile(
    rf"""\s*(?:[-+*/^↑=<>),;:'](?![-=*]{{2}})|{any_machine(WordClass.INFIX)}(?![A-Z]))""", _FLAGS
)
_UNFINISHED = re.compile(r"\s*+(?:LET\b[^=]*$|IF\b(?!.*THEN)|FOR\b(?!.*TO))", _FLAGS)
_COLOUR = re.compile(rf"\s*(?:{'|'.join(keywords.COLOURS)})\b", _FLAGS)


class Row:
    """A row of text. It surely `is_line` of a program if it has a number and then a statement."""

    def __init__(self, place: int, text: str) -> None:
        self.place = place  # the line of the file that it starts on, from 1
        self.text = text
        numbered = _NUMBERED.match(text)
        self.is_numbered = numbered is not None
        self.number = int(numbered[1]) if numbered else UNNUMBERED
        self.after_number = text[numbered.end(1) :] if numbered else ""
        self.rest = numbered[2] if numbered else text.lstrip()  # without the number or a margin
        # A lister that runs on past the program shows a variable's first bytes as a line number.
        self.is_variable = HIGHEST_LINE < self.number < 65536 and self.number % 10 != 0
        is_remark = self.after_number.startswith("rem")  # as in 10remark
        has_number = self.is_numbered and not self.is_variable
        self.is_line = has_number and (is_remark or is_statement(self.rest))


class TextLine:
    """A line of the program, as its first row begins it."""

    def __init__(self, row: Row) -> None:
        self.place, self.number = row.place, row.number
        step = _STEP.match(row.after_number)
        self.step = max(int(step[1]), 1) if step else None  # to the unnumbered lines that follow
        self.labels: list[str] = []
        at = step.end() if step else 0
        while label := LABEL.match(row.rest, at):
            self.labels.append(label[1])
            at = label.end()
        self.text = row.rest[at:]


def bare(text: str) -> str:
    """The text with its strings emptied and the text of a REM cut off."""
    return _STRING_OR_REMARK.sub(lambda m: m[2] or '""', text)


def ends_in_remark(text: str) -> bool:
    return any(match[2] for match in _STRING_OR_REMARK.finditer(text))


def ends_in_string(text: str) -> bool:
    """True if a string is left open, whether or not `\\"` and `%"` are escapes."""
    odd = text.count('"') % 2 and (text.count('"') - len(re.findall(r'[\\%[]"', text))) % 2
    return bool(odd) and not ends_in_remark(text)


def is_prose(text: str) -> bool:
    """True for a sentence: three words side by side with no `=`, or a closing full stop."""
    code = bare(text)
    if "=" in code and not re.search("[a-z]{2}[.,] [A-Za-z]+ [a-z]|`", code):
        return False
    shape = "".join(map(_shape, re.findall(r"[A-Za-z]+\$?|[^\sA-Za-z]", code)))
    # In a statement, keywords keep the names apart, as in `if u or w then next k`.
    sentence = "NNk*N|Nk*NN" if _COMMAND.match(code.lstrip()) else "Nk*Nk*N"
    return bool(re.search(sentence, shape) or re.search(r"[a-z]{2}[.?!]\s*$", code))


def _shape(word: str) -> str:
    """N for a name, k for a keyword such as "for" that prose has too, and . for the rest."""
    if _KEYWORD.fullmatch(word):
        return "." if word.isupper() else "k"
    return "N" if word[0].isalpha() else "."


@lru_cache(maxsize=16384)  # each row is asked about several times
def is_statement(text: str) -> bool:
    """True if a command starts the text. `PRINTa` counts, but `printer` does not."""
    if label := LABEL.match(text):
        text = text[label.end() :]
    command = _COMMAND.match(text := text.lstrip())
    if not command:
        return False
    rest = text[command.end() :]
    if rest[:1].isalpha() and not command[0].isupper():
        return re.search(r'[="$(;]|^[a-z]$', rest) is not None and not is_prose(text)
    return command[0].upper() == "REM" or not is_prose(text)


def starts_with_command(text: str) -> bool:
    """True if the text starts with a command in capitals, which prose would not use."""
    command = _COMMAND.match(text)
    return command is not None and command[0].isupper() and not text[command.end() :][:1].isalpha()


def might_be_statement(text: str) -> bool:
    """True for a statement with a typo, or one of another BASIC, as opposed to a title."""
    if re.match(r"[.)]\s|[-–]\s*[0-9]", text) or is_prose(text):  # an item of a list, or a range
        return False
    if re.search(r"""[="$;]|^[\\{}'?]|\w\(|\s[0-9]+,[0-9]""", text):
        return True
    word = re.match("[A-Za-z]{3,12}", text)
    return bool(word and difflib.get_close_matches(word[0].upper(), _COMMAND_WORDS, 1, 0.66))


def is_title(text: str) -> bool:
    """True for the text after the number in `10 GREEN BOTTLES`, `1. Guess` or `1983-84`."""
    if text.startswith(":"):  # empty statements, unlike `1: Guess a number`
        rest = text.lstrip(": ")
        return bool(rest) and not starts_with_command(rest)
    is_phrase = re.fullmatch(r"\w+(?: +[A-Za-z]+)+[.!? ]*", text) is not None
    return is_phrase or not re.match(r"[A-Za-z\\{}]", text)


def continues(line: str, row: str) -> bool:
    """True if a row with no line number reads as the rest of the statements in `line`."""
    if ends_in_string(line):
        return True
    if ends_in_remark(line) or is_prose(row) and row.count('"') % 2 == 0:
        return False
    statement = bare(line).rstrip().rpartition(":")[2]
    end = statement[-20:] or ":"
    if is_statement(row) and not _COLOUR.match(row):
        return end.upper().endswith((":", "THEN"))
    if _OPEN_END.search(end) or _UNFINISHED.match(statement):
        return True
    if row.lstrip().startswith("("):  # a subscript, or else a note such as "(c) 1983"
        return re.search(r'[$"]$|\b[A-Za-z]$', end) is not None
    is_bullet = re.match(r"\s*[-*] +[A-Za-z]+ +[A-Za-z]+", row) and "=" not in row
    carries_on = _CARRIES_ON.match(row) is not None and not is_bullet
    return carries_on or statement.count("(") > statement.count(")")
