import pytest

from zxruntime.language.commands import Command, parse_command


@pytest.mark.parametrize(
    ("text", "command", "operands"),
    [
        ("  ", Command.EMPTY, ()),
        (" run ", Command.RUN, ()),
        ("c", Command.CONTINUE, ()),
        ("Cont", Command.CONTINUE, ()),
        ('print a;"b"', Command.PRINT, (' a;"b"',)),
        ("break", Command.BREAKPOINTS, ()),
        ("BREAK  off", Command.BREAK_OFF, ()),
        ("break100:2", Command.BREAK_AT, ("100", "2")),
        ("EDIT 100", Command.EDIT, ("100", "")),
        ("10 REM a  ", Command.NUMBERED_LINE, ("10", " REM a  ")),
        ("RUN 100", None, ()),
        ('SAVE "game"', None, ()),
        ("CLS", None, ()),
    ],
)
def test_a_command_is_read_in_any_case_and_spacing(text, command, operands):
    assert parse_command(text) == (command, operands)
