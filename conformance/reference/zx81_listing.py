"""Turns ZX81 listings in the zxtext2p notation into the codes a person would have typed.

Nothing here checks syntax or computes the hidden five-byte numbers: the ROM does both.

The notation: `%A` is an inverse character, a backslash and two characters is a block graphic,
`\\"` is the quote image and `#` is the pound sign. Letter case does not matter. Spaces outside
strings and REMs are dropped, and keywords inside them stay as letters. A line that begins with
`#` is a comment, and one that ends with a backslash continues on the next.

Also accepted, because published listings use them: a backslash and two hex digits for any code,
escapes inside a REM, `""` inside a string for the quote image, `£` and Unicode block characters.
"""

from __future__ import annotations

import re

QUOTE = 11
INVERSE = 128
QUOTE_IMAGE = 192

# Codes 0-63, then the inverse forms of codes 0-10.
CHARACTERS = ' ▘▝▀▖▌▞▛▒\U0001fb8f\U0001fb8e"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ'
INVERSE_GRAPHICS = "█▟▙▄▜▐▚▗\U0001fb90\U0001fb91\U0001fb92"

_CODES = {char: code for code, char in enumerate(CHARACTERS)}
_CODES |= {char.lower(): code for char, code in _CODES.items()}
_CODES |= {char: INVERSE + code for code, char in enumerate(INVERSE_GRAPHICS)}


def _numbered(first: int, names: str, separator: str = " ") -> dict[str, int]:
    return {name: code for code, name in enumerate(names.split(separator), first)}


_GRAPHICS = _numbered(0, "  |' | '|''|. |: |.'|:'|##|,,|~~", "|")
_GRAPHICS |= _numbered(INVERSE, "::|.:|:.|..|':| :|'.| .|@@|;;|!!", "|")

# Keywords that can stand inside a statement.
_WORDS = {"RND": 64, "INKEY$": 65, "PI": 66, "AT": 193, "TAB": 194}
_WORDS |= _numbered(
    196,
    "CODE VAL LEN SIN COS TAN ASN ACS ATN LN EXP INT SQR SGN ABS PEEK USR STR$ CHR$ NOT"
    " ** OR AND <= >= <> THEN TO STEP",
)
# Keywords that begin one.
_COMMANDS = _numbered(
    225,
    "LPRINT LLIST STOP SLOW FAST NEW SCROLL CONT DIM REM FOR GOTO GOSUB INPUT LOAD LIST"
    " LET PAUSE NEXT POKE PRINT PLOT RUN SAVE RAND IF CLS UNPLOT CLEAR RETURN COPY",
)
_SPELLINGS = {
    "GO TO": "GOTO",
    "GO SUB": "GOSUB",
    "RANDOMIZE": "RAND",
    "RANDOMISE": "RAND",
    "CONTINUE": "CONT",
}
_COMMANDS |= {spelling: _COMMANDS[name] for spelling, name in _SPELLINGS.items()}

LOAD, REM, RUN, STOP = (_COMMANDS[name] for name in ("LOAD", "REM", "RUN", "STOP"))

_COMMAND = re.compile("|".join(sorted(_COMMANDS, key=len, reverse=True)), re.I | re.A)
_WORD = re.compile(r"\*\*|<=|>=|<>|(?:INKEY|STR|CHR)\$|[A-Z]+", re.I | re.A)
_HEX = re.compile(r"[0-9A-Fa-f]{2}")
_LINE = re.compile(r"\s*([0-9]+)(.*)", re.S)


class NotationError(ValueError):
    """The text holds something that no ZX81 could have shown."""


def encode_text(text: str) -> bytes:
    """Returns the codes of ordinary text, which has no escapes and no keywords."""
    try:
        return bytes(_CODES[char] for char in text)
    except KeyError as error:
        raise NotationError(f"the ZX81 has no character {error.args[0]!r}") from None


def _character(text: str, at: int) -> tuple[int, int]:
    """Returns the code written at `at`, and the position after it."""
    char = text[at]
    if char == "\\":
        pair = text[at + 1 : at + 3].ljust(2)  # An editor may have trimmed the last space.
        if pair[0] == '"':
            return QUOTE_IMAGE, at + 2
        if pair in _GRAPHICS:
            return _GRAPHICS[pair], at + 3
        if _HEX.fullmatch(pair):
            return int(pair, 16), at + 3
        raise NotationError(f"unknown escape \\{pair}")
    if char == "%":
        plain = text[at + 1 : at + 2] or " "
        return encode_text(plain.replace("#", "£"))[0] ^ INVERSE, at + 2
    return encode_text(char.replace("#", "£"))[0], at + 1


def _string(text: str, at: int, out: bytearray) -> int:
    """Appends the string that opens at `at`, and returns the position after it."""
    out.append(QUOTE)
    at += 1
    while at < len(text):
        if text.startswith('""', at):
            code, at = QUOTE_IMAGE, at + 2
        elif text[at] == '"':
            out.append(QUOTE)
            return at + 1
        else:
            code, at = _character(text, at)
        out.append(code)
    return at


def _remark(text: str) -> bytes:
    """Returns the codes of whatever follows REM, less the space that the keyword brings."""
    out = bytearray()
    at = 1 if text.startswith(" ") else 0
    while at < len(text):
        code, at = _character(text, at)
        out.append(code)
    return bytes(out)


def _tokenise(text: str, command_next: bool) -> bytes:
    out = bytearray()
    at = 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        command = _COMMAND.match(text, at) if command_next else None
        command_next = False
        if command:
            out.append(_COMMANDS[command[0].upper()])
            at = command.end()
            if out[-1] == REM:
                return bytes(out) + _remark(text[at:])
        elif text[at] == '"':
            at = _string(text, at, out)
        elif word := _WORD.match(text, at):
            # Only a whole run of letters is a keyword, so SCORE does not hold OR.
            name = word[0].upper()
            out += bytes([_WORDS[name]]) if name in _WORDS else encode_text(name)
            command_next = name == "THEN"
            at = word.end()
        else:
            code, at = _character(text, at)
            out.append(code)
    return bytes(out)


def tokenise_answer(text: str) -> bytes:
    """Returns the codes of an answer to a numeric INPUT: an expression, or STOP."""
    if text.strip().upper() == "STOP":
        return bytes([STOP])
    return _tokenise(text, command_next=False)


def tokenise_listing(listing: str) -> list[tuple[int, bytes]]:
    """Returns each line's number and codes, in the order written and without the NEWLINE."""
    lines = []
    for text in re.sub(r"\r\n?", "\n", listing).replace("\\\n", "").split("\n"):
        if not text.strip() or text.startswith("#"):
            continue
        numbered = _LINE.fullmatch(text)
        if not numbered:
            raise NotationError(f"no line number in {text[:40]!r}")
        number = int(numbered[1])
        try:
            lines.append((number, _tokenise(numbered[2], command_next=True)))
        except NotationError as error:
            raise NotationError(f"syntax error in line {number}: {error}") from None
    return lines
