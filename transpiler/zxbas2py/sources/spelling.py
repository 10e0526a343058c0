"""A machine's character codes as text for people to read."""

from collections.abc import Callable, Iterator

from zxbas2py.sources.program import BasicProgram
from zxruntime.formats.lines import parts
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import FUNCTIONS, INFIX

_NO_OPERAND = {word for word, function in FUNCTIONS.items() if "" in function.forms}
_NO_SPACE_BEFORE = ("", " ", *"(,;'=<>+-*/↑^#")


def _shown(code: int, dialect: Dialect) -> str:
    character = dialect.charset.characters[code].replace("\xa0", " ")
    if character.isprintable() or character > "\uffff":
        return character
    return f"{{{dialect.charset.keywords.get(code) or code}}}"


def spell_text(codes: bytes, dialect: Dialect) -> str:
    """The inside of a string or a REM. A code with no glyph is shown in braces."""
    return "".join(_shown(code, dialect) for code in codes)


def spaced(
    codes: bytes, dialect: Dialect, write: Callable[[str, bytes], str]
) -> Iterator[tuple[str, bytes, str]]:
    """Each part of a line with its text: keywords spelt out, and the rest as `write` has it.

    A space comes with the part after it, so a prefix of the line gives a prefix of its text.
    """
    last, needs_space = "", False
    for kind, part in parts(codes, dialect):
        word = dialect.charset.all_keywords.get(part[0]) if kind in ("code", "remark") else None
        text = word or write(kind, part)
        if not text:
            yield kind, part, text
            continue
        is_word = word is not None and word[0].isalpha()
        needs_space = needs_space or is_word and (last not in _NO_SPACE_BEFORE or word in INFIX)
        space = " " if needs_space and last not in ("", " ") and text[0] not in ": " else ""
        remark = " " + write("text", part[1:]) if kind == "remark" and part[1:] else ""
        yield kind, part, space + text + remark
        last = text[-1]
        needs_space = text == ":" or is_word and word not in _NO_OPERAND and last != "#"


def spell(codes: bytes, dialect: Dialect) -> str:
    """A line's codes, or a prefix of them, as one row of text with no hidden numbers."""

    def write(kind: str, part: bytes) -> str:
        return "" if kind in ("hidden", "control") else spell_text(part, dialect)

    return "".join(text for _, _, text in spaced(codes, dialect, write))


def summary(number: int, program: BasicProgram) -> str:
    """A program's row in a table of contents."""
    count = len(program.lines)
    facts = [f"{count:,} line{'s' * (count != 1)}", f"{len(program.stored):,} bytes"]
    if program.start is not None:
        facts.append(f"starts at line {program.start}")
    if program.variables:
        facts.append("saved variables")
    if program.damage:
        facts.append("damaged")
    name = "".join(c if c.isprintable() else "?" for c in program.name)
    return f'{number:2}  Program "{name}": {", ".join(facts)}'
