"""Details of each tool's notation, as its own source has them."""

import pytest
from sources.media import listed, read

from zxbas2py import translate
from zxbas2py.errors import TranslationError
from zxruntime.formats import variables as saved_variables

OWN = "#!machine=spectrum\n#!notation=zmakebas\n"  # as --basic begins a listing


def string(text):
    program = read(f'10 PRINT "{text}"')
    return program.lines[0].codes[2:-1], program.warnings


def saved(rows):
    program = read(rows + "\n10 STOP")
    return saved_variables.decode(program.variables, program.dialect)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (r"\{a10,5}", b"\x16\x0a\x05"),
        (r"\{i2a3,4vip6}", b"\x10\2\x16\3\4\x14\1\x11\6"),
        (r"\{t5}\#000x", b"\x17\5\0x"),
        (r"\{o1v2}", b"\x15\1\x14\2"),
        ("\\::\tx", b"\x8fx"),
        ("{TAB 5,0}", b"\x17\5\0"),
        ("{ink2}{at 1, 2}{a}{(c)}{cat}{0d}\t", b"\x10\2\x16\1\2\x90\x7f\xcf\r\6"),
    ],
)
def test_escapes(text, codes):
    assert string(text) == (codes, ())


@pytest.mark.parametrize(
    ("text", "codes", "named"),
    [
        (r"\{z9}", rb"\{z9}", r"\{z9}"),
        (r"\{a300,1}", rb"\{a300,1}", r"\{a300,1}"),
        (r"\#999", rb"\#999", r"\#"),
        (r"\a/\/", rb"\a/\/", "--notation zmakebas"),
        ("{INK 2}{LEFT}", b"\x10\2{LEFT}", "{LEFT}"),
        ("{INK 300}", b"{INK 300}", "{INK 300}"),
        ("{cat} and {dog}", b"{cat} and {dog}", "--notation bas2tap"),
        ("{UDG-A}{UDG-Z}", b"\x90{UDG-Z}", "{UDG-Z}"),
    ],
)
def test_what_may_be_an_unknown_escape_is_kept_and_named(text, codes, named):
    held, (warning,) = string(text)
    assert held == codes
    assert named in warning


def test_numbers_in_other_bases():
    text = "10 PRINT 0xFF;$1b;%101;a$;BIN 0x3: DATA 0X10,$FF"
    assert listed(text) == ["10 PRINT 255;27;5;a$;BIN 11: DATA 16,255"]


def test_a_hidden_number_after_a_bar():
    assert read('10 PRINT 2|9;"2|9"').stored == read(r'10 PRINT 2\{NUMBER 9};"2|9"').stored


def test_basins_variables():
    found = saved(
        'Var a$: Str = "say ""hi"" "x"\nVar b : Str="b"\nVar n: NumArray(3) = 0x10, -$0F, %11\n'
        'Var w$: StrArray(2, 2) = "ab", "cd"\nVar q$: StrArray(1, 3) = "","'
        '"'
    )
    assert (found["a$"], found["b$"], found["n()"].values) == ('say ""hi"" "x', "b", [16, -15, 3])
    assert (found["w$"].values, found["q$"].values) == (["ab", "cd"], ['","'])


def test_a_listing_from_basic_has_none_of_the_shorthands():
    assert saved(OWN + 'Var a$: Str = """hi"""')["a$"] == '"hi"'
    assert listed(OWN + '10 @a: PRINT "@a";%1;$1') == ['10 PRINT "@a";%1;$1']


def test_basin_numbers_in_tens_and_drops_indentation():
    text = 'Autostart: @b\n@a: PRINT "x\\\n    y":\\\n  CLS\n@b: GO TO @a'
    assert listed(text) == ['10 PRINT "xy": CLS', "20 GO TO 10"]
    assert read(text).start == 20
    assert listed("10 CLS:\\\n20 STOP") == ["10 CLS:", "20 STOP"]


def test_a_label_can_hold_signs_and_is_replaced_in_strings():
    text = '@main: print "@main \\@main @other"\n@main-loop: goto @main-loop+@main-1: rem @main'
    assert listed(text) == ['10 PRINT "10 @main @other"', "12 GO TO 12+10-1: REM @main"]
    assert listed('@a: print "@a"', notation="zmakebas-plus") == ['10 PRINT "@a"']


def test_a_line_number_with_a_step():
    text = "cls\n500+5 print 1\nprint 2\n600 print 3\nstop\n700+10\n@a: cls\nstop"
    assert [line.number for line in read(text).lines] == [10, 500, 505, 600, 605, 700, 710]
    assert listed("10 PRINT 1+\n20+5\n30 CLS") == ["10 PRINT 1+20+5", "30 CLS"]


@pytest.mark.parametrize(
    ("remark", "codes"),
    [
        ("E£RND▘ GOSUB FAST <=TAN", [42, 12, 64, 1, 237, 229, 219, 201]),
        ("Y▘ FOR NEXT ATAN ", [62, 1, 235, 243, 38, 201]),
        ("GO TO IT", [44, 52, 0, 57, 52, 0, 46, 57]),
        (r"PI\C9", [53, 46, 201]),
    ],
)
def test_keywords_in_a_zx81s_machine_code(remark, codes):
    text = f"1 REM {remark}\n2 RAND USR 16514".encode("utf-8-sig")
    assert list(read(text).lines[0].codes[1:]) == codes


def test_a_remark_stays_letters_if_no_code_is_called():
    assert len(read("1 REM TAN \n2 SLOW").lines[0].codes) == 5


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("10 PROC a(1)\n20 DEFPROC a(n)\n30 ENDPROC", "NextBASIC"),
        ("10 LAYER 2,1\n20 CLS", "NextBASIC"),
        ("10 RUN AT 3\n20 PRINT 1", "NextBASIC"),
        ("10 LET %a=1\n20 PRINT %a", "NextBASIC"),
        ("#autostart 10\n10 REPEAT\n20 CLS", "NextBASIC"),
        ("DIM a AS UBYTE\nFOR a=1 TO 3\nPRINT a\nNEXT a", "Boriel"),
        ("SUB hello()\n  PRINT AT 1,1;1\nEND SUB\n\nhello()", "Boriel"),
        ("DIM a AS UBYTE\na = 1\n10 PRINT a\na = a + 1\nGOTO 10", "Boriel"),
        ("CLS\nLET a=1\n10 PRINT a\nLET a=a+1\nGOTO 10", "Boriel"),
        ("10 hello\n20 DEF PROC hello\n30 PRINT 1\n40 END PROC", "Beta BASIC"),
        ("10 CSIZE 4,8\n20 PRINT 1", "Beta BASIC"),
        ("10 INPUT A$\n20 PRINT TL$(A$)", "ZX80"),
        ("10 LET A=RND(6)\n20 PRINT A\n30 GO TO 10", "ZX80"),
        ("10 LET A=INT(RND(1)*6)", "another BASIC"),
    ],
)
def test_a_relative_is_refused_by_name(text, name):
    with pytest.raises(TranslationError, match=name):
        translate(text)


def test_a_listing_said_to_be_the_zx80s_gets_a_warning():
    assert "ZX80" in read("10 LET A=7/2\n20 PRINT A", "halves-zx80.bas").warnings[-1]


def test_the_relatives_words_can_be_names():
    assert not translate("10 LET layer=1: LET bank 1=layer: PRINT bank 1;layer").warnings


@pytest.mark.parametrize(
    ("row", "at", "hint"),
    [
        ("FOR y=2 T0 20", "T0", "did you mean TO?"),
        ('print "\\a\\::" : if a=1 0r b then goto 10', "r b", "did you mean OR?"),
        ("G0 TO 10", "G0", "did you mean GO TO?"),
        ("P0KE 1, 2", "P0KE", "did you mean POKE?"),
        ('PRINT "a": AT 1,1;"b"', "AT", "AT cannot follow a colon; did you mean ';'?"),
        ("RAND : LET  a = 1 + * 2", "*", "expected an expression"),
    ],
)
def test_an_error_quotes_the_row_as_it_was_typed(row, at, hint):
    with pytest.raises(TranslationError) as error:
        translate(f"10 {row}")
    problem, quoted, caret, _ = str(error.value).split("\n")
    assert problem.endswith(hint)
    assert quoted == f"    10 {row}"
    assert quoted[caret.index("^") :].startswith(at)
