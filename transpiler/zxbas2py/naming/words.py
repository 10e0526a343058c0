"""A program's own text, as the words of an identifier."""

import re
import unicodedata
from collections.abc import Sequence

from zxruntime.language.dialects import Dialect

Words = tuple[str, ...]
_MOST_WORDS, _LONGEST_PHRASE = 5, 26


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


# English, Spanish, French, German and Swedish words with which a phrase cannot end.
LINKING = vocabulary(
    "a an and are as at be but by do for from has have if in into is its my not of on or that the"
    " their to was which will with you your al con de del el en es la las los o para por que se"
    " tu un una y du des et le les der die das und ar att av och om som"
)
_ARTICLES = vocabulary("a an the el la los las un una le les")
# Where a word has one of these inside it, the program draws an accented letter in its place.
_STAND_IN = re.compile(r"(?<=[A-Za-z])[Ⓐ-Ⓤ|\\@#~{}\[\]](?=[A-Za-z])")
_UNDECOMPOSED = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "þ": "th"})
_SPACED_OUT = re.compile(r"\b(?:[a-z] ){2,}[a-z]\b")


def readable(text: str, dialect: Dialect) -> str:
    """A string as the player reads it: keywords spelt out, and graphics and codes as spaces."""
    charset = dialect.charset
    text = re.sub("[\x10-\x15].|[\x16\x17]..", "", _STAND_IN.sub("", text), flags=re.DOTALL)
    pieces = []
    for character in text:
        if keyword := charset.keywords.get(charset.codes.get(character, 0)):
            pieces.append(f" {keyword} ")
        elif "Ⓐ" <= character <= "Ⓤ":
            pieces.append(" ")
        else:  # the ZX81 has inverse signs, and its quote image serves for an apostrophe
            plain = unicodedata.normalize("NFKC", character.replace("”", "'"))
            pieces.append(plain if plain.isascii() and plain.isprintable() else " ")
    return "".join(pieces)


def words_of(text: str) -> Words:
    """In ASCII and lower case, with accents taken off."""
    text = re.sub("[Ⓐ-Ⓤ]", " ", _STAND_IN.sub("", text))
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_UNDECOMPOSED))
    text = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    text = _SPACED_OUT.sub(lambda letters: letters[0].replace(" ", ""), text)
    return tuple(re.findall("[a-z0-9]+", text))


def plain(text: str) -> str:
    return " ".join(words_of(text))


def is_word(word: str) -> bool:
    """Not a number, a key's letter, or a picture made of letters such as `XXXX` or `oOo`."""
    return len(set(word)) > 1 and bool(re.search("[aeiouy]", word)) and not word.isdigit()


def first_clause(text: str) -> Words:
    """The first that has a word in it, without the numbers and keys that lead up to that word."""
    for clause in re.split(r"[.,:;()!?=<>]|\s-|-\s|--", text):
        words = words_of(clause)
        while words and not (is_word(words[0]) and words[0][0].isalpha() or words[0] == "i"):
            words = words[1:]
        if any(len(word) > 2 and is_word(word) for word in words):
            return words
    return ()


def phrase(words: Sequence[str], longest: int = _LONGEST_PHRASE) -> str:
    """The first few words, joined. Empty if even one is too long."""
    kept = list(words)
    if len(kept) > _MOST_WORDS or len("_".join(kept)) > longest:
        kept = [word for word in kept if word not in _ARTICLES]
    whole = len(kept)
    kept = kept[:_MOST_WORDS]
    while kept and (len("_".join(kept)) > longest or _dangles(kept, cut=len(kept) < whole)):
        kept.pop()
    return "_".join(kept)


def _dangles(words: list[str], *, cut: bool) -> bool:
    last = words[-1]
    if last in ("you", "on", "in") and not cut:  # "thank you", "carry on"
        return len(words) == 1
    return last in LINKING or (cut and not is_word(last))


def whole_phrase(words: Sequence[str]) -> str:
    """All the words, joined, if they are few enough for a name. Numbers would pass for lines."""
    kept = [word for word in words if not word.isdigit()]
    name = phrase(kept, _LONGEST_PHRASE + 4)
    return name if set(kept) - _ARTICLES <= set(name.split("_")) else ""
