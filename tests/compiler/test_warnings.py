import pytest
from playing import unformatted

from zxbas2py.errors import TranslationError
from zxbas2py.notices import kind_of

GAME = "".join(f"{number} PRINT {number}\n" for number in range(100, 220, 10))


def warnings(text, kind, machine="spectrum", **options):
    found = unformatted(text, machine=machine, **options).warnings
    assert "other" not in map(kind_of, found)
    return [warning for warning in found if kind_of(warning) == kind]


@pytest.mark.parametrize("machine", ["spectrum", "zx81"])
@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("3O PRINT a", "30"),
        ("l5 PRINT a", "15"),
        ("lO5 REM a", "105"),
        ("30 GO SUB 2l0", "210"),
        ("30 PRINT AT 1O,2;a", "10"),
        ("30 LET a=O.5", "0.5"),
        ("30 FOR i=1 TO 1OO", "100"),
        ("30 IF a=2o THEN STOP", "20"),
    ],
)
def test_a_letter_for_a_digit(line, mended, machine):
    with pytest.raises(TranslationError, match=rf"did you mean {mended}\?"):
        unformatted(f"10 LET a=1\n{line}\n", machine=machine)


def test_two_mistyped_line_numbers_do_not_replace_each_other():
    with pytest.raises(TranslationError, match=r"(?s)mean 10\?.*mean 100\?"):
        unformatted("1O CLS\n1OO STOP")


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("10 GO TO IOO", "did you mean 100?"),
        ("10 PRINT AT O,5", "o is read but never set; did you mean 0?"),
        ("10 GO TO l00", "l00 is read but never set; did you mean 100?"),
        ("10 LET score=1: PRINT scroe", "did you mean score?"),
        ("10 READ a,b: STOP\n20 DATA 1,O", "line 20: o is read but never set; did you mean 0?"),
        ("10 READ a$: STOP\n20 DATA dog", "it needs quotes"),
    ],
)
def test_an_unset_name(text, ending):
    (warning,) = warnings(text, "unset name")
    assert warning.endswith(ending)


@pytest.mark.parametrize(
    ("slip", "is_warned"),
    [("scroe", True), ("scor", True), ("scores", True), ("sc0re", True), ("spare", False)],
)
def test_a_name_that_is_never_read_and_is_one_slip_from_another(slip, is_warned):
    found = warnings(f"10 LET score=0\n20 LET {slip}=score+1: PRINT score", "unread name")
    expected = f"line 20: {slip} is set but never read; did you mean score?"
    assert found == ([expected] if is_warned else [])


def test_names_in_a_series_are_not_slips():
    text = "10 LET a=1: LET b=1: LET dx1=1: LET dx2=1: LET posx=1: LET posy=1: PRINT a;dx1;posx"
    assert not warnings(text, "unread name")


def test_jumps_to_missing_lines_share_one_warning():
    text = "10 IF RND THEN GO TO 25\n20 GO SUB 35: GO TO 0\n30 GO TO 25\n40 RETURN"
    (warning,) = warnings(text, "missing line")
    assert warning.endswith("at the next: 25 (from line 10), 35 (from line 20)")


@pytest.mark.parametrize(
    ("before", "after", "start"),
    [
        ("10 CLS\n20 STOP\n", "", 100),
        ("10 STOP\n20 CLS: RETURN\n", "300 GO SUB 20: STOP\n", 100),
        ("10 STOP\n", '300 STOP\n9000 SAVE "a": GO TO 100', 100),
        ("10 STOP\n", "300 STOP\n400 LET a=1: GO TO 100", 400),
    ],
)
def test_most_of_a_program_can_never_run(before, after, start):
    (warning,) = warnings(before + GAME + after, "unreached code")
    assert warning.endswith(f"--start {start}")
    assert not warnings(before + GAME + after, "unreached code", start=start)


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("Type CONTINUE to go on", "CONTINUE"),
        ("then enter go to 100", "GO TO 100"),
        ("Pulse CONT", "CONT"),
        (r"Press \{232}", "CONTINUE"),
        ("PRESS ANY KEY TO CONTINUE", None),
        (r"PRESS ENTER \{204}\{232}", None),
        ("CONTINUE? (Y/N)", None),
    ],
)
def test_a_program_that_asks_for_a_command(text, command):
    found = warnings(f'10 PRINT "{text}": STOP\n{GAME}', "needs the prompt")
    assert len(found) == (command is not None)
    assert all(f"type {command} after a STOP" in w and "--debug" in w for w in found)


@pytest.mark.parametrize(
    ("statement", "machine", "is_warned"),
    [
        ("PRINT PEEK 0", "spectrum", True),
        ("PRINT PEEK (RND*5000)", "spectrum", True),
        ("PRINT PEEK (15616+RND*700)", "spectrum", False),
        ("PRINT PEEK 16384", "spectrum", False),
        ("PRINT PEEK 100", "zx81", True),
        ("PRINT PEEK 7700", "zx81", False),
    ],
)
def test_a_peek_of_the_rom(statement, machine, is_warned):
    found = warnings(f"10 {statement}", "ROM contents", machine)
    assert ["--rom FILE" in warning for warning in found] == ([True] if is_warned else [])


def test_a_hidden_value_far_from_its_digits():
    text = r"10 PRINT 1\{NUMBER 10};.5\{NUMBER 0.5};1690\{NUMBER 1690.01};BIN 11"
    assert warnings(text, "hidden number") == ["line 10: the number shown as 1 is stored as 10"]


@pytest.mark.parametrize("line", ["3OPRINT A", "3OIF A THEN STOP", "3O  input a"])
def test_a_mistyped_line_number_need_not_stand_apart(line):
    with pytest.raises(TranslationError, match=r"the line number 3O .* did you mean 30\?"):
        unformatted(f"10llist\n20INPUT A\n{line}")


def test_a_declared_type_names_another_basic():
    with pytest.raises(TranslationError, match="another BASIC: it uses AS"):
        unformatted("10 DIM x AS INTEGER\n20 PRINT x")


@pytest.mark.parametrize(
    ("listing", "count"),
    [
        ("10 POKE 23563,0: POKE 23564,200", 1),
        ("10 FOR a=23560 TO 23565: READ b: POKE a,b: NEXT a: DATA 1,2,3,4,5,6", 1),
        ("10 INPUT n: POKE 23563+n,200", 1),
        ("10 POKE 23564,0: POKE 23562,1", 0),
        ("10 INPUT a: POKE a,PEEK 23563", 0),
    ],
)
def test_a_poke_of_defadd(listing, count):
    assert len(warnings(listing, "DEFADD")) == count
