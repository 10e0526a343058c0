import pytest
from zx81.rig import Resumed, program, rows, switched_on

from zxruntime.formats.image import Image
from zxruntime.formats.p_file import Saved
from zxruntime.language.charsets import ZX81
from zxruntime.machines.zx81 import tape as zx81_tape
from zxruntime.values.reports import Report, Unsupported

GAME = program({10: ["SAVE", '"GO"'], 20: ["LOAD", '""']})


def _saved(name, line=20, text=GAME, **variables):
    machine = switched_on(Image(text), variables)
    machine.print("SAVED")
    zx81_tape.save(machine, name, line)
    return machine.host.files.saves[0]


def _load(name, *saves, tape=()):
    machine = switched_on(Image(GAME, tape=tape))
    machine.host.files.saves.extend(saves)
    with pytest.raises(Resumed) as resumed:
        zx81_tape.load(machine, name)
    return machine, resumed.value.args


def test_load_brings_back_the_line_the_variables_and_the_screen():
    machine, resumed = _load("GO", _saved("GO", score=1.5))
    machine.print("AND ON")
    assert resumed == (20, {"score": 1.5})
    assert rows(machine) == ["SAVED", "AND ON"]


def test_save_inverts_the_end_of_its_name_in_the_program():
    assert ZX81.encode('"Go"') in Saved.read(_saved("GO")).program


def test_save_inverts_the_end_of_its_name_in_a_variable():
    text = program({10: ["SAVE", "N$"], 20: ["CLS"]})
    saved = Saved.read(_saved("GO", text=text, **{"n$": "GO"}))
    assert saved.variables.endswith(ZX81.encode("Go"))


def test_saves_are_told_apart_by_name_and_the_newest_answers_to_no_name():
    saves = _saved("TWO", a=2), _saved("ONE", a=1)
    assert _load("ONE", *saves)[1][1] == {"a": 1}
    assert _load("", *saves)[1][1] == {"a": 2}


@pytest.mark.parametrize(
    "data", [b"", _saved("GO")[:300], _saved("OTHER"), _saved("GO", text=program({20: ["CLS"]}))]
)
def test_load_names_what_it_cannot_find(data):
    with pytest.raises(Unsupported, match="LOAD 'GO'"):
        _load("GO", data)


def test_the_tape_comes_before_the_saves():
    tape = ZX81.encode("ONe") + _saved("ONE"), ZX81.encode("TWo") + _saved("TWO")
    assert _load("TWO", _saved("TWO"), tape=tape)[1] == (1,)


def test_a_program_that_does_not_start_by_itself_stops_once_loaded():
    with pytest.raises(Report, match="0"):
        _load("", _saved("GO", line=None))


def test_a_saved_screen_keeps_its_print_position_without_the_program():
    saved = Saved.read(_saved("GO"))
    machine = switched_on(Image(system=saved.system, display=saved.display))
    machine.print("MORE")
    assert rows(machine) == ["SAVED", "MORE"]
