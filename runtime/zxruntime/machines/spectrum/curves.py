"""Circles and arcs, as the straight lines that the ROM draws for them.

The order of the five-byte operations is the ROM's, which decides where a corner is rounded to.
"""

from functools import lru_cache
from math import floor
from typing import NamedTuple

from zxruntime.values import series
from zxruntime.values.numbers import whole
from zxruntime.values.real import Real, real

Point = tuple[int, int]
Pair = tuple[float, float]
_MOST_CHORDS = 252
_HALF, _TURN = Real(0.5), Real(2 * series.PI)


class Curve(NamedTuple):
    start: Point
    chords: tuple[Point, ...]  # how far each line goes across and up


def _sin(angle: float) -> Real:
    return Real(series.sin(angle.real))


def _round(value: float) -> int:
    return floor(value + _HALF)


@lru_cache(maxsize=256)
def circle(x: float, y: float, radius: float) -> Curve | None:
    """None for a circle so small that it is a point."""
    x, y, radius = real(x), real(y), abs(real(radius))
    if radius < 1:
        return None
    count, _, half_sine, turning = _subdivide(_TURN, radius)
    half_chord = radius * half_sine
    if half_chord < _HALF:
        return None
    end = x + radius, y - half_chord
    start = whole(_round(end[0]), 255), whole(_round(end[1]), 255)
    chord = real(0), half_chord + half_chord
    return Curve(start, _chords(count, start, end, end, chord, turning))


@lru_cache(maxsize=256)
def arc(start: Point, x: float, y: float, angle: float) -> Curve | None:
    """None for an arc so flat or short that it is a line."""
    x, y, angle = real(x), real(y), real(angle)
    sine = _sin(angle * _HALF)
    if not sine:
        return None
    size = abs((abs(x) + abs(y)) / sine)
    if size < 1:
        return None
    count, step, half_sine, turning = _subdivide(angle, size)

    # The first chord is the line to the end, scaled down and turned back by half of the rest.
    scale = half_sine / sine
    across, up = x * scale, y * scale
    back = (angle - step) * _HALF
    sine, cosine = _sin(back), Real(series.cos(back.real))
    chord = up * sine + cosine * across, up * cosine - across * sine
    if abs(chord[1]) + abs(chord[0]) < 1:
        return None
    first = real(start[0]), real(start[1])
    end = x + first[0], y + first[1]
    return Curve(start, _chords(count, start, first, end, chord, turning))


def _subdivide(angle: float, size: float) -> tuple[int, float, float, Pair]:
    """The number of chords; the angle between two, the sine of its half, its cosine and sine."""
    wanted = abs(angle / (real(2) / Real(series.sqr(size.real))))
    count = _MOST_CHORDS if wanted > 255 else min((_round(wanted) & ~3) + 4, _MOST_CHORDS)
    step = angle / real(count)
    half_sine = _sin(step * _HALF)
    square = half_sine * half_sine
    return count, step, half_sine, (-(square + square - real(1)), _sin(step))


def _chords(
    count: int, pixel: Point, first: Pair, end: Pair, chord: Pair, turning: Pair
) -> tuple[Point, ...]:
    """Each line goes from the pixel last drawn to the true corner, so errors do not add up."""
    (column, row), (x, y), (across, up), (cosine, sine) = pixel, first, chord, turning
    chords = []
    for left in range(count, 0, -1):
        x, y = (x + across, y + up) if left > 1 else end
        line = _round(x - column), _round(y - row)
        chords.append(line)
        column, row = column + line[0], row + line[1]
        if not (0 <= column <= 255 and 0 <= row <= 255):
            break  # drawing stops here with a report
        across, up = across * cosine - up * sine, across * sine + up * cosine
    return tuple(chords)
