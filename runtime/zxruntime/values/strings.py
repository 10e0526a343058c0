"""Slicing, fixed-length strings, CODE and CHR$."""

from zxruntime.language.charsets import Charset
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report, out_of_bounds


class FixedString(str):
    """A string made by `DIM a$(n)`, which keeps its length when it is assigned to."""

    __slots__ = ()


def _span(text: str, first: float, last: float | None) -> tuple[int, int]:
    """Python's bounds for `text(first TO last)`.

    The ROM rounds both ends (report B), lets any empty slice pass, and only then gives report 3.
    """
    start = whole(first)
    stop = len(text) if last is None else whole(last)
    if stop < start:
        return 0, 0
    if start == 0 or stop > len(text):
        raise Report("3", out_of_bounds(start and stop, len(text)))
    return start - 1, stop


def char(text: str, at: float) -> str:
    """`text(at)`: one character, counting from 1."""
    if type(at) is not int or not 0 < at <= len(text):
        at = _span(text, at, at)[1]
    return text[at - 1]


def substring(text: str, first: float = 1, last: float | None = None) -> str:
    """`text(first TO last)`, counting from 1. With no `last`, it goes to the end."""
    if last is None:
        last = len(text)
    if type(first) is int and type(last) is int and 0 < first <= last <= len(text):
        return text[first - 1 : last]
    start, stop = _span(text, first, last)
    return text[start:stop]


def padded(text: str, length: int) -> str:
    return text[:length].ljust(length)


def set_char(old: str, at: float, text: str) -> str:
    """`LET old(at)=text`: give a copy of the string with that character replaced."""
    if type(at) is not int or not 0 < at <= len(old):
        at = _span(old, at, at)[1]
    new = old[: at - 1] + (text[:1] or " ") + old[at:]
    return FixedString(new) if type(old) is FixedString else new


def set_slice(old: str, first: float, last: float | None, text: str) -> str:
    """`LET old(first TO last)=text`: give a copy with the text padded or cut to fit there."""
    start, stop = _span(old, first, last)
    new = old[:start] + padded(text, stop - start) + old[stop:]
    return FixedString(new) if type(old) is FixedString else new


def code_of(charset: Charset, text: str) -> int:
    return charset.codes.get(text[0], charset.codes["?"]) if len(text) else 0


def character_of(charset: Charset, code: float) -> str:
    return charset.characters[whole(code, 255)]
