import pytest
from sources.media import listed, read

from zxbas2py.sources import other_basic, spell
from zxruntime.formats.lines import bare
from zxruntime.language.dialects import SPECTRUM

SETTING = "1 LET a=1: LET b=2: LET t=3: LET e=4: LET cost=5: LET total=6: LET forest=7\n"


def codes(statements, machine="spectrum"):
    return read(f"10 {statements}", machine=machine).lines[0].codes


def test_a_line_becomes_what_the_rom_would_hold():
    assert codes('PRINT AT 1, 2 ; "a b" ; a1 : REM  PRINT 5') == (
        b'\xf5\xac1\x0e\0\0\1\0\0,2\x0e\0\0\2\0\0;"a b";a1:\xea PRINT 5'
    )
    assert codes("print 2**a", "zx81") == b"\xf5\x1e\x7e\x82\0\0\0\0\xd8\x26"


@pytest.mark.parametrize(
    ("text", "held"),
    [
        (".5", b".5\x0e\x7f\x7f\xff\xff\xff"),
        ("1 000", b"1000\x0e\0\0\xe8\3\0"),
        ("1e99", b"1e99"),
        ("BIN 101", b"\xc4101\x0e\0\0\5\0\0"),
        ("BIN", b"\xc4\x0e\0\0\0\0\0"),
        ("bin 0x1F", b"\xc411111\x0e\0\0\x1f\0\0"),
        (r"2\{NUMBER 9}", b"2\x0e\0\0\t\0\0"),
        (r"2\{NUMBER none}", b"2"),
        (r"a\{16}\{2}1", b"a\x10\x021"),
    ],
)
def test_hidden_numbers(text, held):
    assert codes(f"PRINT {text}") == b"\xf5" + held


def test_def_fn_has_a_slot_for_each_parameter():
    assert codes("DEF FN a(x,y$)=x") == b"\xcea(x\x0ey$)=x,y$\x0e=x\r\x80$)=x"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("IFa=bTHENPRINTCOSt", "IF a=b THEN PRINT COS t"),
        ("ifa=bthengoto10", "IF a=b THEN GO TO 10"),
        ("FORI=ATOBSTEP-1", "FOR I=A TO B STEP -1"),
        ("PRINTTAB5;LENa$;CODEINKEY$", "PRINT TAB 5;LEN a$;CODE INKEY$"),
        ("IFtotalORforestTHENSTOP", "IF total OR forest THEN STOP"),
        ("PRINTa$(TO2);INT(RND*PI)", "PRINT a$( TO 2);INT (RND*PI)"),
        ('SAVE"x"LINE10', 'SAVE "x" LINE 10'),
        ("DEFFNf(x)=FNg(x)", "DEF FN f(x)=FN g(x)"),
        ("Gosub 1:randomise:cont:open#4,a$", "GO SUB 1: RANDOMIZE: CONTINUE: OPEN #4,a$"),
        ("IF a < > b THEN CLS", "IF a<>b THEN CLS"),
        ("REMember", "REM ember"),
    ],
)
def test_keywords_need_no_spaces_or_capitals(written, meant):
    assert listed(f"{SETTING}2 {written}", machine="spectrum")[1] == f"2 {meant}"


@pytest.mark.parametrize(
    ("statements", "keywords"),
    [
        ("PRINT cost;total;forest;score;attack;pin", "PRINT"),
        ("LET to1=1: PRINT to1", "LET PRINT"),
        ("LET time to go=1: FOR i=1 TO time to go", "LET FOR TO"),
        ("LET INK =4: INK INK: PRINT INK INK;INK", "LET INK PRINT INK"),
        ("LET step=2: FOR i=1 TO 9 STEP step", "LET FOR TO STEP"),
        ("LET len=LEN a$: IF len-1 AND len THEN PRINT len", "LET LEN IF AND THEN PRINT"),
        ("LET pi=3: PRINT pi;PI", "LET PRINT PI"),
        ("INPUT AT 0,0; INK c;note: PRINT note", "INPUT AT INK PRINT"),
        ("DEF FN a$(w$,p)=w$(TO p)", "DEF FN TO"),
        ("LET a=b GOTO 10", "LET GO TO"),
        ("PRIMT 1: RETURNN: forest=1: remainder=2: inputs=3", ""),
    ],
)
def test_names_stay_names(statements, keywords):
    line = read(f"{SETTING}2 {statements}", machine="spectrum").lines[1].codes
    tokens = [bytes([code]) for code in bare(line, SPECTRUM) if code > 164]
    assert " ".join(spell(token, SPECTRUM) for token in tokens) == keywords


def test_a_split_that_is_only_a_guess_is_reported():
    program = read("10 LET t=1\n20 PRINT cost")
    assert program.lines[1].codes == b"\xf5\xb3t"
    assert program.warnings == ('line 20: no line sets "cost", so it was read as keywords',)


def test_ts2068_words_in_either_spelling():
    words = "10 ON ERR RESET: ON ERR CONTINUE: SOUND 1,STICK(1,FREE)"
    signs = r"10 ON ERR \*: { CONTINUE: } 1,|(1,~)"
    assert read(words).stored == read(signs).stored
    assert read(words).lines[0].codes.startswith(b"{\x7f:{\xe8:}")


def test_a_prefix_of_a_line_is_spelt_as_a_prefix():
    line = codes(r'IF a>=1.5 THEN PRINT \{16}\{2}AT 1,2;"\{13}\a\::\{245}": REM \{27}[0m')
    whole = spell(line, SPECTRUM)
    assert whole == 'IF a>=1.5 THEN PRINT AT 1,2;"{13}Ⓐ█{PRINT}": REM {27}[0m'
    assert all(whole.startswith(spell(line[:end], SPECTRUM)) for end in range(len(line)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("10 IF a THEN PRINT LEFT$(a$,1)\n20 END", ["LEFT$", "END"]),
        ("10 WHILE a<3\n20 WEND", ["WHILE", "WEND"]),
        ('10 PLAY "abc"\n20 ON a GOTO 1,2', ["ON ... GOTO"]),
        ('10 LET end=1: LET mod=end: PRINT "WHILE": REM WEND', []),
    ],
)
def test_foreign_words(text, words):
    assert (other_basic(read(text)) or "").partition("it uses ")[2] == ", ".join(words)
