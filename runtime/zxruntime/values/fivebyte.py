"""The five bytes in which the machines store a number."""

from math import frexp, ldexp

from zxruntime.values.numbers import checked


def pack(value: float, *, small_integers: bool) -> bytes:
    """The nearest five-byte number. `small_integers` allows the Spectrum's form for them."""
    if small_integers and -65535 <= value <= 65535 and value == int(value):
        return bytes((0, 255 * (value < 0))) + (int(value) & 65535).to_bytes(2, "little") + b"\0"
    fraction, exponent = frexp(abs(checked(value)))
    mantissa = int(ldexp(fraction, 32) + 0.5)
    if mantissa >> 32:
        mantissa, exponent = mantissa >> 1, exponent + 1
    if not mantissa or exponent < -127:
        return bytes(5)
    if value > 0:
        mantissa ^= 1 << 31  # the top bit is always set, so the sign takes its place
    return bytes((exponent + 128,)) + mantissa.to_bytes(4, "big")


def unpack(five: bytes) -> int | float:
    """The value of five bytes: an int if it is whole and below 2**32."""
    if five[0] == 0:
        return int.from_bytes(five[2:4], "little") - (65536 if five[1] else 0)
    value = ldexp(int.from_bytes(five[1:5], "big") | 1 << 31, five[0] - 160)
    if five[1] & 128:
        value = -value
    return int(value) if five[0] <= 160 and value.is_integer() else value


def read_literal(text: str, machine: str) -> bytes:
    """The hidden bytes that the ROM makes of digits such as "1.5E-3"."""
    return pack(float(text), small_integers=machine != "zx81")
