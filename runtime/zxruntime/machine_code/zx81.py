"""The ZX81 as machine code sees it: its keyboard port and its ROM's entry points."""

from zxruntime.language import charsets
from zxruntime.machine_code import routines
from zxruntime.machine_code.calculator import ZX81_CODES, calculate
from zxruntime.machine_code.rom import Call, EntryPoint, Rom, show_report
from zxruntime.machines.host import CAPS_SHIFT
from zxruntime.machines.zx81 import keyboard, layout
from zxruntime.machines.zx81.machine import Zx81

Zx81Call = Call[Zx81]
_CHARACTER_TICKS = 300
_UNPLOT = 0x9E  # PLOT and UNPLOT share a routine, which looks at the low byte of T ADDR
_SHIFT_BIT = 0x0100  # in a scan

# Each key's code, along the half rows, from the one after SHIFT; then the same with SHIFT.
_KEY_TABLE_ADDRESS = 0x007E
_KEY_TABLE = charsets.ZX81.encode(keyboard.PLAIN[1:] + keyboard.SHIFTED[1:])


def _scan(call: Zx81Call) -> int:
    """A 0 in the low byte for each half row with a key down, and in the high for each column."""
    scan = keyboard.NO_KEY
    for key in call.held_keys():
        scan &= ~_SHIFT_BIT if key == CAPS_SHIFT else keyboard.scan(key)
    return scan


def scan_keyboard(call: Zx81Call) -> None:
    call.cpu.hl, call.cpu.bc = _scan(call), 0xFEFE


def decode(call: Zx81Call) -> None:
    """From a scan in BC, carry and HL at the key's code. No carry unless it is one key."""
    cpu = call.cpu
    rows, columns = cpu.c ^ 255, (cpu.b ^ 255) >> 1
    single = rows.bit_count() == columns.bit_count() == 1
    if single:
        place = 5 * (rows.bit_length() - 1) + columns.bit_length() - 1
        cpu.a = cpu.de = place + (0 if cpu.b & 1 else len(_KEY_TABLE) // 2)
        cpu.hl = _KEY_TABLE_ADDRESS - 1 + cpu.de
    call.flags(carry=single, zero=single)


def break_1(call: Zx81Call) -> None:
    """No carry if the space key is down."""
    call.flags(carry=" " not in call.held_keys())


def print_at(call: Zx81Call) -> None:
    call.machine.display.at(call.cpu.b, call.cpu.c)
    call.cpu.bc, call.cpu.hl = 0, call.word(layout.DF_CC)


def loc_addr(call: Zx81Call) -> None:
    """As PRINT AT, with the row and the column counted down from 24 and 33."""
    call.cpu.hl = call.machine.display.locate(call.cpu.b, call.cpu.c)
    call.cpu.bc = 0


def pr_string(call: Zx81Call) -> None:
    cpu = call.cpu
    call.machine.display.spell(call.read(cpu.de, cpu.bc))
    call.clock.spend(_CHARACTER_TICKS * cpu.bc)
    cpu.a, cpu.bc, cpu.de = 0, 65535, cpu.de + cpu.bc & 65535


def plot_bc(call: Zx81Call) -> None:
    unplot = (call.memory[layout.T_ADDR] - _UNPLOT) & 128 == 0
    call.machine.plot(call.cpu.c, call.cpu.b, black=not unplot)


def cls(call: Zx81Call) -> None:
    call.machine.display.clear()
    call.cpu.bc, call.cpu.hl = 0, call.word(layout.DF_CC)


def scroll(call: Zx81Call) -> None:
    call.machine.display.scroll()
    call.cpu.bc = 0


def pause_bc(call: Zx81Call) -> None:
    call.machine.pause(call.cpu.bc)


def slow_or_fast(call: Zx81Call) -> None:
    """Go back to the mode that BASIC asked for."""
    if call.memory[layout.CDFLAG] & layout.SLOW_WANTED:
        call.machine.slow()


def set_fast(call: Zx81Call) -> None:
    """FAST for the moment."""
    call.memory[layout.CDFLAG] &= layout.SLOW_WANTED


class Zx81Rom(Rom[Zx81]):
    entries = {
        **dict.fromkeys((0x0000, 0x03C3, 0x03CB, 0x03E5), EntryPoint(routines.new, always=True)),
        0x0008: EntryPoint(routines.error, always=True),
        0x0010: EntryPoint(routines.print_a, _CHARACTER_TICKS),
        0x0028: EntryPoint(calculate),
        0x0207: EntryPoint(slow_or_fast, always=True),
        0x02BB: EntryPoint(scan_keyboard, 800, always=True),
        0x02E7: EntryPoint(set_fast, always=True),
        0x0676: EntryPoint(show_report, always=True),
        0x06AE: EntryPoint(show_report, always=True),
        0x07BD: EntryPoint(decode),
        0x07EB: EntryPoint(routines.out_code, _CHARACTER_TICKS),
        0x07F1: EntryPoint(routines.print_a, _CHARACTER_TICKS),
        0x07F5: EntryPoint(routines.print_a, _CHARACTER_TICKS),
        0x0808: EntryPoint(routines.print_a, _CHARACTER_TICKS),
        0x0869: EntryPoint(lambda call: call.machine.copy(), always=True),
        0x08F5: EntryPoint(print_at, 10_000),
        0x0918: EntryPoint(loc_addr, 10_000),
        0x09D8: EntryPoint(lambda call: routines.find_line(call, layout.PROGRAM), 2000),
        0x0A2A: EntryPoint(cls, 200_000),
        0x0A98: EntryPoint(routines.out_num_1, 2000),
        0x0AA5: EntryPoint(routines.out_num_2, 2000),
        0x0B6B: EntryPoint(pr_string),
        0x0BB2: EntryPoint(plot_bc, 10_000),
        0x0BB6: EntryPoint(plot_bc, 10_000),  # after COORDS is set
        0x0C0E: EntryPoint(scroll, 20_000),
        0x0EA7: EntryPoint(routines.find_int, 1000),
        0x0EC5: EntryPoint(routines.test_room),
        0x0F23: EntryPoint(lambda call: call.machine.fast(), always=True),
        0x0F2B: EntryPoint(lambda call: call.machine.slow(), always=True),
        0x0F35: EntryPoint(pause_bc, always=True),
        0x0F46: EntryPoint(break_1),
        0x0F4B: EntryPoint(routines.nothing),  # DEBOUNCE, which the host has done
        0x12C3: EntryPoint(routines.stk_store),
        0x13F8: EntryPoint(routines.stk_fetch),
        0x151D: EntryPoint(routines.stack_a, 1000),
        0x1520: EntryPoint(routines.stack_bc, 1000, always=True),
        0x158A: EntryPoint(routines.fp_to_bc, 1000),
        0x15CD: EntryPoint(routines.fp_to_a, 1000),
        0x15DB: EntryPoint(routines.print_fp, 150_000),
        0x199D: EntryPoint(calculate),
    }
    tables = {_KEY_TABLE_ADDRESS: _KEY_TABLE}
    ram, font = range(layout.RAM, layout.RAM_END), range(layout.FONT, layout.ROM_SIZE)
    stack_bc, re_entry, report_handler = 0x1520, 0x19A7, 0x0676
    stack_in_use, spare = 12, 36
    registers = {"f": 0x54, "iy": layout.ERR_NR, "ix": 0x0281, "i": 0x1E}
    calculator_codes = ZX81_CODES
    sysvars = layout

    def hertz(self, machine: Zx81) -> float:
        slow = machine.memory[layout.CDFLAG] == layout.SLOW_MODE
        return machine.hertz / layout.SLOWDOWN if slow else machine.hertz

    def print_codes(self, machine: Zx81, codes: bytes) -> None:
        for code in codes:
            if code == layout.NEWLINE:
                machine.display.newline()
            else:
                machine.display.glyphs(bytes([code]))

    def read_keyboard(self, call: Zx81Call) -> None:
        call.machine.peek(layout.LAST_K + 1)  # reading the high byte is not a wait

    def frame(self, call: Zx81Call) -> None:
        call.machine.frames()
        self.read_keyboard(call)

    def port_in(self, call: Zx81Call, port: int) -> int:
        value = 255
        for key in call.held_keys() if not port & 1 else ():
            # SHIFT is the first key of the first half row.
            down = 0x0201 if key == CAPS_SHIFT else keyboard.scan(key) ^ keyboard.NO_KEY
            if down & ~port >> 8 & 255:
                value &= ~(down >> 9)
        return value

    def port_out(self, machine: Zx81, port: int, value: int) -> None:
        """The ZX81's ports drive only the display and the tape, so nothing happens."""
