"""A record for each keyword: how it is written, what it does, what runs it and what it costs.

The parser, the analysis, the code generator, VAL and the cost model all read this table. Words are
spelt as on the Spectrum. A statement with a second keyword, such as SAVE CODE, has its own record.
"""

from collections.abc import Iterator
from enum import Flag, auto
from functools import cache
from math import inf
from typing import Any, NamedTuple


class Effect(Flag):
    """What a keyword may do, besides giving a value. Ask with `words_that`, and keep no list."""

    NONE = 0
    FAILS = auto()  # gives a report, even for operands in its domain
    RANDOM = auto()  # moves SEED or the DATA pointer
    WAITS = auto()  # for the player, or for time to pass; "scroll?" and the tape do not count
    READS_KEYS = auto()  # or a joystick
    LOOKS = auto()  # at the screen
    DRAWS = auto()  # on the screen
    PEEKS = auto()  # reads anything in memory
    EVALUATES = auto()  # an expression that is held in a string, a DEF FN or a DATA item
    DECLARES = auto()  # does its job without being run
    ASSIGNS = auto()  # changes a variable
    CLEARS = auto()  # removes every variable
    SAVES_VARIABLES = auto()
    JUMPS = auto()  # may pass control to a statement other than the next
    GOES_TO_LINE = auto()  # jumps to the line that is its operand, or with none to the first
    ENDS = auto()  # the next statement never runs, and nor does any other
    LOADS = auto()  # from the tape
    READS_PROGRAM = auto()  # needs the program's own bytes
    CHANGES_PROGRAM = auto()
    ACTS = RANDOM | WAITS
    ALL = FAILS | RANDOM | WAITS | LOOKS | PEEKS  # all that an expression can do


Bounds = tuple[float, float]


class Keyword(NamedTuple):
    word: str
    token: str  # its terminal in the grammar
    # Each list of operands that it takes: n is a number, s a string and a an array. A form that
    # ends in + repeats. Empty if the grammar has a rule for its operands.
    forms: tuple[str, ...]
    effects: Effect
    work: tuple[str, ...]  # the kinds in pace/prices.py that each use costs
    helper: str  # the `zx.` function, or "" if it becomes Python's own syntax
    math: str = ""  # the name in `math` that stands in for the helper with Python's numbers
    domain: tuple[Bounds, ...] = ()  # for each operand, the values that give no report
    result: Bounds | None = None  # of a function's value, or of its length if it is a string
    whole: bool = False  # the value is an int
    priority: int = 0  # how tightly an operator or a function binds
    report: str = ""  # what a statement that does nothing else ends the program with

    @property
    def gives_string(self) -> bool:
        return self.word.endswith("$")


# Binary operators of equal priority go left to right. The operand of a prefix operator takes in
# every later operator of higher priority, so `ABS -2^2` is `ABS (-(2^2))`.
NEGATION_PRIORITY = 9
FUNCTION_PRIORITY = 16

KEYWORDS: dict[str, Keyword] = {}


def _add(
    words: str, token: str, forms: str | None, effects: Effect, work: str, helper: str, **more: Any
) -> None:
    """Commas divide `words`, and bars `forms`. In `token` and `helper`, * is the word itself."""
    for word in words.split(","):
        KEYWORDS[word] = Keyword(
            word,
            token.replace("*", word),
            () if forms is None else tuple(forms.split("|")),
            effects,
            tuple(work.split()),
            helper.replace("*", word.lower().replace(" ", "_").rstrip("$")),
            **more,
        )


def _function(word: str, forms: str, effects: Effect, work: str, helper: str, **more: Any) -> None:
    token = more.pop("token", ("CONSTANT", "FUNCTION", "PAIR")[len(forms.partition("|")[0])])
    _add(word, token, forms, effects, work, helper, **{"priority": FUNCTION_PRIORITY, **more})


_PURE, _FAILS, _JUMPS = Effect.NONE, Effect.FAILS, Effect.JUMPS
_SCREEN, _PROGRAM = Effect.LOOKS, Effect.READS_PROGRAM
_KEYS = Effect.WAITS | Effect.READS_KEYS
_DRAWS, _ASSIGNS, _SOUNDS = _FAILS | Effect.DRAWS, _FAILS | Effect.ASSIGNS, _FAILS | Effect.WAITS
_EVALUATES = _FAILS | Effect.RANDOM | Effect.EVALUATES
_CLEARS = _ASSIGNS | Effect.CLEARS
_GOES = _FAILS | _JUMPS | Effect.GOES_TO_LINE
_EDITS = _FAILS | _PROGRAM | Effect.CHANGES_PROGRAM
_TAPE = _FAILS | Effect.PEEKS
_SAVES, _LOADS = _TAPE | _PROGRAM | Effect.SAVES_VARIABLES, _TAPE | Effect.LOADS
_NO_WORK = ""  # nothing beyond what any statement costs, or else the program's time is over

_ANY, _UNIT, _TRUTH, _BYTE, _WORD = (-inf, inf), (-1, 1), (0, 1), (0, 255), (0, 65535)
_POSITIVE, _ANGLE, _CELL = (0, inf), (-2, 4), ((-255, 255), (-255, 255))

# fmt: off
# Operators
_add("OR", "*", "nn", _PURE, "logic", "or_", priority=2)
_add("AND", "*", "nn|sn", _PURE, "logic", "and_", priority=3)
_add("=", "*", "nn|ss", _PURE, "compare", "", priority=5)
_add("<>,<,>,<=,>=", "COMPARE", "nn|ss", _PURE, "compare", "", priority=5)
_add("+", "*", "nn|ss", _PURE, "add", "", priority=6)
_add("-", "*", "nn", _PURE, "add", "", priority=6)
_add("*", "*", "nn", _PURE, "multiply", "", priority=8)
_add("/", "*", "nn", _PURE, "divide", "", priority=8)
_add("^", "*", "nn", _PURE, "power", "power", priority=10)

# Functions
_function("NOT", "n", _PURE, "logic", "", result=_TRUTH, whole=True, token="*", priority=4)
_function("ABS", "n", _PURE, "function", "", result=_POSITIVE)
_function("INT", "n", _PURE, "int", "", math="floor", result=_ANY, whole=True)
_function("SGN", "n", _PURE, "function", "*", result=_UNIT, whole=True)
_function("PI", "", _PURE, "function", "*", math="pi", result=(3, 4))
_function("SIN", "n", _PURE, "sin", "*", math="sin", result=_UNIT)
_function("COS", "n", _PURE, "sin", "*", math="cos", result=_UNIT)
_function("TAN", "n", _PURE, "sin sin", "*", math="tan", domain=((-1.5, 1.5),), result=_ANY)
_function("ASN", "n", _PURE, "atn sqr", "*", math="asin", domain=(_UNIT,), result=_ANGLE)
_function("ACS", "n", _PURE, "atn sqr", "*", math="acos", domain=(_UNIT,), result=_ANGLE)
_function("ATN", "n", _PURE, "atn", "*", math="atan", result=_ANGLE)
_function("LN", "n", _PURE, "ln", "*", math="log", domain=((1e-38, inf),), result=(-800, 800))
_function("EXP", "n", _PURE, "exp", "*", math="exp", domain=((-inf, 88),), result=_POSITIVE)
_function("SQR", "n", _PURE, "sqr", "*", math="sqrt", domain=(_POSITIVE,), result=_POSITIVE)
_function("RND", "", Effect.RANDOM, "rnd", "*", result=(0, 65535 / 65536))
_function("LEN", "s", _PURE, "function", "", result=_POSITIVE, whole=True)
_function("CODE", "s", _PURE, "function", "*", result=_BYTE, whole=True, token="*")
_function("CHR$", "n", _PURE, "function", "*", domain=(_BYTE,), result=(1, 1))
_function("STR$", "n", _PURE, "format_whole", "*", result=(1, 15))
_function("VAL", "s", _EVALUATES, "val", "*", result=_ANY)
_function("VAL$", "s", _EVALUATES, "val", "val_string", result=_POSITIVE)
_function("PEEK", "n", Effect.PEEKS, "function", "*", domain=(_WORD,), result=_BYTE, whole=True)
_function("IN", "n", _KEYS, "function", "port_in", domain=(_WORD,), result=_BYTE, whole=True)
_function("USR", "n|s", Effect.ALL, "function", "*", result=_WORD, whole=True)
_function("FREE", "", _PROGRAM, "function", "*", result=_WORD, whole=True)
_function("INKEY$", "|n", _KEYS, "inkey", "*", result=_TRUTH, token="INKEY")
_function("SCREEN$", "nn", _SCREEN, "screen", "*", domain=_CELL, result=_TRUTH, token="SCREEN")
_function("ATTR", "nn", _SCREEN, "attr", "*", domain=_CELL, result=_BYTE, whole=True)
_function("POINT", "nn", _SCREEN, "attr", "*", domain=((-255, 255), (-175, 175)), result=_TRUTH,
          whole=True)
_function("STICK", "nn", Effect.READS_KEYS, "function", "*", domain=((1, 2), (1, 2)),
          result=(0, 15), whole=True)
_add("FN", "*", None, Effect.ALL | _EVALUATES, "fn", "")
_add("BIN", "*", None, _PURE, "number", "")

# Parts of statements
_add("THEN,TO,STEP,LINE", "*", None, _PURE, _NO_WORK, "")
_add("AT", "*", "nn", _DRAWS, "at", "*")
_add("TAB", "*", "n", _DRAWS, "tab", "*")

# Variables and data
_add("REM", "*", None, _PURE, _NO_WORK, "")
_add("DEF FN", "DEF", None, Effect.DECLARES, _NO_WORK, "")
_add("DATA", "*", None, Effect.DECLARES, _NO_WORK, "")
_add("LET", "*", None, _ASSIGNS, "assign", "")
_add("DIM", "*", None, _ASSIGNS, "assign", "*")
_add("READ", "COMMAND", None, _ASSIGNS | _EVALUATES, "read", "read_number")
_add("RESTORE,RANDOMIZE", "COMMAND", "|n", _FAILS | Effect.RANDOM, "poke", "*")
_add("CLEAR", "COMMAND", "|n", _CLEARS, "cls", "*")
_add("POKE", "COMMAND", "nn", _FAILS, "poke", "*")

# Control
_add("IF", "*", "n", _JUMPS, _NO_WORK, "")
_add("GO TO,GO SUB", "COMMAND", "n", _GOES, "jump", "")
_add("CONTINUE", "COMMAND", "", _GOES, "jump", "")
_add("RETURN", "COMMAND", "", _JUMPS | _FAILS, "jump", "")
_add("RUN", "COMMAND", "|n", _GOES | _CLEARS, "jump cls", "reset")
_add("FOR", "*", None, _JUMPS | _ASSIGNS, "for", "")
_add("NEXT", "*", None, _JUMPS | _ASSIGNS, "next", "advance")
_add("STOP", "COMMAND", "", Effect.ENDS, _NO_WORK, "", report="9")
# No text holds this one: the translator puts it in place of a STOP that players go past.
_add("STOP UNTIL CONTINUE", "", "", _DRAWS | _KEYS | Effect.RANDOM, _NO_WORK, "*")
_add("SPECTRUM", "COMMAND", "", Effect.ENDS, _NO_WORK, "", report="0")  # a 128 becomes a 48K
_add("NEW", "COMMAND", "", Effect.ENDS, _NO_WORK, "*")
_add("PAUSE", "COMMAND", "n", _FAILS | _KEYS, _NO_WORK, "*")
_add("FAST,SLOW", "COMMAND", "", Effect.NONE, _NO_WORK, "*")
_add("ON ERR", "ONERR", None, _JUMPS, _NO_WORK, "")
_add("ON ERR GO TO", "", "n", _FAILS | _JUMPS, "poke", "on_err_goto")
_add("ON ERR RESET", "", "", Effect.NONE, "poke", "*")
_add("ON ERR CONTINUE", "", "", _JUMPS, "jump", "")
_add("DELETE", "*", "n", _EDITS, "line_search", "*")

# The screen and the printer
_add("PRINT,LPRINT", "PRINT", None, _DRAWS, "print", "*")
_add("INPUT", "*", None, _DRAWS | _KEYS | _ASSIGNS | Effect.RANDOM, "input", "input_number")
_add("LIST,LLIST", "LIST", "|n", _DRAWS | _PROGRAM, "list", "*")
_add("CLS", "COMMAND", "", Effect.DRAWS, "cls", "*")
_add("SCROLL", "COMMAND", "", Effect.DRAWS, "scroll", "*")
_add("COPY", "COMMAND", "", _SCREEN, _NO_WORK, "*")
_add("INK,PAPER,FLASH,BRIGHT,INVERSE,OVER", "COLOUR", "n", _FAILS, "set_colour", "set_*")
_add("BORDER", "COMMAND", "n", _FAILS, "poke", "*")
_add("PLOT", "GRAPHIC", "nn", _DRAWS, "plot", "*")
_add("UNPLOT", "COMMAND", "nn", _DRAWS, "plot", "*")
_add("DRAW", "GRAPHIC", "nn|nnn", _DRAWS, "draw", "*")
_add("CIRCLE", "GRAPHIC", "nnn", _DRAWS, "curve", "*")

# Sound, ports and streams
_add("BEEP", "COMMAND", "nn", _SOUNDS, "beep", "*")
_add("PLAY", "COMMAND", "s+", _SOUNDS, "beep", "*")
_add("SOUND", "*", "nn+", _FAILS, "poke", "*")
_add("OUT", "COMMAND", "nn", _FAILS, "poke", "port_out")
_add("OPEN #", "COMMAND", "ns", _FAILS, "poke", "open")
_add("CLOSE #", "COMMAND", "n", _FAILS, "poke", "close")
_add("RESET", "*", None, _PURE, _NO_WORK, "")
_add("RESET #", "", "n", _FAILS, "poke", "reset_stream")

# The tape, whose time is not counted
_add("SAVE", "TAPE", "s", _SAVES, _NO_WORK, "*")
_add("SAVE LINE", "", "sn", _SAVES, _NO_WORK, "save")
_add("SAVE CODE", "", "snn", _TAPE, _NO_WORK, "*")
_add("SAVE DATA", "", "sa", _TAPE, _NO_WORK, "*")
_add("SAVE SCREEN$", "", "s", _TAPE, _NO_WORK, "*")
_add("LOAD SCREEN$", "", "s", _LOADS | _DRAWS, _NO_WORK, "*")
_add("LOAD", "TAPE", "s", _LOADS | _EDITS | Effect.ENDS, _NO_WORK, "*")
_add("LOAD CODE", "", "s|sn|snn", _LOADS, _NO_WORK, "*")
_add("LOAD DATA", "", "sa", _LOADS | _ASSIGNS, _NO_WORK, "load_array")
_add("MERGE", "TAPE", "s", _LOADS | _EDITS | _ASSIGNS, _NO_WORK, "*")
_add("VERIFY", "TAPE", "s", _TAPE, _NO_WORK, "*")
_add("VERIFY CODE", "", "s|sn|snn", _TAPE, _NO_WORK, "verify")
_add("VERIFY DATA", "", "sa", _TAPE, _NO_WORK, "verify")
_add("VERIFY SCREEN$", "", "s", _TAPE, _NO_WORK, "verify")

# These need a Microdrive
_add("CAT", "COMMAND", "", Effect.ENDS, _NO_WORK, "", report="O")
_add("FORMAT,ERASE", "COMMAND", "s", Effect.ENDS, _NO_WORK, "", report="O")
_add("MOVE", "COMMAND", "ss", Effect.ENDS, _NO_WORK, "", report="O")
# fmt: on

# The ZX81's spellings, and the Spectrum's sign for a power.
SPELLINGS = {"GOTO": "GO TO", "GOSUB": "GO SUB", "RAND": "RANDOMIZE", "CONT": "CONTINUE"}
SPELLINGS |= {"**": "^", "↑": "^"}

OPERATORS = {word: k for word, k in KEYWORDS.items() if k.priority and k.result is None}
FUNCTIONS = {word: k for word, k in KEYWORDS.items() if k.result is not None}
INFIX = {*OPERATORS, "THEN", "TO", "STEP"}  # the words that follow an operand


def keyword_for(spelling: str) -> Keyword:
    """The record for a word as any of the ROMs spells it. KeyError if there is none."""
    return KEYWORDS[SPELLINGS.get(spelling, spelling)]


@cache
def words_that(effect: Effect) -> frozenset[str]:
    """The keywords that may have any of the effects, in each ROM's spelling."""
    words = (*KEYWORDS, *SPELLINGS)
    return frozenset(word for word in words if keyword_for(word).effects & effect)


def forms_with(keyword: Keyword, count: int) -> Iterator[str]:
    """Each of the keyword's forms that has so many operands, with any repeat written out."""
    for form in keyword.forms:
        if form.endswith("+"):
            form = form[:-1] * max(count // len(form[:-1]), 1)
        if len(form) == count:
            yield form
