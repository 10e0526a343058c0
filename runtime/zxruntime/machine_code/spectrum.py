"""The Spectrum as machine code sees it: its ports, and the rest of its ROM's entry points."""

from functools import partial, reduce
from operator import xor

from zxruntime.machine_code import routines, spectrum_keys, spectrum_screen
from zxruntime.machine_code.calculator import SLOT, SPECTRUM_CODES, Stack, calculate
from zxruntime.machine_code.cores.base import CARRY
from zxruntime.machine_code.rom import Call, Entry, Rom, show_report
from zxruntime.machines.spectrum import sysvars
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
    call.machine.beep(seconds, pitch)


def pause_bc(call: SpectrumCall) -> None:
    call.machine.pause(call.cpu.bc)
    call.machine.frames()
    call.cpu.bc = 0


def pause(call: SpectrumCall) -> None:
    routines.find_int(call)
    pause_bc(call)


def randomize_bc(call: SpectrumCall) -> None:
    call.cpu.bc = call.cpu.bc or call.word(sysvars.FRAMES)
    call.machine.set_word(sysvars.SEED, call.cpu.bc)


def randomize(call: SpectrumCall) -> None:
    routines.find_int(call)
    randomize_bc(call)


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
    good = False
    if block[:1] == bytes([cpu.a]):
        data = block[1 : 1 + cpu.de]
        good = len(block) >= cpu.de + 2 and not reduce(xor, block[: cpu.de + 2])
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
    call.variables.show()
    call.cpu.hl = call.word(sysvars.STKBOT)
    call.machine.set_word(sysvars.STKEND, call.cpu.hl)
    call.machine.set_word(sysvars.MEM, sysvars.MEMBOT)


def set_work(call: SpectrumCall) -> None:
    """Empty the work space too."""
    call.variables.show()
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
    **dict.fromkeys((0x0000, *_NEW), Entry(routines.new, always=True)),
    0x0008: Entry(routines.error, always=True),
    0x0028: Entry(calculate),
    0x0030: Entry(bc_spaces),
    0x0052: Entry(routines.nothing, 10),  # code calls these two to learn its own address
    0x007C: Entry(routines.nothing, 10),
    0x006F: Entry(routines.jump_to_hl, 4),
    0x03B5: Entry(beeper, always=True),
    0x03F8: Entry(beep, 20_000, always=True),
    0x0556: Entry(ld_bytes, always=True),
    0x0562: Entry(ld_bytes_prepared, always=True),
    0x1303: Entry(show_report, always=True),
    0x162C: Entry(routines.jump_to_hl, 4),
    0x16BF: Entry(set_work),
    0x16C5: Entry(set_stk),
    0x196E: Entry(lambda call: routines.find_line(call, call.word(sysvars.PROG)), 2000),
    0x1E4F: Entry(randomize, 1000),
    0x1E52: Entry(randomize_bc),
    0x1E94: Entry(partial(routines.find_int, most=255), 1000),
    0x1E99: Entry(routines.find_int, 1000),
    0x1F05: Entry(routines.test_room),
    0x1F1A: Entry(free_mem, always=True),
    0x1F3A: Entry(pause, always=True),
    0x1F3D: Entry(pause_bc, always=True),
    0x2AB1: Entry(stack_string),
    0x2AB2: Entry(routines.stk_store),
    0x2AB6: Entry(routines.stk_store),
    0x2BF1: Entry(routines.stk_fetch),
    0x2D28: Entry(routines.stack_a, 700),
    0x2D2B: Entry(routines.stack_bc, 700, always=True),
    0x2DA2: Entry(routines.fp_to_bc, 1000),
    0x2DD5: Entry(routines.fp_to_a, 1000),
    0x30A9: Entry(hl_times_de, 900),
    0x335B: Entry(calculate),
    0x33B4: Entry(stack_num),
    0x34E9: Entry(test_zero),
}


class SpectrumRom(Rom[Spectrum]):
    entries = _ENTRIES
    # Interrupt mode 2 often takes its vector from the spare bytes.
    tables = {0x0205: spectrum_keys.KEY_TABLE, 0x386E: b"\xff" * (0x3D00 - 0x386E)}
    ram, font = range(0x4000, 0x10000), range(0x3D00, 0x4000)
    stack_bc, re_entry, report_handler = 0x2D2B, 0x3365, 0x1303
    stack_in_use, spare = 18, 80
    registers = {"f": 0x54, "iy": sysvars.ERR_NR, "i": 0x3F, "alt_hl": 0x2758, "iff1": 1, "iff2": 1}
    small_integers, calculator_codes = True, SPECTRUM_CODES
    err_sp, variables, e_line = sysvars.ERR_SP, sysvars.VARS, sysvars.E_LINE
    stkbot, stkend, mem, defadd = sysvars.STKBOT, sysvars.STKEND, sysvars.MEM, 23563
    line_pointers, last_k = (sysvars.PPC, sysvars.NXTLIN), sysvars.LAST_K
    ch_add, strlen = 23645, 23666
    dest, dest_ends_source, ramtop = 23629, True, sysvars.RAMTOP

    def hertz(self, machine: Spectrum) -> float:
        return 3_500_000

    def program(self, machine: Spectrum) -> bytes:
        return machine.workspace.program()

    def print_codes(self, machine: Spectrum, codes: bytes) -> None:
        machine.output.write(codes)

    def read_keyboard(self, call: SpectrumCall) -> None:
        spectrum_keys.keyboard(call)

    def frame(self, call: SpectrumCall) -> None:
        passed = call.machine.host.take_frames(polling=False)
        if passed and call.cpu.iff1:
            spectrum_keys.count_frames(call, passed - 1)  # the interrupt counts the last
            call.interrupt_due = True

    def port_in(self, call: SpectrumCall, port: int) -> int:
        machine = call.machine
        if port & 255 == KEMPSTON:
            return machine.host.joystick(absent=255)
        if not machine.is_ula(port):
            return machine.read_device(port)
        keys = spectrum_keys.read_port(call, port)
        return keys & machine.no_key() if machine.has_player else keys

    def port_out(self, machine: Spectrum, port: int, value: int) -> bool | None:
        machine.port_out(port, value)
        return bool(value & _SPEAKER) if machine.is_ula(port) else None


SPECTRUM = SpectrumRom()
