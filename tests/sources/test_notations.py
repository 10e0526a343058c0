import pytest
from sources.media import SPECTRUM_GAME, listed, read

from zxruntime.formats import variables as saved_variables
from zxruntime.language.dialects import SPECTRUM
from zxruntime.values.loops import LoopVariable


def string(text, **options):
    return read(f'10 PRINT "{text}"'.encode("utf-8-sig"), **options).lines[0].codes[2:-1]


@pytest.mark.parametrize(
    "text",
    [
        r"\{16}\{0x02}\a\::\' `\*^",
        r"\{i2}\#144\::\' \`\*^",
        r"\{INK 2}\A\{143}\' `\*^",
        "{INK 2}{A}{+8}{-2}`{(C)}^",
        "{0x1002}{UDG-A}{0x8F}{0x82}£©↑",
        "\x10\x02Ⓐ█▘£©↑",
    ],
)
def test_spectrum_notations_are_detected(text):
    assert string(text + " " * 50).rstrip() == b"\x10\x02\x90\x8f\x82\x60\x7f\x5e"


@pytest.mark.parametrize(
    "text",
    [
        r"%A%1\::\##\@@#\"",
        r"\A6\9d% \##\@@£" + '""',
        r"a\1\::\!:\|:\\`",
        r"[A][1]█▒[▒]£" + '""',
        r"%A[157]\::\##@@#\"",
        "a❶█▒\U0001fb90£" + '""',
    ],
)
def test_zx81_notations_are_detected(text):
    assert string(text, machine="zx81") == bytes([166, 157, 128, 8, 136, 12, 192])


def test_zxtoken_bytes():
    assert read(b'10 PRINT "a\xb6\xb7\xab\x97\xc0"').lines[0].codes[2:-1] == b"\xa6\1\2\x80\x9c\xc0"


def test_one_stray_backslash_makes_the_whole_file_plain():
    assert listed('10 PRINT "a\\b"\n20 PRINT "/\\";"{}"') == [
        '10 PRINT "a\\b"',
        '20 PRINT "/\\";"{}"',
    ]


def test_the_notation_can_be_given():
    assert string(r"\a{A}", notation="plain") == rb"\a{A}"
    assert string(r"\a{A}", notation="bas2tap") == b"\\a\x90"
    assert string("a", notation="zmakebas", machine="zx81") == b"\xa6"
    assert read('10 PRINT "A"', notation="zxtext2p").dialect.name == "zx81"


def test_small_letters_on_a_zx81_are_ambiguous():
    program = read('10 SLOW\n20 PRINT "Hi"')
    assert program.lines[1].codes[2:-1] == b"\x2d\x2e"
    assert "--notation zmakebas" in program.warnings[0]


def test_an_unknown_escape_is_kept_and_named():
    program = read(r'10 PRINT "\::\z"')
    assert program.lines[0].codes[2:-1] == b"\x8f\\z"
    assert program.warnings == (r'line 10: "\z" is not an escape of zmakebas',)


@pytest.mark.parametrize("text", ["café", "cafe\u0301", "c\u0430fe"])
def test_a_character_that_the_machine_lacks_is_replaced_and_named(text):
    program = read(f'10 PRINT "{text}"'.encode("utf-8-sig"))
    assert program.lines[0].codes[2:-1] == b"cafe"
    assert program.warnings[0].startswith("line 10: the machine lacks a character")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\n\n"])
def test_any_encoding_and_line_end(encoding, end):
    text = SPECTRUM_GAME + '300 PRINT "£5 ©"\n'
    program = read(text.replace("\n", end).encode(encoding))
    assert (program.stored, program.warnings) == (read(text).stored, ())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("IF\xa0a›1 THEN PRINT “it’s”;–1", 'IF a>1 THEN PRINT "it\'s";-1'),
        ('PRINT "say “hi”"', 'PRINT "say ""hi"""'),
        ('PRINT "a”;“b"', 'PRINT "a";"b"'),
        ("\x1b[1mPRINT\x1b[0m\t1", "PRINT 1"),
    ],
)
def test_typography(written, meant):
    assert listed(f"10 {written}") == [f"10 {meant}"]


def test_basin_headers_and_variables():
    program = read(
        "Check 0123ABCD\n auto 20\nVar hi score: Num = -7.5\n"
        'Var n$: Str = "A\\#144"\nVar i: NumFOR = 3, 10, 1, 40, 2\n'
        'Var t: NumArray(3) = 1, 2, 3\nVar w$: StrArray(2, 2) = "abcd"\n10 STOP\n20 PRINT n$\n'
    )
    saved = saved_variables.decode(program.variables, SPECTRUM)
    assert (program.start, program.warnings) == (20, ())
    assert (saved["hiscore"], saved["n$"], saved["i"]) == (
        -7.5,
        "AⒶ",
        LoopVariable(3, 10, 1, 40, 2),
    )
    assert (saved["t()"].values, saved["w$"].values) == ([1, 2, 3], ["ab", "cd"])
    assert read("Auto 8224\n10 STOP").start is None


@pytest.mark.parametrize(
    "directives",
    ["#!basic-start=10\n#!basic-vars: [102,129,0,0,0,0]", "#AUTOSTART=10\n#VARS A=1"],
)
def test_zx81_directives(directives):
    program = read(f"{directives}\n10 SLOW\n")
    assert (program.start, program.variables) == (10, b"\x66\x81\0\0\0\0")
    assert read("#AUTOSTART=0\n10 SLOW\n").start is None


def test_an_escaped_letter_on_the_zx81_is_inverse_with_a_warning():
    program = read('10 PRINT "\\a\\!:"', machine="zx81")
    assert program.lines[0].codes[2:-1] == bytes([166, 8])
    assert "code 144" in program.warnings[0]


@pytest.mark.parametrize("text", [r"NI\O", "{A}", r"\\", r"2\*"])
def test_a_listing_with_circled_letters_has_no_escapes(text):
    assert string("Ⓐ" + text) == b"\x90" + text.encode()
    assert string(r"Ⓐ\b\::") == b"\x90\x91\x8f"


def test_autostart_names_a_line_or_stands_above_it():
    assert read("#autostart 20\n10 CLS\n20 STOP").start == 20
    assert read("10 CLS\n#autostart\n20 STOP\n30 STOP").start == 20
