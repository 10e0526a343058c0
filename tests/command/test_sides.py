"""A tape with several programs on it, some of them damaged."""

from pathlib import Path

import pytest
from sources import media

from zxbas2py.games import game_at
from zxbas2py.sources import read_programs

CODE = media.saved_file(3, "font", b"\1\2", 40000, 0)


def program(name, listing=None):
    stored = media.read(listing or f'10 PRINT "{name.upper()}"', machine="spectrum").stored
    return media.saved_program(stored, name, 10)


def spoilt(file, at=-1):
    block = bytearray(file[1])
    block[at] ^= 64
    return [file[0], bytes(block)]


def write(*files, name="side.tap"):
    Path(name).write_bytes(media.tap([block for file in files for block in file]))


def modules():
    return sorted(path.stem for path in Path().glob("*.py"))


def test_each_game_is_named_after_its_program_and_a_second_run_changes_nothing(command, python):
    loader = program("Star Trek", '10 LOAD "" CODE: LOAD ""')
    write(program("one"), program("snake"), loader, CODE, program("main"), program("last"))
    for _ in range(2):
        assert command("side.tap").status == 0
        assert modules() == [
            "side",
            "side_last",
            "side_snake",
            "side_star_trek",
            "side_star_trek_4",
        ]
    assert "MAIN" in python("side_star_trek.py", "--headless").out


def test_a_chosen_program_has_the_module_that_the_whole_side_would_give_it(command):
    write(program("one"), program("two"), program("three"))
    assert command("side.tap", "--program", "2").status == 0
    assert command("side.tap", "--program", "three").status == 0
    assert command("side.tap", "--program", "2", "-o", "mine.py").status == 0
    assert modules() == ["mine", "side_three", "side_two"]
    assert command("side.tap", "--program", "3", "--bundle").status == 0
    assert Path("side_three.pyz").exists()


def test_copies_are_left_out_and_odd_names_are_made_safe(command):
    other = program("a", "10 CLS")
    write(*map(program, ("x", "a", "a")), other, *map(program, ("../A b", "???", "2", "6")))
    assert "program 3 is left out, as a copy of side_a.py" in command("side.tap").err
    assert modules() == ["side", "side_2", "side_6", "side_6_8", "side_a", "side_a_4", "side_a_b"]


def test_two_tapes_in_a_folder_never_share_a_module(command):
    Path("game.bas").unlink()
    write(program("x"), program("b c"), name="a.tap")
    write(program("y"), program("c"), name="a_b.tap")
    assert command(".").status == 0
    assert modules() == ["a", "a_2", "a_b", "a_b_c"]


def test_a_computed_load_can_reach_every_game_and_each_keeps_its_name(command, python):
    write(program("menu", '10 LET n$="two": LOAD n$'), program("one"), program("two"))
    assert command("side.tap").status == 0
    assert modules() == ["side", "side_one", "side_two"]
    assert "TWO" in python("side.py", "--headless").out


def test_a_load_passes_over_an_empty_program_and_a_damaged_one(command):
    empty = media.saved_program(b"", "empty")
    write(program("go", '10 LOAD "end"'), empty, spoilt(program("bad")), program("end"))
    assert "END" in command("side.tap", "--run", "--headless").out


@pytest.mark.parametrize(
    ("listing", "blocks"),
    [("10 RANDOMIZE USR 0", 0), ('10 LOAD "" CODE', 4), ('10 MERGE ""', 4), ('10 LOAD "b"', 6)],
)
def test_a_game_carries_only_the_tape_that_it_needs(listing, blocks):
    data = media.tap([*program("go", listing), *program("a"), *CODE, *program("b"), *program("c")])
    assert len(game_at(read_programs(data, "a.tap"), 0).programs[0].tape) == blocks


def test_a_ts2068_game_leaves_the_others_to_the_spectrum():
    sound = media.saved_program(media.read("10 SOUND 7,56").stored, "tune")
    loader, screen = program("go", '10 LOAD "tune"'), program("pic", '10 LOAD "" SCREEN$')
    data = media.tap([*program("one"), *loader, *program("a"), *screen, *sound, *program("z")])
    timex = [each.name for each in read_programs(data, "a.tap") if each.dialect.name == "ts2068"]
    assert timex == ["go", "a", "tune"]  # a loader also counts as loading the next program


def test_a_computed_load_may_reach_a_ts2068_program(command, python):
    sound = media.saved_program(media.read('10 SOUND 7,56: PRINT "HEARD"').stored, "b1", 10)
    write(program("go", '10 LOAD "b"+STR$ INT (RND+1)'), program("other"), sound)
    assert command("side.tap").status == 0
    assert "HEARD" in python("side.py", "--headless").out


def test_an_archive_lists_each_program_under_the_number_that_picks_it(command):
    header, data = program("lost")
    side = media.tap([header[:-1] + b"?", data, *program("good")])
    Path("a.zip").write_bytes(media.zipped({"a.tap": media.tap(program("one")), "b.tap": side}))
    assert ' 2  Program "good"' in command("a.zip", "--list").out
    assert "GOOD" in command("a.zip", "--program", "2", "--basic").out


def test_a_zx81_side(command):
    listings = {b"\xa6": '10 LOAD "B"', b"\xa7": "10 CLS", b"\xa8": "10 FAST"}
    stored = {name: media.read(text, machine="zx81").stored for name, text in listings.items()}
    Path("side.p81").write_bytes(b"".join(n + media.p_file(s) for n, s in stored.items())[:-30])
    assert "program 3 is left out: the tape is cut off" in command("side.p81").err
    assert modules() == ["side", "side_2"]


LINES = '10 PRINT "A"\n20 PRINT "B"\n30 PRINT "C"'


@pytest.mark.parametrize(
    ("at", "doubt", "kept"),
    [(12, "the doubt begins after line 10", "AC"), (-1, "any line may be wrong", "ABC")],
)
def test_damage_costs_only_its_own_program(command, at, doubt, kept):
    write(spoilt(program("bad", LINES), at), program("good"))
    status, _, err = command("side.tap")
    assert (status, doubt in err, modules()) == (1, True, ["side_good"])
    assert "damaged" in command("side.tap", "--list").out.splitlines()[0]
    status, out, err = command("side.tap", "--basic")
    assert (status, out, "see --list" in err) == (1, "", True)
    status, out, err = command("side.tap", "--basic", "--keep-going")
    assert (status, doubt in err) == (0, True)
    assert "".join(letter for letter in "ABC" if f'"{letter}"' in out) == kept


@pytest.mark.parametrize("change", [-3, 5, 200])
def test_a_wrong_block_length_does_not_lose_the_rest(command, change):
    data = bytearray(media.tap([*program("one"), *program("two"), *program("three")]))
    data[21] += change
    Path("side.tap").write_bytes(data)
    command("side.tap")
    assert {"side_two", "side_three"} <= set(modules())


def test_a_program_whose_header_is_damaged_can_still_be_had(command):
    header, data = program("lost")
    write([header[:-1] + b"?", data], program("good"))
    assert "header is lost" in command("side.tap").err
    assert "LOST" in command("side.tap", "--program", "2", "--basic", "--keep-going").out


def test_a_damaged_loader_does_not_take_its_parts_with_it(command):
    write(program("one"), spoilt(program("go", '10 LOAD ""')), program("main"))
    assert (command("side.tap").status, modules()) == (0, ["side", "side_main"])
    assert command("side.tap", "--keep-going").status == 0
    assert "side_main.py" in Path("side_go.py").read_text()


def test_a_zx81_side_goes_on_after_a_damaged_start(command):
    saved = media.p_file(media.read('10 PRINT "A"\n20 PRINT "B"', machine="zx81").stored)
    other = media.p_file(media.read("10 FAST").stored)
    bad = saved[:4] + b"\0" + saved[5:]
    Path("side.p81").write_bytes(b"\xa6" + other + b"\xa7" + bad + b"\xa8" + saved)
    assert "block 2 is no ZX81 program" in command("side.p81").err
    assert modules() == ["side", "side_c"]


def test_a_cut_zx81_program_plays_as_far_as_it_goes(command):
    saved = media.p_file(media.read('10 PRINT "ONE"\n20 PRINT "TWO"', machine="zx81").stored, 0)
    Path("cut.p").write_bytes(saved[:132])
    status, out, err = command("cut.p", "--keep-going", "--run", "--headless")
    assert (status, "ONE" in out, "TWO" in out, "after line 10" in err) == (0, True, False, True)
