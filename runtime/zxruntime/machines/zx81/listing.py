"""LIST."""

from zxruntime.formats import lines
from zxruntime.language import dialects
from zxruntime.language.charsets import ZX81
from zxruntime.machines.zx81.device import Device
from zxruntime.machines.zx81.layout import FLAGS, NO_LEADING_SPACE, NOT_A_GLYPH

_CURRENT_LINE = ZX81.encode("＞")
_CURSOR, _K_CURSOR = 127, ZX81.encode("k")


def list_program(program: bytes, first: int, device: Device) -> None:
    for number, codes in lines.listed(program, first, dialects.ZX81):
        list_line(device, number, codes, is_current=number == first)


def list_line(device: Device, number: int, codes: bytes, *, is_current: bool) -> None:
    device.glyphs(
        lines.listed_number(number, dialects.ZX81) + (_CURRENT_LINE if is_current else b"\0")
    )
    device.memory[FLAGS] |= NO_LEADING_SPACE
    for code in codes:
        if code == _CURSOR:
            device.write(_K_CURSOR)
        elif code & NOT_A_GLYPH:
            device.keyword(code)
        else:
            device.glyphs(bytes([code]))
    device.newline()
