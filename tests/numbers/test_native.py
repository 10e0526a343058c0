"""The default mode: Python's numbers, with the machines' reports, printing and loops."""

import math
from itertools import islice

import pytest

from zxruntime.language.dialects import SPECTRUM, ZX81
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.real import Real, real
from zxruntime.values.reports import Report


@pytest.fixture
def native():
    return Arithmetic(SPECTRUM, exact=False)


@pytest.mark.parametrize(
    ("value", "spectrum", "zx81"),
    [
        (True, "1", "1"),
        (-0.0, "0", "0"),
        (-12.0, "-12", "-12"),
        (0.1 + 0.2, "0.3", "0.3"),
        (0.05, ".05", ".05"),
        (1e-6, "1E-6", "1E-6"),
        (123456789, "1.2345679E+8", "123456790"),
        (10**13, "1E+13", "1E+13"),
        (1e-50, "0", "0"),
    ],
)
def test_printing(value, spectrum, zx81):
    assert Arithmetic(SPECTRUM, False).format(value) == spectrum
    assert Arithmetic(ZX81, False).format(value) == zx81


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("method", "arguments", "code"),
    [
        ("power", (-2, 2), "A"),
        ("power", (0, -1), "6"),
        ("power", (10, 39), "6"),
        ("power", (10, 10**9), "6"),
        ("exp", (89,), "6"),
        ("exp", (1000,), "6"),
        ("ln", (0,), "A"),
        ("sqr", (-1,), "A"),
        ("asn", (1.5,), "A"),
        ("acs", (-2,), "A"),
        ("sin", (math.inf,), "6"),
        ("format", (math.inf,), "6"),
        ("format", (10**400,), "6"),
        ("literal", ("1E39",), "6"),
        ("steps", (1, math.inf), "6"),
    ],
)
def test_reports(exact, method, arguments, code):
    with pytest.raises(Report, match=code):
        getattr(Arithmetic(SPECTRUM, exact), method)(*arguments)


def test_whole_results_are_ints(native):
    assert (
        repr([native.power(2, 10), native.power(0, 0), native.literal("1e3")]) == "[1024, 1, 1000]"
    )
    assert repr([native.power(2, -1), native.power(2, 40)]) == "[0.5, 1099511627776.0]"


def test_whole_loops_are_ranges(native):
    assert native.steps(1, 5) == range(1, 6)
    assert native.steps(9, 0.5, -2) == range(9, 0, -2)
    assert native.steps(1, 0.3 / 0.1) == range(1, 4)  # the float is just under 3


@pytest.mark.parametrize("exact", [False, True])
def test_step_zero(exact):
    steps = Arithmetic(ZX81, exact).steps
    assert list(islice(steps(1, 2, 0), 3)) == [1, 1, 1]
    assert list(steps(2, 1, 0)) == []


def loops(arithmetic, number):
    """FOR statements, worked out with one mode's numbers."""
    literal, pi = arithmetic.literal, arithmetic.pi()
    for step in [".1", ".2", ".25", ".3", ".5", ".05", ".01", ".02", ".15", "1.1", ".7"]:
        for low, high in [("0", "1"), ("0", "3"), ("1", "2"), (".1", ".9"), ("1.5", "7")]:
            yield literal(low), literal(high), literal(step)
            yield literal(high), literal(low), -literal(step)
            yield -literal(high), literal(high), literal(step)
    for parts in (3, 6, 7, 9, 11, 12, 13, 30):
        yield 0, 1, number(1) / parts
        yield 0, 2 * pi, pi / parts
        yield -pi, pi, 2 * pi / parts
        yield pi / 2, 0, -pi / parts


@pytest.mark.parametrize("dialect", [SPECTRUM, ZX81])
def test_loops_print_as_in_five_bytes(dialect):
    native, exact = Arithmetic(dialect, False), Arithmetic(dialect, True)
    for ours, theirs in zip(loops(native, float), loops(exact, real), strict=True):
        expected = list(exact.steps(*theirs))
        assert all(type(value) is Real for value in expected)
        for _ in range(2):  # the second time, the loop is remembered
            values = list(native.steps(*ours))
            assert list(map(native.format, values)) == list(map(exact.format, expected)), ours
        value, limit, step = ours
        for stepped in values:
            assert value == stepped
            assert not native.past(value, limit, step)
            value = native.advance(value, step)
        assert native.past(value, limit, step)


def test_tenths(native):
    values = list(native.steps(0, 1, 0.1))
    assert len(values) == 10
    assert values[:4] == [0, 0.1, 0.2, 0.3]
