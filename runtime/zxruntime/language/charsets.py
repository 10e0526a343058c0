"""Each machine's 256 codes, one to one with Unicode characters, and its keywords.

A code with no look of its own, such as a keyword, is U+E000 plus the code.
"""

from collections.abc import Container
from functools import cached_property

_PRIVATE_USE = 0xE000
_UNKNOWN = "".join(map(chr, range(_PRIVATE_USE, _PRIVATE_USE + 256)))


class _Codes(dict[int, int]):
    """A table for str.translate, in which a character that the machine lacks is a question mark."""

    def __missing__(self, point: int) -> int:
        return self[ord("?")]


class Charset:
    def __init__(
        self,
        shown: dict[int, str],
        keywords: dict[int, str],
        number_mark: int,
        starting_keywords: dict[int, str] | None = None,
    ) -> None:
        """`shown` holds runs of characters by their first code.

        The `starting_keywords` are keywords only where a statement starts, and else characters.
        """
        self.characters = _UNKNOWN
        for first, run in shown.items():
            self.characters = self.characters[:first] + run + self.characters[first + len(run) :]
        self.keywords = keywords  # by code, as the ROM spells them
        self.starting_keywords = starting_keywords or {}
        self.all_keywords = keywords | self.starting_keywords
        self.number_mark = number_mark  # stands before the five hidden bytes of a literal
        self.codes = dict(zip(self.characters, range(256), strict=True))
        self.keyword_characters = {word: self.characters[code] for code, word in keywords.items()}

    @cached_property
    def _codes(self) -> _Codes:
        return _Codes({ord(character): code for character, code in self.codes.items()})

    def characters_for(self, words: Container[str]) -> set[str]:
        """The characters that stand for any of these keywords in a string."""
        return {character for word, character in self.keyword_characters.items() if word in words}

    def decode(self, codes: bytes | bytearray) -> str:
        return codes.decode("latin-1").translate(self.characters)

    def encode(self, text: str) -> bytes:
        return str.translate(text, self._codes).encode("latin-1")


def _words(first: int, words: str) -> dict[int, str]:
    return dict(enumerate(words.split(","), first))


# ENTER (13) is "\n" and the PRINT comma (6) is "\t"; codes 10 and 9 take their places.
_SPECTRUM_SHOWN = {
    0: "".join(map(chr, range(128))),
    6: "\t\x07\x08\x06\r\x0b\x0c\n",
    94: "↑_£",
    127: "©\xa0▝▘▀▗▐▚▜▖▞▌▛▄▟▙█ⒶⒷⒸⒹⒺⒻⒼⒽⒾⒿⓀⓁⓂⓃⓄⓅⓆⓇⓈⓉⓊ",
}
_SPECTRUM_KEYWORDS = _words(
    165,
    "RND,INKEY$,PI,FN,POINT,SCREEN$,ATTR,AT,TAB,VAL$,CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,"
    "INT,SQR,SGN,ABS,PEEK,IN,USR,STR$,CHR$,NOT,BIN,OR,AND,<=,>=,<>,LINE,THEN,TO,STEP,DEF FN,CAT,"
    "FORMAT,MOVE,ERASE,OPEN #,CLOSE #,MERGE,VERIFY,BEEP,CIRCLE,INK,PAPER,FLASH,BRIGHT,INVERSE,"
    "OVER,OUT,LPRINT,LLIST,STOP,READ,DATA,RESTORE,NEW,BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,"
    "INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RANDOMIZE,IF,CLS,DRAW,CLEAR,RETURN,"
    "COPY",
)
# The 128 takes the codes of the last two graphics, with which no 48K statement can start.
SPECTRUM = Charset(
    _SPECTRUM_SHOWN,
    _SPECTRUM_KEYWORDS,
    number_mark=14,
    starting_keywords=_words(163, "SPECTRUM,PLAY"),
)
TS2068 = Charset(
    _SPECTRUM_SHOWN,
    {12: "DELETE"} | _words(123, "ON ERR,STICK,SOUND,FREE,RESET") | _SPECTRUM_KEYWORDS,
    number_mark=14,
)

# Inverse letters are lower case, inverse digits are in black circles, and inverse signs are the
# full-width forms. The quote image (192) is a closing quotation mark.
ZX81 = Charset(
    {
        0: ' ▘▝▀▖▌▞▛▒\U0001fb8f\U0001fb8e"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ',
        118: "\n",
        128: "█▟▙▄▜▐▚▗\U0001fb90\U0001fb91\U0001fb92＂￡＄：？（）＞＜＝＋－＊／；，．",
        156: "⓿❶❷❸❹❺❻❼❽❾abcdefghijklmnopqrstuvwxyz”",
    },
    _words(64, "RND,INKEY$,PI")
    | _words(193, "AT,TAB")
    | _words(
        196,
        "CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,PEEK,USR,STR$,CHR$,NOT,**,OR,"
        "AND,<=,>=,<>,THEN,TO,STEP,LPRINT,LLIST,STOP,SLOW,FAST,NEW,SCROLL,CONT,DIM,REM,FOR,GOTO,"
        "GOSUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RAND,IF,CLS,UNPLOT,CLEAR,"
        "RETURN,COPY",
    ),
    number_mark=126,
)
