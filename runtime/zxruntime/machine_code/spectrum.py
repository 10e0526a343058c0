"""The Spectrum as machine code sees it: its ports, and the rest of its ROM's entry points."""

from functools import partial

from zxruntime.formats import tap
from zxruntime.machine_code import routines, spectrum_keys, spectrum_screen
from zxruntime.machine_code.calculator import SLOT, SPECTRUM_CODES, Stack, calculate
from zxruntime.machine_code.cores.base import CARRY
from zxruntime.machine_code.rom import Call, EntryPoint, Rom, show_report
from zxruntime.machine_code.routines import find_int, in_turn
from zxruntime.machines.spectrum import sound, sysvars
from zxruntime.machines.spectrum.keyboard import read_port
from zxruntime.machines.spectrum.machine import KEMPSTON, Spectrum
from zxruntime.values.reports import Unsupported

SpectrumCall = Call[Spectrum]
_SPEAKER = 0x10


def _restore_border(call: SpectrumCall) -> None:
    call.machine.border = call.memory[sysvars.BORDCR] >> 3 & 7


def beeper(call: SpectrumCall) -> None:
    """DE + 1 cycles, of a length that HL sets."""
    cpu = call.cpu
    _restore_border(call)
    call.clock.tone(4 * cpu.hl + 118, 2 * (cpu.de + 1))
    cpu.ix = 0x03D1 + (~cpu.l & 3)  # its timing loop
    cpu.a, cpu.b, cpu.c, cpu.de = 0, cpu.h, call.machine.border | 8, 0
    cpu.l >>= 2
    cpu.iff1 = cpu.iff2 = True
    call.flags(zero=True)


def beep(call: SpectrumCall) -> None:
    stack = Stack(call)
    pitch, seconds = stack.pop(), stack.pop()
    sound.beep(call.machine, seconds, pitch)


def pause_bc(call: SpectrumCall) -> None:
    call.machine.pause(call.cpu.bc)
    call.machine.frames()
    call.cpu.bc = 0


def randomize_bc(call: SpectrumCall) -> None:
    call.cpu.bc = call.cpu.bc or call.word(sysvars.FRAMES)
    call.machine.set_word(sysvars.SEED, call.cpu.bc)


def free_mem(call: SpectrumCall) -> None:
    """65536 less the bytes that are free."""
    cpu = call.cpu
    # The ROM's own CALL takes two bytes. BASIC asks with 65536-USR 7962, which takes seven more.
    cpu.bc = 2 + (7 if call.word(cpu.sp) == call.rom.stack_bc else 0)
    routines.test_room(call)
    cpu.bc = cpu.hl


def ld_bytes(call: SpectrumCall) -> None:
    """The tape's next block, if its flag is A: DE bytes to IX. With no carry, only verify."""
    cpu = call.cpu
    if (block := call.machine.tape.next_block()) is None:
        raise Unsupported("machine code loads a block, but the tape has ended")
    good = tap.loads(block, cpu.a, cpu.de)
    if block[:1] == bytes([cpu.a]):
        data = block[1 : 1 + cpu.de]
        if cpu.f & CARRY:
            call.write(cpu.ix, data)
        cpu.ix, cpu.de = cpu.ix + len(data) & 65535, cpu.de - len(data)
    _restore_border(call)
    cpu.iff1 = cpu.iff2 = True
    call.flags(carry=good)


def ld_bytes_prepared(call: SpectrumCall) -> None:
    """Entered after the first instructions, which put the flag in the other AF."""
    call.cpu.af = call.cpu.alt_af
    ld_bytes(call)


def set_stk(call: SpectrumCall) -> None:
    """Empty the calculator's stack."""
    call.variables.write_out()
    call.cpu.hl = call.word(sysvars.STKBOT)
    call.machine.set_word(sysvars.STKEND, call.cpu.hl)
    call.machine.set_word(sysvars.MEM, sysvars.MEMBOT)


def set_work(call: SpectrumCall) -> None:
    """Empty the work space too."""
    call.variables.write_out()
    call.machine.set_word(sysvars.STKBOT, call.word(sysvars.WORKSP))
    set_stk(call)


def bc_spaces(call: SpectrumCall) -> None:
    """BC bytes of work space, from DE to HL."""
    cpu = call.cpu
    cpu.de = call.variables.reserve(bytes(cpu.bc))
    cpu.hl = cpu.de + cpu.bc - 1


def stack_string(call: SpectrumCall) -> None:
    call.cpu.a = 0
    routines.stk_store(call)


def stack_num(call: SpectrumCall) -> None:
    """The five bytes at HL."""
    cpu, stack = call.cpu, Stack(call)
    stack.push_slot(call.read(cpu.hl, SLOT))
    cpu.bc, cpu.de, cpu.hl = 0, stack.end(), cpu.hl + SLOT & 65535


def test_zero(call: SpectrumCall) -> None:
    zero = not any(call.read(call.cpu.hl, 4))
    call.flags(carry=zero, zero=zero)


def hl_times_de(call: SpectrumCall) -> None:
    product = call.cpu.hl * call.cpu.de
    call.cpu.hl = product & 65535
    call.flags(carry=product >> 16)


_NEW = range(0x11B7, 0x1295)  # programs jump in anywhere, to wipe themselves out
_ENTRIES = {
    **spectrum_screen.ENTRIES,
    **spectrum_keys.ENTRIES,
    **dict.fromkeys((0x0000, *_NEW), EntryPoint(routines.new, always=True)),
    0x0008: EntryPoint(routines.error, always=True),
    0x0028: EntryPoint(calculate),
    0x0030: EntryPoint(bc_spaces),
    0x0052: EntryPoint(routines.nothing, 10),  # code calls these two to learn its own address
    0x007C: EntryPoint(routines.nothing, 10),
    0x006F: EntryPoint(routines.jump_to_hl, 4),
    0x03B5: EntryPoint(beeper, always=True),
    0x03F8: EntryPoint(beep, 20_000, always=True),
    0x0556: EntryPoint(ld_bytes, always=True),
    0x0562: EntryPoint(ld_bytes_prepared, always=True),
    0x1303: EntryPoint(show_report, always=True),
    0x162C: EntryPoint(routines.jump_to_hl, 4),
    0x16BF: EntryPoint(set_work),
    0x16C5: EntryPoint(set_stk),
    0x196E: EntryPoint(lambda call: routines.find_line(call, call.word(sysvars.PROG)), 2000),
    0x1E4F: EntryPoint(in_turn(find_int, randomize_bc), 1000),  # RANDOMIZE
    0x1E52: EntryPoint(randomize_bc),
    0x1E94: EntryPoint(partial(find_int, most=255), 1000),
    0x1E99: EntryPoint(find_int, 1000),
    0x1F05: EntryPoint(routines.test_room),
    0x1F1A: EntryPoint(free_mem, always=True),
    0x1F3A: EntryPoint(in_turn(find_int, pause_bc), always=True),  # PAUSE
    0x1F3D: EntryPoint(pause_bc, always=True),
    0x2AB1: EntryPoint(stack_string),
    0x2AB2: EntryPoint(routines.stk_store),
    0x2AB6: EntryPoint(routines.stk_store),
    0x2BF1: EntryPoint(routines.stk_fetch),
    0x2D28: EntryPoint(routines.stack_a, 700),
    0x2D2B: EntryPoint(routines.stack_bc, 700, always=True),
    0x2DA2: EntryPoint(routines.fp_to_bc, 1000),
    0x2DD5: EntryPoint(routines.fp_to_a, 1000),
    0x30A9: EntryPoint(hl_times_de, 900),
    0x335B: EntryPoint(calculate),
    0x33B4: EntryPoint(stack_num),
    0x34E9: EntryPoint(test_zero),
}


class SpectrumRom(Rom[Spectrum]):
    entries = _ENTRIES
    # Interrupt mode 2 often takes its vector from the spare bytes.
    tables = {0x0205: spectrum_keys.KEY_TABLE, 0x386E: b"\xff" * (0x3D00 - 0x386E)}
    ram, font = range(0x4000, 0x10000), range(0x3D00, 0x4000)
    stack_bc, re_entry, report_handler = 0x2D2B, 0x3365, 0x1303
    stack_in_use, spare = 18, 80
    registers = {"f": 0x54, "iy": sysvars.ERR_NR, "i": 0x3F, "alt_hl": 0x2758, "iff1": 1, "iff2": 1}
    calculator_codes = SPECTRUM_CODES
    sysvars, defadd, dest_ends_source = sysvars, sysvars.DEFADD, True

    def print_codes(self, machine: Spectrum, codes: bytes) -> None:
        machine.output.write(codes)

    def read_keyboard(self, call: SpectrumCall) -> None:
        spectrum_keys.keyboard(call)

    def frame(self, call: SpectrumCall) -> None:
        passed = call.machine.host.take_frames(polling=False)
        if passed and call.cpu.iff1:
            call.machine.add_frames(passed - 1)  # the interrupt counts the last
            call.interrupt_due = True

    def port_in(self, call: SpectrumCall, port: int) -> int:
        machine = call.machine
        if port & 255 == KEMPSTON:
            return machine.host.joystick(absent=255)
        if not machine.is_ula(port):
            return machine.read_device(port)
        keys = read_port(call.held_keys(), port)
        return keys & machine.no_key() if machine.has_player else keys

    def port_out(self, machine: Spectrum, port: int, value: int) -> bool | None:
        machine.port_out(port, value)
        return bool(value & _SPEAKER) if machine.is_ula(port) else None
