"""Words that give away another BASIC, and the names of Sinclair BASIC's near relatives."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from zxbas2py.errors import TranslationError
from zxbas2py.sources.listings.looks import Row, bare, is_statement, might_be_statement
from zxbas2py.sources.program import BasicProgram
from zxbas2py.sources.spelling import spell
from zxruntime.formats.lines import bare as bare_codes

_COMMANDS = (
    "END ENDIF ENDPROC WHILE WEND REPEAT UNTIL DO LOOP ELSE ELSEIF SUB FUNCTION SELECT CASE "
    "DECLARE CALL SYS GET HOME HTAB VTAB HGR HPLOT GR TEXT LOCATE COLOR COLOUR SCREEN MODE VDU "
    "GCOL ENVELOPE PEN PSET PRESET SETCOLOR GRAPHICS POSITION DEFINT DEFSTR DEFSNG DEFDBL SWAP "
    "WIDTH KEY WAIT OPTION CONST EXIT ASM TRON TROFF"
)
_FUNCTIONS = "LEFT$ RIGHT$ MID$ STRING$ INSTR ASC SPC SPACE$ HEX$ UCASE$ LCASE$ TIME$ LOG POS FRE"
_START = r"(?:^|:|THEN) *"
# No word counts where a Sinclair program could have a variable of that name.
_FOREIGN = (
    rf"{_START}({'|'.join(_COMMANDS.split())})(?![A-Z]| *=)"
    rf"|{_START}(?:DEF *)?(PROC)|{_START}(ON)(?! *ERR\b)[^:]+?GO *(?:TO|SUB)"
    rf"|(?<![A-Z])({'|'.join(map(re.escape, _FUNCTIONS.split()))}) *\("
    r"|(?<![A-Z])(GET\$|RND(?=\())|[0-9\")$] *(ELSE)"
    r"|(?:[0-9\")$]|\b[A-Z]) +(ELSE|MOD|XOR|AS) +[\w(\"]"
    r"|PRINT *(USING) *\"|(THEN) *[0-9]+ *$"
)
# Once spaces are gone, a word that starts a statement runs into what follows it.
_CROWDED = (
    rf"{_START}(?:(WHILE|UNTIL|LOCATE|COLOU?R|ELSE)(?![A-Z0-9]*=[^:]*$)"
    r"|DIM *[^:]{1,40}?(AS) *(?:INTEGER|STRING|BYTE|LONG))"
)
_FORMS = {"ON": "ON ... GOTO", "RND": "RND(n)", "THEN": "THEN with no GO TO"}
_TOKENS = {"Ⓜ": "LAYER", "Ⓑ": "DEFPROC", "▝": "DEF PROC", "▀": "END PROC"}  # as a Spectrum has them
_ENOUGH = 3  # different foreign words at which a listing is refused without parsing

_NEXT = "NextBASIC, for the ZX Spectrum Next"
_BORIEL = "Boriel's ZX Basic, a compiler's dialect"
_ZX80 = "the ZX80's BASIC"
# Each pattern is enough to name its dialect. A graphic is a token in the dialect's own file.
_RELATIVES = {
    _NEXT: (
        rf"{_START}(?:(DEFPROC|PROC) +[A-Z]\w*\$? *\(|(RUN +AT|REPEAT *UNTIL)"
        r"|(LAYER|SPRITE|PALETTE|TILE|BANK|DPOKE|REG)(?: *[%0-9]| +[A-Z])(?![\w ]*=)"
        r"|(?:LET|FOR|IF|PRINT)? *(%[A-Z]) *[-+*=<>]|(Ⓜ)[0-9]|(Ⓑ)[A-Z]\w*\()|= *(%[A-Z])\b"
    ),
    "Beta BASIC, an extension of the Spectrum's": (
        rf"{_START}(?:(DEF +PROC) +[A-Z]|(END +PROC|▀) *(?::|$)|(▝)[A-Z]|(EXIT +IF|DEF +KEY)\b"
        r"|(CSIZE|KEYWORDS|KEYIN|ROLL|ALTER)(?: *[0-9\"]| +[A-Z])(?![\w ]*=))"
    ),
    _BORIEL: (
        r"^(?:DIM|SUB|FUNCTION)\b.*\b(AS +(?:UBYTE|UINTEGER|ULONG|FIXED|FLOAT))\b"
        r"|^(?:SUB|FUNCTION) +(FASTCALL)\b|^(END +ASM)$"
    ),
    _ZX80: r"(?<![A-Z])(TL\$) *\(",
}
_DIRECTIVES = {
    _NEXT: re.compile(r"#(?:autostart(?: +\d+)?$|program +\S+$)"),
    _BORIEL: re.compile(r'#include +[<"]\S+\.bas[>"]', re.I),
}
_SPECTRUM_WORDS = re.compile(rf"{_START}(?:BORDER|PAPER|INK|BRIGHT|PRINT +AT) ", re.IGNORECASE)
_COMPILED_WORDS = {"SUB", "FUNCTION", "AS", "ASM", "WEND", "CONST", "DECLARE", "ELSEIF"}


class OtherBasicError(TranslationError):
    """The listing is in a BASIC that these machines do not have."""


def _words(statements: Iterable[str], *patterns: str) -> list[str]:
    """The words that the patterns capture, in either case."""
    matches = (m for text in statements for p in patterns for m in re.finditer(p, text, re.I))
    words = (match[match.lastindex or 0].upper() for match in matches)
    return list(dict.fromkeys((_FORMS | _TOKENS).get(word, word) for word in words))


def other_basic(program: BasicProgram) -> str | None:
    """What a program that fails the syntax check seems to be written in, if anything says so."""
    dialect = program.dialect
    code = [spell(bare_codes(line.codes, dialect), dialect) for line in program.lines]
    words = _words(code, _FOREIGN, _CROWDED)
    name, signs = _relative(code, words)
    if signs:
        return f"this looks like {name}: it uses {', '.join(signs[:8])}"
    return f"this looks like another BASIC: it uses {', '.join(words)}" if words else None


def _relative(code: Sequence[str], words: Sequence[str]) -> tuple[str, list[str]]:
    """The likeliest related dialect, and its signs in the code. `words` are all foreign words."""
    signs = {name: _words(code, pattern) for name, pattern in _RELATIVES.items()}
    if _COMPILED_WORDS.intersection(words) and any(map(_SPECTRUM_WORDS.search, code)):
        signs[_BORIEL] += [word for word in words if word in _COMPILED_WORDS]
    if words == [_FORMS["RND"]] and _has_zx80_habits(code):
        signs[_ZX80] += words
    name = max(signs, key=lambda name: len(signs[name]))
    return name, signs[name]


def _has_zx80_habits(code: Sequence[str]) -> bool:
    """Capitals, one statement a line, no fraction or INT, and RND(n) for a whole number up to n."""
    text = "\n".join(code)
    return text.isupper() and not re.search(r"[:.]|(?<!PR)INT|RND *\([01]\)", text)


def refuse_foreign(lines: Sequence[str], rows: Sequence[Row], skipped: Sequence[Row]) -> None:
    """Raise OtherBasicError unless fixing a line or two could help. `rows` is the whole text."""
    code = [bare(line) for line in lines]
    words = _words(code, _FOREIGN)
    name, signs = _relative(code, words)
    # A compiler's dialect needs few line numbers or none, and the rest of its code was skipped.
    numbered = [row.is_line for row in rows if row.text.strip()]
    places = {row.place for row in rows}
    left = [row.text for row in skipped if row.place in places]
    lost = sum(is_statement(text) or might_be_statement(text.strip()) for text in left)
    is_sparse = 2 * sum(map(all, pairwise(numbered))) < sum(numbered) < lost
    if not signs and (is_sparse or not any(numbered)):
        code = [bare(row.text.strip()) for row in rows]
        name, signs = _relative(code, _words(code, _FOREIGN))
    if not signs and is_sparse and sum(map(is_statement, left)) >= _ENOUGH:
        name, signs = _BORIEL, ["line numbers on only some lines"]
    for owner, pattern in _DIRECTIVES.items():
        found = next(filter(None, (pattern.match(row.text.strip()) for row in rows)), None)
        if found and words and not signs:
            name, signs = owner, [found[0].split()[0]]
    # With only a stray statement, such as the Next's RUN AT 3, --keep-going can still serve.
    is_hopeless = name == _BORIEL or any(sign.endswith("PROC") or sign[0] == "#" for sign in signs)
    shown = list(dict.fromkeys([*signs, *words]))
    if is_hopeless and signs or len(shown) >= _ENOUGH:
        but = f", but {name}" if signs else ""
        raise OtherBasicError(f"this is not Sinclair BASIC{but}: it uses {', '.join(shown[:8])}")


def zx80_warning(lines: Sequence[str], page: Sequence[str]) -> str | None:
    """A warning if the page names only the ZX80, and the listing has that machine's habits."""
    named = set(re.findall(r"zx[ _-]?8([01])|spec", "\n".join(page), re.IGNORECASE))
    if named == {"0"} and _has_zx80_habits([bare(line) for line in lines]):
        return (
            "this may be a ZX80 program: that machine has only whole numbers, "
            "and its characters and addresses differ"
        )
    return None
