"""The calls that stand for idioms say what is wrong with an edit."""

import pytest

from zxruntime import spectrum as zx
from zxruntime import ts2068, zx81
from zxruntime.modules.frames import call_site
from zxruntime.running import current

ROW = "#..##..#"


@pytest.mark.parametrize("machine", [zx, ts2068, zx81])
def test_rows_lie_one_below_another_and_a_tab_is_a_comma(machine):
    with machine.switch_on() as computer:
        machine.print_rows(1, 2, "AB", "CD", end="")
        machine.print("\tE")
        machine.print_at(0, 1, 7)
        rows = [row.rstrip() for row in computer.screen().splitlines()]
    assert rows[:3] == [" 7", "  AB", "  CD" + " " * 12 + "E"]


def test_colours_as_keywords_last_for_one_call():
    with zx.switch_on():
        zx.print_at(0, 0, "A", ink=zx.RED, paper=zx.BLACK, end="")
        zx.print("B")
        assert (zx.attr(0, 0), zx.attr(0, 1)) == (2, 56)


def test_each_key_of_a_test_is_a_look_of_its_own(monkeypatch):
    """A live host shows a tap once to each place that looks, and so must tell them apart."""
    sites = []
    with zx.switch_on():
        monkeypatch.setattr(current.machine.host, "key", lambda: sites.append(call_site()) or "a")
        assert [zx.pressed("a", "b", "c") for _ in range(2)] == [True, True]
    assert len(set(sites)) == 3 and sites[:3] == sites[3:]


def test_the_arrow_keys_have_the_machines_codes():
    keys = zx.KEY_LEFT, zx.KEY_RIGHT, zx.KEY_DOWN, zx.KEY_UP, zx.KEY_DELETE
    assert [*map(zx.code, keys)] == [8, 9, 10, 11, 12]


def test_a_graphic_is_its_rows_as_bytes():
    assert zx.graphic(*[ROW] * 7, "........") == bytes([0b10011001] * 7 + [0])


@pytest.mark.parametrize("rows", [[ROW] * 7, [ROW] * 7 + ["#..#"], [ROW] * 7 + ["#..xx..#"]])
def test_a_misshapen_graphic_is_refused(rows):
    with pytest.raises(ValueError, match="zx.graphic"):
        zx.graphic(*rows)


@pytest.mark.parametrize(
    ("main", "message"),
    [
        (lambda: zx.wait_for_key("yn"), "one character"),
        (lambda: zx.pressed("yn"), "zx.pressed: each key must be one character"),
        (lambda: zx.print_at("1", 2, "a"), "zx.print_at: row must be a number"),
        (lambda: zx.print_at(1, 2, "a", ink="red"), "zx.print_at: ink must be a number"),
        (lambda: zx.print_rows(1, 2, ["a", "b"]), "each of its rows must be a string"),
        (lambda: zx.define("a", [1, 2]), "must be a zx.graphic"),
        (lambda: zx.read_int(), "zx.read_number"),
    ],
)
def test_a_wrong_operand_is_named(main, message):
    with zx.switch_on(zx.Program(main, data={10: [2.5]})), pytest.raises(TypeError, match=message):
        main()
