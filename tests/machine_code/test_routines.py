"""The routines that stand in for the ROMs'."""

import re
from pathlib import Path

import pytest

from zxruntime.machine_code.spectrum import SpectrumRom
from zxruntime.machine_code.zx81 import Zx81Rom
from zxruntime.values.reports import Report, Unsupported

OPEN_SCREEN = "3e02 cd0116"
A_TO_BC = "4f 0600 c9"


def test_printing_keeps_the_main_registers(spectrum):
    # AT 1,2; "H"; then BC as a number
    assert (
        spectrum.run(f"{OPEN_SCREEN} 013930 3e16d7 3e01d7 3e02d7 3e48d7 c5 cd2b2d cde32d c1 c9")
        == 12345
    )
    assert spectrum.row(1) == "  H12345"


def test_strings_messages_and_line_numbers(spectrum):
    spectrum.put("80 6fee 74f7 6869", 0x7900)  # the messages "on" and "tw", then "hi"
    spectrum.run(f"{OPEN_SCREEN} 110579 010200 cd3c20 3e01 110079 cd0a0c 012a00 c31b1a")
    assert spectrum.row() == "hitw42"


def test_printing_can_reach_scroll(spectrum):
    spectrum.run(f"{OPEN_SCREEN} 061e 3e0dd7 10fb c9")
    assert spectrum.host.waits == {"scroll": 1}


def test_plot_draw_and_pixel_address(spectrum):
    # PLOT 10,20; DRAW 5,-5; the address of the pixel at 15,15
    address = spectrum.run("010a14 cde522 010505 1101ff cdba24 010f0f cdaa22 444d c9")
    assert [spectrum.machine.graphics.point(10 + n, 20 - n) for n in range(7)] == [1] * 6 + [0]
    assert (address, spectrum.memory[address]) == (0x5081, 1)
    with pytest.raises(Report, match="B"):
        spectrum.run("0100b0 c3e522")


def test_clearing_the_last_rows(spectrum):
    spectrum.machine.printing.print(("one\ntwo",))
    spectrum.run("0617 c3440e")
    assert [spectrum.row(0), spectrum.row(1)] == ["one", ""]


@pytest.mark.parametrize(
    ("held", "code"), [("p", "p"), ("caps+p", "P"), ("symbol+p", '"'), ("caps+5", "\b")]
)
def test_scan_test_and_decode(spectrum, held, code):
    spectrum.host.held = set(held.split("+"))
    assert spectrum.run(f"cd8e02 cd1e03 5f 0e00 1608 cd3303 {A_TO_BC}") == ord(code)


def test_waiting_for_last_k(spectrum):
    spectrum.host.live = True
    spectrum.host.on_frame = lambda: spectrum.host.held.update(
        "k" * (len(spectrum.host.played) > 2)
    )
    assert spectrum.run(f"af 32085c 3a085c a7 28fa {A_TO_BC}") == ord("k")


def test_loading_a_headerless_block(bench):
    spectrum = bench(tape=(bytes([255, 1, 2, 255 ^ 1 ^ 2]), bytes([255, 1, 2, 0])))
    load = f"dd210079 110200 3eff 37 cd5605 9f {A_TO_BC}"  # 255 if it loaded
    assert spectrum.run(load) == 255
    assert spectrum.machine.word(0x7900) == 0x0201
    assert spectrum.run(load) == 0
    with pytest.raises(Unsupported, match="tape has ended"):
        spectrum.run(load)


@pytest.mark.parametrize(
    ("codes", "printed"),
    [
        ("a4 a1 03 28", "3"),  # SQR (10-1)
        ("a3 1f", "1"),  # SIN (PI/2)
        ("a1 a4 04 35fd", "1000"),  # times ten, B times
        ("a4 c0 02 e0 e0 04 34 40b00007 32 02", "2"),  # 100 mod 7, by way of a memory
        ("a1 0004 a4 3302 a2", "0.5"),  # a jump that is taken
        ("a4 2e 31 17 1d", "1010"),  # VAL (STR$ 10+STR$ 10)
    ],
)
def test_calculator(spectrum, codes, printed):
    spectrum.run(f"{OPEN_SCREEN} 0603 ef {codes} 38 c3e32d")
    assert spectrum.row() == printed


def test_calculator_failures(spectrum):
    with pytest.raises(Report, match="6"):
        spectrum.run("ef a1 a0 05 38 c9")
    with pytest.raises(Unsupported, match="operation 0x39, at 30002"):
        spectrum.run("ef a1 39 38 c9")


def test_a_ts2068_has_its_own_addresses(bench):
    timex = bench("ts2068")
    timex.run("3e02 cd3012 013930 cde930 c3a131")  # open the screen, stack BC and print it
    assert timex.row() == "12345"
    timex.machine.usr(0x08A6)
    assert timex.row() == ""


def test_zx81_printing_and_calculator(zx81):
    # AT 2,3; "A"; SQR 81
    zx81.run("010302 cdf508 3e26d7 3e51 cd1d15 ef2534 c3db15")
    assert zx81.row(2) == "   A9"


def test_zx81_plot_and_direct_calls(zx81):
    zx81.run("3e9b 323040 01002b c3b20b")
    assert zx81.row() == "▘"
    zx81.machine.usr(2602)
    assert zx81.row() == ""


@pytest.mark.parametrize(("held", "code"), [("a", 38), ("0", 28), ("caps+m", 18), ("\n", 118)])
def test_zx81_keyboard(zx81, held, code):
    zx81.host.held = set(held.split("+"))
    assert zx81.run(f"cdbb02 444d cdbd07 7e {A_TO_BC}") == code


def test_the_manual_lists_every_entry():
    manual = (Path(__file__).parents[2] / "docs" / "machine-code.md").read_text()
    _, spectrum, zx81 = re.split(r"^### (?:Spectrum|ZX81)$", manual, flags=re.MULTILINE)
    listed = [
        {int(n, 16) for n in re.findall(r"\b[0-3][0-9A-F]{3}\b", t)} for t in (spectrum, zx81)
    ]
    assert listed[0] == SpectrumRom.entries.keys() - set(range(0x11B8, 0x1294))
    assert listed[1] == Zx81Rom.entries.keys()


def test_a_temporary_colour(spectrum):
    # PAPER 2; "A"
    spectrum.run(f"{OPEN_SCREEN} 3e11 1602 cd1122 3e41d7 c9")
    assert spectrum.machine.graphics.attr(0, 0) == 16


def test_printing_a_character_leaves_its_attribute_in_a(spectrum):
    assert spectrum.run(f"{OPEN_SCREEN} 3e41d7 {A_TO_BC}") == 56
