"""Permanent and temporary colours, as ATTR, MASK and P FLAG hold them.

A bit that is set in the mask is kept from the screen (colour 8). P FLAG has a pair of bits for each
mode: the even one is temporary and the odd one permanent.
"""

from functools import lru_cache

from zxruntime.machines.spectrum.sysvars import ATTR_P, ATTR_T, BORDCR, MASK_P, MASK_T, P_FLAG
from zxruntime.values.items import BRIGHT, FLASH, INK, INVERSE, OVER, PAPER
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

OVER_ON, INVERSE_ON, INK_9, PAPER_9 = 1, 4, 16, 64
TEMPORARY, PERMANENT = 0x55, 0xAA

# For each control code: its bits in an attribute, their step, and the highest plain value.
_FIELDS = {INK: (7, 1, 7), PAPER: (56, 8, 7), BRIGHT: (64, 64, 1), FLASH: (128, 128, 1)}
_CONTRAST = {INK: INK_9, PAPER: PAPER_9}
_MODES = {INVERSE: INVERSE_ON, OVER: OVER_ON}


def use_permanent(memory: bytearray) -> None:
    memory[ATTR_T] = memory[ATTR_P]
    memory[MASK_T] = memory[MASK_P]
    if modes := memory[P_FLAG]:
        modes &= PERMANENT
        memory[P_FLAG] = modes | modes >> 1


def use_border(memory: bytearray) -> None:
    """The colours of the lower screen."""
    memory[ATTR_T] = memory[BORDCR]
    memory[MASK_T] = 0
    memory[P_FLAG] &= PERMANENT


def set_temporary(memory: bytearray, kind: int, value: int) -> None:
    if kind >= INVERSE:
        if value > 1:
            raise Report("K")
        memory[P_FLAG] = memory[P_FLAG] & ~_MODES[kind] | _MODES[kind] * value
        return
    bits, step, highest = _FIELDS[kind]
    contrast = _CONTRAST.get(kind, 0)
    if value <= highest:
        memory[ATTR_T] = memory[ATTR_T] & ~bits | value * step
        memory[MASK_T] &= ~bits
        memory[P_FLAG] &= ~contrast
    elif value == 8:
        if not contrast:  # FLASH 8 and BRIGHT 8 also clear their bit, which CLS shows
            memory[ATTR_T] &= ~bits
        memory[MASK_T] |= bits
        memory[P_FLAG] &= ~contrast
    elif value == 9 and contrast:
        memory[ATTR_T] = _contrasted(memory[ATTR_T], contrast)
        memory[MASK_T] |= bits
        memory[P_FLAG] |= contrast
    else:
        raise Report("K")


def set_permanent(memory: bytearray, kind: int, value: float) -> None:
    use_permanent(memory)
    set_temporary(memory, kind, whole(value, 255))
    memory[ATTR_P] = memory[ATTR_T]
    memory[MASK_P] = memory[MASK_T]
    modes = memory[P_FLAG] & TEMPORARY
    memory[P_FLAG] = modes | modes << 1


def paint(memory: bytearray) -> bytes:
    """What the temporary colours make of each attribute that is on the screen."""
    mask = memory[MASK_T]
    return _paint(memory[ATTR_T] & ~mask, mask, memory[P_FLAG] & (INK_9 | PAPER_9))


@lru_cache(maxsize=1024)
def _paint(attribute: int, mask: int, contrast: int) -> bytes:
    return bytes([_contrasted(old & mask | attribute, contrast) for old in range(256)])


def _contrasted(attribute: int, contrast: int) -> int:
    """Colour 9 is black beside the four light colours, and white beside the others."""
    if contrast & PAPER_9:
        attribute = attribute & ~56 | (0 if attribute & 4 else 56)
    if contrast & INK_9:
        attribute = attribute & ~7 | (0 if attribute & 32 else 7)
    return attribute
