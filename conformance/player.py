"""A seeded player that presses plausible keys and gives plausible answers."""

import random
import re
from collections.abc import Sequence

# What a program compares with, or keeps in DATA, is what it hopes to be told. Only characters
# that every machine has a key for are taken.
_COMPARED_TEXT = re.compile(r'[=>] *"([A-Za-z0-9 .]{1,12})"')
_DATA = re.compile(r"\bDATA\b.*")
_DATA_TEXT = re.compile(r'"([A-Za-z0-9 .]{1,12})"')
_COMPARED_NUMBER = re.compile(r"(?:\b(?:IF|AND|OR) [^=<>:\n]+)[=<>]+ *(\d{1,4})\b")

_USUAL_KEYS = "5678012349qaopmyn \n"
_ALL_KEYS = "abcdefghijklmnopqrstuvwxyz0123456789"
_USUAL_WORDS = ("y", "n", "Y", "N", "YES", "no", "ANN", "1", "2", "3", "A1", "")
_USUAL_NUMBERS = ("0", "10", "20", "50", "100", "2.5", "-1")


class Player:
    """Answers the reference's questions. Many of its choices come from the program's listing."""

    def __init__(self, listing: str, seed: int) -> None:
        self._random = random.Random(seed)
        compared = _COMPARED_TEXT.findall(listing)
        self._keys = sorted({text for text in compared if len(text) == 1})
        self._words = sorted({*compared, *_DATA_TEXT.findall("\n".join(_DATA.findall(listing)))})
        self._numbers = sorted(set(_COMPARED_NUMBER.findall(listing)))
        self._held, self._looks_left = "", 0

    def __call__(self, kind: str) -> str:
        """The answer to a question of kind "key", "number" or "string"."""
        if kind == "key":
            return self._key()
        if kind == "string":
            return self._one_of((self._words, 5), (_USUAL_WORDS, 4), (_ALL_KEYS, 1))
        return self._one_of(("123", 4), ("123456789", 4), (self._numbers, 2), (_USUAL_NUMBERS, 1))

    def _key(self) -> str:
        """A key stays down, or up, for a few looks, since a loop often tests one key at a time."""
        if not self._looks_left:
            self._looks_left = self._random.choice((1, 1, 2, 3, 6))
            self._held = self._one_of((self._keys, 5), ([""], 4), (_USUAL_KEYS, 2), (_ALL_KEYS, 1))
        self._looks_left -= 1
        return self._held

    def _one_of(self, *weighted: tuple[Sequence[str], int]) -> str:
        pools, weights = zip(*(pair for pair in weighted if pair[0]), strict=True)
        return str(self._random.choice(self._random.choices(pools, weights)[0]))
