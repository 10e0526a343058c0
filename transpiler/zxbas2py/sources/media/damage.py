"""Where a tape is damaged, and what can be saved of a damaged program."""

from dataclasses import replace

from zxbas2py.sources.program import BasicProgram, Line, area_of
from zxruntime.formats.lines import HEAD_SIZE

_HIGHEST_TYPED = 9999
ADVICE = "record it again louder or softer, try the other channel, or clean and align the head"


class Recorded(bytes):
    """A block that was read from sound. Times are in seconds."""

    start = end = doubt_time = 0.0
    doubt: int | None = None  # the offset of its first suspect byte

    def fault(self, subject: str) -> str:
        return f"{subject} cannot be read at {_clock(self.doubt_time)}: {ADVICE}"


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(max(seconds, 0)), 60))


def time_of(block: bytes) -> str:
    """The end of a row of `--list`."""
    return f", at {_clock(block.start)}" if isinstance(block, Recorded) else ""


def whole_lines(program: BasicProgram) -> dict[int, Line]:
    """By offset, each line that has a likely number and ends where its length says."""
    area, line_end = program.stored, bytes([program.dialect.line_end])
    found, at = {}, 0
    while at < len(area):
        number, start = int.from_bytes(area[at : at + 2], "big"), at + HEAD_SIZE
        end = start + int.from_bytes(area[at + 2 : start], "little")
        if number <= _HIGHEST_TYPED and start < end and area[end - 1 : end] == line_end:
            found[at], at = Line(number, area[start : end - 1]), end
        else:
            at = area.find(line_end, at) + 1 or len(area)
    return found


def salvaged(program: BasicProgram, fault: str, doubt: int | None = None) -> BasicProgram:
    """The program with its readable lines. `doubt` is the offset of its first suspect byte."""
    found = whole_lines(program)
    last, size = None, 0
    for at, line in found.items():
        end = at + HEAD_SIZE + len(line.codes) + 1
        if at > size or line.number < (last or 0) or (doubt is not None and doubt < end):
            break
        last, size = line.number, end
    if not found:
        where = "no line can be read"
    elif doubt is None and size == len(program.stored):
        where = "any line may be wrong"
    else:
        where = f"the doubt begins {'at the first line' if last is None else f'after line {last}'}"
    lines = tuple(found.values())
    stored = area_of(lines, program.dialect)
    return replace(program, lines=lines, stored=stored, damage=f"{fault}; {where}")
