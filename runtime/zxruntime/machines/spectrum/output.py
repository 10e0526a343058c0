"""Streams and channels, and what a channel does with each code that is sent to it."""

from struct import Struct

from zxruntime.formats.lines import listed_number
from zxruntime.machines.base import Machine
from zxruntime.machines.spectrum import colours, sysvars
from zxruntime.machines.spectrum.display import PIXELS
from zxruntime.machines.spectrum.models import Model
from zxruntime.machines.spectrum.printer import Printer
from zxruntime.machines.spectrum.screen import FIRST_BLOCK, FIRST_UDG, TextScreen
from zxruntime.machines.spectrum.sysvars import AFTER_SPACE, CHANS, FLAGS, STRMS, TV_FLAG, TVDATA
from zxruntime.values.items import AT, INK, NEXT_COLUMN, TAB
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

KEYBOARD, SCREEN = -3, -2  # the ROM's own streams, which OPEN # cannot redirect
BACK, RIGHT, ENTER, SPACE, FIRST_KEYWORD = 8, 9, 13, 32, 165
_FIRST_WITH_OPERAND, _FIRST_OPERATOR = 168, 197  # FN and OR
_BLOCKS, _COMMA = bytes(range(FIRST_BLOCK, FIRST_UDG)), bytes([NEXT_COLUMN])

# A channel is five bytes: the addresses of its output and input routines, and its letter. The ROM
# remembers that a control code wants operands by changing the first address. Programs change it
# too, to silence LOAD's messages or to print through their own machine code.
_CHANNEL, _LETTER = Struct("<HHc"), 4
_END_OF_CHANNELS = b"\x80"
_K, _S, _P = b"KSP"
_OFFSETS = {"K": 1, "S": 6, "R": 11, "P": 16}  # in STRMS: from CHANS, plus one
_FIRST_STREAMS = "KSRKKSP"  # -3 to 3


class Output:
    def __init__(self, machine: Machine, model: Model) -> None:
        self._machine = machine
        self._memory = machine.memory
        self.screen = TextScreen(machine.memory, self._ask_to_scroll, model.cursor_bugs)
        self.printer = Printer(machine, self.screen, model.cursor_bugs)
        self._channels, self._routines = model.channels, model.routines
        self.channel = model.channels  # the address of the current one
        self.may_ask_to_scroll = True  # the automatic listing stops instead
        self._keywords = model.dialect.charset.all_keywords
        # The codes that print as one cell.
        self.shaped = bytes(range(SPACE, FIRST_KEYWORD)).translate(None, model.spelt_out)

    def switch_on(self) -> None:
        machine, routines = self._machine, self._routines
        self.printer.reset()
        machine.set_word(CHANS, self._channels)
        channels = (
            _CHANNEL.pack(routines.ready, routines.key_input, b"K")
            + _CHANNEL.pack(routines.ready, routines.no_input, b"S")
            + _CHANNEL.pack(routines.add_character, routines.no_input, b"R")
            + _CHANNEL.pack(routines.ready, routines.no_input, b"P")
            + _END_OF_CHANNELS
        )
        self._memory[self._channels : self._channels + len(channels)] = channels
        for stream, letter in enumerate(_FIRST_STREAMS, KEYBOARD):
            machine.set_word(STRMS + 2 * stream, _OFFSETS[letter])

    # Streams

    def select(self, stream: int) -> None:
        """Make a stream's channel the current one, with that channel's colours."""
        word = self._machine.word
        if not (offset := word(STRMS + 2 * stream)):
            raise Report("O")
        self.select_channel(word(CHANS) + offset - 1 & 65535)

    def select_channel(self, channel: int) -> None:
        memory = self._memory
        self.channel = channel = min(channel, 65535 - _LETTER)
        memory[sysvars.CURCHL] = channel & 255
        memory[sysvars.CURCHL + 1] = channel >> 8
        letter = memory[channel + _LETTER]
        memory[sysvars.FLAGS2] &= ~sysvars.K_IN_USE
        if letter == _S:
            memory[TV_FLAG] &= ~sysvars.TO_LOWER
            memory[FLAGS] &= ~sysvars.TO_PRINTER
            colours.use_permanent(memory)
        elif letter == _K:
            memory[sysvars.FLAGS2] |= sysvars.K_IN_USE
            memory[TV_FLAG] |= sysvars.TO_LOWER
            memory[FLAGS] &= ~sysvars.TO_PRINTER
            colours.use_border(memory)
        elif letter == _P:
            memory[FLAGS] |= sysvars.TO_PRINTER

    def when_screen_is_selected(self) -> tuple[int, dict[int, int]]:
        """The screen's channel, and what some addresses hold while it is selected and ready."""
        channel = self._channels + _OFFSETS["S"] - 1
        words = {STRMS + 4: _OFFSETS["S"], CHANS: self._channels, sysvars.CURCHL: channel}
        held = {channel + _LETTER: _S, TV_FLAG: 0}
        for address, word in (words | {channel: self._routines.ready}).items():
            held[address + 1], held[address] = divmod(word, 256)
        return channel, held

    def is_ready(self) -> bool:
        """True if the channel has the ROM's own routine, and waits for no operand."""
        memory, channel = self._memory, self.channel
        return memory[channel] | memory[channel + 1] << 8 == self._routines.ready

    def has_keyboard(self) -> bool:
        return self._memory[self.channel + _LETTER] == _K

    def open(self, stream: float, channel: str) -> None:
        number = stream_number(stream)
        if channel not in ("K", "S", "P", "k", "s", "p"):
            raise Report("F")
        self._machine.set_word(STRMS + 2 * number, _OFFSETS[channel.upper()])

    def close(self, stream: float) -> None:
        """CLOSE #. The first four streams go back to their own channels."""
        number = stream_number(stream)
        offset = _OFFSETS[_FIRST_STREAMS[number - KEYBOARD]] if number < 4 else 0
        self._machine.set_word(STRMS + 2 * number, offset)

    # Codes

    def device(self) -> TextScreen | Printer:
        return self.printer if self._memory[FLAGS] & sysvars.TO_PRINTER else self.screen

    def write(self, codes: bytes) -> None:
        """Send codes to the current channel, in runs wherever they are plain characters."""
        controls = codes.translate(None, self.shaped)
        if controls and not controls.strip(_COMMA) and self.is_ready():
            column = self.device().column()
            spaced = (bytes(column) + codes.replace(_COMMA, b"\t")).expandtabs(16)
            codes, controls = spaced[column:], b""
        for control in controls:
            run, _, codes = codes.partition(bytes((control,)))
            self.write(run)
            self.put(control)
        while codes and not self.is_ready():
            self.put(codes[0])
            codes = codes[1:]
        self._characters(codes)

    def _characters(self, codes: bytes) -> None:
        memory = self._memory
        (self.printer if memory[FLAGS] & sysvars.TO_PRINTER else self.screen).write(codes)
        if codes := codes.rstrip(_BLOCKS):  # block graphics leave the flag as it is
            memory[FLAGS] = memory[FLAGS] & ~AFTER_SPACE | (codes[-1] == SPACE)

    def put(self, code: int) -> None:
        """Send one code to the current channel."""
        self.send(self._machine.word(self.channel), code)

    def send(self, routine: int, code: int) -> None:
        """Give a code to the output routine at an address."""
        memory, routines = self._memory, self._routines
        if routine == routines.ready:
            self._print_out(code)
        elif routine == routines.wants_two:
            memory[TVDATA + 1] = code
            self._use(routines.wants_one)
        elif routine == routines.wants_one:
            self._use(routines.ready)
            if memory[TVDATA] == AT:
                self.device().at(memory[TVDATA + 1], code)
            elif INK <= memory[TVDATA] < AT:
                colours.set_temporary(memory, memory[TVDATA], code)
            else:
                self.tab(memory[TVDATA + 1])
        elif routine == routines.no_input:
            raise Report("J")
        elif routine >= PIXELS:  # any other address in the ROM is taken to hold a RET
            self._machine.running.call_code(routine, code)

    def _print_out(self, code: int) -> None:
        memory = self._memory
        if code == ENTER:
            self.device().new_line()
        elif code in self.shaped:
            self._characters(bytes((code,)))
        elif code >= SPACE:
            self.keyword(code)
        elif INK <= code <= TAB:
            memory[TVDATA] = code
            self._use(self._routines.wants_two if code >= AT else self._routines.wants_one)
        elif code == NEXT_COLUMN:
            self.tab(16 if self.device().column() % 32 < 16 else 0)
        elif code == BACK:
            self.device().back()
        elif code == RIGHT:
            self.device().right()
            memory[FLAGS] |= AFTER_SPACE
        else:
            self._characters(b"?")

    def _use(self, routine: int) -> None:
        self._machine.set_word(self.channel, routine)

    def tab(self, column: int) -> None:
        self.write(b" " * ((column - self.device().column()) % 32))

    def keyword(self, code: int) -> None:
        word = self._keywords[code]
        is_function = FIRST_KEYWORD <= code < _FIRST_OPERATOR
        if not is_function and word[0].isalpha() and not self._memory[FLAGS] & AFTER_SPACE:
            word = " " + word
        if word.rstrip("$")[-1].isalpha() and not FIRST_KEYWORD <= code < _FIRST_WITH_OPERAND:
            word += " "
        self.write(word.encode())

    def list_line(self, number: int, codes: bytes, *, is_current: bool) -> None:
        self.write(listed_number(number, self._machine.dialect))
        if is_current:
            self.put(ord(">"))
        self._memory[FLAGS] = self._memory[FLAGS] & ~AFTER_SPACE | is_current
        # Some codes of the TS2068 and the 128 are keywords only where a statement starts.
        starting, quoted = True, False
        for code in codes:
            keyword = self._keywords.get(code)
            if starting and keyword and code < FIRST_KEYWORD:
                self.keyword(code)
                starting = keyword == "ON ERR"
                continue
            self.put(code)
            quoted ^= code == ord('"')
            if code > SPACE:
                starting = keyword == "THEN" or (code == ord(":") and not quoted)
        self.put(ENTER)

    # Clearing and "scroll?"

    def cls(self) -> None:
        self._machine.set_word(sysvars.COORDS, 0)
        self.select(SCREEN)
        self._use(self._routines.ready)
        self.screen.clear_upper()
        self.clear_lower()

    def clear_lower(self) -> None:
        self.select(KEYBOARD)
        self._use(self._routines.ready)
        self.screen.clear_lower()

    def _ask_to_scroll(self) -> None:
        memory = self._memory
        temporary = memory[sysvars.ATTR_T : sysvars.P_FLAG + 1]

        def ask() -> None:
            self.select(KEYBOARD)
            self.write(b"scroll?")

        if not (self.may_ask_to_scroll and self._machine.host.scroll(ask)):
            raise Report("D")
        memory[sysvars.LAST_K] = ENTER
        self.clear_lower()
        self.select(SCREEN)
        memory[sysvars.ATTR_T : sysvars.P_FLAG + 1] = temporary


def stream_number(stream: float) -> int:
    number = whole(stream, 255)
    if number > 15:
        raise Report("O")
    return number
