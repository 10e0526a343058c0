"""How each tool writes the characters that ASCII lacks. A notation resolves a line's escapes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from zxbas2py.errors import TranslationError
from zxbas2py.sources.listings.characters import raw
from zxbas2py.sources.listings.hidden_numbers import NO_HIDDEN_NUMBER, NUMBER
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxruntime.language.dialects import SPECTRUM, TS2068, ZX81, Dialect
from zxruntime.values.fivebyte import pack
from zxruntime.values.reports import Report

# A pattern, and the raw characters for a match of it, or None if that is no escape after all.
Rule = tuple[str, Callable[[re.Match[str]], str | None]]
OTHER_BASE = r"(?:0[xX]|\$)[0-9A-Fa-f]{1,8}\b|%[01]{1,32}\b"  # BASin's hexadecimal and binary
_INVERSE = 128
_FIRST_UDG = 144
_QUOTE_IMAGE = raw([ZX81.charset.codes["”"]])

# The left half and then the right: ' is the top, . the bottom and : both.
_HALVES = "  |' | '|''|. |: |.'|:'|::|.:|:.|..|':| :|'.| ."
BLOCKS = dict(zip(_HALVES.split("|"), " ▘▝▀▖▌▞▛█▟▙▄▜▐▚▗", strict=True))
GREYS = {"##": 8, ",,": 9, "~~": 10, "@@": 136, ";;": 137, "!!": 138}
_ZMAKEBAS_GREYS = {"!:": 8, "!.": 9, "!'": 10, "|:": 136, "|.": 137, "|'": 138}
_CONTROL_WORDS = "INK PAPER FLASH BRIGHT INVERSE OVER AT TAB"
_CONTROLS = {word: code for code, word in enumerate(_CONTROL_WORDS.split(), 16)}
_NAMED = {"ENTER": 13, "COMMA": 6, "(C)": 127, "LEFT": 8, "RIGHT": 9, "DOWN": 10, "UP": 11}
_BASIN_CONTROLS = {"i": 16, "p": 17, "f": 18, "b": 19, "v": 20, "o": 21, "a": 22, "t": 23}
_BASIN_CONTROL = r"[ipfbov][0-9]|v[in]|a[0-9]{1,3}, *[0-9]{1,3}|t[0-9]{1,3}"


class Reading(NamedTuple):
    """A listing's lines with one notation's escapes resolved."""

    lines: list[str]
    found: list[str]
    unknown: list[tuple[int, str]]  # each with the index of its line


class Notation:
    def __init__(
        self, *rules: Rule, unknown: str = "", folds_case: bool = False, drops_tabs: bool = False
    ) -> None:
        """`unknown` is a pattern for the start of an escape, for those that no rule explains."""
        unknown = unknown or "(?!)"
        self.folds_case, self.drops_tabs = folds_case, drops_tabs
        self._rules = [(re.compile(pattern, re.DOTALL), action) for pattern, action in rules]
        self._unknown = re.compile(unknown)
        self._any = re.compile("|".join([*(pattern for pattern, _ in rules), unknown]), re.DOTALL)

    def read(self, lines: Sequence[str]) -> Reading:
        """Replace the escapes. Unknown ones are left alone."""
        reading = Reading([], [], [])

        def replace(start: re.Match[str]) -> str:
            text, at = start.string, start.start()
            for pattern, action in self._rules:
                if match := pattern.match(text, at):
                    if (resolved := action(match)) is None:
                        break
                    reading.found.append(match[0])
                    return resolved
            if self._unknown.match(text, at):
                reading.unknown.append((len(reading.lines), text[at : max(start.end(), at + 2)]))
            return start[0]

        for line in lines:
            reading.lines.append(self._any.sub(replace, line))
        return reading


def _bytes(*values: int) -> str | None:
    return raw(values) if all(0 <= value < 256 for value in values) else None


def value_in_other_base(text: str) -> int:
    return int(text[1:], 2) if text[0] == "%" else int(text.removeprefix("$"), 16)


def given_number(text: str, dialect: Dialect) -> str | None:
    """A hidden number that is given apart from the digits."""
    if text.upper() == "NONE":
        return NO_HIDDEN_NUMBER
    mark = raw([dialect.charset.number_mark])
    if re.fullmatch("0[xX][0-9A-Fa-f]{10}", text):
        return mark + raw(bytes.fromhex(text[2:]))
    if re.fullmatch(f"-?{NUMBER}", text):
        with suppress(Report, OverflowError):
            return mark + raw(pack(float(text), small_integers=dialect.small_integers))
    return None


def _braced(text: str, dialect: Dialect) -> str | None:
    """What zmakebas, its forks and BASin write between braces."""
    word, _, rest = text.strip().partition(" ")
    word = word.upper()
    if re.fullmatch(" *(?:0[xX][0-9A-Fa-f]{1,4}|[0-9]{1,4}) *", text):
        base = 16 if word[:2] == "0X" else 8 if re.fullmatch("0[0-7]+", word) else 10
        return _bytes(int(word, base))
    if word == "NUMBER":
        return given_number(rest.strip(), dialect)
    if dialect is ZX81 and word == "NEWLINE":
        return raw([dialect.line_end])
    if dialect.has_colour and (controls := _basin_controls(text) or _control(text)):
        return controls
    return raw([VOCABULARIES[dialect][text].code]) if text in VOCABULARIES[dialect] else None


def _basin_controls(text: str) -> str | None:
    """BASin's control codes, such as `i2a10,5`. Its TAB has only one of its two operands."""
    if not re.fullmatch(f"(?:{_BASIN_CONTROL})+", text := text.lower()):
        return None
    codes = []
    for control in re.findall(_BASIN_CONTROL, text):
        operands = control[1:].replace("i", "1").replace("n", "0").split(",")
        codes += [_BASIN_CONTROLS[control[0]], *map(int, operands)]
    return _bytes(*codes)


def _control(text: str) -> str | None:
    """A control code by name, such as `INK 2`, `AT 1,10` or `ENTER`."""
    if text.upper() in _NAMED:
        return raw([_NAMED[text.upper()]])
    control = re.fullmatch(r"([A-Z]+) *([0-9]{1,5})(?: *, *([0-9]{1,3}))?", text.upper())
    if not control or control[1] not in _CONTROLS:
        return None
    word, operands = control[1], [int(number) for number in control.groups()[1:] if number]
    if word == "TAB" and len(operands) == 1:
        operands = [operands[0] % 256, operands[0] // 256]
    if len(operands) != (2 if word in ("AT", "TAB") else 1):
        return None
    return _bytes(_CONTROLS[word], *operands)


def _udg(match: re.Match[str]) -> str:
    return raw([_FIRST_UDG + ord(match[1].upper()) - ord("A")])


def _key_graphic(match: re.Match[str]) -> str:
    pixels = int(match[2]) % 8  # of the graphic on this key, unshifted
    return raw([128 + (15 - pixels if match[1] == "+" else pixels)])


def _inverse(text: str) -> str | None:
    codes = [ZX81.charset.codes.get(c.upper().replace("#", "£"), 255) for c in text]
    return raw(code ^ _INVERSE for code in codes) if all(c % 128 < 64 for c in codes) else None


def _table(prefix: str, codes: dict[str, int]) -> Rule:
    """A rule for a table of escapes. At the end of a line, an escape's last space is optional."""
    spellings = "|".join(re.sub(r"\\ $", "(?: |$)", re.escape(key)) for key in codes)
    width = len(next(iter(codes)))
    return f"{prefix}({spellings})", lambda m: raw([codes[m[1].ljust(width)]])


def _braces(dialect: Dialect) -> Rule:
    return r"\\\{([^{}]{1,40})\}", lambda m: _braced(m[1], dialect)


def _bracketed(match: re.Match[str]) -> str | None:
    """bastop's bytes and tokens."""
    text = match[1]
    if text.startswith("!block=") and text[7:].isdecimal() and int(text[7:]) < 65536:
        return raw(bytes(int(text[7:])))
    if text.startswith("!"):
        raise TranslationError(f"the listing needs another file, through [{text.split()[0]}]")
    return "" if text.startswith("#") else _braced(text, ZX81)


def _byte_list(match: re.Match[str]) -> str | None:
    kind, digits = match[1], match[2].replace(" ", "")
    width, base = {"HEX": (2, 16), "DEC": (3, 10), "BIN": (8, 2)}[kind]
    try:
        return _bytes(*(int(n, base) for n in re.findall(f"[^,]{{1,{width}}}", digits)))
    except ValueError:
        return None


SPECTRUM_BLOCKS = {key: SPECTRUM.charset.codes[c.replace(" ", "\xa0")] for key, c in BLOCKS.items()}
_BACKSLASHES = Notation(
    _table(r"\\", SPECTRUM_BLOCKS),
    _table(r"\\", {"\\": 92, "@": 64, "*": 127, "`": 96, "£": 96}),
    (r"\\([a-uA-U])", _udg),
    (r"\\#([0-9]{3})", lambda m: _bytes(int(m[1]))),
    _braces(SPECTRUM),
    unknown=r"\\",
    drops_tabs=True,
)
_IN_BRACES = r'\{[^{}":]{1,20}\}'
_BAS2TAP = Notation(
    (r"\{([A-Ua-u])\}", _udg),
    (r"\{([-+])([1-8])\}", _key_graphic),
    (r"\{([0-9A-Fa-f]{2})\}", lambda m: raw(bytes.fromhex(m[1]))),
    (r"\{((?i:CODE|CAT))\}", lambda m: _braced(m[1], SPECTRUM)),
    (rf"\{{((?i:\(C\)|(?:{'|'.join(_CONTROLS)}) *[0-9][0-9, ]*))\}}", lambda m: _control(m[1])),
    unknown=_IN_BRACES,
)
_TAPINFO = Notation(
    (r"\{UDG-([A-U])\}", _udg),
    (r"\{0x((?:[0-9A-Fa-f]{2})+)\}", lambda m: raw(bytes.fromhex(m[1]))),
    (rf"(?<=[0-9.])\{{(-?{NUMBER})\}}", lambda m: given_number(m[1], SPECTRUM)),
    unknown=_IN_BRACES,
)

_ZX81_BLOCKS = _table(r"\\", {key: ZX81.charset.codes[c] for key, c in BLOCKS.items()})
_ZXTEXT2P_RULES: tuple[Rule, ...] = (
    _ZX81_BLOCKS,
    _table(r"\\", GREYS),
    (r'\\"', lambda m: _QUOTE_IMAGE),
    (r"\\([0-9A-Fa-f]{2})", lambda m: raw(bytes.fromhex(m[1]))),
    (r"%(.|$)", lambda m: _inverse(m[1] or " ")),
    ("#", lambda m: "£"),
    _braces(ZX81),
)
_ZXTEXT2P = Notation(*_ZXTEXT2P_RULES, unknown=r"[\\%]", folds_case=True, drops_tabs=True)
_BASTOP = Notation(
    (r"\[([^][]{1,200})\]", _bracketed),
    *_ZXTEXT2P_RULES,
    ("@@", lambda m: raw([GREYS["@@"]])),
    unknown=r"[\\%[]",
    folds_case=True,
)
_ZXTOKEN = Notation(
    (r"\[(HEX|DEC|BIN):([^][]*)\]", _byte_list),
    (r"@([0-9A-F]{2})\b", lambda m: raw(bytes.fromhex(m[1]))),
    *_ZXTEXT2P_RULES,
    unknown=r"[\\%]",
)
_P2TXT = Notation(
    _table(r"\\", GREYS),
    _table(r"\[", {",,]": 137, "~~]": 138}),
    (r'\[("|[^]["]{1,32})\]', lambda m: _inverse(m[1])),
    unknown=r"[\\[]",
    folds_case=True,
)
_ZMAKEBAS_ZX81 = Notation(
    _ZX81_BLOCKS,
    _table(r"\\", _ZMAKEBAS_GREYS),
    _table(r"\\", {"\\": 12, "`": 12, "@": 140}),
    _braces(ZX81),
    (r'\\([A-Za-z0-9"$:?()><=+*/;,.-])', lambda m: _inverse(m[1])),
    ("`", lambda m: _QUOTE_IMAGE),
    unknown=r"\\",
    drops_tabs=True,
)

_PLAIN = Notation()
_SPECTRUM_NOTATIONS = {
    **dict.fromkeys(("plain", "unicode", "tzxcat"), _PLAIN),
    **dict.fromkeys(("zmakebas", "zmakebas-plus", "basin", "listbasic"), _BACKSLASHES),
    "bas2tap": _BAS2TAP,
    "tapinfo": _TAPINFO,
}
BY_MACHINE = {
    SPECTRUM: _SPECTRUM_NOTATIONS,
    TS2068: _SPECTRUM_NOTATIONS,
    ZX81: {
        "plain": Notation(folds_case=True),
        "unicode": _PLAIN,
        **dict.fromkeys(("zxtext2p", "eightyone"), _ZXTEXT2P),
        "zxtoken": _ZXTOKEN,
        "bastop": _BASTOP,
        **dict.fromkeys(("zmakebas", "zmakebas-plus"), _ZMAKEBAS_ZX81),
        "p2txt": _P2TXT,
    },
}
NOTATIONS: tuple[str, ...] = tuple(sorted({name for n in BY_MACHINE.values() for name in n}))

# ZxToken's single bytes, as they look once the file has been read as Windows or Latin text.
_ZXTOKEN_BYTES = {
    **dict(zip(range(0xB6, 0xC1), (*range(1, 11), 192), strict=True)),
    **dict(zip((0xAB, 0xAC, 0xAA, *range(0xAE, 0xB6)), range(128, 139), strict=True)),
    **dict(zip(range(0x86, 0xA1), range(139, 166), strict=True)),
}
ZXTOKEN_CHARACTERS = {
    ord(character): raw([code])
    for byte, code in _ZXTOKEN_BYTES.items()
    for character in chr(byte) + bytes([byte]).decode("cp1252", "ignore")
}
