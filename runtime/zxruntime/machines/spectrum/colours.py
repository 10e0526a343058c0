"""Permanent and temporary colours, as ATTR, MASK and P FLAG hold them.

A bit that is set in the mask is kept from the screen (colour 8). P FLAG has a pair of bits for each
mode: the even one is temporary and the odd one permanent.
"""

from functools import lru_cache

from zxruntime.machines.spectrum import sysvars
from zxruntime.machines.spectrum.sysvars import ATTR_P, ATTR_T, BORDCR, MASK_P, MASK_T, P_FLAG
from zxruntime.values.items import BRIGHT, FLASH, INK, INVERSE, OVER, PAPER
from zxruntime.values.numbers import whole
from zxruntime.values.reports import Report

OVER_ON, INVERSE_ON, INK_9, PAPER_9 = 1, 4, 16, 64
TEMPORARY, PERMANENT = 0x55, 0xAA

# For each of ATTR T, MASK T and P FLAG: the bits to keep, and the bits to set.
Change = tuple[int, int, int, int, int, int]
_ALL = 255


class _Kinds(dict[str, int]):
    def __missing__(self, name: str) -> int:
        raise TypeError(f"{name!r} is not one of the colours {', '.join(self)}")


# The control code for each keyword argument.
KINDS = _Kinds(ink=INK, paper=PAPER, flash=FLASH, bright=BRIGHT, inverse=INVERSE, over=OVER)


def _colour(bits: int, step: int, contrast: int) -> dict[float, Change]:
    plain: dict[float, Change]
    plain = {n: (_ALL ^ bits, n * step, _ALL ^ bits, 0, _ALL ^ contrast, 0) for n in range(8)}
    masked = _ALL, 0, _ALL, bits, _ALL ^ contrast
    return plain | {8: (*masked, 0), 9: (*masked, contrast)}


def _switch(bit: int) -> dict[float, Change]:
    """The changes for BRIGHT or FLASH. 8 also clears the attribute's bit, which CLS shows."""
    settings = {0: (0, 0), 1: (bit, 0), 8: (0, bit)}
    return {n: (_ALL ^ bit, on, _ALL ^ bit, mask, _ALL, 0) for n, (on, mask) in settings.items()}


def _mode(bit: int) -> dict[float, Change]:
    return {n: (_ALL, 0, _ALL, 0, _ALL ^ bit, n * bit) for n in (0, 1)}


CHANGES = {
    INK: _colour(7, 1, INK_9),
    PAPER: _colour(56, 8, PAPER_9),
    BRIGHT: _switch(64),
    FLASH: _switch(128),
    INVERSE: _mode(INVERSE_ON),
    OVER: _mode(OVER_ON),
}


def use_permanent(memory: bytearray) -> tuple[int, int, int]:
    """Reset the temporary colours. Gives the attribute, the mask and the modes."""
    memory[ATTR_T] = attribute = memory[ATTR_P]
    memory[MASK_T] = mask = memory[MASK_P]
    if modes := memory[P_FLAG]:
        modes &= PERMANENT
        memory[P_FLAG] = modes = modes | modes >> 1
    return attribute, mask, modes


def use_border(memory: bytearray) -> None:
    """The colours of the lower screen."""
    memory[ATTR_T] = memory[BORDCR]
    memory[MASK_T] = 0
    memory[P_FLAG] &= PERMANENT


def set_temporary(memory: bytearray, kind: int, value: float) -> None:
    """INK, PAPER or another of them, by its control code."""
    changes = CHANGES[kind]
    if not (change := changes.get(value) or changes.get(value := whole(value, 255))):
        raise Report("K")
    keep, attribute, keep_mask, mask, keep_modes, modes = change
    memory[ATTR_T] = memory[ATTR_T] & keep | attribute
    if mask or modes or memory[MASK_T] or memory[P_FLAG]:
        memory[MASK_T] = memory[MASK_T] & keep_mask | mask
        memory[P_FLAG] = memory[P_FLAG] & keep_modes | modes
        if value == 9:
            memory[ATTR_T] = _contrasted(memory[ATTR_T], modes)


def set_permanent(memory: bytearray, kind: int, value: float) -> None:
    """The same as a statement."""
    memory[sysvars.TV_FLAG] &= ~sysvars.TO_LOWER
    use_permanent(memory)
    set_temporary(memory, kind, value)
    memory[ATTR_P] = memory[ATTR_T]
    memory[MASK_P] = memory[MASK_T]
    modes = memory[P_FLAG] & TEMPORARY
    memory[P_FLAG] = modes | modes << 1


def paint(memory: bytearray) -> bytes:
    """A table from each attribute on the screen to the one that the temporary colours leave."""
    return paint_for(memory[ATTR_T], memory[MASK_T], memory[P_FLAG])


@lru_cache(maxsize=1024)
def paint_for(attribute: int, mask: int, modes: int) -> bytes:
    return bytes([_contrasted(old & mask | attribute & ~mask, modes) for old in range(256)])


def _contrasted(attribute: int, contrast: int) -> int:
    """Colour 9 is black beside the four light colours, and white beside the others."""
    if contrast & PAPER_9:
        attribute = attribute & ~56 | (0 if attribute & 4 else 56)
    if contrast & INK_9:
        attribute = attribute & ~7 | (0 if attribute & 32 else 7)
    return attribute
