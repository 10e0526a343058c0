"""Telling a BASIC program from a few lines that only start a machine-code game."""

import re

from zxbas2py.sources.program import BasicProgram
from zxruntime.formats import lines, tap
from zxruntime.language.dialects import ZX81

# A loader sets colours, loads, pokes and calls. It may ask a question or two, such as
# "infinite lives?", but a program that has more decisions than this does something of its own.
_DECISIONS = ("IF", "INPUT", "GOSUB", "GO SUB", "DEF FN")
_MOST_DECISIONS = 2
_LONGEST_BASIC = 1500  # bytes, without REMs and numbers' hidden bytes
_LEAST_CODE = 512  # bytes; a scroll or a sound effect is smaller, and a 1K game is bigger
_CODE_TO_BASIC = 4  # a demonstration of a routine has about as much of each
_SCREEN_BLOCK = 6914  # a picture's length on the tape, with the flag and checksum
_ERR_SP = 23613


def _basic_text(program: BasicProgram) -> str:
    """The program without its REMs and hidden numbers, with each keyword as one character."""
    bare = (lines.bare(line.codes, program.dialect) for line in program.lines)
    return "".join(program.dialect.charset.decode(codes) + "\n" for codes in bare)


def does_little(program: BasicProgram) -> bool:
    """True if the program is as short as a loader, and makes as few decisions."""
    basic, character = _basic_text(program), program.dialect.charset.keyword_characters
    decisions = sum(basic.count(character[word]) for word in _DECISIONS if word in character)
    return decisions <= _MOST_DECISIONS and len(basic) <= _LONGEST_BASIC


def loader_warning(program: BasicProgram) -> str | None:
    """A warning, if the program does little but call a large piece of machine code."""
    basic, character = _basic_text(program), program.dialect.charset.keyword_characters
    calls_code = re.search(f'{character["USR"]}(?!"|{character["CHR$"]})', basic)
    loads = re.search(f"{character['LOAD']}[^:\n]*{character['CODE']}", basic)
    loads_code = loads and not program.state  # a snapshot holds whatever its program has loaded
    starts_code = calls_code or (loads_code and _starts_itself(program))
    if not (starts_code and does_little(program)):
        return None

    parts = (part for line in program.lines for part in lines.runs(line.codes, program.dialect))
    remarks = sum(len(part) for kind, part in parts if kind == "remark")
    on_tape = _code_on_tape(program)
    # Code also hides in REMs, in the variables, and in lines that cannot be listed.
    listed = sum(len(line.codes) + 5 for line in program.lines)
    hidden = remarks + len(program.variables) + max(len(program.stored) - listed, 0)
    size = on_tape + (hidden if program.from_tape else 0)
    if size >= max(_LEAST_CODE, _CODE_TO_BASIC * len(basic)):
        code = f"about {size} bytes of machine code"
    elif loads_code and not program.tape:
        code = "machine code that is not in this file"
    else:
        return None
    return (
        f"this program is only a loader for {code}, so there is next to no BASIC to translate:"
        " use an emulator to play it"
    )


def _starts_itself(program: BasicProgram) -> bool:
    """True if the next file on the tape loads over ERR SP, and so starts without a USR."""
    header = tap.Header.read(program.tape[0]) if program.tape else None
    if header is None or header.kind != tap.BYTES:
        return False
    return header.first <= _ERR_SP < header.first + header.length


def _code_on_tape(program: BasicProgram) -> int:
    """The bytes that follow a Spectrum program, up to the next one, leaving out pictures."""
    size = 0
    for block in program.tape if program.dialect is not ZX81 else ():
        if len(block) == tap.HEADER_BLOCK_SIZE and (header := tap.Header.read(block)):
            if header.kind == tap.PROGRAM:
                break
        elif len(block) != _SCREEN_BLOCK:
            size += max(len(block) - 2, 0)
    return size
