"""The five bytes in which the machines store a number."""

from math import frexp, ldexp

from zxruntime.language.dialects import Dialect
from zxruntime.values.decimals import read, split_literal
from zxruntime.values.operations import nearest

SIGN = 1 << 31  # the mantissa's top bit is always 1, so the sign is kept in its place


def pack(value: float, *, small_integers: bool) -> bytes:
    """The nearest five-byte number. `small_integers` allows the Spectrum's form for them."""
    value = nearest(value.real)
    if not value:
        return bytes(5)
    if small_integers and abs(value) <= 65535 and value.is_integer():
        return bytes((0, 255 * (value < 0))) + (int(value) & 65535).to_bytes(3, "little")
    fraction, exponent = frexp(abs(value))
    mantissa = int(ldexp(fraction, 32)) ^ (SIGN if value > 0 else 0)
    return bytes((exponent + 128,)) + mantissa.to_bytes(4, "big")


def unpack(five: bytes) -> int | float:
    """The value of five bytes: an int if it is whole and below 2**32."""
    if five[0] == 0:
        return int.from_bytes(five[2:4], "little") - (65536 if five[1] else 0)
    mantissa = int.from_bytes(five[1:5], "big")
    value = ldexp(-mantissa if mantissa & SIGN else mantissa | SIGN, five[0] - 160)
    return int(value) if abs(value) < 2**32 and value.is_integer() else value


def read_literal(text: str, dialect: Dialect) -> bytes:
    """The hidden bytes that the ROM makes of digits such as "1.5E-3". Report 6 if too big."""
    _, fraction, exponent = split_literal(text)
    # A number that has been a fraction, or has been divided, never returns to the small form.
    stays_whole = exponent >= 0 and not fraction.strip("0")
    return pack(read(text, dialect), small_integers=dialect.small_integers and stays_whole)
