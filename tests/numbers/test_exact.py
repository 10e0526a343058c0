"""The five-byte arithmetic, against answers that the ROMs gave (conformance/arithmetic.py)."""

import math
from collections import defaultdict
from pathlib import Path

import pytest

from conformance.arithmetic import or_report, our_answer
from zxruntime.language.dialects import DIALECTS, SPECTRUM, ZX81
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.fivebyte import pack, read_literal, unpack
from zxruntime.values.numbers import whole
from zxruntime.values.real import Real, real
from zxruntime.values.reports import Report

HERE = Path(__file__).parent
SAMPLE = defaultdict(list)
for row in (HERE / "rom_sample.txt").read_text().splitlines():
    machine, operation, *operands, answer = row.split()
    SAMPLE[machine, operation].append((operands, answer))


@pytest.mark.parametrize(("machine", "operation"), SAMPLE)
def test_agrees_with_the_rom(machine, operation):
    arithmetic = Arithmetic(DIALECTS[machine], exact=True)
    for operands, answer in SAMPLE[machine, operation]:
        ours = or_report(our_answer, arithmetic, operation, operands)
        assert ours == answer, operands


@pytest.mark.parametrize("other", [3, True, -7, 2**40 + 1, 0.1])
def test_any_number_on_either_side_is_first_made_real(other):
    x = real(1) / 3
    for apply in (
        lambda a, b: a + b,
        lambda a, b: a - b,
        lambda a, b: a * b,
        lambda a, b: a / b,
    ):
        assert type(apply(x, other)) is type(apply(other, x)) is Real
        assert apply(x, other).hex() == apply(x, real(other)).hex()
        assert apply(other, x).hex() == apply(real(other), x).hex()
    assert (other < x, other >= x) == (real(other) < x, real(other) >= x)


def test_equality_depends_on_the_side():
    literal, half = Arithmetic(SPECTRUM, True).literal(".5"), real(1) / 2
    assert literal == half
    assert half != literal
    assert literal < half


def test_a_real_is_usable_as_the_float_it_equals():
    assert {3: "found"}[real(3)] == "found"
    assert type(math.floor(real(-2.5))) is int
    assert real(1) != "1"
    assert math.copysign(1, -real(0)) == 1
    assert type(abs(-real(2))) is Real


def test_the_literal_half_rounds_differently_on_each_machine():
    assert whole(Arithmetic(ZX81, True).literal(".5")) == 0
    assert whole(Arithmetic(SPECTRUM, True).literal(".5")) == 1


def test_stored_forms():
    assert pack(-1, small_integers=True).hex() == "00ffffff00"
    assert pack(-1, small_integers=False).hex() == "8180000000"
    assert pack(65536, small_integers=True).hex() == "9100000000"
    assert type(unpack(bytes.fromhex("9100000000"))) is int
    assert unpack(bytes.fromhex("7f40000000")) == 0.375


@pytest.mark.parametrize("value", [1.8e38, math.inf, math.nan, -(10**400)])
def test_too_big_to_store(value):
    with pytest.raises(Report, match="6"):
        pack(value, small_integers=True)


@pytest.mark.parametrize("text", ["", ".", "1E", "1.2.3", "-1", "1E1.5", "²"])
def test_malformed_literal(text):
    with pytest.raises(ValueError, match="not a number"):
        read_literal(text, ZX81)
