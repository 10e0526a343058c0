"""The playground's Python side."""

import base64
import json
from pathlib import Path

import pytest

from zxbas2py import sources
from zxbas2py.chain import Chain
from zxbas2py.debugger.workbench import Workbench
from zxbas2py.options import Options
from zxbas2py.web import highlight, workbench


def new_work(basic, **settings):
    return {"name": "a", "basic": basic, "machine": "", "exact": False, "file": None} | settings


def translate(basic, **settings):
    return workbench.translate(new_work(basic, **settings))


def joined(rows):
    return "\n".join("".join(text for _, text in row.spans) for row in rows)


@pytest.mark.parametrize("text", ["", "\n\n", '10 PRINT "a\n\t x\n', 'x = """\n£\n"""  # 10'])
def test_colouring_changes_no_text(text):
    assert joined(highlight.basic_rows(text)) == joined(highlight.python_rows(text)) == text


def test_keywords_are_told_from_names_strings_and_remarks():
    (row,) = highlight.basic_rows('10 GOTO total: print "IF": REM IF')
    assert [(style, text) for style, text in row.spans if style] == [
        ("label", "10"),
        ("keyword", "GOTO"),
        ("keyword", "print"),
        ("string", '"IF"'),
        ("comment", "REM IF"),
    ]


def test_both_sides_name_the_same_lines():
    result = translate('\n10 PRINT "one"\n20 PRINT "two"')
    assert [row.line for row in result["rows"]] == [None, 10, 20]
    rows = workbench.check_python(result["python"])["rows"]
    assert '"two"' in joined(row for row in rows if row.line == 20)


def test_wrapped_and_unnumbered_rows_have_their_lines():
    wrapped = translate("10 LET a=\n5+3\n# a\n20 PRINT a:\\\n PRINT a\n\n30 STOP")
    assert [row.line for row in wrapped["rows"]] == [10, 10, None, 20, 20, None, 30]
    assert [row.line for row in translate("CLS\n@a:\nGO TO @a")["rows"]] == [10, None, 12]


def test_problems_name_their_places():
    result = translate("10 PRINT 1\n\n20 PRINT (\n30 LET =")
    assert result["python"] is None
    first, second, summary = result["problems"]
    assert ("row 3" in first, "row 4" in second, "--" in summary) == (True, True, False)
    (warning,) = translate("10 PRINT 1\n20 PRINT q")["problems"]
    assert warning.startswith("line 20")
    assert translate(" \n")["problems"] == []
    assert workbench.check_python("x = 1\ny = (")["problems"][0].startswith("row 2: ")
    assert "null bytes" in workbench.check_python("\0")["problems"][0]


@pytest.fixture
def tape(command):
    """Makes a tape of listings, and gives it as an `OpenedFile` with each program's listing."""

    def make(**programs):
        data = b""
        for name, basic in programs.items():
            Path(f"{name}.bas").write_text(basic)
            command(f"{name}.bas", "-o", f"{name}.tap")
            data += Path(f"{name}.tap").read_bytes()
        file = {"name": "all.tap", "base64": base64.b64encode(data).decode(), "program": 0}
        opened = [workbench.open_file("all.tap", file["base64"], n) for n in range(len(programs))]
        assert opened[0]["programs"] == list(programs)
        return file, [each["basic"] for each in opened]

    return make


def test_each_program_of_a_tape_has_its_edits_and_a_lasting_name(tape):
    loader = '10 BORDER 1: LOAD ""'
    file, (one, two, three) = tape(one=loader, two=loader, three='10 BORDER 2: PRINT "arrived"')
    file["listings"] = {"2": three.replace("arrived", "edited")}
    result = translate(one.replace("BORDER 1", "BORDER 3"), file=file)
    followers = dict(result["followers"])
    assert list(followers) == ["game_2.py", "game_3.py"]
    assert "game_2.py" in result["python"]
    assert "edited" in followers["game_3.py"]
    assert translate(two, file=file | {"program": 1})["followers"][0][0] == "game_3.py"
    assert workbench.open_file("x.tap", "AAAA", 0)["error"].startswith("x.tap: ")


def test_a_load_that_is_typed_reaches_the_next_program(tape):
    file, (one, _) = tape(one="10 BORDER 1", two='10 BORDER 2: PRINT "arrived"')
    assert translate(one, file=file)["followers"] == []
    assert "arrived" in translate(one + '20 LOAD ""', file=file)["followers"][0][1]


def test_a_merge_takes_the_edited_lines(tape):
    file, (one, two) = tape(
        one='10 BORDER 1: MERGE "two": GO TO 50', two='50 BORDER 2: PRINT "old"'
    )
    file["listings"] = {"1": two.replace("old", "much newer")}
    assert '"much newer"' in translate(one, file=file)["python"]


def test_an_error_in_another_listing_is_not_taken_for_this_one(tape):
    file, (one, _) = tape(one='10 BORDER 1: LOAD ""', two="10 BORDER 2")
    result = translate(one, file=file | {"listings": {"1": "no BASIC here"}})
    assert result["python"]
    assert 'program "two" is left out' in result["problems"][0]
    assert translate("no BASIC here", file=file)["python"] is None


@pytest.mark.parametrize("is_debugged", [False, True])
def test_the_basic_is_played_with_the_translator(tmp_path, monkeypatch, capsys, is_debugged):
    work = new_work('10 PRINT "played"', isDebugged=is_debugged)
    (tmp_path / "game.json").write_text(json.dumps(work))
    monkeypatch.setattr("sys.argv", ["game.py", "--headless"])
    with pytest.raises(SystemExit) as ending:
        workbench.play(str(tmp_path / "game.py"))
    assert ending.value.code == 0
    assert capsys.readouterr().out.startswith("played")


@pytest.mark.parametrize(
    ("machine", "notation", "text"),
    [
        (
            "spectrum",
            "zmakebas",
            "".join(f"\\{{{n}}}" for n in range(256) if n not in (13, 14, 34)),
        ),
        ("zx81", "zxtext2p", "".join(f"\\{n:02X}" for n in range(256) if n not in (11, 118, 126))),
    ],
    ids=["spectrum", "zx81"],
)
def test_a_mended_line_reads_back_in_any_listing(machine, notation, text):
    def read(line, heading):
        listing = f"#!machine={machine}\n{heading}10 {line}\n".encode("utf-8-sig")
        return sources.read_programs(listing, "a.bas")[0]

    named = f"#!notation={notation}\n"
    program = read(f'PRINT "{text}"', named)
    bench = Workbench(Chain([program], ["game.py"], Options(), "a"), "game.py", Path("game"))
    listed = bench.spell(program.lines[0].codes)
    assert "£" in listed and "▘" in listed
    assert read(listed, named).stored == read(listed, "").stored == program.stored
