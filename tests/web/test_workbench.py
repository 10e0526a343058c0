"""The playground's Python side."""

import base64
import runpy
from pathlib import Path

import pytest

from zxbas2py.web import highlight, workbench


def translate(basic, **settings):
    work = {"name": "a", "basic": basic, "machine": "", "exact": False, "file": None}
    return workbench.translate(work | settings)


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


def test_problems_have_their_rows():
    result = translate("10 PRINT 1\n\n20 PRINT (\n30 LET =")
    assert result["python"] is None
    assert [problem["row"] for problem in result["problems"]] == [3, 4, None]
    assert "--" not in result["problems"][-1]["text"]
    (warning,) = translate("10 PRINT 1\n20 PRINT q")["problems"]
    assert (warning["row"], warning["fatal"]) == (2, False)
    assert workbench.check_python("x = 1\ny = (")["problems"][0]["row"] == 2


def test_an_opened_tape_keeps_its_next_program(command):
    for name, basic in (("one", '10 BORDER 1: LOAD ""'), ("two", '10 BORDER 2: PRINT "arrived"')):
        Path(f"{name}.bas").write_text(basic)
        command(f"{name}.bas", "-o", f"{name}.tap")
    tape = base64.b64encode(Path("one.tap").read_bytes() + Path("two.tap").read_bytes()).decode()
    opened = workbench.open_file("both.tap", tape, 0)
    assert opened["programs"] == ["one", "two"]
    edited = opened["basic"].replace("BORDER 1", "BORDER 3")
    result = translate(edited, file={"name": "both.tap", "base64": tape, "program": 0})
    ((name, follower),) = result["followers"]
    assert name in result["python"]
    assert "arrived" in follower
    assert workbench.open_file("x.tap", "AAAA", 0)["error"].startswith("x.tap: ")


@pytest.mark.parametrize("is_debugged", [False, True])
def test_the_launcher_plays_the_basic_with_the_translator(
    tmp_path, monkeypatch, capsys, is_debugged
):
    work = {"name": "a", "basic": '10 PRINT "played"', "machine": "", "exact": False, "file": None}
    (tmp_path / "game.py").write_text(workbench.launcher(work, is_debugged))
    monkeypatch.setattr("sys.argv", ["game.py", "--headless"])
    with pytest.raises(SystemExit) as ending:
        runpy.run_path(str(tmp_path / "game.py"), run_name="__main__")
    assert ending.value.code == 0
    assert capsys.readouterr().out.startswith("played")
