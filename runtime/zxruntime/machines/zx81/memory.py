"""The ZX81's 16K as a program sees it: how it is laid out at the start, PEEK and POKE."""

from abc import abstractmethod

from zxruntime.formats import lines
from zxruntime.formats.image import Image
from zxruntime.language.charsets import ZX81
from zxruntime.machines.base import Machine
from zxruntime.machines.zx81 import keyboard, layout
from zxruntime.machines.zx81.display import Display
from zxruntime.machines.zx81.glyphs import CHARACTER_SET
from zxruntime.machines.zx81.layout import D_FILE, FRAMES, LAST_K, PROGRAM, RAM, RAM_END, VARS
from zxruntime.machines.zx81.printer import Zx81Printer
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

_STACKS = 60  # what the machine's stacks and work space take while a simple line runs
# A longer program cannot have come from a real machine. Its tail is kept outside the memory.
_PROGRAM_ROOM = RAM_END - PROGRAM - len(layout.FULL_DISPLAY) - _STACKS
_FRAMES_RUNNING = 0x8000  # stays set, except during a PAUSE
_ENDS = (layout.E_LINE, layout.STKBOT, layout.STKEND)  # the pointers past the variables
# The system variables that games read most, which are always up to date.
_PLAIN_VARIABLES = frozenset((D_FILE, D_FILE + 1, layout.DF_CC, layout.DF_CC + 1))

_EMPTY_STACK = b"\x76\x06\x00\x3e"  # the ROM's return address, and the end of the GO SUB stack
_LOWEST_RAMTOP = 0x4D00  # a machine with less memory is given the whole 16K

_AT_POWER_ON = {
    layout.ERR_NR: b"\xff",
    layout.ERR_SP: (RAM_END - 4).to_bytes(2, "little"),
    layout.RAMTOP: RAM_END.to_bytes(2, "little"),
    layout.MEM: layout.MEMBOT.to_bytes(2, "little"),
    layout.CDFLAG: bytes([layout.SLOW_MODE]),
    RAM_END - 4: _EMPTY_STACK,
    layout.FONT: CHARACTER_SET,
    layout.FONT + layout.ROM_SIZE: CHARACTER_SET,
}
_AT_START = {
    layout.FLAGS: b"\xc0",
    LAST_K: b"\xff\xff",
    layout.DEBOUNCE: b"\xff",
    layout.MARGIN: bytes([55]),  # blank lines above the picture, at 50 Hz
}


def magnitude(value: float) -> int:
    """A byte whose sign is ignored, as for AT and PLOT. The ZX81 rounds a number's size."""
    return whole(-value if value < 0 else value, 255)


def unsigned(value: float, most: int = 65535) -> int:
    """Report B for any negative number, even one that rounds to 0."""
    if value < 0:
        whole(-value)  # report 6 comes first
        raise Report("B")
    return whole(value, most)


class Memory(Machine):
    """A ZX81's memory. Variables live in Python, and are copied in only if the program looks."""

    program_start = PROGRAM
    may_offer_cont = True  # when the screen is full; the automatic listing stops instead

    def __init__(self) -> None:
        super().__init__()
        self.display = Display(self.memory, self.ask_to_clear)
        self.printer = Zx81Printer(self.memory, lambda text: self.host.files.print_text(text))
        self._program_tail = b""
        self._variables_watched = False
        self._held: frozenset[str] = frozenset()

    @abstractmethod
    def ask_to_clear(self) -> bool:
        """Called when the screen is full. True if it may be cleared."""

    def capacity(self) -> int:
        return _PROGRAM_ROOM

    def switch_on(self, image: Image) -> None:
        self.tape = list(enumerate(image.tape))  # the programs that LOAD has yet to reach
        self.memory[:] = bytes(len(self.memory))
        self._store(_AT_POWER_ON | {0: self.rom * 2})  # the ROM appears twice
        self.set_word(FRAMES, self.host.seed | _FRAMES_RUNNING)
        if image.memory:
            self._restore(image)
        self.replace_program(image)

    def _restore(self, image: Image) -> None:
        """Take what an earlier machine held outside the areas that SAVE writes."""
        memory, held = self.memory, image.memory
        if any(held[layout.ROM_SIZE : RAM]):  # some machines had RAM here
            memory[layout.ROM_SIZE : RAM] = held[layout.ROM_SIZE : RAM]
        memory[PROGRAM:RAM_END] = held[PROGRAM:RAM_END]
        ramtop = int.from_bytes(held[layout.RAMTOP : layout.RAMTOP + 2], "little")
        if not _LOWEST_RAMTOP <= ramtop <= RAM_END:
            ramtop = RAM_END
        self.set_word(layout.RAMTOP, ramtop)
        self.set_word(layout.ERR_SP, ramtop - len(_EMPTY_STACK))
        self._store({ramtop - len(_EMPTY_STACK): _EMPTY_STACK})
        if image.display:  # a game that is under way may be timing itself
            frames = image.system[FRAMES - layout.VERSN :][:2]
            self.set_word(FRAMES, int.from_bytes(frames, "little") | _FRAMES_RUNNING)

    def replace_program(self, image: Image) -> None:
        """Lay out a program: as it was saved if it has a display, or else as after RUN."""
        memory = self.memory
        frames = self.word(FRAMES)
        memory[layout.VERSN : layout.VERSN + len(image.system)] = image.system
        self.set_word(FRAMES, frames)
        self._store(_AT_START)
        slow = memory[layout.CDFLAG] & layout.SLOW_WANTED
        memory[layout.CDFLAG] = layout.SLOW_MODE if slow else 0
        self._variables_watched = False

        display = (image.display or layout.FULL_DISPLAY)[: RAM_END - PROGRAM - _STACKS]
        room = _PROGRAM_ROOM - max(len(display) - len(layout.FULL_DISPLAY), 0)
        program, self._program_tail = image.program[:room], image.program[room:]
        start = PROGRAM + len(program)
        end = start + len(display)
        memory[PROGRAM : end + 1] = program + display + bytes([layout.END_OF_VARIABLES])
        self.set_word(layout.DF_CC, self.word(layout.DF_CC) - self.word(D_FILE) + start)
        self.set_word(D_FILE, start)
        self.set_word(VARS, end)
        self._end_variables(end + 1)
        if not image.system:  # a listing, whose current line is the last that was typed
            self.set_word(layout.E_PPC, max((n for n, _, _ in lines.spans(program)), default=0))
        if not image.display:
            memory[layout.DF_SZ] = 2
            self.printer.empty()
            self.display.clear()

    def _store(self, values: dict[int, bytes]) -> None:
        for address, data in values.items():
            self.memory[address : address + len(data)] = data

    def program(self) -> bytes:
        return bytes(self.memory[PROGRAM : self.word(D_FILE)]) + self._program_tail

    def store_program(self, area: bytes) -> None:
        system = bytes(self.memory[layout.VERSN : PROGRAM])
        display = bytes(self.memory[self.word(D_FILE) : self.word(VARS)])
        self.replace_program(Image(area, system=system, display=display))

    def frames(self, *, polling: bool = False) -> int:
        if passed := self.host.take_frames(polling=polling):
            self.set_word(FRAMES, self.word(FRAMES) - passed | _FRAMES_RUNNING)
        return self.word(FRAMES)

    # Variables

    def expose_variables(self) -> None:
        """Bring the pointers past the display file up to date, and the variables if they matter."""
        start = self.word(VARS)
        area = self.encoded_variables() if self._variables_watched else b""
        area = area[: max(RAM_END - _STACKS - start, 0)] + bytes([layout.END_OF_VARIABLES])
        if start >= RAM:
            self.memory[start : start + len(area)] = area
        self._end_variables(start + len(area))

    def _end_variables(self, end: int) -> None:
        for pointer in _ENDS:
            self.set_word(pointer, end)

    # PEEK and POKE

    def peek(self, address: float) -> int:
        at = unsigned(address) & layout.ADDRESS_LINES
        if at < PROGRAM:
            if at >= RAM and at not in _PLAIN_VARIABLES:
                self._refresh(at)
            elif at < RAM and at % layout.ROM_SIZE < layout.FONT:
                self.warn_of_rom(at)
        elif self._variables_watched and self.word(VARS) <= at < self.word(layout.RAMTOP):
            self.expose_variables()
        return self.memory[at]

    def _refresh(self, at: int) -> None:
        """Bring a system variable up to date, just before it is read."""
        if at in (FRAMES, FRAMES + 1):
            self.frames(polling=at == FRAMES)
        elif at == LAST_K:
            self.set_word(LAST_K, keyboard.scan(self.host.last_key()))
        elif at == LAST_K + 1:  # not a wait, so a script's last key stays there
            held = self.host.held_keys(wait=False)
            if held != self._held:
                self._held = held
                self.set_word(LAST_K, min(map(keyboard.scan, held), default=keyboard.NO_KEY))
        elif at in (layout.PPC, layout.PPC + 1):
            self.set_word(layout.PPC, self.running.position()[0])
        elif at in (layout.NXTLIN, layout.NXTLIN + 1):
            line = self.running.position()[0]
            self.set_word(layout.NXTLIN, PROGRAM + lines.offset_of(self.program(), line + 1))
        elif at in (VARS, VARS + 1):
            self._variables_watched = True
        elif at in _ENDS or at - 1 in _ENDS:
            self._variables_watched = True
            self.expose_variables()

    def poke(self, address: float, value: float) -> None:
        byte = -magnitude(value) & 255 if value < 0 else magnitude(value)
        at = unsigned(address) & layout.ADDRESS_LINES
        if at < RAM:
            return
        if at in (FRAMES, FRAMES + 1):
            self.frames()
        elif at in (layout.NXTLIN, layout.NXTLIN + 1):
            self.running.pokes.poked_next_line(at - layout.NXTLIN, byte)
        memory = self.memory
        old, memory[at] = memory[at], byte
        if PROGRAM <= at < (memory[D_FILE] | memory[D_FILE + 1] << 8) and byte != old:
            self.running.pokes.poked_program(at - PROGRAM)
        if at == layout.ERR_NR and byte < 128:  # it holds one less than the report
            raise Report(ZX81.characters[ZX81.codes["1"] + byte])
