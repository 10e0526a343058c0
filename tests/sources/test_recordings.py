"""Recordings, and the tape images that hold pulses."""

import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from sources import media, sound
from sources.sound import RATE, hiss, samples, wav

from zxbas2py.errors import TranslationError
from zxbas2py.sources import files, read_file, read_programs
from zxbas2py.sources.media.sound import samples as sample_stream

STORED = {"spectrum": media.read(media.SPECTRUM_GAME).stored}
STORED["zx81"] = media.read(media.ZX81_GAME).stored
BLOCKS = media.saved_program(STORED["spectrum"])
NAMED = b"\x2c\x26\x32\xaa" + media.p_file(STORED["zx81"])
PULSES = {"spectrum": sound.spectrum_pulses(BLOCKS), "zx81": sound.zx81_pulses([NAMED])}
SIGNALS = {machine: samples(pulses) for machine, pulses in PULSES.items()}
each_machine = pytest.mark.parametrize("machine", PULSES)


def hum(signal):
    return np.sin(np.arange(len(signal)) * 2 * np.pi * 50 / RATE)


def dip(signal, place, level, seconds=0.05):
    signal, at = signal.copy(), int(place * len(signal))
    signal[at : at + int(seconds * RATE)] *= level
    return signal


CONDITIONS = {
    "clean": lambda signal: wav(signal),
    "inverted and quiet": lambda signal: wav(hiss(signal, 0.05) / -50),
    "hiss and hum": lambda signal: wav(hiss(signal, 0.2) + hum(signal)),
    "lost treble": lambda signal: wav(hiss(np.convolve(signal, 0.8 ** np.arange(30) / 5), 0.01)),
    "dead channel": lambda signal: wav(hiss(0 * signal, 0.1), signal),
    "channels out of phase": lambda signal: wav(signal, -signal),
    "a dropout in each channel": lambda signal: wav(dip(signal, 0.6, 0), dip(signal, 0.99, 0)),
    "no silence at the end": lambda signal: wav(signal[: -int(0.298 * RATE)]),
}


@each_machine
@pytest.mark.parametrize("condition", CONDITIONS)
def test_what_old_tapes_have(machine, condition):
    program = media.read(CONDITIONS[condition](SIGNALS[machine]))
    assert (program.dialect.name, program.stored) == (machine, STORED[machine])
    assert (program.name.lower(), program.warnings) == ("game", ())


@each_machine
@pytest.mark.parametrize("speed", [0.9, 1.1])
def test_wrong_speed_and_wow(machine, speed):
    assert media.read(wav(samples(PULSES[machine], speed, 0.02))).stored == STORED[machine]


def test_ones_on_a_slow_deck_are_no_pilot_and_a_block_needs_no_header():
    blocks = [*BLOCKS, *media.saved_file(3, "a", b"\xff" * 200, 0, 0), media.block(7, b"abc" * 9)]
    program = media.read(wav(hiss(samples(sound.spectrum_pulses(blocks), 0.9), 0.05)))
    assert program.tape == tuple(blocks[2:])


@pytest.mark.parametrize("early", [0.03, 0.1, 0.2])
def test_a_click_in_the_pilot_tone(early):
    signal = SIGNALS["spectrum"]
    program = media.read(wav(dip(signal, (0.796 - early) * RATE / len(signal), -1, 0.002)))
    assert (program.stored, program.warnings) == (STORED["spectrum"], ())


def test_a_side_for_both_machines_is_listed_with_its_times():
    data = wav(np.concatenate([SIGNALS["spectrum"], np.zeros(60 * RATE), SIGNALS["zx81"]]))
    first, _, second = read_file(data, "side.wav").rows
    assert first.startswith(' 1  Program "game"') and first.endswith("at 0:00")
    assert second.startswith(' 2  Program "GAME"') and second.endswith("at 1:05")
    assert media.read(data, machine="zx81").stored == STORED["zx81"]


@each_machine
def test_a_dropout_costs_one_program_and_is_placed(machine):
    signal = np.concatenate([dip(SIGNALS[machine], 0.7, 0), SIGNALS[machine]])
    bad, good = read_programs(wav(hiss(signal, 0.02)), "side.wav")
    seconds = int(0.7 * len(SIGNALS[machine]) / RATE)
    assert f"cannot be read at 0:0{seconds}: " in bad.damage and "the head" in bad.damage
    doubted = int(bad.damage.rpartition("after line ")[2])
    sure = tuple(line for line in good.lines if line.number <= doubted)
    assert (bad.lines[: len(sure)], good.damage) == (sure, "")


def test_a_clear_zx81_signal_must_still_have_a_programs_structure():
    block = bytearray(NAMED)
    block[4 + 116 + 2] ^= 1  # the first line's length
    with pytest.raises(TranslationError, match="not laid out as a ZX81"):
        media.read(wav(samples(sound.zx81_pulses([bytes(block)]))))


@each_machine
def test_cut_and_corrupted_recordings_are_read_correctly_or_refused(machine):
    chance, outcomes = random.Random(machine), set()
    for seed in range(16):
        signal = hiss(SIGNALS[machine], chance.choice([0.02, 0.3, 0.5]), seed)
        signal = dip(signal, chance.random(), chance.uniform(-1, 1), chance.choice([0.001, 0.01]))
        data = bytearray(wav(signal))
        at = chance.randrange(len(data))
        match seed % 4:
            case 0:
                del data[at:]
            case 1:
                data[chance.randrange(44)] = chance.randrange(256)
            case 2:
                data[at : at + 40] = chance.randbytes(40)
        try:
            outcomes.add(media.read(bytes(data)).stored)
        except TranslationError:
            outcomes.add("refused")
    assert outcomes == {STORED[machine], "refused"}


def test_sound_with_no_tape_in_it():
    with pytest.raises(TranslationError, match="no Sinclair tape can be heard"):
        media.read(wav(hiss(np.zeros(RATE), 1)))


def test_a_big_recording_is_streamed_up_to_a_limit(tmp_path, monkeypatch):
    path, done = tmp_path / "side.wav", []
    path.write_bytes(wav(np.tile(SIGNALS["spectrum"], 4)))
    monkeypatch.setattr(files, "LARGEST_FILE", 1000)
    assert len(read_programs(path, path.name, progress=done.append)) == 4
    assert 0 == done[0] < done[-1] < 1
    monkeypatch.setattr(sample_stream, "MOST_MINUTES", 0.1)
    with pytest.raises(TranslationError, match="over the limit"):
        read_programs(path, path.name, progress=pytest.fail)


def test_only_sound_needs_the_libraries(tmp_path):
    (tmp_path / "a.tzx").write_bytes(media.tzx(BLOCKS))
    (tmp_path / "a.wav").write_bytes(wav(SIGNALS["spectrum"]))
    script = (
        "import sys; sys.modules['numpy'] = sys.modules['miniaudio'] = None\n"
        "from zxbas2py.cli import main; print(main(['a.tzx']), main(['a.wav']))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.stdout.split(), b"-o side.tzx" in done.stderr) == ([b"0", b"1"], True)


def csw(pulses):
    counts = np.diff(np.round(np.cumsum([0, *pulses]) * 44100)).astype(int).tolist()
    return b"".join(bytes([n]) if n < 256 else struct.pack("<BI", 0, n) for n in counts)


def chunk(tag, body):
    return tag + struct.pack("<I", len(body)) + body


def images(machine):
    pulses, tzx = PULSES[machine], b"ZXTape!\x1a\1\x14"
    levels = bytes(np.packbits(SIGNALS[machine] > 0))
    direct = struct.pack("<HHB", 3_500_000 // RATE, 0, 8) + len(levels).to_bytes(3, "little")
    packed = b"\0\0" + (44100).to_bytes(3, "little") + b"\2" + bytes(4) + zlib.compress(csw(pulses))
    ticks = [min(round(length * 3.5e6), 32000) for length in pulses]
    yield tzx + b"\x15" + direct + levels
    yield tzx + chunk(b"\x18", packed)
    yield b"Compressed Square Wave\x1a\1\1" + struct.pack("<HB4x", 44100, 1) + csw(pulses)
    yield chunk(b"PZXT", b"\1\0") + chunk(b"PULS", struct.pack(f"<{len(ticks)}H", *ticks))
    if machine == "zx81":
        silence = b"<Silence>".ljust(32, b"\0") + b"5000".ljust(16, b"\0")
        entry = b"GAME".ljust(32, b"\0") + str(len(NAMED) - 4).encode().ljust(16, b"\0")
        yield b"EO81" + silence + entry + NAMED[4:]
    else:
        symbols = struct.pack("<HBB4H", 945, 2, 2, 855, 855, 1710, 1710)
        data = (
            chunk(b"DATA", struct.pack("<I", 8 * len(b) | 1 << 31) + symbols + b) for b in BLOCKS
        )
        yield chunk(b"PZXT", b"\1\0") + chunk(b"PULS", b"\x7f\x9f\x78\x08").join([b"", *data])


@each_machine
def test_other_images_whole_and_damaged(machine):
    chance = random.Random(machine)
    for data in images(machine):
        program = media.read(data)
        assert (program.name.lower(), program.stored, program.warnings) == (
            "game",
            STORED[machine],
            (),
        )
        with pytest.raises(TranslationError):
            media.read(data[: len(data) // 2])
        for _ in range(4):
            at = chance.randrange(4, 40)
            try:
                assert media.read(data[:at] + chance.randbytes(1) + data[at + 1 :]).lines
            except TranslationError as error:
                assert str(error)


def test_sound_that_holds_no_data_is_named():
    (warning,) = media.read(media.tzx(BLOCKS) + b"\x15" + bytes(8)).warnings
    assert "only recorded sound" in warning


def test_a_wrong_length_in_a_tzx_file_costs_one_program():
    data = bytearray(media.tzx([*BLOCKS, *media.saved_program(STORED["spectrum"], "next")]))
    data[data.index(BLOCKS[1]) - 1] ^= 1
    assert read_programs(bytes(data), "a.tzx")[-1].name == "next"
