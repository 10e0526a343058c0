"""USR itself: memory, time, ports, and the ways in which a call ends."""

import pytest
from playing import play

from zxruntime.values.reports import Finished, Report, Unsupported

ENDLESS = "3e55 320040 18fe"  # LD A,55h; LD (4000h),A; JR to itself


@pytest.mark.parametrize("name", ["spectrum", "zx81", "ts2068"])
def test_bc_comes_in_as_the_address_and_goes_out_as_the_result(bench, name):
    machine = bench(name)
    assert machine.run("03 3e07 320079 c9") == 30001  # INC BC; LD A,7; LD (7900h),A
    assert machine.memory[0x7900] == 7


def test_the_rom_cannot_be_written_and_holds_the_font(spectrum):
    # XOR A; LD (shape of "A" + 1),A; LD BC,(the same)
    assert spectrum.run("af 32093e ed4b093e c9") == 0x423C


def test_a_zx81_sees_its_memory_twice(zx81):
    assert zx81.run("21 3412 2200f9 ed4b00f9 c9") == zx81.machine.word(0x7900) == 0x1234


@pytest.mark.parametrize(("address", "result"), [(3582, 0x0121), (3280, 0x0321)])
def test_usr_straight_to_the_scroll(spectrum, address, result):
    spectrum.machine.printing.print(("one\ntwo",))
    assert spectrum.machine.usr(address) == result
    assert [spectrum.row(0), spectrum.row(1)] == ["two", ""]


def test_free_memory_counts_the_variables(spectrum):
    before = 65536 - spectrum.machine.usr(7962)
    spectrum.scope.set({"a$": "x" * 100})
    assert 41400 < before < 41600
    assert 65536 - spectrum.machine.usr(7962) == before - 103


@pytest.mark.parametrize(("name", "address"), [("spectrum", 0), ("spectrum", 4700), ("zx81", 0)])
def test_reset_ends_the_run(bench, name, address):
    machine = bench(name)
    machine.memory[30000] = 1
    with pytest.raises(Finished):
        machine.machine.usr(address)
    assert machine.memory[30000] == 0


def test_other_entries_are_named(spectrum, zx81, bench):
    with pytest.raises(Unsupported, match=r"1234 \(0x04D2\)"):
        spectrum.machine.usr(1234)
    with pytest.raises(Unsupported, match="3582"):
        bench("ts2068").machine.usr(3582)
    with pytest.raises(Unsupported, match="0x24FB"):
        spectrum.run("cdfb24 c9")
    with pytest.raises(Unsupported, match="above the RAM, at 49152"):
        zx81.run("c300c0")


@pytest.mark.parametrize("name", ["spectrum", "zx81"])
def test_rst_8_gives_a_report(bench, name):
    with pytest.raises(Report, match="B"):
        bench(name).run("cf0a")


def test_code_can_catch_a_report(spectrum):
    # Push a handler and point ERR SP at it; RST 8; the handler returns ERR NR.
    assert spectrum.run("213a75 e5 ed733d5c cf05 fd4e00 0600 c9") == 5


def test_endless_code_is_shown_and_can_be_stopped(spectrum):
    def on_frame():
        assert spectrum.memory[0x4000] == 0x55
        if len(spectrum.host.played) == 5:
            raise KeyboardInterrupt

    spectrum.host.on_frame = on_frame
    with pytest.raises(KeyboardInterrupt):
        spectrum.run(ENDLESS)
    assert spectrum.host.played == [([], 0.02)] * 5
    assert spectrum.run("c9") == 30000


@pytest.mark.parametrize(("live", "frames"), [(False, 0), (True, 3)])
def test_halt_takes_a_frame_and_only_a_live_host_interrupts(spectrum, live, frames):
    spectrum.host.live = live
    assert spectrum.run("767676 ed4b785c c9") == frames
    assert len(spectrum.host.played) == 3


def test_interrupt_mode_2(spectrum):
    spectrum.host.live = True
    spectrum.put("007a", 0x78FF)
    spectrum.put("0c fb c9", 0x7A00)  # INC C; EI; RET
    assert spectrum.run("010000 3e78 ed47 ed5e 7676 ed56 c9") == 2


def test_border_and_speaker(spectrum):
    spectrum.run("3e12 d3fe 0664 10fe 3e02 d3fe c9")  # speaker on, 100 DJNZs, speaker off
    ((edges, seconds),) = spectrum.host.played
    assert spectrum.machine.border == 2
    assert (edges[1] - edges[0]) * 3_500_000 == pytest.approx(7 + 1295 + 7 + 11)
    assert edges[1] < seconds


def test_beeper_plays_its_note(spectrum):
    spectrum.run("11b701 21c403 c3b503")  # 440 cycles of 440 Hz
    assert sum(len(edges) for edges, _ in spectrum.host.played) == 880
    assert sum(seconds for _, seconds in spectrum.host.played) == pytest.approx(1, rel=0.01)


@pytest.mark.parametrize("name", ["spectrum", "zx81"])
@pytest.mark.parametrize(
    ("held", "row", "value"),
    [("", 0x00, 255), ("w", 0xFB, 253), ("w", 0xFD, 255), ("caps+v", 0xFE, 238), ("b", 0x7F, 239)],
)
def test_keyboard_port(bench, name, held, row, value):
    machine = bench(name)
    machine.host.held = set(filter(None, held.split("+")))
    assert machine.run(f"3e{row:02x} dbfe 4f 0600 c9") == value


@pytest.mark.parametrize(("name", "value"), [("spectrum", 191), ("ts2068", 31)])
def test_with_a_player_the_keyboard_port_has_the_hardwares_other_bits(bench, name, value):
    machine = bench(name)
    machine.machine.has_player = True
    assert machine.run("af dbfe 4f 0600 c9") == value


@pytest.mark.parametrize(("stick", "value"), [(None, 255), (0, 0), (16, 16)])
def test_kempston_port(spectrum, stick, value):
    spectrum.host.stick = stick
    assert spectrum.run("db1f 4f 0600 c9") == value


def test_code_reads_and_changes_variables(spectrum):
    spectrum.scope.set({"a$": "hello", "third": 1 / 3})
    third = spectrum.scope.lookup("third")
    # LD HL,(VARS); step to the first character; LD C,(HL); LD (HL),"j"
    assert spectrum.run("2a4b5c 232323 4e 366a 0600 c9") == ord("h")
    assert spectrum.scope.all() == {"a$": "jello", "third": third}


def test_an_unknown_dest_is_refused_unless_it_is_only_copied(spectrum):
    with pytest.raises(Unsupported, match="DEST"):
        spectrum.run("2a4d5c c9")
    assert spectrum.run("21005c 110079 01b600 edb0 c9") == 0  # LDIR of the system variables


def test_code_may_move_the_stack(zx81):
    # Copy 16 bytes from SP to 7900h, and return from there.
    assert zx81.run("210000 39 110079 011000 edb0 310079 0e07 c9") == 7


def test_an_unbalanced_stack_is_not_taken_for_a_reset(spectrum):
    with pytest.raises(Unsupported, match="0x3365"):
        spectrum.run("e1 e1 c9")


def test_a_function_passes_its_arguments(bench):
    def fn_a(x, a_str):
        # LD IX,(DEFADD); LD C,(IX+4); LD L,(IX+12); LD H,(IX+13); LD B,(HL)
        return spectrum.run("dd2a0b5c dd4e04 dd6e0c dd660d 46 c9")

    spectrum = bench(functions={"a(x,a$)": fn_a})
    assert divmod(fn_a(200, "Q"), 256) == (ord("Q"), 200)
    assert spectrum.machine.word(23563) == 0


def test_on_err_traps_a_report_that_has_no_letter(core):
    source = "10 ON ERR GO TO 30: POKE 4e4,207: POKE 40001,99: PRINT USR 4e4\n30 ON ERR RESET: STOP"
    assert play(source, machine="ts2068")["report"] == {"code": "9", "line": 30, "statement": 2}
