import html
import textwrap

import pytest
from sources.media import SPECTRUM_GAME, ZX81_GAME, listed, read

from zxbas2py.sources.listings.listing import read_listings

PROSE = "Lines 10-30 set up 2 rows, and then GOSUB 150 runs. 1. **Setup:** it prints a title."
GAMES = pytest.mark.parametrize("game", [SPECTRUM_GAME, ZX81_GAME], ids=["spectrum", "zx81"])


def test_lines_are_entered_as_the_editor_would():
    text = "30 CLS\n10 PRINT a\n20 STOP\n10 PRINT b\n20\n"
    assert listed(text) == ["10 PRINT b", "30 CLS"]
    assert [line.file_line for line in read(text).lines] == [4, 1]
    assert read(text).warnings == (
        "line 10: written twice, and the later one was kept",
        "line 20: deleted, since the number comes again alone",
    )


def test_continuations_and_comments():
    text = (
        '# note \\\n10 DATA 1,\\\n# between\n  2: PRINT \\\n #0;"a\\\n1 for b"\n20 REM /\\\n30 CLS'
    )
    assert listed(text) == ['10 DATA 1,2: PRINT #0;"a1 for b"', "20 REM /\\", "30 CLS"]


def test_labels():
    text = '#!start=@main\nstop\n@Main:\nprint "@main": go sub @end\n@end: goto VAL "@end"'
    assert listed(text) == ["10 STOP", '12 PRINT "12": GO SUB 14', '14 GO TO VAL "14"']
    assert (read(text).labels, read(text).start) == ({12: "Main", 14: "end"}, 12)


def test_labels_among_numbers():
    text = "100 CLS\n@again:\nPRINT a\n103 GOTO @again\n200 @end: STOP"
    assert listed(text) == ["100 CLS", "102 PRINT a", "103 GO TO 102", "200 STOP"]


@pytest.mark.parametrize(
    "title",
    ["GUESS\n=====", "3D MAZE", "48K Spectrum", "1983 by Ann Smith", "10 GREEN BOTTLES", "1. Guess"]
    + ["RUN FOR YOUR LIFE", "2 for the price of one", "PRINT SHOP", "1984"],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_is_skipped_and_named(title, gap):
    program = read(title + gap + SPECTRUM_GAME)
    assert program.stored == read(SPECTRUM_GAME).stored
    assert title.split("\n")[0] in program.warnings[0]


@pytest.mark.parametrize(
    "footer", ["RUN", "Typed in by Ann.", "(c) 1983", "- by Ann", "-----", "\nPage 2"]
)
@GAMES
def test_a_footer_is_skipped(game, footer):
    assert read(game + footer).stored == read(game).stored


@pytest.mark.parametrize(
    "slip", ['PRIMT "a"', "RETRUN", "a=1", "PRINT hello big wide world", "END"]
)
@pytest.mark.parametrize("form", ["10 {}\n20 CLS", "5 CLS\n10 {}", "5 CLS\n10 {}\n20 CLS"])
def test_a_line_with_a_slip_is_never_dropped(slip, form):
    assert 10 in [line.number for line in read(form.format(slip)).lines]


def test_a_statement_that_lost_its_number_keeps_its_place():
    text = "10 CLS\nPRINT a\n20 STOP"
    assert listed(text) == ["10 CLS", "11 PRINT a", "20 STOP"]
    assert read(text).warnings == ("line 11: line 2 of the file was given this number",)


@GAMES
@pytest.mark.parametrize("width", range(24, 80, 3))
def test_lines_wrapped_at_spaces(game, width):
    game = game.replace("\\' ", "")
    options = {"break_long_words": False, "break_on_hyphens": False}
    wrapped = "\n".join(textwrap.fill(line, width, **options) for line in game.splitlines())
    assert read(wrapped).stored == read(game).stored


@GAMES
@pytest.mark.parametrize("width", [32, 40])
def test_lines_cut_at_the_edge_of_a_screen(game, width):
    game = game.replace("\\", "") if game is SPECTRUM_GAME else game
    rows = (
        line[at : at + width] for line in game.splitlines() for at in range(0, len(line), width)
    )
    assert read("\n".join(rows)).stored == read(game).stored


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("10 PRINT a;\n20\n30 CLS", ["10 PRINT a;", "30 CLS"]),
        ("10 RESTORE\n200\n20 CLS", ["10 RESTORE 200", "20 CLS"]),
        ("10 PRINT\n#0;1\n20 CLS", ["10 PRINT #0;1", "20 CLS"]),
        ('10 PRINT "a\n#b": CLS\n20 CLS', ['10 PRINT "a #b": CLS', "20 CLS"]),
        ("10 DATA 1,\n15\n20 CLS", ["10 DATA 1,15", "20 CLS"]),
        ('10 PRINT "KEY\n1 FOR YES"\n20 CLS', ['10 PRINT "KEY 1 FOR YES"', "20 CLS"]),
    ],
)
def test_a_row_that_could_stand_alone_is_read_with_a_warning(text, lines):
    assert listed(text) == lines
    assert read(text).warnings


def test_the_first_or_only_line_can_start_with_a_colon():
    assert listed("10 :\n20 CLS") == ["10 :", "20 CLS"]
    assert listed("10 : STOP") == ["10 : STOP"]
    assert listed("1 : Guess a number\n20 CLS") == ["20 CLS"]


def test_a_line_can_start_with_a_colon_or_a_colour():
    text = "10 PRINT a;\n20 :\n30 : CLS:\n40 \\{i2}PRINT b;\n50 \\{i3}STOP"
    assert listed(text) == ["10 PRINT a;", "20 :", "30 : CLS:", "40 PRINT b;", "50 STOP"]


def test_a_statement_to_a_row():
    assert read(SPECTRUM_GAME.replace(": ", ":\n    ")).stored == read(SPECTRUM_GAME).stored


def flat(text):
    return " ".join(text.split("\n"))


@GAMES
@pytest.mark.parametrize(
    "page",
    [
        lambda game: f"# Guess\n\n{PROSE}\n\n```basic\n{game}```\n\n{PROSE}\n",
        lambda game: f"{PROSE}\n```\n20 PRINT 1\n```\nIn full:\n```\n{game}```\n",
        lambda game: f"{PROSE}\n\n{textwrap.indent(game, '    ')}\n{PROSE}\n",
        lambda game: f"Ann wrote:\n{textwrap.indent(game, '> ')}",
        lambda game: f"<html><h1>Guess</h1><p>{PROSE}<pre><code>{html.escape(game)}</code></pre>",
        lambda game: flat(f"# Guess\n{PROSE}\n```\n{game}```\n{PROSE}"),
        lambda game: flat(f"{PROSE}\n{game}{PROSE}"),
    ],
)
def test_a_listing_in_a_page(game, page):
    program = read(page(game))
    assert program.stored == read(game).stored
    assert program.warnings[0].startswith("skipped text in line")


def test_a_skipped_line_is_quoted():
    (warning,) = read(f"Or use:\n20 PRINT 1\n```\n{SPECTRUM_GAME}```").warnings
    assert warning.endswith('what might be program lines: "20 PRINT 1"')


def test_a_listing_in_several_blocks():
    assert listed("```\n10 CLS\n```\nThen:\n```\n20 STOP\n```") == ["10 CLS", "20 STOP"]


def test_lost_line_breaks_do_not_split_strings_or_remarks():
    text = '10 PRINT "A 15 GOTO 5" 20 REM SEE 10 PRINT 30 GOTO 10 40 STOP'
    assert listed(text) == [
        '10 PRINT "A 15 GOTO 5"',
        "20 REM SEE 10 PRINT",
        "30 GO TO 10",
        "40 STOP",
    ]


def test_lost_line_breaks_do_not_hide_a_slip_in_a_remark():
    text = '10 CLS 20 REM GAME 30 PRIMT "A" 40 STOP 50 STOP'
    assert [line.number for line in read(text).lines] == [10, 20, 30, 40, 50]


def test_an_ordinary_remark_is_not_split():
    text = "10 REM was 20 PRINT 1, then 30 STOP\n20 CLS"
    assert listed(text) == text.split("\n")


def test_the_longest_program():
    program = read("".join(f"{number} LET a=b\n" for number in range(9999, 0, -1)))
    assert [line.number for line in program.lines] == list(range(1, 10000))
    assert len(program.stored) == 9999 * 9


def test_the_cursor_of_a_printed_listing_is_passed_over():
    assert listed("  10>PRINT a\n  20 IF a+\n1>b THEN STOP\n") == [
        "10 PRINT a",
        "20 IF a+1>b THEN STOP",
    ]


def test_pi_as_a_letter_and_a_space_before_a_dollar():
    assert listed('10 PRINT 2*π;CHR $ 65;INKEY $;"CHR $"') == [
        '10 PRINT 2*PI;CHR$ 65;INKEY$;"CHR $"'
    ]


def on_screen(lines):
    """As a 32-column screen shows them, less the spaces at the ends of its rows."""
    padded = (f"{line.split()[0]:>4} {line.partition(' ')[2]}" for line in lines)
    rows = (line[at : at + 32].rstrip() for line in padded for at in range(0, len(line), 32))
    return "\n".join(rows) + "\n"


LONG_LINES = [f"{n} LET sum={n}: FOR n=1 TO 5: LET sum=sum+n: NEXT n: PRINT sum" for n in (10, 20)]


@pytest.mark.parametrize("gap", [1, 12, 25, 70])
def test_spaces_that_a_cut_has_lost_are_put_back(gap):
    lines = [*LONG_LINES, f'30 PRINT "on the left{" " * gap}and on the right"', "40 STOP"]
    assert listed(on_screen(lines)) == lines


@pytest.mark.parametrize(
    "change",
    [
        lambda text: textwrap.indent(text, "    "),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("  10 ", "10 ").replace("  20 ", "20 "),
    ],
)
def test_a_cut_listing_that_was_indented_padded_or_trimmed(change):
    assert listed(change(on_screen(LONG_LINES))) == LONG_LINES


@pytest.mark.parametrize("heading", ["\nNOTES", "Notes", "How it works", "NOTES\n=====", "-----"])
def test_a_heading_under_a_full_row_is_not_part_of_it(heading):
    lines = [*LONG_LINES, "30 LET total=sum+10: PRINT sum"]
    program = read(on_screen(lines) + heading)
    assert program.stored == read("\n".join(lines)).stored


FIRST, SECOND = "10 CLS\n20 PRINT 1\n30 STOP\n", "10 PRINT 2\n20 PRINT 3\n30 CLS\n40 RUN\n"


@pytest.mark.parametrize(
    "page",
    [
        f"One\n\n{FIRST}\nAnd another program.\n\n{SECOND}",
        f"{FIRST}\n{SECOND}",
        f"{FIRST}{SECOND}",
        f"```\n{FIRST}```\n```\n{SECOND}```",
        f"<html><pre>{FIRST}</pre><pre>{SECOND}</pre>",
    ],
)
def test_several_programs_on_a_page(page):
    longest, other = read_listings(page, "page.txt", None, None)
    assert (longest.stored, other.stored) == (read(SECOND).stored, read(FIRST).stored)
    assert "holds 2 programs" in longest.warnings[-1]


def test_each_program_on_a_page_has_its_own_machine_and_other_basics_are_left_out():
    page = (
        "Applesoft\n\n10 HOME\n20 GET A$\n30 VTAB 3\n40 PRINT A$\n50 END\n\n"
        f"Sinclair ZX81\n\n{FIRST}\nZX Spectrum\n\n{SECOND}"
    )
    programs = read_listings(page, "page.txt", None, None)
    assert [program.dialect.name for program in programs] == ["zx81", "spectrum"]
    assert any("left out: this is not Sinclair" in warning for warning in programs[0].warnings)


def test_a_correction_after_the_listing_replaces_its_line():
    assert listed(f"{FIRST}\nA correction follows here.\n\n20 PRINT 9")[1] == "20 PRINT 9"


def test_html_with_an_unescaped_sign_a_script_and_breaks():
    page = (
        "<html><script>\n5 PRINT 5\n</script><!--\n6 PRINT 6\n--><body><p>10 IF a<b THEN CLS<br>"
        '20&nbsp;<b class="k">PRINT</b> a>b;&quot;&pound;&quot;</p>'
    )
    assert listed(page) == ["10 IF a<b THEN CLS", '20 PRINT a>b;"£"']


def test_a_line_repeated_after_a_page_break_starts_no_new_program():
    text = f"{FIRST}\nPage 2\n\n30 STOP\n" + "".join(f"{n} CLS\n" for n in range(40, 90, 10))
    assert len(read(text).lines) == 8


def test_comments_after_an_apostrophe_are_skipped():
    text = """'Title
10 FAST \t'no picture: it's quicker
20 ' alone
  'on a row of its own
30 PRINT "A 'B" ' a "title"
40 REM A 'B"""
    assert listed(text, machine="zx81")[1:3] == ["20 REM ALONE", '30 PRINT "A ”B"']
    assert listed("10 SCROLL\n'next\n20 PRINT A 'a") == ["10 SCROLL", "20 PRINT A"]
    assert "comment" in read(text).warnings[0]


@pytest.mark.parametrize("first", ["10 CLS", "10 REM a 'b", "10 CLS: CLS 'clear"])
def test_an_apostrophe_that_a_print_can_take_is_no_comment(first):
    assert listed(f"{first}\n20 PRINT a 'b\n   'c")[1] == "20 PRINT a'b'c"


@pytest.mark.parametrize("last", ['PRINT "A";', "PRINT", "RUN", "PRINT score,"])
def test_a_heading_below_a_last_line_that_could_go_on_is_skipped(last):
    text = f"10 LET score=1\n20 {last}\n"
    assert listed(text + "VARIABLES") == listed(text)
    assert listed(text + "score")[-1].endswith("score")


@pytest.mark.parametrize(
    "row", ["if u or w then next k", "if ready and not done then return", "print a and b or c"]
)
def test_a_statement_of_plain_words_is_no_prose(row):
    assert len(read(f"@top: cls\n{row}\nstop").lines) == 3
    assert len(read(f"10 {row}\n\n20 stop").lines) == 2
    assert len(read("@top: cls\nif you want to win then run\nstop").lines) == 2


@pytest.mark.parametrize("junk", ["61952   0 512   1", '24832 PRINT "?', "16645 Ann", "25088 a=;"])
def test_variables_that_a_lister_shows_as_a_line_are_skipped(junk):
    program = read(f"10 CLS\n20 STOP\n{junk}\n")
    assert [line.number for line in program.lines] == [10, 20]
    assert junk[:5] in program.warnings[0]
    assert listed("10 POKE\n23609,50") == ["10 POKE 23609,50"]


@pytest.mark.parametrize(
    ("charset", "encoding"),
    [("macintosh", "mac-roman"), ("ISO-8859-1", "cp1252"), ("windows-1252", "utf-8")],
)
def test_a_pages_own_charset(charset, encoding):
    page = f'<html><meta charset="{charset}"><pre>10 PRINT “£5 ©”</pre>'
    assert listed(page.encode(encoding)) == ['10 PRINT "£5 ©"']
