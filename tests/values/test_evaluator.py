"""The expected values and reports are the ROMs' own."""

import random

import pytest

from zxruntime.language.dialects import DIALECTS, SPECTRUM, TS2068, ZX81
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.evaluator import Evaluator
from zxruntime.values.reports import Report

MACHINE_KEYWORDS = (
    "RND",
    "PEEK",
    "IN",
    "USR",
    "INKEY$",
    "POINT",
    "ATTR",
    "SCREEN$",
    "STICK",
    "FREE",
)


class Program:
    def __init__(self, dialect=SPECTRUM, exact=False):
        self.variables = {
            "x": 3,
            "score": 7,
            "a$": "HELLO",
            "a()": Array(2, 2, values=[1, 2, 3, 4]),
            "r$": StringArray(2, 2, values=["12", "34"]),
        }
        self.lookup = self.variables.get
        self.asked = []
        functions = {keyword: self.answering(keyword) for keyword in MACHINE_KEYWORDS}
        self.evaluator = Evaluator(dialect, Arithmetic(dialect, exact), functions, self)

    def answering(self, keyword):
        def function(*operands):
            self.asked.append((keyword, *operands))
            return "k" if keyword.endswith("$") else len(self.asked)

        return function

    def call(self, name, arguments):
        return self.answering(name)(*arguments)

    def value(self, typed):
        try:
            return self.evaluator.number(self.evaluator.tokeniser.join_keywords(typed))
        except Report as report:
            return f"report {report.code}"


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1+2*3-8/4/2", 6),
        ("ABS -2↑2*3", 12),
        ("2↑-1*4", 2),
        ("1+NOT 0+1", 1),
        ("3>2>1", 0),
        ("5 AND 2 OR 0", 5),
        ("0 OR 3", 1),
        ("INT -2.5+SGN -4", -4),
        ("+-+1", -1),
        ("1. 2 5", 1.25),
        ("1. e2", 100),
        ("BIN 1 01+BIN", 5),
        ("S core*\x10\x02x", 21),
        ("1\n+2", 1),
        ("a(2,x-2)", 3),
        ('LEN (a$(2 TO )(TO 2)+"a""b"+("z" AND 0))', 5),
        ("VAL r$(2)+VAL r$(1,2)+LEN r$(1,)", 38),
        ('VAL VAL$ "a$"(1 TO 0)', "report C"),
        ('(a$<="I")+("a">"Z")+(CODE CHR$ 200=200)+(STR$ 5="5")', 4),
        ("y", "report 2"),
        ("x(1)", "report 2"),
        ("a(1)", "report 3"),
        ("LEN r$", "report 3"),
        ("1/0", "report 6"),
        ("1e30*1e30", "report 6"),
        ("BIN 10000000000000000", "report 6"),
        ("SQR -1", "report A"),
        ("CODE CHR$ 256", "report B"),
        *((bad, "report C") for bad in ("", ".", "1 2", "1e", "1/0+", "y+a$", "a$", "(1", "1:2")),
        *((bad, "report C") for bad in ('LEN "', "LEN ab$", "score(1)", "a(1 TO 2)", "ATTR (1)")),
    ],
)
def test_the_spectrum(text, expected, exact):
    assert Program(exact=exact).value(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2", 12),
        (".", 0),
        ("1E+", 1),
        ("2**X+SCORE", 15),
        ('"9"<"A" AND "?"<"0"', 1),
        ("+1", "report C"),
        ("x", "report C"),
        ('USR "A"', "report C"),
    ],
)
def test_the_zx81(text, expected):
    assert Program(ZX81).value(text) == expected


def test_spelt_out_keywords_are_letters_to_val():
    with pytest.raises(Report, match="2"):
        Program().evaluator.number("PI")


def test_everything_is_evaluated_left_to_right_but_only_after_the_syntax_check():
    program = Program(TS2068)
    assert program.value("RND+") == "report C"
    program.value('0 AND RND OR STICK(1,FREE)+USR "a"+LEN INKEY$#4+FN f(9,a$)')
    assert program.asked == [
        ("RND",),
        ("FREE",),
        ("STICK", 1, 2),
        ("USR", "a"),
        ("INKEY$", 4),
        ("f", 9, "HELLO"),
    ]


def test_exact_mode_rounds_as_the_machine_does():
    assert Program(exact=True).value("4294967296+1-4294967296") != 1
    assert Program().value("4294967296+1-4294967296") == 1


def test_endless_nesting_is_report_4():
    program = Program()
    program.variables["a$"] = program.evaluator.tokeniser.join_keywords("VAL a$")
    assert program.value("VAL a$") == program.value("(" * 50_000) == "report 4"
    assert program.value("(" * 90 + "1" + ")" * 90) == 1


@pytest.mark.parametrize("dialect", DIALECTS.values())
def test_any_text_gives_a_number_or_a_report(dialect):
    chance, program, charset = random.Random(1), Program(dialect), dialect.charset
    common = ["X", "A$", "A(", "R$(", *'12.E"(),+-*/=< ']
    for _ in range(5000):
        pieces = (common, common, charset.characters)
        text = "".join(chance.choice(chance.choice(pieces)) for _ in range(chance.randint(1, 6)))
        found = program.value(text)
        assert isinstance(found, int | float) or found.startswith("report ")
