"""Which notation a listing is in, decided once for the file."""

import re
from collections.abc import Sequence

from zxbas2py.notices import excerpt
from zxbas2py.sources.listings.notations import BY_MACHINE
from zxbas2py.sources.listings.notes import Notes
from zxruntime.language.dialects import SPECTRUM, ZX81, Dialect

# A percentage, as in "50%OFF", is not an inverse letter.
_ZXTEXT2P_SIGNS = r"\\(?:##|@@|~~|!!|;;|,,)|%[^%\"]%[^%\"]|(?<![0-9%])%[A-Z0-9?*]|\\\"[A-Z]+\\\""
_UNICODE_INVERSES = "[⓿❶-❾＂-？￡\U0001fb8e-\U0001fb92]"
_ZXTOKEN_SIGNS = r"[¶·¸¹º¼½¾¿ª®¯±²³µ¬]{2}|\[(?:HEX|DEC|BIN):"
_GREYS = r"\\[!|][:.']|▒"
ZX81_SIGNS = re.compile("|".join((_ZXTEXT2P_SIGNS, _GREYS, _UNICODE_INVERSES, _ZXTOKEN_SIGNS)))
SPECTRUM_SIGNS = re.compile(
    r"[©Ⓐ-Ⓤ]|\{(?:[A-U]|[-+][1-8]|UDG-.|\(C\)|(?:INK|PAPER|AT|TAB) *[0-9][^{}]*)\}"
    r"|\\\{[ipfbvoat][0-9in]|\\#[0-9]{3}"
)
# No one would write these as plain text.
_SURE_ESCAPE = re.compile(r"\\(?:\{[^{}]+\}|#[0-9]{3}|[.':]{2})")
_SURE_IN_BRACES = re.compile(r"\{(?:[-+][1-8]|\(C\)|[A-Z]+ *[0-9][0-9, ]*|UDG-.|0x\w+)\}", re.I)
_CIRCLED = re.compile("[Ⓐ-Ⓤ]")
_ESCAPED_LETTER = re.compile(r"(?<!\\)(?:\\\\)*(\\[A-Ua-u])")
_LIKE_AN_ESCAPE = re.compile(r'\\[A-Za-z*]|\{[^{}":]{1,20}\}')


def _count(pattern: re.Pattern[str] | str, lines: Sequence[str]) -> int:
    return sum(1 for line in lines if re.search(pattern, line))


def detect_notation(lines: Sequence[str], dialect: Dialect, hint: str | None, notes: Notes) -> str:
    """The listing's notation. `hint` is the one that the file's layout or directives suggest."""
    notation = _zx81_notation(lines, hint) if dialect is ZX81 else _spectrum_notation(lines, hint)
    text = "\n".join(lines)
    if notation == "plain":
        strings = "\n".join(re.findall('"[^"\n]*"', text))
        if found := _LIKE_AN_ESCAPE.search(strings):
            other = "bas2tap" if found[0].startswith("{") else "zmakebas"
            advice = f"if the listing has escapes, use --notation {other}"
            notes.warn("notation", f"{excerpt(found[0])} was read as plain text: {advice}")
    if notation == "zmakebas" and dialect is ZX81 and (found := _ESCAPED_LETTER.search(text)):
        advice = "zmakebas itself writes a Spectrum's graphic for it, from code 144 on"
        notes.warn("notation", f"{excerpt(found[1])} was read as an inverse letter: {advice}")
    # With no escape to tell, small letters among capitals could be either kind.
    is_open = notation == "zxtext2p" and not re.search(r"%|\\[#@~,;!]", text)
    if is_open and re.search(r'PRINT[^"\n]*"[^"\n]*[a-z]', text):
        advice = "if they stand for inverse video, use --notation zmakebas"
        notes.warn("notation", f"small letters were read as capitals: {advice}")
    return notation


def _spectrum_notation(lines: Sequence[str], hint: str | None) -> str:
    names = ("zmakebas", "tapinfo", "bas2tap")
    backslashes, tapinfo, bas2tap = (BY_MACHINE[SPECTRUM][name].read(lines) for name in names)
    sure = _count(_SURE_ESCAPE, lines)
    # A listing that writes its graphics as Ⓐ has no need of \a or {A}.
    if not sure and _count(_CIRCLED, lines) and not _count(_SURE_IN_BRACES, lines):
        return "plain"
    # A backslash that starts no escape shows that backslashes are just backslashes, as in "/\".
    are_escapes = hint or sure or len(backslashes.found) >= 5 * len(backslashes.unknown)
    counts = {"zmakebas": len(backslashes.found) + sure + (hint == "basin") if are_escapes else 0}
    # Likewise for words in braces.
    for name, reading in ("tapinfo", tapinfo), ("bas2tap", bas2tap):
        is_sure = any(map(_SURE_IN_BRACES.match, reading.found))
        if is_sure or len(reading.found) > len(reading.unknown):
            counts[name] = len(reading.found)
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else "plain"


def _zx81_notation(lines: Sequence[str], hint: str | None) -> str:
    if hint == "bastop":
        return hint
    if _count(_ZXTOKEN_SIGNS, lines):
        return "zxtoken"
    if _count(_UNICODE_INVERSES, lines) and not _count(_ZXTEXT2P_SIGNS, lines):
        return "unicode"

    def unexplained(name: str) -> int:
        """The ZX81 has none of these characters, so the right notation leaves none."""
        return len(re.findall(r"[\\%`[]", "".join(BY_MACHINE[ZX81][name].read(lines).lines)))

    return min(("zxtext2p", "zmakebas", "p2txt", "bastop"), key=unexplained)
