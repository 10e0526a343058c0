"""The machines' keys, and the names by which a module declares those that it tests."""

from functools import cache

from zxruntime.language.dialects import ZX81, Dialect

DIRECTIONS = ("up", "down", "left", "right")
FIRE, OTHER = "fire", "other"  # with the directions, the meanings that the translator gives to keys
OWN_KEYS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789 \n")  # the characters that need no shift
ANY = "any"  # among the names: the program takes any character, as text

# The keys of each half row from bit 0 up, for the address lines A8 to A15.
HALF_ROWS = (
    ("caps", *"zxcv"),
    *("asdfg", "qwert", "12345", "09876", "poiuy", "\nlkjh"),
    (" ", "symbol", *"mnb"),
)
# The codes that the digits give with SHIFT, by the words that are printed above them.
_EDITING_KEYS = {"1": "edit", "2": "caps-lock", "0": "delete", "9": "graphics"}
_EDITING_KEYS |= {"5": "cursor-left", "6": "cursor-down", "7": "cursor-up", "8": "cursor-right"}
_SPECTRUM_DIGITS = dict(zip("12567890", (7, 6, 8, 10, 11, 9, 15, 12), strict=True))
_ZX81_DIGITS = dict(zip("1567890", (117, 114, 113, 112, 115, 116, 119), strict=True))
# The keywords that INKEY$ can give: a letter with SYMBOL SHIFT, or with the ZX81's SHIFT.
_SPECTRUM_LETTERS = dict(
    zip("asdfgqweyui", (226, 195, 205, 204, 203, 199, 201, 200, 198, 197, 172), strict=True)
)
_ZX81_LETTERS = dict(
    zip("asdfgwertyh", (227, 225, 228, 229, 226, 217, 224, 219, 221, 220, 216), strict=True)
)
# The key that each sign shares, with the same shift.
_SPECTRUM_SIGNS = dict(
    zip("!@#$%&'()_<>;\"^↑-+=:£?/*,.", "1234567890rtophhjklzxcvbnm", strict=True)
)
_ZX81_SIGNS = dict(zip('$()"-+=:;?/*<>£', "uiopjklzxcvbnm ", strict=True))
# The keywords that each letter gives at the start of a statement, from A to Z.
_SPECTRUM_COMMANDS = (
    "NEW,BORDER,CONT,DIM,REM,FOR,GOTO,GOSUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,"
    "SAVE,RAND,IF,CLS,DRAW,CLEAR,RETURN,COPY"
)
_ZX81_COMMANDS = _SPECTRUM_COMMANDS.replace("BORDER", "SCROLL").replace("DRAW", "UNPLOT")


@cache
def shifted_keys(dialect: Dialect) -> dict[str, str]:
    """The editing code or keyword that each digit or letter gives when it is shifted."""
    codes = (
        _ZX81_DIGITS | _ZX81_LETTERS if dialect is ZX81 else _SPECTRUM_DIGITS | _SPECTRUM_LETTERS
    )
    return {key: dialect.charset.characters[code] for key, code in codes.items()}


def symbol_keys(dialect: Dialect) -> dict[str, str]:
    """The key that gives each sign when it is shifted."""
    return _ZX81_SIGNS if dialect is ZX81 else _SPECTRUM_SIGNS


@cache
def named_keys(dialect: Dialect) -> dict[str, str]:
    """The character for each key that is not called by its own."""
    charset = dialect.charset
    named = {"space": " ", "enter": "\n"}
    for key, character in shifted_keys(dialect).items():
        named[_EDITING_KEYS.get(key) or charset.keywords[charset.codes[character]]] = character
    return named


def characters_named(names: str, dialect: Dialect) -> list[str]:
    """The keys in a list such as "q 1-3 space". Raises ValueError for a name that is not known."""
    named, found = named_keys(dialect) | {ANY: ANY}, []
    for name in names.split():
        if name in named or len(name) == 1:
            found.append(named.get(name, name))
        elif len(name) == 3 and name[1] == "-" and name[0] < name[2]:
            found += map(chr, range(ord(name[0]), ord(name[2]) + 1))
        else:
            raise ValueError(f"{name!r} is not a character, a range or one of {', '.join(named)}")
    return found


def command_keys(dialect: Dialect) -> dict[str, str]:
    """The letter whose key has each keyword printed on it."""
    words = (_ZX81_COMMANDS if dialect is ZX81 else _SPECTRUM_COMMANDS).split(",")
    return {word: chr(code) for code, word in enumerate(words, ord("a"))}
