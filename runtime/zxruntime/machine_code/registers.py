"""The Z80's registers, so that a ROM routine can be served with no processor."""

CARRY, ZERO = 0x01, 0x40


class _Half:
    """One byte of a register pair."""

    def __init__(self, pair: str, shift: int) -> None:
        self._pair, self._shift = pair, shift

    def __get__(self, registers: "Registers", owner: type) -> int:
        return int(getattr(registers, self._pair)) >> self._shift & 255

    def __set__(self, registers: "Registers", value: int) -> None:
        other = getattr(registers, self._pair) & 0xFF00 >> self._shift
        setattr(registers, self._pair, other | value << self._shift)


class Registers:
    """The names are those of the z80 package, whose processor takes this object's place."""

    af = bc = de = hl = ix = iy = sp = pc = i = alt_af = alt_hl = 0
    iff1 = iff2 = False
    a, f = _Half("af", 8), _Half("af", 0)
    b, c = _Half("bc", 8), _Half("bc", 0)
    d, e = _Half("de", 8), _Half("de", 0)
    h, l = _Half("hl", 8), _Half("hl", 0)  # noqa: E741
