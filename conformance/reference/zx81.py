"""The reference 16K ZX81: the real ROM on a simulated Z80, driven by a script.

The ROM is not part of the project. Set ZX81_ROM to the path of the third edition, the one in the
TS1000. It runs unpatched: breakpoints stand in for the display, the keyboard and the tape. The
printer needs none, because the ROM finds no printer on the port and carries on.

Needs the `z80` package, and `pillow` for `screen_image`.
"""

from __future__ import annotations

import base64
import zlib
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import z80

if TYPE_CHECKING:
    from PIL import Image

from conformance.reference import zx81_listing as listing
from conformance.reference.roms import read_rom

ListingError = listing.NotationError
Player = Callable[[str], "str | None"]

ROM_SIZE = 8192
ROM_CRC = 0x4B1DD6EB

CLOCK = 3_250_000
# In SLOW mode the program runs only in the blank lines above and below the picture. At 50 Hz that
# is 2 x 54 lines a frame, and the NMI takes about 58 of each line's 207 T-states. The result, 4.04,
# agrees with the manual's "about four times".
SLOWDOWN = CLOCK / (50 * 2 * 54 * (207 - 58))
FRAMES_AFTER_PAUSE = 65280  # What the ROM leaves when a pause runs out.
MAX_ADDRESSES = 200
MAX_EDITOR_TICKS = 60 * CLOCK  # Far more than any one line or keystroke takes.

# How the z80 package counts time: it stops with this event after every so many T-states.
SLICE_EVENT = 1 << 3
SLICE_TICKS = 100_000

ROWS, COLUMNS = 24, 32
NEWLINE, CURSOR = 0x76, 0x7F
NO_KEY = 0xFFFF
CARRY = 0x01

# System variables.
ERR_NR = 0x4000
FLAGS = 0x4001
PPC = 0x4007
VERSN = 0x4009  # The first byte that SAVE writes.
D_FILE = 0x400C
E_LINE = 0x4014
STKBOT = 0x401A
STKEND = 0x401C
LAST_K = 0x4025
MARGIN = 0x4028
NXTLIN = 0x4029
FRAMES = 0x4034
CDFLAG = 0x403B
PROGRAM = 0x407D

# ROM tables and routines that hooks read or jump to, named as in the usual disassembly.
K_UNSHIFT = 0x007E
K_SHIFT = 0x00A5
SLOW_FAST = 0x0207
LOWER = 0x0472
TEST_CURS = 0x0516
STK_UPPER = 0x0626
DEBOUNCE = 0x0F4B
FONT = 0x1E00


class _Ended(Exception):
    """The run is over."""


class _Unusable(Exception):
    """The run is over, and its record proves nothing."""


def rom() -> bytes:
    """Returns the ROM that ZX81_ROM names."""
    return read_rom("ZX81_ROM", ROM_SIZE, ROM_CRC)


def typed_lines(text: bytes) -> list[tuple[int, bytes]]:
    """Returns each line's number and codes, as they stand in the editor just before NEWLINE."""
    return listing.tokenise_listing(text.decode("utf-8-sig", errors="replace"))


def _glyph(code: int) -> str:
    if code & 0x40:  # Only POKE can put these on the screen.
        return "\ufffd"
    if code < listing.INVERSE:
        return listing.CHARACTERS[code]
    code -= listing.INVERSE
    if code < len(listing.INVERSE_GRAPHICS):
        return listing.INVERSE_GRAPHICS[code]
    return listing.CHARACTERS[code].lower()


def screen_text(screen: bytes) -> list[str]:
    """Returns the 24 rows. Inverse letters are lower case; inverse digits and signs look plain."""
    text = "".join(map(_glyph, screen))
    return [text[at : at + COLUMNS] for at in range(0, ROWS * COLUMNS, COLUMNS)]


def screen_image(screen: bytes) -> Image.Image:
    """Returns the 256 x 192 picture, drawn with the ROM's font."""
    from PIL import Image

    font = rom()[FONT:]
    pixels = bytes(
        font[(code & 0x3F) * 8 + line] ^ (0x00 if code & listing.INVERSE else 0xFF)
        for at in range(0, ROWS * COLUMNS, COLUMNS)
        for line in range(8)
        for code in screen[at : at + COLUMNS]
    )
    return Image.frombytes("1", (COLUMNS * 8, ROWS * 8), pixels).convert("RGB")


def _split_tape(data: bytes, named: bool) -> list[tuple[bytes, bytes]]:
    """Returns each program's name and bytes. Only .p81 files hold names, or several programs."""
    programs: list[tuple[bytes, bytes]] = []
    while named or not programs:
        start = next((at + 1 for at, code in enumerate(data) if code > 127), 0) if named else 0
        pointer = start + E_LINE - VERSN
        end = start + int.from_bytes(data[pointer : pointer + 2], "little") - VERSN
        if not start + PROGRAM - VERSN < end <= len(data):
            break
        programs.append((data[:start], data[start:end]))
        data = data[end:]
    if not programs:
        raise _Unusable("not a whole ZX81 program")
    return programs


class _Machine:
    """One run, from power-on to the record."""

    def __init__(self, script: dict[str, Any], player: Player | None, max_seconds: float) -> None:
        self.rom = rom()
        self.script = script
        self.player = player
        self.max_seconds = max_seconds
        self.seed: int = script.get("seed", 1)
        self.max_waits: int = script.get("max_waits", 1000)

        self.lines: deque[tuple[int, bytes]] = deque()  # The listing still to be typed.
        self.line_typed: int | None = None
        self.tape: deque[tuple[bytes, bytes]] = deque()
        self.saved: dict[bytes, bytes] = {}  # By name, for a LOAD that finds the tape used up.
        self.keystrokes: deque[int] = deque()  # Codes waiting to go into the editor.
        self.started = False  # The program has begun.
        self.editing = True  # The ROM is in its editor, so the clock is stopped.
        self.editor_ticks = 0

        self.seconds = 0.0
        self.waits: list[list[str]] = []
        self.wait_seconds: list[float] = []
        self.answers: dict[str, list[str]] = {"inputs": [], "keys": []}
        self.report: dict[str, Any] | None = None
        self.called: set[int] = set()
        self.peeked: set[int] = set()
        self.poked: set[int] = set()

        self.cpu = z80.Z80Machine()
        self.memory = memoryview(self.cpu.memory)
        self._map_memory()
        self.hooks: dict[int, Callable[[], None]] = {
            0x020F: self._enter_slow,  # SLOW/FAST, about to start the NMI generator
            0x023E: self._draw_display,  # DISPLAY-2
            0x02EC: self._enter_fast,  # SET-FAST, about to wait for the last NMI
            0x02FB: self._save,  # SAVE, with a good name
            0x0343: self._load,  # LOAD, with the name in DE
            0x03C3: self._new,  # NEW
            0x03E5: self._initialise,  # INITIAL
            0x0419: self._type_line,  # UPPER, the automatic listing
            0x04C7: self._type_key,  # DISPLAY-6, the editor waiting for a key
            0x06AE: self._stop,  # STOP-LINE, about to print a report
            0x0EA5: self._poke,  # POKE, with the address in BC
            0x0EAF: self._run,  # RUN
            0x0EE9: self._input,  # INPUT, with the variable found
            0x0F35: self._pause,  # PAUSE, after its range check
            0x0FA4: self._inkey,  # INKEY$, with KEYBOARD's result in HL
            0x1AC1: self._peek,  # PEEK, with the address in BC
            0x1AC8: self._usr,  # USR, with the address in BC
        }
        for address in self.hooks:
            self.cpu.set_breakpoint(address)

    # Memory

    def _map_memory(self) -> None:
        """With a 16K pack, A15 is ignored and the ROM fills the whole of the first 16K."""
        cpu, memory = self.cpu, self.memory

        def write(address: int, value: int) -> None:
            if address & 0x4000:
                memory[address & 0x7FFF] = value

        for base in (0x0000, 0x2000, 0x8000, 0xA000):
            cpu.set_memory_block(base, self.rom)
        cpu.set_read_callback(lambda address: memory[address & 0x7FFF])
        cpu.set_write_callback(write)
        cpu.unmark_addrs(0x0000, 0xC000, cpu.READ_MARK | cpu.WRITE_MARK)
        cpu.mark_addrs(0x0000, 0x4000, cpu.WRITE_MARK)
        cpu.mark_addrs(0x8000, 0x8000, cpu.WRITE_MARK)
        cpu.mark_addrs(0xC000, 0x4000, cpu.READ_MARK)

    def _word(self, address: int) -> int:
        return int.from_bytes(self.memory[address : address + 2], "little")

    def _set_word(self, address: int, value: int) -> None:
        self.memory[address : address + 2] = value.to_bytes(2, "little")

    def _return(self) -> None:
        self.cpu.pc = self._word(self.cpu.sp)
        self.cpu.sp = (self.cpu.sp + 2) & 0xFFFF

    def screen(self) -> bytes:
        """Returns the display file as 24 full rows. A row ends at NEWLINE or after 33 bytes."""
        start = (self._word(D_FILE) & 0x7FFF) + 1
        rest = bytes(self.memory[start : start + ROWS * (COLUMNS + 1)])
        screen = b""
        for _ in range(ROWS):
            row = rest[:COLUMNS].partition(bytes([NEWLINE]))[0]
            screen += row.ljust(COLUMNS, b"\0")
            rest = rest[len(row) + 1 :]
        return screen

    # Running

    def insert_listing(self, text: bytes) -> None:
        # Line 0 goes first: see _type_line.
        self.lines.extend(sorted(typed_lines(text), key=lambda line: line[0] > 0))
        self.keystrokes.extend([listing.RUN, NEWLINE])

    def insert_tape(self, data: bytes, named: bool) -> None:
        self.tape.extend(_split_tape(data, named))
        self.keystrokes.extend([listing.LOAD, listing.QUOTE, listing.QUOTE, NEWLINE])

    def execute(self) -> None:
        """Runs until a hook or a limit raises _Ended or _Unusable."""
        cpu = self.cpu
        while True:
            address = cpu.pc
            hook = self.hooks.get(address)
            if hook:
                hook()
                if cpu.pc != address:
                    continue
            slow = self.memory[CDFLAG] & 0x80
            before = cpu.frame_tick
            events = cpu.step_over_breakpoint() if hook else cpu.run()
            ticks = cpu.frame_tick - before
            if events & SLICE_EVENT:
                ticks += SLICE_TICKS
                self._check_alive()
            if self.editing:
                self.editor_ticks += ticks
            else:
                self.seconds += ticks * (SLOWDOWN if slow else 1) / CLOCK

    def _check_alive(self) -> None:
        if self.seconds > self.max_seconds:
            raise _Unusable(f"no end after {self.max_seconds:g} seconds")
        if self.editor_ticks > MAX_EDITOR_TICKS:
            raise _Unusable("crashed in the editor")
        if self.cpu.pc >= 0x8000:
            raise _Unusable("crashed: ran code above the RAM")
        if self.cpu.halted:
            if not self.memory[CDFLAG] & 0x80:
                raise _Unusable("crashed: HALT in FAST mode")
            self.cpu.halted = False  # The next NMI would have ended it.

    def _start(self) -> None:
        self.started = True
        self.editing = False
        self._set_word(FRAMES, (self.seed | 0x8000) & 0xFFFF)
        # The display routine would have kept these two up to date.
        self._set_word(LAST_K, NO_KEY)
        self.memory[MARGIN] = 55

    def _wait(self, kind: str) -> None:
        self.waits.append([kind, f"{zlib.crc32(self.screen()):08x}"])
        self.wait_seconds.append(round(self.seconds, 4))
        if len(self.waits) >= self.max_waits:
            raise _Ended

    def _answer(self, field: str, kind: str) -> str:
        given = self.answers[field]
        if self.player:
            answer = self.player(kind)
        else:
            entries = self.script.get(field, [])
            answer = entries[len(given)] if len(given) < len(entries) else None
        if answer is None:
            raise _Ended
        given.append(answer)
        return answer

    def _next_key(self) -> int:
        """Waits for the script's next key, and returns what KEYBOARD would have made of it."""
        self._wait("key")
        key = self._answer("keys", "key")
        if not key:
            return NO_KEY
        code = bytes([NEWLINE]) if key == "\n" else listing.encode_text(key)
        for table, shift in ((K_UNSHIFT, 0), (K_SHIFT, 0x100)):
            # The tables run along the half-rows, and leave out SHIFT, which comes first.
            place = self.rom[table : table + 39].find(code) + 1
            if place and len(code) == 1:
                row, column = divmod(place, 5)
                return NO_KEY ^ (1 << row) ^ (0x200 << column) ^ shift
        raise _Unusable(f"the ZX81 has no key {key!r}")

    # Hooks: the display

    def _enter_slow(self) -> None:
        self.memory[CDFLAG] |= 0x80
        self._return()

    def _enter_fast(self) -> None:
        self.memory[CDFLAG] &= 0x7F
        self._return()

    def _draw_display(self) -> None:
        raise _Unusable("machine code ran the display routine")

    # Hooks: the editor

    def _initialise(self) -> None:
        if self.started:
            self.started = False
            raise _Unusable("the machine reset")

    def _type_line(self) -> None:
        """Enters the listing's next line, in place of showing the program."""
        if self.started:
            raise _Unusable("crashed into the editor")
        self.editor_ticks = 0
        if self.line_typed is not None:
            if self.memory[ERR_NR] != 0xFF:
                fault = "out of memory" if self.memory[ERR_NR] == 3 else "syntax error"
                raise _Unusable(f"{fault} in line {self.line_typed}")
            if self.line_typed == 0:
                self._renumber_to_zero()
        if not self.lines:
            self.cpu.pc = LOWER
            return
        self.line_typed, codes = self.lines.popleft()
        number = listing.encode_text(str(self.line_typed or 1))
        line = bytes([CURSOR]) + number + codes + bytes([NEWLINE])
        end = self._word(E_LINE) + len(line)
        if end + 36 >= self.cpu.sp:  # As TEST-ROOM reckons it.
            raise _Unusable(f"out of memory in line {self.line_typed}")
        self.cpu.set_memory_block(self._word(E_LINE), line)
        self._set_word(STKBOT, end)
        self._set_word(STKEND, end)
        self.cpu.pc = STK_UPPER

    def _renumber_to_zero(self) -> None:
        """Line 0 cannot be typed. People typed it as line 1 and poked the number."""
        at = PROGRAM
        while self._word(at) == 0:
            at += 4 + self._word(at + 2)
        if at < self._word(D_FILE):
            self._set_word(at, 0)

    def _type_key(self) -> None:
        if not self.keystrokes:
            if not self.answers["inputs"]:
                raise _Unusable("crashed into the editor")
            raise _Unusable(f"the INPUT answer {self.answers['inputs'][-1]!r} is a syntax error")
        self.editor_ticks = 0
        self.cpu.a = self.keystrokes.popleft()
        self.cpu.d = 0
        self.cpu.pc = TEST_CURS
        if self.started and not self.keystrokes:
            self.editing = False

    def _stop(self) -> None:
        if self.started:
            code = _glyph((29 + self.memory[ERR_NR]) & 0xFF)  # ERR_NR is one less than the code.
            line = self._word(PPC)
            self.report = {"code": code, "line": 0 if line & 0x8000 else line}
            raise _Ended

    # Hooks: commands and functions

    def _run(self) -> None:
        if not self.started:
            self._start()

    def _new(self) -> None:
        self.started = False  # As at power-on: a blank screen and no report.
        raise _Ended

    def _save(self) -> None:
        """HL points to the name, which ends in an inverse character."""
        name = bytes(self.memory[self.cpu.hl : self.cpu.hl + 127])
        length = next(at for at, code in enumerate(name, 1) if code & listing.INVERSE)
        self.saved[name[:length]] = bytes(self.memory[VERSN : self._word(E_LINE)])
        self.cpu.pc = SLOW_FAST

    def _load(self) -> None:
        any_name = self.cpu.f & CARRY
        self.tape = self.tape or deque(self.saved.items())
        while self.tape:
            name, data = self.tape.popleft()
            if any_name or self.memory[self.cpu.de : self.cpu.de + len(name)] == name:
                break
        else:
            raise _Unusable("tape ran out")
        if VERSN + len(data) > self.cpu.sp:
            raise _Unusable("too big for 16K")
        frames = self._word(FRAMES)
        self.cpu.set_memory_block(VERSN, data)
        self._set_word(FRAMES, frames)
        self.cpu.pc = SLOW_FAST
        if not self.started:
            if self.memory[self._word(NXTLIN)] < 0x40:  # A line, so it starts by itself.
                self._start()
            else:
                self.keystrokes.extend([listing.RUN, NEWLINE])

    def _input(self) -> None:
        self._wait("input")
        if self.memory[FLAGS] & 0x40:
            codes = listing.tokenise_answer(self._answer("inputs", "number"))
        else:
            codes = listing.encode_text(self._answer("inputs", "string"))
        self.keystrokes.extend([*codes, NEWLINE])
        self.editing = True

    def _pause(self) -> None:
        self._wait("pause")
        self._set_word(FRAMES, FRAMES_AFTER_PAUSE)
        self.cpu.pc = DEBOUNCE

    def _inkey(self) -> None:
        if self.memory[FLAGS] & 0x80:  # The syntax check reads the keyboard too.
            self.cpu.hl = self._next_key()

    def _peek(self) -> None:
        address = self.cpu.bc
        self.peeked.add(address)
        if address == FRAMES:
            self._set_word(FRAMES, ((self._word(FRAMES) - 1) | 0x8000) & 0xFFFF)
        elif address == LAST_K:
            self._set_word(LAST_K, self._next_key())

    def _poke(self) -> None:
        self.poked.add(self.cpu.bc)

    def _usr(self) -> None:
        self.called.add(self.cpu.bc)

    def record(self) -> dict[str, Any]:
        screen = self.screen() if self.started else bytes(ROWS * COLUMNS)
        return {
            "machine": "zx81",
            "waits": self.waits,
            "report": self.report,
            "screen": base64.b64encode(screen).decode("ascii"),
            "text": screen_text(screen),
            "seconds": round(self.seconds, 4),
            "wait_seconds": self.wait_seconds,
            "machine_code": sorted(self.called),
            "peeks": sorted(self.peeked)[:MAX_ADDRESSES],
            "pokes": sorted(self.poked)[:MAX_ADDRESSES],
            "script": {"seed": self.seed, **self.answers, "max_waits": self.max_waits},
        }


def run(
    program: bytes,
    suffix: str,
    script: dict[str, Any],
    player: Player | None = None,
    max_seconds: float = 600,
) -> dict[str, Any]:
    """Runs a listing (.bas) or a saved program (.p, .81, .p81) and returns its record.

    `player`, if given, answers in place of the script's lists. It is called with "number",
    "string" or "key", and may return None to end the run as a used-up list would.
    The record has the field "unusable", with a reason, only if it cannot be trusted.
    """
    suffix = suffix.lower()
    if suffix not in (".bas", ".p", ".81", ".p81"):
        raise ValueError(f"not a kind of ZX81 program: {suffix!r}")
    machine = _Machine(script, player, max_seconds)
    try:
        if suffix == ".bas":
            machine.insert_listing(program)
        else:
            machine.insert_tape(program, named=suffix == ".p81")
        machine.execute()
    except _Ended:
        pass
    except (_Unusable, listing.NotationError) as reason:
        return machine.record() | {"unusable": str(reason)}
    return machine.record()
