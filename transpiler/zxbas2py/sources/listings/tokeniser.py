"""Turns a line's text into the codes that typing it would leave in memory."""

import re

from zxbas2py.sources.listings.characters import ANY_RAW, Encoder, raw, raw_code
from zxbas2py.sources.listings.hidden_numbers import NUMBER, Literals, given_pattern
from zxbas2py.sources.listings.keywords import VOCABULARIES
from zxbas2py.sources.listings.notations import OTHER_BASE, given_number, value_in_other_base
from zxbas2py.sources.listings.words import Expected, Word, Words

_BIN_OPERAND = re.compile(f" *({OTHER_BASE})")
_ALL_ESCAPES = re.compile(f"{ANY_RAW}+")
_SYMBOLS = {"^": "**", "↑": "**", "π": "PI"}  # the ZX81's key for PI shows the Greek letter
_EXPECTED_AFTER = {":": Expected.STATEMENT, ")": Expected.OPERATOR, "$": Expected.OPERATOR}


class Tokeniser:
    """Tokenises the lines of one program, whose escapes are already resolved."""

    def __init__(
        self, literals: Literals, words: Words, encoder: Encoder, *, shorthands: bool
    ) -> None:
        """The `shorthands` are other tools': `0xFF`, `$FF`, `%101`, and `2|9` for a hidden 9."""
        self._literals, dialect = literals, literals.dialect
        other_base = rf"(?<![A-Za-z0-9])(?:{OTHER_BASE})" if shorthands else "(?!)"
        hidden = rf"(?<=[0-9.])\|-?{NUMBER}" if shorthands else "(?!)"
        self._dialect, self._words, self._encoder = dialect, words, encoder
        self._keywords, self._charset = VOCABULARIES[dialect], dialect.charset
        codes = self._charset.codes
        self._quote_in_string = raw([codes["”"]]) if "”" in codes else raw(b'""')
        # The ZX81's small letters are its inverse ones, which no name or number can hold.
        self._cased = str.upper if codes["a"] > 127 else str
        self._next = re.compile(
            rf"[ \t]*+(?:(?P<string>\"(?P<inside>(?:[^\"]|\"\")*+)(?P<close>\"?))"
            rf"|(?P<other_base>{other_base})|(?P<hidden>{hidden})"
            rf"|(?P<number>{NUMBER})|(?P<letter>[A-Za-z])"
            rf"|(?P<passed>{given_pattern(dialect)}"
            rf"|[\ue010-\ue015]{ANY_RAW}|{raw([codes[' ']])})|(?P<sign>< *[=>]|> *=|\*\*|.))",
            re.DOTALL,
        )

    def codes(self, text: str) -> bytes:
        if _ALL_ESCAPES.fullmatch(text):  # spelt out byte by byte, so nothing is to be added
            return self._encoder.encode(text)
        out: list[str] = []
        at, expected = 0, Expected.STATEMENT
        while piece := self._next.match(text, at):
            kind, at = piece.lastgroup or "", piece.end()
            start, keyword = piece.start(kind), None
            if kind == "passed":
                out.append(piece[kind])
            elif kind == "hidden":
                out.append(given_number(piece[kind][1:], self._dialect) or "?")
            elif kind == "other_base" and expected is not Expected.OPERATOR:
                out.append(str(value_in_other_base(piece[kind])))
                expected = Expected.OPERATOR
            elif kind == "other_base":  # no number is expected, so the syntax check will refuse it
                out.append(self._encoder.code(self._cased(piece[kind])))
            elif kind == "string":
                runs = map(self._encoder.text, piece["inside"].split('""'))
                out.append(f'"{self._quote_in_string.join(runs)}{piece["close"]}')
                expected = Expected.OPERATOR
            elif not (word := self._word(text, piece, expected)).keyword and kind == "sign":
                out.append(self._encoder.code(piece[kind]))
                expected = _EXPECTED_AFTER.get(piece[kind], Expected.OPERAND)
            else:
                (keyword, at), expected = word, word.next_expected
                name = self._cased(text[start:at].replace(" ", ""))
                out.append(raw([keyword.code]) if keyword else name)
            if keyword and keyword.word == "REM":
                out.append(self._encoder.text(text[at:].removeprefix(" ")))
                break
            if keyword and keyword.word == "BIN" and (digits := _BIN_OPERAND.match(text, at)):
                out.append(f"{value_in_other_base(digits[1]):b}")
                at, expected = digits.end(), Expected.OPERATOR
        return self._encoder.encode(self._literals.added_to("".join(out)))

    def _word(self, text: str, piece: re.Match[str], expected: Expected) -> Word:
        """The name, number or keyword that starts with the piece. A sign may be a keyword too."""
        if piece["letter"]:
            return self._words.at(text, piece.start("letter"), expected)
        sign, end = piece["sign"] or piece["number"], piece.end()
        if (spelling := _SYMBOLS.get(sign, sign)) in self._keywords:
            return Word(self._keywords[spelling], end)
        # These signs are the TS2068's keywords, as a Spectrum lists them.
        code = self._charset.codes.get(sign) if sign in "{|}~©" else raw_code(sign[0])
        return Word(self._keywords.by_code.get(code or 0), end)
