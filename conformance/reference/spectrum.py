"""The ZX Spectrum 48K reference: the real ROM on a simulated Z80, driven by a script.

No interrupt is ever raised. Breakpoints on ROM routines stand in for the keyboard, the clock and
the tape. LPRINT and LLIST need none: with no printer attached, the ROM's COPY-LINE returns at once.
Needs the `z80`, `skoolkit` and `pillow` packages, and the `zmakebas` command for listings.
"""

from __future__ import annotations

import base64
import zlib
from collections import deque
from collections.abc import Callable
from functools import reduce
from operator import xor
from typing import Any, NamedTuple

import z80

from conformance.reference import spectrum_formats as formats

__all__ = ["ListingError", "rom", "run", "screen_image", "screen_text", "typed_lines"]

screen_image, screen_text, Unusable = formats.screen_image, formats.screen_text, formats.Unusable
rom, typed_lines, ListingError = formats.rom, formats.typed_lines, Unusable
Player = Callable[[str], str | None]

SLICE_TICKS, BREAKPOINT_HIT, SLICE_ENDED = 100_000, 1, 8  # how the z80 package stops and says why
START_UP_SECONDS = 600  # allowed for booting and for typing or loading the program
MAX_ADDRESSES = 200

# System variables.
LAST_K, ERR_NR, FLAGS, NSPPC, PPC, SUBPPC = 23560, 23610, 23611, 23620, 23621, 23623
BORDCR, E_LINE, WORKSP, STKBOT, STKEND, FLAGS2 = 23624, 23641, 23649, 23651, 23653, 23658
FLAGX, FRAMES, T_ADDR = 23665, 23672, 23668
SYSTEM_VARIABLES = range(23552, 23734)

SAVING, VERIFYING = 0, 2  # in T_ADDR
ENTER, RUN, LOAD = 13, b"\xf7", b'\xef""'
# The keys of each half row from bit 0 up, for address lines A8 to A15. NUL stands for a shift key.
HALF_ROWS = ("\0zxcv", "asdfg", "qwert", "12345", "09876", "poiuy", "\nlkjh", " \0mnb")


class Addresses(NamedTuple):
    """Places in the 48K ROM, named after the labels of its usual disassembly."""

    start: int = 0x0000
    ret: int = 0x0052  # any RET will do
    beeper: int = 0x03B5
    beep_checked: int = 0x0465  # BEEP, after its last range check
    ld_start: int = 0x056C  # within LD-BYTES
    sa_all: int = 0x075A
    scroll: int = 0x0C9B  # PO-SCR, about to print "scroll?"
    scrolled: int = 0x0CC5  # PO-SCR has its key
    cls: int = 0x0D6B
    copy: int = 0x0EAC
    key_input: int = 0x10B0  # KEY-INPUT looks for a new key
    new_done: int = 0x1295  # NEW, about to print the copyright message
    auto_list: int = 0x12A6  # MAIN-EXEC calls AUTO-LIST
    main_1: int = 0x12A9
    editor: int = 0x12B1  # MAIN-2 calls EDITOR
    line_scanned: int = 0x12B7  # back from LINE-SCAN
    report: int = 0x1303  # MAIN-4, about to print a report
    stmt_ret: int = 0x1B76
    poke: int = 0x1E83
    pause_1: int = 0x1F3D
    pause_end: int = 0x1F4F
    in_prompt: int = 0x2100
    in_var_4: int = 0x2174  # after the echo
    inkey: int = 0x2646  # S-INKEY$ calls KEY-SCAN
    inkey_decoded: int = 0x2657  # back from K-DECODE
    inkey_stack: int = 0x2660  # S-IK$-STK
    port_in: int = 0x34A8  # the calculator's IN
    peek: int = 0x34AF  # the calculator's PEEK
    usr: int = 0x34B6  # the calculator's USR with a number


class _Ended(Exception):
    """The run is over and can be recorded."""


class Spectrum:
    """One run of one program."""

    name, clock_hz, at = "spectrum", 3_500_000, Addresses()
    keywords: dict[str, int] = {}  # those that a 48K Spectrum lacks
    rom = staticmethod(formats.rom)
    typed_lines = staticmethod(formats.typed_lines)

    def __init__(self, script: dict[str, Any], player: Player | None, max_seconds: float) -> None:
        self.cpu = z80.Z80Machine()
        self.memory = memoryview(self.cpu.memory)
        self.cpu.set_memory_block(0, self.rom()[:0x4000])
        self.cpu.mark_addrs(0, 0x4000, self.cpu.WRITE_MARK)
        self.cpu.set_write_callback(lambda address, value: None)  # the ROM is read-only
        self.hooks: dict[int, Callable[[], None]] = {}

        self.player, self.max_seconds = player, max_seconds
        self.seed: int = script.get("seed", 1)
        self.max_waits: int = script.get("max_waits", 1000)
        self.unused = {name: deque(script.get(name, ())) for name in ("inputs", "keys")}
        self.used: dict[str, list[str]] = {"inputs": [], "keys": []}

        self.lines: deque[tuple[int, bytes]] = deque()  # still to be entered; number 0 is a command
        self.line_number = 0
        self.tape: deque[bytes] = deque()
        self.saved: dict[bytes, list[bytes]] = {}  # header and data blocks, by type and name
        self.typing: deque[int] | None = None  # key codes for the ROM's current request

        self.started = False
        self.slices = 0
        self.idle_ticks = 0
        self.idle_since: int | None = 0
        self.border = [7]  # a cell, so that the CPU's callback holds no reference to this object
        self.cpu.set_output_callback(_border_latch(self.border))
        self.waits: list[list[str]] = []
        self.wait_seconds: list[float] = []
        self.report: dict[str, Any] | None = None
        self.calls: set[int] = set()
        self.peeks: set[int] = set()
        self.pokes: set[int] = set()

    # The machine

    def read(self, address: int, size: int = 2) -> int:
        return int.from_bytes(self.memory[address : address + size], "little")

    def write(self, address: int, value: int, size: int = 2) -> None:
        self.memory[address : address + size] = (value % 256**size).to_bytes(size, "little")

    def screen(self) -> bytes:
        return bytes(self.memory[0x4000:0x5B00])

    def leave_routine(self) -> None:
        self.cpu.pc = self.at.ret

    def place(self) -> int:
        """Where the CPU is, as `hooks` names it. Bits above the 16th would name a bank."""
        return self.cpu.pc

    def top_of_room(self) -> int:
        return self.cpu.sp

    def ticks(self) -> int:
        return self.slices * SLICE_TICKS + self.cpu.frame_tick

    def seconds(self) -> float:
        now = self.ticks() if self.idle_since is None else self.idle_since
        return round((now - self.idle_ticks) / self.clock_hz, 4)

    def resume_clock(self) -> None:
        if self.idle_since is not None:
            self.idle_ticks += self.ticks() - self.idle_since
        self.idle_since = self.typing = None

    def set_hooks(self, hooks: dict[int, Callable[[], None]]) -> None:
        for address in self.hooks:
            self.cpu.clear_breakpoint(address & 0xFFFF)
        self.hooks = hooks
        for address in hooks:
            self.cpu.set_breakpoint(address & 0xFFFF)

    def execute(self) -> None:
        """Run from power-on until a hook raises _Ended or Unusable."""
        cpu, at = self.cpu, self.at
        self.set_hooks(
            {
                at.ld_start: self.load_block,
                at.auto_list: self.skip_listing,
                at.editor: self.enter_line,
                at.line_scanned: self.check_line,
                at.report: self.fail_to_load,
            }
        )
        events = 0
        while True:
            if events & SLICE_ENDED:
                self.slices += 1
                cpu.halted = False  # machine code that waits for an interrupt carries on
                limit = self.max_seconds if self.started else START_UP_SECONDS
                if self.ticks() - self.idle_ticks > limit * self.clock_hz:
                    raise Unusable(f"no end after {limit:g} seconds")
            if events & BREAKPOINT_HIT:
                address = cpu.pc
                if hook := self.hooks.get(self.place()):
                    hook()
                events = cpu.step_over_breakpoint() if cpu.pc == address else cpu.run()
            else:
                events = cpu.run()

    # Before the program starts

    def skip_listing(self) -> None:
        self.cpu.pc += 3

    def enter_line(self) -> None:
        """Put the next line in the edit area, as if the editor had just seen ENTER."""
        self.line_number, text = self.lines.popleft()
        if self.line_number:
            text = b"%d" % self.line_number + text
        else:
            self.memory[FLAGS] = self.memory[FLAGS] & ~0x01 | 0x0C  # as the L cursor leaves it
            self.memory[LAST_K] = ENTER
            # STMT-RET follows the command, and comes before the program's first statement.
            self.set_hooks(
                self.hooks | {self.at.stmt_ret: self.after_run if text == RUN else self.after_load}
            )
        start = self.read(E_LINE)
        end = start + len(text) + 2
        if end + 256 > self.top_of_room():
            raise Unusable(f"no room for line {self.line_number}")
        self.memory[start:end] = text + b"\r\x80"
        for pointer in (WORKSP, STKBOT, STKEND):
            self.write(pointer, end)
        self.cpu.pc += 3

    def check_line(self) -> None:
        if self.memory[ERR_NR] != 0xFF:
            raise Unusable(f"syntax error in line {self.line_number}")

    def fail_to_load(self) -> None:
        raise Unusable(f"report {self.report_code()} while loading")

    def after_load(self) -> None:
        self.set_hooks({at: hook for at, hook in self.hooks.items() if at != self.at.stmt_ret})
        self.memory[FLAGS] &= ~0x01  # forget whether the file's name ended in a space
        if self.memory[NSPPC] & 0x80:  # no auto-start line
            self.lines.append((0, RUN))
            self.cpu.sp += 2
            self.cpu.pc = self.at.main_1
        else:
            self.cpu.sp -= 2
            self.write(self.cpu.sp, self.cpu.pc)
            self.cpu.pc = self.at.cls  # takes "Program: name" away
            self.set_hooks(self.hooks | {self.at.stmt_ret: self.after_run})

    def after_run(self) -> None:
        self.started = True
        self.resume_clock()
        self.write(FRAMES, self.seed, 3)
        at = self.at
        self.set_hooks(
            {
                at.start: self.reset,
                at.beeper: self.beeper,
                at.beep_checked: lambda: self.wait("beep"),
                at.ld_start: self.load_block,
                at.sa_all: self.use_tape,
                at.scroll: self.scroll,
                at.scrolled: self.resume_clock,
                at.copy: self.leave_routine,  # it would spoil the print position
                at.key_input: self.press_key,
                at.new_done: self.new,
                at.main_1: self.reset,
                at.report: self.stop,
                at.poke: lambda: self.pokes.add(self.cpu.bc),
                at.pause_1: self.pause,
                at.in_prompt: self.input,
                at.in_var_4: self.resume_clock,
                at.inkey: self.inkey,
                at.port_in: self.port_in,
                at.peek: self.peek,
                at.usr: lambda: self.calls.add(self.cpu.bc),
            }
        )

    # Waits

    def wait(self, kind: str) -> None:
        self.waits.append([kind, f"{zlib.crc32(self.memory[0x4000:0x5B00]):08x}"])
        self.wait_seconds.append(self.seconds())
        if len(self.waits) >= self.max_waits:
            raise _Ended

    def ask(self, kind: str) -> str:
        """Wait for the answer to a question of kind "number", "string" or "key"."""
        self.wait("key" if kind == "key" else "input")
        name = "keys" if kind == "key" else "inputs"
        if self.player:
            answer = self.player(kind)
        else:
            answer = self.unused[name].popleft() if self.unused[name] else None
        if answer is None:
            raise _Ended
        self.used[name].append(answer)
        return answer

    def decode(self, code: int) -> int:
        """What K-DECODE makes of a key: CAPS LOCK turns letters into capitals."""
        return code - 32 if 97 <= code <= 122 and self.memory[FLAGS2] & 0x08 else code

    def store_key(self, code: int) -> None:
        """What KEYBOARD does with a new key."""
        self.memory[LAST_K] = self.decode(code)
        self.memory[FLAGS] |= 0x20

    def type_then_enter(self, codes: list[int]) -> None:
        self.idle_since = self.ticks()
        self.typing = deque([*codes, ENTER])

    def press_key(self) -> None:
        if self.typing:
            self.store_key(self.typing.popleft())
        elif self.typing is not None:  # the editor wants more after ENTER
            raise Unusable(f"syntax error in the answer to INPUT in line {self.read(PPC)}")

    def input(self) -> None:
        if self.memory[FLAGS] & 0x40:
            self.type_then_enter(formats.expression_codes(self.ask("number"), self.keywords))
        else:
            self.type_then_enter([formats.character_code(c) for c in self.ask("string")])

    def scroll(self) -> None:
        self.wait("scroll")
        self.type_then_enter([])

    def inkey(self) -> None:
        if key := self.ask("key"):
            self.cpu.a = self.decode(formats.character_code(key))
            self.cpu.pc = self.at.inkey_decoded
        else:
            self.cpu.c = 0
            self.cpu.pc = self.at.inkey_stack

    def port_in(self) -> None:
        self.cpu.a = 0 if self.cpu.c == 31 else self.port_value(self.cpu.c)
        self.cpu.pc += 2

    def port_value(self, port: int) -> int:
        return 255 if port & 1 else self.key_bits() | 0xA0

    def key_bits(self) -> int:
        """Bits 0 to 4 of the keyboard port, for the half rows that B selects."""
        key, value = self.ask("key").lower(), 31
        for line, keys in enumerate(HALF_ROWS):
            if len(key) == 1 and key in keys and not self.cpu.b >> line & 1:
                value &= ~(1 << keys.index(key))
        return value

    def peek(self) -> None:
        address = self.cpu.bc
        self.peeks.add(address)
        if address == FRAMES:
            self.write(FRAMES, self.read(FRAMES, 3) + 1, 3)
        elif address == LAST_K and (key := self.ask("key")):
            self.store_key(formats.character_code(key))

    def pause(self) -> None:
        self.wait("pause")
        self.write(FRAMES, self.read(FRAMES, 3) + self.cpu.bc, 3)
        self.cpu.pc = self.at.pause_end

    def beeper(self) -> None:
        self.border[0] = self.memory[BORDCR] >> 3 & 7  # every note and key click does this
        self.leave_routine()

    # The tape

    def load_block(self) -> None:
        """Read the next block: A' is the flag wanted, IX the address and DE the length."""
        if not self.tape:
            raise Unusable("tape ran out")
        cpu, block, good = self.cpu, self.tape.popleft(), False
        if block[0] == cpu.alt_a:
            data = block[1 : 1 + cpu.de]
            good = len(block) >= cpu.de + 2 and reduce(xor, block[: cpu.de + 2]) == 0
            for address, byte in enumerate(data, cpu.ix):
                if cpu.alt_f & 1 and address & 0xC000:
                    self.memory[address] = byte
            cpu.ix = cpu.ix + len(data) & 0xFFFF
            cpu.de -= len(data)
        cpu.f = cpu.f & ~1 | good
        self.leave_routine()

    def use_tape(self) -> None:
        """IX points to a header. SAVE keeps its file for a LOAD that finds the tape used up."""
        header, command = bytes(self.memory[self.cpu.ix : self.cpu.ix + 17]), self.memory[T_ADDR]
        if command == SAVING:
            data = bytes(self.memory[self.cpu.hl : self.cpu.hl + self.read(self.cpu.ix + 11)])
            blocks = b"\0" + header, b"\xff" + data
            self.saved[header[:11]] = [block + bytes([reduce(xor, block)]) for block in blocks]
        elif command != VERIFYING and not self.tape:
            self.tape.extend(self.saved.get(header[:11], ()))
        if command in (SAVING, VERIFYING):
            self.leave_routine()

    # Endings

    def report_code(self) -> str:
        number = self.memory[ERR_NR] + 1 & 0xFF
        return chr(48 + number if number < 10 else 55 + number)

    def stop(self) -> None:
        line = self.read(PPC)
        self.report = {
            "code": self.report_code(),
            "line": 0 if line & 0x8000 else line,  # OUT-NUM-1 prints a command's number as 0
            "statement": self.memory[SUBPPC],
        }
        raise _Ended

    def new(self) -> None:
        raise _Ended  # the screen is blank and the machine gives no report

    def reset(self) -> None:
        raise Unusable("the machine crashed or reset")

    def record(self) -> dict[str, Any]:
        screen = self.screen()
        return {
            "machine": self.name,
            "waits": self.waits,
            "report": self.report,
            "border": self.border[0],
            "screen": base64.b64encode(screen).decode(),
            "text": screen_text(screen, self.rom()),
            "seconds": self.seconds(),
            "wait_seconds": self.wait_seconds,
            "machine_code": sorted(self.calls),
            "peeks": _capped(self.peeks),
            "pokes": _capped(self.pokes),
            "script": {"seed": self.seed, **self.used, "max_waits": self.max_waits},
        }

    def run(self, program: bytes, suffix: str) -> dict[str, Any]:
        tape_readers = {".tap": formats.tap_blocks, ".tzx": formats.tzx_blocks}
        if suffix != ".bas" and suffix not in tape_readers:
            raise ValueError(f"not a Spectrum program: {suffix!r}")
        try:
            if suffix == ".bas":
                self.lines.extend([*self.typed_lines(program), (0, RUN)])
            else:
                self.tape.extend(tape_readers[suffix](program))
                self.lines.append((0, LOAD))
            self.execute()
        except _Ended:
            pass
        except Unusable as reason:
            return self.record() | {"unusable": str(reason)}
        return self.record()


def _border_latch(border: list[int]) -> Callable[[int, int], None]:
    def port_out(port: int, value: int) -> None:
        if not port & 1:
            border[0] = value & 7

    return port_out


def _capped(addresses: set[int]) -> list[int]:
    """The lowest addresses, except that system variables are never crowded out."""
    ranked = sorted(addresses, key=lambda address: (address not in SYSTEM_VARIABLES, address))
    return sorted(ranked[:MAX_ADDRESSES])


def run(
    program: bytes,
    suffix: str,
    script: dict[str, Any],
    player: Player | None = None,
    max_seconds: float = 600,
) -> dict[str, Any]:
    """Run a ".bas", ".tap" or ".tzx" program and return its record.

    `player(kind)`, if given, answers in place of the script's lists; None from it ends the run.
    The record has an "unusable" field if the run cannot serve as a reference.
    """
    return Spectrum(script, player, max_seconds).run(program, suffix.lower())
