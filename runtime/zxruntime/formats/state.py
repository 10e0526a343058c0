"""A machine's state, from which its program can be entered anywhere."""

from typing import NamedTuple

from zxruntime.formats.lines import Place

PAST_THE_END = (65535, 1)
DIRECT = 65534  # the line number of a direct command, as the ROM has it


class MachineState(NamedTuple):
    """All that the machine holds besides the program. The default is that of RUN after power-on.

    As in the ROM, a place stands for the first statement from there on.
    """

    place: Place | None = None  # of the statement to run next, or None to start as RUN does
    variables: bytes = b""  # the variables area, FOR records and all, without its end marker
    returns: tuple[Place, ...] = ()  # the GO SUB stack, oldest first
    items_read: int = 0  # the DATA pointer, as the count of the items before it
    system: bytes = b""  # ZX81: the system variables that SAVE writes
    display: bytes = b""  # the display file, or nothing for a clear screen
    memory: bytes = b""  # all 64K, or nothing; the program and the areas above need not be in it
    border: int = 7
