"""The Spectrum ROM's routines for text and graphics."""

from zxruntime.machine_code import routines
from zxruntime.machine_code.calculator import Stack
from zxruntime.machine_code.cores.base import CARRY, ZERO
from zxruntime.machine_code.rom import Call, EntryPoint, missing
from zxruntime.machine_code.routines import in_turn
from zxruntime.machines.base import NAME_THE_ROM
from zxruntime.machines.spectrum import colours, display, sysvars
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.spectrum.output import ENTER, SCREEN, SPACE
from zxruntime.machines.spectrum.sysvars import ATTR_P, ATTR_T, BORDCR, DF_SZ, P_FLAG, TV_FLAG
from zxruntime.values.items import INK, OVER
from zxruntime.values.reports import Report

SpectrumCall = Call[Spectrum]
CHARACTER_TICKS, _PIXEL_TICKS, _SCREEN_TICKS = 1500, 600, 150_000
_LEFT = 33  # the ROM counts columns down from here, and lines down from 24


# Channels and text


def chan_open(call: SpectrumCall) -> None:
    call.machine.output.select((call.cpu.a ^ 128) - 128)


def chan_flag(call: SpectrumCall) -> None:
    call.machine.output.select_channel(call.cpu.hl)


def chan_s(call: SpectrumCall) -> None:
    call.memory[TV_FLAG] &= ~sysvars.TO_LOWER
    call.memory[sysvars.FLAGS] &= ~sysvars.TO_PRINTER
    temps(call)


def print_a(call: SpectrumCall) -> None:
    print_out(call, call.word(call.machine.output.channel))


def print_out(call: SpectrumCall, routine: int | None = None) -> None:
    """An output routine of the ROM's, to which a channel's own routine may pass a code."""
    machine, cpu = call.machine, call.cpu
    routine = cpu.pc if routine is None else routine
    machine.output.send(routine, cpu.a)
    # A character leaves its cell's attribute in A, and code that tests A afterwards sees that.
    if cpu.a >= SPACE and routine == machine.model.routines.ready:
        cpu.a = call.memory[ATTR_T]


def pr_string(call: SpectrumCall) -> None:
    cpu = call.cpu
    call.machine.output.write(call.read(cpu.de, cpu.bc))
    call.clock.spend(CHARACTER_TICKS * cpu.bc)
    cpu.a, cpu.bc, cpu.de = 0, 65535, cpu.de + cpu.bc & 65535
    call.flags(zero=True)


def po_msg(call: SpectrumCall) -> None:
    """Message A of the table at DE. Bit 7 ends each one, and the table begins with such a byte."""
    at = call.cpu.de
    if at not in call.rom.ram:
        raise missing(f"the ROM's own messages, at {at}", NAME_THE_ROM)
    for _ in range(call.cpu.a + 1):
        while at < 65535 and call.memory[at] < 128:
            at += 1
        at += 1
    for code in call.memory[at:]:
        call.machine.output.put(code & 127)
        at += 1
        if code & 128:
            break
    call.cpu.de = at & 65535


def out_sp_no(call: SpectrumCall) -> None:
    """Print a digit of HL: BC is minus its place value. A zero prints as E, or not at all."""
    cpu = call.cpu
    digit, cpu.hl = divmod(cpu.hl, 65536 - cpu.bc)
    if digit:
        cpu.e = ord("0")
    if cpu.e < 128:
        call.machine.output.put(cpu.e + digit & 255)


def out_num_3(call: SpectrumCall) -> None:
    """The tail of OUT-NUM: HL in four places. It then takes HL and DE from the stack."""
    cpu = call.cpu
    for place in (1000, 100, 10):
        cpu.bc = 65536 - place
        out_sp_no(call)
    cpu.a = cpu.l
    routines.out_code(call)
    cpu.hl, cpu.de = call.pop(), call.pop()


def temps(call: SpectrumCall) -> None:
    call.machine.printing.reset_colours()
    call.cpu.a, call.cpu.hl = call.memory[P_FLAG], P_FLAG


def co_temp_5(call: SpectrumCall) -> None:
    """Set a temporary colour: A is its control code, and D its value."""
    if not INK <= call.cpu.a <= OVER:
        raise Report("K")
    colours.set_temporary(call.memory, call.cpu.a, call.cpu.d)


def make_permanent(call: SpectrumCall) -> None:
    """The end of a colour statement."""
    memory = call.memory
    memory[ATTR_P : ATTR_P + 2] = memory[ATTR_T : ATTR_T + 2]
    memory[P_FLAG] = (memory[P_FLAG] & colours.TEMPORARY) * 3  # each bit, and the one above it
    call.cpu.a, call.cpu.hl = memory[P_FLAG], P_FLAG


def border(call: SpectrumCall) -> None:
    call.machine.set_border(Stack(call).pop())


def border_a(call: SpectrumCall) -> None:
    """After BORDER's range check."""
    cpu = call.cpu
    call.machine.border = cpu.a & 7
    paper = (cpu.a << 3 | cpu.a >> 5) & 255
    cpu.a = call.memory[BORDCR] = paper if paper & 32 else paper ^ 7


# The print position, clearing and scrolling


def _in_lower(call: SpectrumCall) -> bool:
    return bool(call.memory[TV_FLAG] & sysvars.TO_LOWER)


def _blank(call: SpectrumCall) -> int:
    return call.memory[BORDCR if _in_lower(call) else ATTR_P]


def po_fetch(call: SpectrumCall) -> None:
    call.cpu.b, call.cpu.c = call.machine.output.screen.position()
    call.cpu.hl = call.word(sysvars.DFCCL if _in_lower(call) else sysvars.DF_CC)


def cl_set(call: SpectrumCall) -> None:
    call.machine.output.screen.move(call.cpu.b, call.cpu.c)
    po_fetch(call)


def cl_addr(call: SpectrumCall) -> None:
    call.cpu.a = 24 - call.cpu.b & 255
    row_address(call)


def row_address(call: SpectrumCall) -> None:
    """CL-ADDR, entered with a row in A."""
    cpu = call.cpu
    cpu.d, cpu.hl = cpu.a, display.ROWS[cpu.a & 31]
    cpu.a = cpu.h


def cls(call: SpectrumCall) -> None:
    call.machine.output.cls()
    po_fetch(call)


def cls_lower(call: SpectrumCall) -> None:
    call.machine.output.clear_lower()
    po_fetch(call)


def cl_all(call: SpectrumCall) -> None:
    """CLS, but the lower screen has the upper's colours and the upper screen is selected."""
    output = call.machine.output
    call.machine.set_word(sysvars.COORDS, 0)
    output.select(SCREEN)
    output.screen.clear_upper()
    po_fetch(call)


def cl_line(call: SpectrumCall) -> None:
    """Clear the last B rows."""
    display.clear_rows(call.memory, 24 - call.cpu.b, _blank(call))
    cpu = call.cpu
    cpu.a, cpu.c, cpu.de, cpu.hl = _blank(call), _LEFT, display.END, display.END - 1


def cl_scroll(call: SpectrumCall) -> None:
    """Move the last B rows up."""
    display.scroll(call.memory, 23 - call.cpu.b, _blank(call))
    call.cpu.b = 1
    cl_line(call)


def cl_sc_all(call: SpectrumCall) -> None:
    call.cpu.b = 23
    cl_scroll(call)


def po_scr_3(call: SpectrumCall) -> None:
    """Scroll as PRINT does: the lower screen's colours stay at the foot."""
    memory = call.memory
    cl_sc_all(call)
    call.cpu.b = memory[DF_SZ] + 1 & 255
    freed, last = display.ATTRIBUTES + 32 * max(24 - call.cpu.b, 0), display.END - 32
    freed_colour, last_colour = memory[freed], memory[last]
    memory[freed : freed + 32] = bytes([last_colour]) * 32
    memory[last : last + 32] = bytes([freed_colour]) * 32


# Graphics


def pixel_add(call: SpectrumCall) -> None:
    """The address of pixel (C, B) in HL, and its place in the byte in A."""
    if call.cpu.b > 175:
        raise Report("B")
    call.cpu.a = 175 - call.cpu.b
    pixel_add_from_top(call)


def pixel_add_from_top(call: SpectrumCall) -> None:
    """Entered after the range check, with the distance from the top in A: all 192 lines."""
    cpu = call.cpu
    cpu.b = down = cpu.a
    cpu.hl = display.ROWS[down >> 3] | (down & 7) << 8 | cpu.c >> 3
    cpu.a = cpu.c & 7
    call.flags(zero=not cpu.a)


def po_attr(call: SpectrumCall) -> None:
    """Give the temporary colours to the cell of the screen byte at HL."""
    cpu = call.cpu
    cpu.hl = display.ATTRIBUTES | cpu.hl >> 3 & 0x300 | cpu.l
    cpu.de = call.word(ATTR_T)
    cpu.a = call.memory[cpu.hl] = colours.paint(call.memory)[call.memory[cpu.hl]]


def plot_sub(call: SpectrumCall) -> None:
    cpu = call.cpu
    graphics = call.machine.graphics
    graphics.pixel(graphics.temporary_brush(), cpu.c, cpu.b)
    pixel_add(call)
    cpu.b, cpu.c = 128 >> cpu.a ^ 255, call.memory[P_FLAG]
    po_attr(call)


def stk_to_bc(call: SpectrumCall) -> None:
    """Two numbers from the stack: their sizes in C and B, and their signs in E and D."""
    cpu, found = call.cpu, []
    for _ in range(2):
        routines.fp_to_a(call)
        if cpu.f & CARRY:
            raise Report("B")
        found.append((cpu.a, 1 if cpu.f & ZERO else 255))
    (cpu.b, cpu.d), (cpu.c, cpu.e) = found
    cpu.a = cpu.c


def point_bc(call: SpectrumCall) -> None:
    call.cpu.a = call.machine.graphics.point(call.cpu.c, call.cpu.b)
    routines.stack_a(call)


def draw_bc(call: SpectrumCall) -> None:
    """DRAW-LINE, entered with the sizes in C and B, and their signs in E and D."""
    cpu = call.cpu
    across, up = (size * ((sign ^ 128) - 128) for size, sign in ((cpu.c, cpu.e), (cpu.b, cpu.d)))
    graphics = call.machine.graphics
    graphics.lines(graphics.temporary_brush(), [(across, up)])
    call.clock.spend(_PIXEL_TICKS * max(cpu.b, cpu.c))
    cpu.b = 0


ENTRIES = {
    0x0010: EntryPoint(print_a, CHARACTER_TICKS),
    # PRINT-OUT, and the two addresses that take its place in a channel that wants operands.
    **dict.fromkeys((0x09F4, 0x0A6D, 0x0A87), EntryPoint(print_out, CHARACTER_TICKS, always=True)),
    0x0B03: EntryPoint(po_fetch),
    0x0BDB: EntryPoint(po_attr),
    0x0C0A: EntryPoint(po_msg, 10 * CHARACTER_TICKS),
    0x0CD0: EntryPoint(po_scr_3, _SCREEN_TICKS),  # two harmless bytes early, as magazines gave it
    0x0CD2: EntryPoint(po_scr_3, _SCREEN_TICKS),
    0x0D4D: EntryPoint(temps),
    0x0D6B: EntryPoint(cls, _SCREEN_TICKS),
    0x0D6E: EntryPoint(cls_lower, _SCREEN_TICKS // 12),
    0x0DAF: EntryPoint(cl_all, _SCREEN_TICKS),
    0x0DD9: EntryPoint(cl_set),
    0x0DFE: EntryPoint(cl_sc_all, _SCREEN_TICKS),
    0x0DFF: EntryPoint(cl_scroll, _SCREEN_TICKS),  # its first byte then does no harm, and B is kept
    0x0E00: EntryPoint(cl_scroll, _SCREEN_TICKS),
    0x0E44: EntryPoint(cl_line, _SCREEN_TICKS // 2),
    0x0E9B: EntryPoint(cl_addr),
    0x0E9E: EntryPoint(row_address),
    0x15EF: EntryPoint(routines.out_code, CHARACTER_TICKS),
    0x15F2: EntryPoint(print_a, CHARACTER_TICKS),
    0x1601: EntryPoint(chan_open, 500, always=True),
    0x1615: EntryPoint(chan_flag, 500, always=True),
    0x1642: EntryPoint(chan_s),
    0x192A: EntryPoint(out_sp_no, CHARACTER_TICKS),
    0x1A1B: EntryPoint(routines.out_num_1, 3 * CHARACTER_TICKS),
    0x1A28: EntryPoint(routines.out_num_2, 4 * CHARACTER_TICKS),
    0x1A30: EntryPoint(out_num_3, 4 * CHARACTER_TICKS),
    0x1CAD: EntryPoint(make_permanent),
    0x1FF8: EntryPoint(lambda call: call.machine.output.put(ENTER), 500),  # the end of a PRINT
    0x203C: EntryPoint(pr_string),
    0x2211: EntryPoint(co_temp_5),
    0x2294: EntryPoint(border),
    0x2297: EntryPoint(lambda call: call.machine.set_border(call.cpu.a)),
    0x229B: EntryPoint(border_a),
    0x22AA: EntryPoint(pixel_add),
    0x22B0: EntryPoint(pixel_add_from_top),
    0x22B1: EntryPoint(pixel_add_from_top),  # the same when B equals A, as its callers arrange
    0x22CE: EntryPoint(point_bc, _PIXEL_TICKS),
    0x22DC: EntryPoint(in_turn(stk_to_bc, plot_sub, temps), 4 * _PIXEL_TICKS),  # PLOT
    0x22DF: EntryPoint(in_turn(plot_sub, temps), _PIXEL_TICKS),  # entered with the point in BC
    0x22E5: EntryPoint(plot_sub, _PIXEL_TICKS),
    0x2307: EntryPoint(stk_to_bc, 2000),
    0x2477: EntryPoint(in_turn(stk_to_bc, draw_bc, temps), 2000),  # DRAW
    0x24B7: EntryPoint(in_turn(stk_to_bc, draw_bc), 2000),  # DRAW-LINE
    0x24BA: EntryPoint(draw_bc),
    0x2DE3: EntryPoint(routines.print_fp, 30_000),
}
