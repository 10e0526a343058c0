"""No game is lost to a game's own files, a failed replay, a fresh start or a mended word."""

import importlib
import json
import os
from pathlib import Path

import pytest
from hosts.live_bench import play, with_timer
from hosts.test_going_on import QUIT, RUNNER, SUMS, answers, rows, settles

import zxruntime
from zxruntime.hosts.files import Folder
from zxruntime.hosts.live import kept, trial

SAVES = QUIT.parent
OFFER = "PgDn resumes your last game"
# A high score, which decides what the game asks next.
SCORES = """
    import os, pathlib
    {start}
    while True:
        best = int(open({file}).read()) if os.path.exists({file}) else 0
        score = int(zx.input_number())  # 10
        zx.print("score ", score, " best ", best)  # 20
        if score > best:
            with open({file}, "w") as file:
                file.write(str(score))
            zx.input_string()  # 30
"""
WAYS = {
    "each time": ("", 'zx.save_folder() / "best.txt"'),
    "kept path": ('best_file = zx.save_folder() / "best.txt"', "best_file"),
    "kept for good": ('globals().setdefault("FOLDER", zx.save_folder())', 'FOLDER / "best.txt"'),
    "joined": ("", 'os.path.join(zx.save_folder(), "best.txt")'),
    "plain path": ("", 'pathlib.Path(zx.save_folder(), "best.txt")'),
}


def scores(module, way="each time"):
    start, file = WAYS[way]
    return module(SCORES.format(start=start, file=file))


def own_files():
    files = (path for path in SAVES.rglob("*") if path.is_file() and "position" not in path.name)
    return {path.name: (path.read_text(), path.stat().st_mtime_ns) for path in files}


def does(host, command):
    host.command(command)
    yield 5


def leave(path, *texts):
    """Play a game and quit it. Gives its last screen."""
    seen = []

    def player(host):
        yield from answers(host, *texts)
        seen.extend(rows(host))

    assert play(path, player) == 0
    return seen


def resumed(path, *flags):
    """The screen and the notices as a game is resumed."""
    seen = []

    def player(host):
        yield lambda: not host.waits.history.goal
        seen.extend((rows(host), " ".join(host.page().split())))

    assert play(path, player, "--resume", *flags) == 0
    return seen


def as_released(position):
    fields = json.loads(position.read_text())
    for other in SAVES.glob("quit*"):
        other.unlink()
    position.write_text(
        json.dumps({k: v for k, v in fields.items() if k not in ("steps", "files")})
    )


@pytest.mark.parametrize("way", WAYS)
def test_a_replay_sees_the_folder_as_it_was_and_writes_nothing(module, way):
    path = scores(module, way)
    first = ["score 5 best 0", "score 9 best 5"]

    def undoes(host):
        yield from answers(host, "5", "a", "9", "b", "2")
        before = own_files()
        yield from does(host, "undo")
        assert (rows(host), own_files()) == (first, before)

    def goes_on(host):
        yield from settles(host)
        assert (rows(host), own_files()) == (first, before)
        yield from answers(host, "3", "70", "c")
        assert (SAVES / "best.txt").read_text() == "70"

    assert play(path, undoes) == 0
    (SAVES / "best.txt").write_text("50")  # by another game
    before = own_files()
    assert play(path, goes_on, "--resume") == 0
    screen, page = resumed(path)
    assert screen == [*first, "score 3 best 9", "score 70 best 50"]
    assert "changed" not in page


def test_a_file_that_is_deleted_or_in_a_subfolder_is_seen_as_it_was(module):
    path = module("""
        flag = zx.save_folder() / "flags" / "on"
        while True:
            zx.input_string()  # 10
            zx.print(str(flag.exists()))  # 20
            flag.parent.mkdir(exist_ok=True)
            flag.unlink() if flag.exists() else flag.write_text("x")
    """)
    screen = leave(path, "a", "b", "c")
    assert resumed(path)[0] == screen == ["False", "True", "False"]


@pytest.mark.parametrize(
    "start",
    [
        'log = lambda: open(zx.save_folder() / "log", "a")',
        'name = str(zx.save_folder() / "log"); log = lambda: open(name, "a")',
        'kept = open(zx.save_folder() / "log", "a"); log = lambda: kept',
    ],
)
@pytest.mark.parametrize("can_replace", [True, False])
def test_a_log_gets_each_line_once(module, monkeypatch, start, can_replace):
    def replace_as_on_windows(source, target, replace=os.replace):
        if target.endswith("log"):
            raise PermissionError(13, "the file is open")
        replace(source, target)

    if not can_replace:
        monkeypatch.setattr(os, "replace", replace_as_on_windows)
    path = module(f"{start}\nwhile True:\n  print(zx.input_string(), file=log(), flush=True)  # 10")
    leave(path, "a", "b")
    assert play(path, lambda host: answers(host, "", "c"), "--resume") == 0
    assert (SAVES / "log").read_text().split() == ["a", "b", "c"]


def test_a_released_position_reads_a_copy_of_the_folder(module):
    path = scores(module)
    SAVES.mkdir()
    (SAVES / "best.txt").write_text("50")
    screen = leave(path, "5", "6")
    as_released(QUIT)
    assert resumed(path)[0] == screen


@pytest.mark.parametrize(
    "second_time",
    ["zx.inkey()", "zx.stop()", "1 / 0", "raise SystemExit", 'zx.print("other")'],
)
def test_a_failed_undo_leaves_the_game_as_it_is(module, second_time):
    path = module(f"""
        import os
        if os.path.exists("has run"):
            {second_time}
        open("has run", "w").close()
        total = 0
        while True:
            total += zx.input_number()  # 20
            zx.print(total)  # 30
    """)

    def player(host):
        yield from answers(host, "1", "2")
        host.command("undo")
        yield "Cannot go back"
        yield from answers(host, "4")
        assert rows(host) == ["1", "3", "7"]

    assert play(path, player) == 0
    assert json.loads(QUIT.read_text())["script"]["inputs"] == ["1", "2", "4"]


def test_a_failed_undo_leaves_the_games_globals_as_they_are(module):
    path = Path(
        module("""
            global total
            total = 0
            SEEN.clear()
            zx.print(len(os.listdir()))
            while True:
                SEEN.append(zx.input_number())  # 20
                total += SEEN[-1]
                zx.print(total, " of ", len(SEEN))  # 30
        """)
    )
    path.write_text(f"import os\nSEEN = []\n{path.read_text()}")

    def player(host):
        yield from answers(host, "1", "2")
        Path("one more file").touch()
        host.command("undo")
        yield "Cannot go back"
        yield from answers(host, "4")
        assert rows(host)[-1] == "7 of 3"

    assert play(path, player) == 0


def test_a_replay_that_fails_after_its_trial_goes_back_to_the_game(module):
    counts_runs = """
    with open("runs", "a") as runs:
        if runs.tell() == 2 * runs.write("x"):
            zx.inkey()"""

    def player(host):
        yield from answers(host, "1", "2")
        before = rows(host)
        yield from does(host, "undo")
        assert (rows(host), Path("runs").read_text()) == (before, "xxxx")

    assert play(module(counts_runs + SUMS), player) == 0


def test_a_trial_waits_for_the_end_of_one_of_the_runtimes_imports(tmp_path, monkeypatch):
    source = "from zxruntime.hosts.live.trial import can_start\nCOULD_START = can_start()"
    (tmp_path / "lazy.py").write_text(source)
    monkeypatch.setattr(zxruntime, "__path__", [*zxruntime.__path__, str(tmp_path)])
    assert not importlib.import_module("zxruntime.lazy").COULD_START
    assert trial.can_start()


@pytest.mark.parametrize("key", ["break", "quit"])
def test_a_replay_that_never_ends_can_be_left(module, key):
    @with_timer
    def player(host):
        yield from answers(host, "1", "2")
        Path("spin").touch()
        host.command("undo")
        yield "Finding the position"
        host.command(key)
        yield "The replay was stopped"
        yield from answers(host, "3")

    path = module('\n    import os\n    while os.path.exists("spin"):\n        pass' + SUMS)
    assert play(path, player) == 0
    assert len(json.loads(QUIT.read_text())["script"]["inputs"]) == {"break": 3, "quit": 2}[key]


def test_a_fresh_game_does_not_replace_the_kept_ones_which_are_offered_in_turn(module):
    path = module(SUMS)
    screens = [leave(path, *"123"[:count]) for count in (3, 2, 1)]

    def player(host):
        yield OFFER
        for screen in (*reversed(screens), screens[-1]):
            yield from does(host, "resume")
            assert rows(host) == screen
            assert OFFER not in host.page()

    assert play(path, player) == 0
    assert resumed(path)[0] == screens[-1]


def test_the_offer_needs_a_kept_game_and_goes_at_the_first_key(module):
    def player(host):
        yield 1
        offers.append(OFFER in host.page())
        yield from answers(host, "1")
        assert OFFER not in host.page()

    offers, path = [], module(SUMS)
    assert (play(path, player), play(path, player)) == (0, 0)
    assert offers == [False, True]


def test_a_resumed_game_stays_one_game_and_a_restarted_one_is_kept(module):
    def player(host):
        yield from settles(host)
        yield from answers(host, "2", "3")
        yield from does(host, "undo")
        yield from does(host, "restart")
        yield from answers(host, "9")

    path = module(SUMS)
    leave(path, "1")
    assert play(path, player, "--resume") == 0
    games = [json.loads(game.data)["script"]["inputs"] for game in kept.games(Folder(str(SAVES)))]
    assert games == [["9"], ["1", "2"]]


@pytest.mark.parametrize("flags", [[], ["--resume"]])
def test_watching_with_no_key_leaves_the_kept_game(module, flags):
    def plays(host):
        yield 1
        host.type("j")
        yield 1

    path = module(RUNNER)
    play(path, plays)
    before = {file.name: file.read_bytes() for file in SAVES.iterdir()}
    assert play(path, lambda host: iter([40]), *flags) == 0
    assert {file.name: file.read_bytes() for file in SAVES.iterdir()} == before


def test_two_copies_that_go_on_from_a_released_position_keep_a_game_each(tmp_path):
    folder = Folder(str(tmp_path))
    folder.store(QUIT.name, b"old")
    kept.keep(folder, b"fresh", None)
    assert [game.data for game in kept.games(folder)] == [b"fresh", b"old"]
    for data in (b"one", b"two"):
        kept.keep(folder, data, b"old")
    assert {game.data for game in kept.games(folder)} == {b"fresh", b"one", b"two"}


def test_false_starts_do_not_oust_a_long_game(tmp_path):
    folder = Folder(str(tmp_path))
    for time, data in enumerate([b"a long game", *(b"%d" % n for n in range(9))]):
        kept.keep(folder, data, None)
        for file in tmp_path.iterdir():
            if file.read_bytes() == data:
                os.utime(file, (time, time))
    assert [game.data for game in kept.games(folder)] == b"8,7,6,5,4,a long game".split(b",")


@pytest.mark.parametrize("is_released", [False, True])
def test_a_mended_word_is_noted_once_and_the_game_goes_on(module, is_released):
    screen = leave(module(SUMS), "1", "2")
    if is_released:
        as_released(QUIT)
    path = module(SUMS.replace('"total "', '"sum "'))
    mended = [row.replace("total", "sum") for row in screen]

    def player(host):
        yield "The screens have changed"
        assert rows(host) == mended
        yield from answers(host, "3")
        yield from does(host, "undo")
        assert rows(host) == mended

    assert play(path, player, "--resume") == 0
    assert "changed" not in resumed(path)[1]


def test_a_released_position_with_answers_left_over_is_refused(module, capsys):
    leave(module(SUMS), "1", "2")
    as_released(QUIT)
    assert play(module("while True:\n  zx.beep(1, 0)  # 10"), settles, "--resume") == 2
    assert "no longer replays" in capsys.readouterr().err


@pytest.mark.parametrize("word", ["SUM", "GRAND TOTAL"])
@pytest.mark.parametrize(("machine", "wait"), [("spectrum", "beep(0.01, 9)"), ("zx81", "pause(1)")])
def test_a_word_that_is_typed_out_with_a_wait_for_each_letter_can_be_mended(
    module, word, machine, wait
):
    body = f"""
        total = 0
        while True:
            total += zx.input_number()  # 10
            for letter in "TOTL":
                zx.print(letter, end="")  # 20
                zx.{wait}  # 30
            zx.print(total)  # 40
    """

    def player(host):
        yield "The screens have changed"
        assert rows(host) == [f"{word}1", f"{word}3"]
        yield from answers(host, "4")
        for _ in range(2):
            yield from does(host, "undo")
        assert rows(host) == [f"{word}1"]

    assert leave(module(body, machine), "1", "2") == ["TOTL1", "TOTL3"]
    assert play(module(body.replace("TOTL", word), machine), player, "--resume") == 0
