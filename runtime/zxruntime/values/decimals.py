"""How each ROM turns decimal digits into a five-byte number, and a number into digits."""

from collections.abc import Iterator
from math import floor, frexp

from zxruntime.language.dialects import ZX81, Dialect
from zxruntime.values.operations import add, divide, multiply

LOG_OF_2 = 0x9A209A85 / 2**33
SHOWN = 8  # significant digits
_LONGEST_ON_ZX81 = 13  # the digits that PRINT shows before it changes to an exponent


def split_literal(text: str) -> tuple[str, str, int]:
    """The digits before the point, those after it, and the exponent. ValueError if malformed."""
    mantissa, has_exponent, exponent = text.replace(" ", "").upper().partition("E")
    units, _, fraction = mantissa.partition(".")
    size = exponent[1:] if exponent.startswith(("+", "-")) else exponent
    if not (text.isascii() and (units + fraction).isdigit()) or has_exponent and not size.isdigit():
        raise ValueError(f"{text!r} is not a number")
    scale = int(size.lstrip("0")[:5] or 0)  # five digits are already far out of range
    return units, fraction, -scale if exponent.startswith("-") else scale


def read(text: str, dialect: Dialect) -> float:
    """The value of a literal. Each digit brings its own rounding error."""
    units, fraction, exponent = split_literal(text)
    value, place = 0.0, 1.0
    for digit in units:
        value = add(multiply(value, 10.0), int(digit))
    for digit in fraction:
        place = divide(place, 10.0, dialect.rounds_quotients)
        value = add(value, multiply(place, int(digit)))
    return _scaled(value, exponent, dialect)


def write(x: float, dialect: Dialect) -> str:
    """What PRINT shows for a five-byte number."""
    if x <= 0:
        return "-" + write(-x, dialect) if x else "0"
    number, last = _zx81_digits(x) if dialect is ZX81 else _spectrum_digits(x, dialect)
    digits = str(number)
    point = len(digits) + last  # how many digits come before it
    digits = digits.rstrip("0")
    if not -4 <= point <= (_LONGEST_ON_ZX81 if dialect is ZX81 else SHOWN):
        return f"{digits[0]}.{digits[1:]}".rstrip(".") + f"E{point - 1:+}"
    if point < 0:
        return "." + "0" * -point + digits
    return f"{digits[:point].ljust(point, '0') or '0'}.{digits[point:]}".rstrip(".")


def _scaled(x: float, exponent: int, dialect: Dialect) -> float:
    """x times a power of ten."""
    for factor in _factors(abs(exponent), dialect):
        x = divide(x, factor, dialect.rounds_quotients) if exponent < 0 else multiply(x, factor)
    return x


def _factors(exponent: int, dialect: Dialect) -> Iterator[float]:
    """The ZX81 scales by 1E7 as often as it goes, and then by 10.

    The Spectrum scales by 10, 100, 10000 and so on. The next after 1E32 overflows, even for 1E-64.
    """
    if dialect is ZX81:
        yield from [1e7] * (exponent // 7) + [10.0] * (exponent % 7)
        return
    factor = 10.0
    for bit in range(exponent.bit_length()):
        factor = multiply(factor, factor) if bit else factor
        if exponent >> bit & 1:
            yield factor


def _spectrum_digits(x: float, dialect: Dialect) -> tuple[int, int]:
    """A positive number's rounded digits, and the power of ten of the last one."""
    last = 0
    while x >= 2**27:
        shift = floor(multiply(frexp(x)[1], LOG_OF_2)) - 7
        x, last = _scaled(floor(x), -shift, dialect), last + shift
    if x < 1:
        shift = abs(floor(multiply(frexp(x)[1] + 2, LOG_OF_2)))
        x, last = _scaled(x, shift, dialect), last - shift
    number = floor(x)
    if number >= 10**SHOWN:
        return _round_digits(number, last)
    # The other digits come from a 32-bit fraction, and its next bit rounds them.
    more = SHOWN - (len(str(number)) if number else 0)
    fraction = floor((x - number) * 2**32 + 0.5)
    return number * 10**more + (fraction * 10**more + 2**31 >> 32), last - more


def _zx81_digits(x: float) -> tuple[int, int]:
    """The ZX81 scales to a whole number of about nine digits, so the last is rounded twice."""
    last = floor(multiply(frexp(x)[1] - 0.5, LOG_OF_2)) - SHOWN
    return _round_digits(floor(add(_scaled(x, -last, ZX81), 0.5)), last)


def _round_digits(number: int, last: int) -> tuple[int, int]:
    """Keep eight digits, rounded by the ninth."""
    extra = len(str(number)) - SHOWN
    if extra <= 0:
        return number, last
    return (number // 10 ** (extra - 1) + 5) // 10, last + extra
