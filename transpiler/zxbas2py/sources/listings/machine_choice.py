"""Which machine a listing is for.

Syntax that only one machine has settles it. Many listings are valid on both the ZX81 and the
Spectrum, and then their habits are weighed, and the user is told what was assumed if it matters.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from zxbas2py.sources.listings.detection import SPECTRUM_SIGNS, ZX81_SIGNS
from zxbas2py.sources.listings.keywords import VOCABULARIES, WordClass
from zxbas2py.sources.listings.looks import TextLine, bare
from zxruntime.language.dialects import SPECTRUM, TS2068, ZX81, Dialect

_START = r"(?:^|:|THEN) *+"
_ZX81_LEAD = 3  # how far its clues must outweigh the Spectrum's, which is the commoner machine
_CONCLUSIVE = 8  # the weight of a clue that the other machine's programs never show
_TELLING_LENGTH = 10  # lines, for the lack of a colon to mean something
_SCREEN_ROWS = 22
_ZX81_PIXELS = (63, 43)
_ZX81_CODES = {27, 28, 29, 37, 38, 118, 156, 165, 166}  # at or just before 0 and A; NEWLINE
_SPECTRUM_CODES = {13, 32, 47, 48, 64, 65, *range(67, 112), 143, 144}


def _only_on_spectrum(*classes: WordClass) -> str:
    words = (w for w in VOCABULARIES[SPECTRUM].words(*classes) if w not in VOCABULARIES[ZX81])
    return "|".join(re.escape(word).replace(r"\ ", " *") for word in words)


# These look at a line with its strings emptied and its REM cut off.
_ZX81_SYNTAX = re.compile(
    _START + r"(?:(?:FAST|SLOW|SCROLL|CONT) *$|UNPLOT|RAND(?!OMI)(?![A-Z0-9]* *=))|\*\*",
    re.IGNORECASE,
)
_ZX81_COMMAND = re.compile(_START + r"(FAST|SLOW|SCROLL|UNPLOT)\b(?! *=)", re.IGNORECASE)
_SPECTRUM_SYNTAX = re.compile(
    rf"""[:'#]|{_START}(?:{_only_on_spectrum(WordClass.COMMAND)}|CLEAR *[0-9]"""
    r"""|INPUT *(?:["(]|[^(]*[;,])|(?:LOAD|SAVE) *"" *[A-Z])"""
    rf"""|(?<![A-Z])(?:{_only_on_spectrum(WordClass.PREFIX)}|USR *"")(?![A-Z])"""
    r"""(?! *(?:[-+*/=<>;,)]|$|(?:THEN|TO|STEP|AND|OR)\b))|USR *\"\"""",
    re.IGNORECASE,
)
# Each word is where no variable could stand, since all of them can be names on a Spectrum.
_TS2068_SYNTAX = re.compile(
    _START + r"(?:(?:ON *ERR|\{) *(?:GO *TO|CONT|RESET|©|\\\*)|(?:SOUND|\})[^:=,]+,"
    r"|DELETE[^:=,]*,|RESET *(?:$|[:*#]))|(?:(?<![A-Z])STICK|\|) *\([^(),]+,|[=(;T] *~",
    re.IGNORECASE,
)
_FREE = re.compile(r"(?<![A-Z0-9])(?<![a-z0-9] )FREE(?! *[A-Z]?[a-z0-9$(])")
_SETS_FREE = re.compile(r"(?:LET|INPUT|READ)[^:=]*FREE", re.IGNORECASE)

_NAMES = {
    ZX81: re.compile(r"zx[ _-]?81|(?:ts|t/s|timex|sinclair)[ _-]?1[05]00(?!\d)|\.b81$", re.I),
    SPECTRUM: re.compile(r"spectrum|speccy|(?<!\d)(?:48|128) ?k(?![a-z])|zx[ _-]?48", re.I),
    TS2068: re.compile(r"(?:ts|tc|t/s|timex|sinclair)[ _-]?2068", re.I),
}
_SETS_NAME = re.compile(r"(?:LET|FOR|INPUT|DIM) *([A-Z])", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:PEEK|POKE|USR) *\(? *(?:VAL *)?([0-9]{5})\b", re.IGNORECASE)
_CODE = re.compile(
    r"CHR\$ *\(? *(?:[^;,()]{1,20}\+ *)?([0-9]{2,3})\b"
    r"|CODE *\(?[A-Z]+\$(?:\([^()]*\))?\)? *(?:-|[<=>]+) *([0-9]{2,3})\b",
    re.IGNORECASE,
)
_COUNTED_LOOP = re.compile(r"FOR *([A-Z]) *= *(-?[0-9]{1,5}) *TO *(-?[0-9]{1,5}) *(?:$|STEP)", re.I)
_NUMBER_SET = re.compile(r"LET *([A-Z][A-Z0-9]*) *= *([0-9]{1,5}) *$", re.IGNORECASE)
_JUMP = re.compile(r"(?:^|THEN) *(GO *TO|GO *SUB|RUN) *(.*[^ ]|)", re.IGNORECASE)
_PLOT = re.compile(r"(?<![A-Z])PLOT([^,]{1,200}),(.{1,200})", re.IGNORECASE)

# What the two machines do differently. These look at the code too.
_DIFFERENCES = {
    r"PLOT": "PLOT",
    r"CHR\$|(?<![A-Z])CODE|(?:\$|\"\") *[<>](?!>)": "character codes",
    r"PEEK|POKE|USR": "addresses",
    r"PAUSE *(?:0 *$|[3-6][0-9]{4}|[0-9]E)": "PAUSE",
}


class _Clue(NamedTuple):
    dialect: Dialect
    weight: int
    reason: str


Choice = tuple[Dialect, str | None]  # with a warning, if it is an assumption that matters


def choose_machine(listing: Sequence[TextLine], file_name: str, page: Iterable[str]) -> Choice:
    """The listing's machine. `page` has the file's rows, the nearest to the listing first."""
    lines = [line.text for line in listing]
    # A ZX81 escape can hold a quote, which would turn the rest of the line inside out.
    as_zx81 = [bare(re.sub(r'[\\%]"', "", line)) for line in lines]
    code = [as_zx81[at] if line.count('"') % 2 else bare(line) for at, line in enumerate(lines)]
    if _has(_TS2068_SYNTAX, code):
        return TS2068, None
    readings = zip(code, as_zx81, strict=True)
    spectrum_lines = sum(all(map(_SPECTRUM_SYNTAX.search, both)) for both in readings)
    if sum(1 for line in as_zx81 if _ZX81_SYNTAX.search(line)) > spectrum_lines:
        return ZX81, None

    named = [*_named("the file's name", [file_name]), *_named("the text", page)]
    clues = [] if spectrum_lines > 2 else [*named, *_clues(lines, as_zx81)]
    if spectrum_lines:
        dialect, doubt = SPECTRUM, _mixed_syntax_warning(as_zx81, clues)
    else:
        dialect, doubt = _weighed(clues, listing, as_zx81)
    return dialect is SPECTRUM and _as_timex(code, named) or (dialect, doubt)


def _has(pattern: re.Pattern[str] | str, lines: Iterable[str]) -> bool:
    compiled = re.compile(pattern, re.IGNORECASE) if isinstance(pattern, str) else pattern
    return any(map(compiled.search, lines))


def _lead_of_zx81(clues: Iterable[_Clue]) -> int:
    return sum(clue.weight if clue.dialect is ZX81 else -clue.weight for clue in clues)


def _assumed(dialect: Dialect, clues: Iterable[_Clue], other: Dialect, differences: str) -> Choice:
    strongest = sorted(clues, key=lambda clue: -clue.weight)[:3]
    why = ", ".join(clue.reason for clue in strongest) or "little points to the ZX81"
    return dialect, (
        f"assumed the {dialect.title} ({why}), but this is also valid on the {other.title}, "
        f"which differs in {differences}: for that, use --machine {other.name}"
    )


def _mixed_syntax_warning(code: Sequence[str], clues: Sequence[_Clue]) -> str | None:
    """A warning if a listing with Spectrum syntax also has strong signs of the ZX81."""
    found = (word.upper() for line in code for word in _ZX81_COMMAND.findall(line))
    if words := ", ".join(dict.fromkeys(found)):
        return f"read as a Spectrum program, but only the ZX81 has {words}: see --machine"
    if len(code) >= _TELLING_LENGTH and _lead_of_zx81(clues) >= 2 * _ZX81_LEAD:
        return (
            "read as a Spectrum program, since a ZX81 would refuse a line or two of it: "
            "if those have slips, use --machine zx81"
        )
    return None


def _weighed(clues: Sequence[_Clue], lines: Sequence[TextLine], code: Sequence[str]) -> Choice:
    dialect, other = (ZX81, SPECTRUM) if _lead_of_zx81(clues) >= _ZX81_LEAD else (SPECTRUM, ZX81)
    support = [clue for clue in clues if (clue.dialect is ZX81) == (dialect is ZX81)]
    against = [clue for clue in clues if clue not in support]
    conclusive = [clue for clue in clues if clue.weight >= _CONCLUSIVE]
    if conclusive and not any(clue in against for clue in conclusive):
        return dialect, None
    differences = [what for pattern, what in _DIFFERENCES.items() if _has(pattern, code)]
    # These are too common to mention when a listing is plainly a Spectrum's.
    if _lead_of_zx81(clues) > -_ZX81_LEAD and (against or dialect is ZX81):
        differences += _small_differences(lines, code)
    if not differences:
        return dialect, None
    return _assumed(dialect, support, other, ", ".join(differences[:3]))


def _small_differences(lines: Sequence[TextLine], code: Sequence[str]) -> Iterator[str]:
    if _has(r"INKEY\$|INPUT *[A-Z]\$", code):
        yield "the case of typed letters"
    if _has(re.compile(r'PRINT[^"]*"[^"]*[a-z]'), (line.text for line in lines)):
        yield "small letters"
    if _may_fill_screen(lines, code):
        yield "what a full screen does"
    if _has(r"[\^↑]|EXP|[0-9]{9}|[0-9]E[-+0-9]|\.0000", code):
        yield "how it prints large and small numbers"


def _may_fill_screen(lines: Sequence[TextLine], code: Sequence[str]) -> bool:
    """True if PRINT may fill the screen, where a ZX81 stops and a Spectrum asks "scroll?"."""
    prints = sum(1 for line in code if re.search(r"(?<!L)PRINT(?! *AT)", line, re.IGNORECASE))
    labels = {f"@{label}": line.number for line in lines for label in line.labels}
    calls = 0
    for line, text in zip(lines, code, strict=True):
        if jump := _JUMP.search(text):
            target = int(jump[2]) if re.fullmatch("[0-9]{1,5}", jump[2]) else labels.get(jump[2], 0)
            if target <= line.number:  # a loop, or a computed jump that may make one
                return prints > 0
            calls += jump[1].upper().endswith("SUB")
    loops = (_COUNTED_LOOP.search(line) for line in code if _has(r"(?:^|THEN) *FOR", [line]))
    trips = (abs(int(loop[3]) - int(loop[2])) + 1 if loop else _SCREEN_ROWS + 1 for loop in loops)
    return prints * max(calls, 1) * prod(trips) > _SCREEN_ROWS


def _as_timex(code: Sequence[str], named: Sequence[_Clue]) -> Choice | None:
    if _has(_FREE, code) and not _has(_SETS_FREE, code):
        return TS2068, None
    if {clue.dialect for clue in named} != {TS2068}:
        return None
    has_address = _has(r"PEEK|POKE|USR|(?<![A-Z])(?:OUT|IN)(?![A-Z])", code)
    return _assumed(TS2068, named, SPECTRUM, "addresses") if has_address else (TS2068, None)


def _named(where: str, texts: Iterable[str]) -> list[_Clue]:
    """The machines in the first of the texts that names any."""
    named = ([dialect for dialect, name in _NAMES.items() if name.search(text)] for text in texts)
    return [_Clue(dialect, 5, f"{where} names it") for dialect in next(filter(None, named), [])]


def _clues(lines: Sequence[str], code: Sequence[str]) -> list[_Clue]:
    """A Spectrum types small letters unless told otherwise, and the ZX81 has only capitals."""
    capitals = any(line[:2].isupper() for line in code)  # in its keywords
    names = "".join(name for line in code for name in _SETS_NAME.findall(line))
    strings = "".join(text for line in lines for text in re.findall('"([^"]*)"', line))
    addresses = [int(number) for line in code for number in _ADDRESS.findall(line)]
    codes = {int(one or other) for line in code for one, other in _CODE.findall(line)}
    fits = _plots_fit_zx81(code)
    small_names = capitals and names and not names.isupper()
    small_text = capitals and re.search("[a-z]", strings)
    spelling = _has(r"GO +(?:TO|SUB)|RANDOMIZE|CONTINUE *$", code)
    system = any(23552 <= address < 23755 for address in addresses)
    high = any(22528 <= address < 23296 or address >= 32768 for address in addresses)
    # On a Spectrum these are pixels of the top row, and the first of them a likely POKE.
    low = any(16384 < address < 16640 for address in addresses)
    endless = _has(r"PAUSE *0 *$", code)
    table = (
        (_has(ZX81_SIGNS, lines), ZX81, _CONCLUSIVE + 1, "its graphics and inverse letters"),
        (_has(SPECTRUM_SIGNS, lines), SPECTRUM, _CONCLUSIVE + 1, "its graphics and control codes"),
        (small_names, SPECTRUM, 4, "names in small letters"),
        (small_text and not small_names, SPECTRUM, 1, "small letters"),
        (names.isupper(), ZX81, 3, "names in capitals"),
        (not names.isupper() and "".join(lines).isupper(), ZX81, 1, "capitals only"),
        (spelling, SPECTRUM, 4, "its spelling of keywords"),
        (not spelling and _has("GOTO|GOSUB", code), ZX81, 1, "GOTO or GOSUB as one word"),
        (_has(r"[\^↑]", code), SPECTRUM, 3, "its sign for a power"),
        (len(code) >= _TELLING_LENGTH, ZX81, 2, "one statement a line"),
        (low, ZX81, 6, "the addresses of its system variables or first REM"),
        (system, SPECTRUM, _CONCLUSIVE, "the addresses of its system variables"),
        (high and not system, SPECTRUM, 4, "its addresses"),
        (codes & _ZX81_CODES, ZX81, 3, "its character codes"),
        (codes & _SPECTRUM_CODES, SPECTRUM, 3, "its character codes"),
        (endless, SPECTRUM, 4, "PAUSE 0"),
        (not endless and _has(r"PAUSE *(?:40000|4E4)", code), ZX81, 4, "PAUSE 40000"),
        (fits and all(fits), ZX81, 2, "PLOT stays within 64 by 44"),
        (not all(fits), SPECTRUM, 5, "PLOT goes beyond 64 by 44"),
    )
    return [_Clue(dialect, weight, reason) for holds, dialect, weight, reason in table if holds]


def _plots_fit_zx81(code: Sequence[str]) -> list[bool]:
    """Judges by the largest number that each coordinate mentions, or that its variables reach."""
    largest: dict[str, int] = {}
    for line in code:
        if found := _COUNTED_LOOP.search(line) or _NUMBER_SET.search(line):
            name, *numbers = found.groups()
            largest[name.upper()] = max(largest.get(name.upper(), 0), *map(int, numbers))
    fits = []
    for plot in filter(None, map(_PLOT.search, code)):
        for coordinate, limit in zip(plot.groups(), _ZX81_PIXELS, strict=True):
            # The operand of a division or a function says nothing of the result's size.
            terms = re.sub(r"\w+ */ *\w+|(?:SIN|COS) *(?:\([^()]*\)?|\w+)", "", coordinate.upper())
            words = re.findall(r"(?<![.\w])(?:[0-9]{1,5}|[A-Z]\w*)", terms)
            sizes = [int(word) if word.isdecimal() else largest.get(word, 0) for word in words]
            if any(sizes):
                fits.append(max(sizes) <= limit + 1)
    return fits
