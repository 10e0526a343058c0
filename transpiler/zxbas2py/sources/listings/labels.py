"""Labels, which stand for line numbers in the listings of zmakebas, zxtext2p and BASin."""

import re
from collections.abc import Iterable

from zxbas2py.errors import TranslationError
from zxbas2py.notices import excerpt
from zxbas2py.sources.listings.looks import TextLine

_PIECE = re.compile(r'(VAL *)?("[^"]*"?)|(?:^|:|THEN) *REM.*|(@[^\s:"]+)', re.IGNORECASE)
_USE = re.compile(r'@([^\s:"@]{1,80})')


class Labels:
    def __init__(self, lines: Iterable[TextLine]) -> None:
        self._defined: dict[str, int] = {}
        for line in lines:
            for label in line.labels:
                if label in self._defined:
                    raise TranslationError(f"the label {excerpt('@' + label)} is defined twice")
                self._defined[label] = line.number
        self._lower = {label.lower(): number for label, number in self._defined.items()}

    def by_number(self) -> dict[int, str]:
        return {number: label for label, number in reversed(self._defined.items())}

    def number_of(self, label: str) -> int:
        if label.lower() not in self._lower:
            raise TranslationError(f"the label {excerpt('@' + label)} is not defined")
        return self._defined.get(label, self._lower[label.lower()])

    def replaced(self, text: str, *, in_strings: bool) -> str:
        """A line with numbers for its labels. The string that VAL is given counts as code."""

        def piece(found: re.Match[str]) -> str:
            is_code = found[3] is not None
            if is_code or found[1] or found[2] and in_strings:
                return _USE.sub(lambda use: self._number(use[1], required=is_code), found[0])
            return found[0]

        return _PIECE.sub(piece, text) if self._defined and "@" in text else text

    def _number(self, text: str, *, required: bool) -> str:
        """A label may hold punctuation, so in `@main-loop+2` the longest defined prefix wins."""
        ends = [sign.start() for sign in re.finditer(r"\W|$", text)]
        for end in reversed(ends):
            if text[:end].lower() in self._lower:
                return f"{self.number_of(text[:end])}{text[end:]}"
        return str(self.number_of(text)) if required else "@" + text
