"""Machine code in the first REMs of a ZX81 listing.

A lister spells out each byte that is a keyword, so RET (201) appears as `TAN `. Read as letters,
it would be four bytes, and the code would be ruined.
"""

import re
from collections.abc import Sequence

from zxbas2py.sources.listings.characters import raw
from zxbas2py.sources.listings.looks import bare
from zxruntime.language.dialects import ZX81

_FIRST_SPACED_BEFORE = 217  # OR; from here on, the ROM lists a word with a space on each side
_FIRST_SPACED_AFTER = 193  # AT
_CODES = {word: code for code, word in ZX81.charset.keywords.items()} | {'""': 192}


def _as_listed(word: str) -> str:
    code = _CODES[word]
    if code < _FIRST_SPACED_AFTER or not word[0].isalpha():
        return re.escape(word)
    # The space before a word is left out after another space, and the last may have been trimmed.
    before = "(?: |^|(?<= ))" if code >= _FIRST_SPACED_BEFORE else ""
    return f"{before}{re.escape(word)}(?: |$)"


_KEYWORD = re.compile("|".join(map(_as_listed, sorted(_CODES, key=len, reverse=True))))
_ESCAPED_KEYWORD = re.compile(f"[{raw(_CODES[word] for word in _CODES if word.isalpha())}]")
_REMARK = re.compile("(REM ?)(.*)", re.IGNORECASE | re.DOTALL)
_LIKE_CODE = re.compile(r"TAN(?: |$)|[^ -~£]")  # a RET, a graphic or an inverse character


def with_keywords_in_code(lines: Sequence[str]) -> dict[int, str]:
    """The REMs that hold machine code, by index, with each keyword as one raw character."""
    if not any("USR" in bare(line).upper() for line in lines):
        return {}
    changed = {}
    for index, line in enumerate(lines):
        if not (remark := _REMARK.fullmatch(line)):
            break
        keyword, text = remark.groups()
        # A tool that writes keywords as escapes leaves only letters to be spelt out.
        if _LIKE_CODE.search(text) and not _ESCAPED_KEYWORD.search(text) and _KEYWORD.search(text):
            changed[index] = keyword + _KEYWORD.sub(lambda m: raw([_CODES[m[0].strip()]]), text)
    return changed
