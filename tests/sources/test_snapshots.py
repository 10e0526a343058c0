"""Snapshots of our own programs. The probes hold what the ROM does with each."""

import random
from functools import partial
from pathlib import Path

import pytest
from playing import digest, play, run_module, unformatted
from sources import media, snapshots
from sources.test_damage import damaged

from zxbas2py import TranslationError
from zxbas2py.sources import read_file
from zxruntime.formats.snapshots import read_snapshot

PROBES = Path(__file__).parent.parent / "probes"
FILES = {
    path.name: path.read_bytes() for path in PROBES.glob("*/snapshot-*") if path.suffix != ".json"
}
RUNNING = read_snapshot(FILES["snapshot-in-a-subroutine.z80"])
FORMS = {
    "sna": snapshots.sna,
    "sna 128K": snapshots.sna_128,
    "sna in the 128K editor": partial(snapshots.sna_128, paged=7),
    "z80 1": snapshots.z80_version_1,
    "z80 1 unpacked": partial(snapshots.z80_version_1, packed=False),
    "z80 2": partial(snapshots.z80, extra=23),
    "z80 2 128K": partial(snapshots.z80, extra=23, hardware=3, is_128k=True),
    "z80 3 with an M.G.T.": partial(snapshots.z80, hardware=3),
    "z80 3 +3 unpacked": partial(snapshots.z80, extra=55, hardware=7, is_128k=True, packed=False),
    "szx": snapshots.szx,
    "szx 128K unpacked": partial(snapshots.szx, model=2, paged=7, packed=False),
}


def poked(snapshot, address, data):
    memory = snapshot.memory
    return snapshot._replace(memory=memory[:address] + data + memory[address + len(data) :])


@pytest.mark.parametrize("form", FORMS)
def test_each_format_gives_the_same_state(form):
    state = media.read(FORMS[form](RUNNING), "misnamed.txt").state
    assert (state.place, state.returns, state.items_read) == ((110, 1), ((30, 4),), 1)
    assert (state.border, state.memory[40000]) == (2, 1)
    assert state.display == RUNNING.memory[16384:23296]


def test_a_16k_snapshot_has_one_page():
    whole = snapshots.z80(RUNNING, packed=False)
    assert read_snapshot(whole[: -2 * 16387]).memory == RUNNING.memory[:32768].ljust(65536, b"\0")


def test_start_overrides_the_place_and_keeps_the_memory(capsys):
    assert play(snapshots.sna(RUNNING), start=10)["report"] == {
        "code": "9",
        "line": 10,
        "statement": 4,
    }
    assert "started again" in capsys.readouterr().out


def test_a_guard_against_break_does_not_hide_the_stack():
    assert media.read(snapshots.sna(poked(RUNNING, 23613, b"\0\0"))).state.returns == ((30, 4),)


def test_the_contents_say_what_the_machine_was_doing():
    assert "running line 110:1" in read_file(snapshots.sna(RUNNING), "a.sna").rows[0]
    assert "idle" in read_file(FILES["snapshot-in-the-editor.sna"], "a.sna").rows[0]


IN_CODE = RUNNING._replace(program_counter=40000)
REFUSALS = {
    "loader": (snapshots.sna(IN_CODE), "machine-code program, and its BASIC is only a loader"),
    "no BASIC": (snapshots.sna(poked(IN_CODE, 23552, bytes(200))), "machine-code program, with no"),
    "cut z80": (snapshots.z80(RUNNING)[:-9], "cut off or damaged"),
    "cut szx": (snapshots.szx(RUNNING)[:200], "cut off or damaged"),
    "cut z81": (FILES["snapshot-at-an-input.z81"][:900], "cut off or damaged"),
    "ZX80": (b"[MACHINE]\nMODEL ZX80\n", "a ZX80, which has another BASIC"),
    "Lambda": (b"[MACHINE]\nMODEL LAMBDA\n", "a Lambda 8300"),
    "unnamed ZX80": (
        b"[CPU]\nPC 0 SP 0 [MEMORY] MEMRANGE 4000 4028 *8 00 28 40 29 40 2B 40 *1A 00 80",
        "a ZX80",
    ),
    "brackets": (b"[CPU]\n" + b"[" * 1_000_000, "cut off or damaged"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_the_refusal_names_the_cause(case):
    data, cause = REFUSALS[case]
    with pytest.raises(TranslationError, match=cause):
        unformatted(data)


def test_the_basic_of_a_machine_code_game_can_still_be_started():
    data = snapshots.sna(IN_CODE)
    assert digest(play(data, start=110)) == digest(play(snapshots.sna(RUNNING)))


def module_or_clear_error(data):
    try:
        python = unformatted(data).python
    except TranslationError as error:
        assert str(error).replace("\n", "").isprintable()
        return None
    return python


@pytest.mark.parametrize("name", sorted(FILES))
def test_a_damaged_file_gives_a_module_or_a_clear_error(name):
    chance = random.Random(name)
    for _ in range(20):
        module_or_clear_error(damaged(FILES[name], chance))


@pytest.mark.parametrize("name", sorted(FILES))
def test_damaged_system_variables_and_stacks_give_a_module_that_starts_or_a_clear_error(name):
    chance, whole = random.Random(name), read_snapshot(FILES[name])
    system = range(16384, 16509) if whole.is_zx81 else range(23552, 23755)
    stack = range(whole.stack_pointer, min(whole.stack_pointer + 30, 65536))
    records = []
    for _ in range(12):
        snapshot = whole
        for area in (*[system] * 6, stack):
            snapshot = poked(snapshot, chance.choice(area), chance.randbytes(1))
        write = snapshots.z81 if whole.is_zx81 else snapshots.sna
        if python := module_or_clear_error(write(snapshot)):
            records.append(run_module(python, {"max_waits": 1}))
    assert records, "every damaged snapshot was refused"
    assert all(record["waits"] or record["report"] for record in records)


# The words that each ROM has stacked, from the report's address down, while it looks for the
# statement after a FOR, and what it has left in its paging area.
AFTER_NEXT = {
    "48K": ((0x1303, 0x1BEA), {}),
    "128": ((0x5B1D, 0x5B14), {0x5B30: 0x06D8, 0x5B5A: 0x189B}),
    "+2": ((0x5B1D, 0x5B14), {0x5B30: 0x06F7, 0x5B5A: 0x18BA}),
    "+3": ((0x5B3A, 0x5B2A), {0x5B6C: 0x25CB, 0x5B5A: 0x10AB}),
    "+2A": ((0x5B3A, 0x10C7), {0x5B6C: 0x2739}),
}


@pytest.mark.parametrize("rom", AFTER_NEXT)
def test_a_snapshot_taken_just_after_next_does_not_restart_the_for(rom):
    stacked, left = AFTER_NEXT[rom]
    slot = RUNNING.word(23730) - 3
    snapshot = RUNNING._replace(stack_pointer=slot - 2, program_counter=0x1990)
    for address, word in (left | {slot: stacked[0], slot - 2: stacked[1], 23621: 30}).items():
        snapshot = poked(snapshot, address, word.to_bytes(2, "little"))
    assert media.read(snapshots.sna_128(poked(snapshot, 23623, b"\1"))).state.place == (30, 2)
