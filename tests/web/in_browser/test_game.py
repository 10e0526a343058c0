import re
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect
from web.in_browser.using import menu

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "examples"
# Counts the sound that is played, adds an iPhone's audio session, and plugs in a gamepad.
INSTRUMENTS = """
window.heard = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
  if (this.buffer.getChannelData(0).some(Boolean)) window.heard += this.buffer.duration;
  start.call(this, when);
};
navigator.audioSession = { type: "auto" };
window.pad = { axes: [0, 0], buttons: [] };
navigator.getGamepads = () => [window.pad];
"""


def screen(page):
    return page.get_by_label("Screen text")


def shows(page, text):
    expect(screen(page)).to_contain_text(text)


@pytest.fixture(scope="module")
def features_file(make_page):
    return make_page(HERE / "features.bas")


@pytest.fixture(scope="module")
def features(visit, features_file):
    page = visit(features_file, before=INSTRUMENTS)
    shows(page, "Which test?")
    return page


def start(page, number):
    if "Which test?" not in screen(page).text_content():
        page.keyboard.press("F5")
    shows(page, "Which test?")
    page.keyboard.type(f"{number}\n")


def test_a_page_is_under_8_mb(features_file):
    assert features_file.stat().st_size <= 8_000_000


def test_snake_is_played_to_its_end(visit, make_page):
    page = visit(make_page(EXAMPLES / "snake.bas"))
    shows(page, "Press any key")
    page.keyboard.press("x")
    shows(page, "ENTER plays again")
    page.keyboard.press("n")
    shows(page, "9 STOP statement, 4060:2")
    page.close()


def test_sub_niner_is_played_to_its_end(visit, make_page):
    page = visit(make_page(EXAMPLES / "sub_niner.bas", "--speed", "native"))
    shows(page, "WHAT IS YOUR NAME?")
    page.keyboard.type("ada\n")
    shows(page, "PLAYER: ADA")
    # The player clears a digit that equals the number, or else takes the number from the largest.
    text = "document.querySelector('.screen-text').textContent"
    while True:
        shown = page.wait_for_function(rf"/ALL CLEAR|SUBTRACT \d/.test({text}) && {text}")
        rows = shown.json_value().split("\n")
        if "ALL CLEAR" in rows[12]:
            break
        number, digits = int(rows[12][15]), [int(d) for d in rows[8][7:24:2]]
        digit = number if number in digits else max(digits)
        page.keyboard.press(str(digits.index(digit) + 1))
        # The game ignores a key that is down as the turn begins, so it may need pressing again.
        with suppress(PlaywrightTimeout):
            page.wait_for_function(f"before => {text} !== before", arg=shown, timeout=5000)
    shows(page, "PRESS NEWLINE")
    page.keyboard.press("Enter")
    shows(page, "WHAT IS YOUR NAME?")
    page.keyboard.press("Enter")
    shows(page, "9/70")
    page.close()


def test_input_is_edited_and_stays_text(features):
    start(features, 1)
    shows(features, "Name?")
    features.keyboard.type("<b>Anx")
    features.keyboard.press("Backspace")
    features.keyboard.type("n\n")
    shows(features, "Hello <b>Ann")
    shows(features, "9 STOP statement, 100:3")
    features.keyboard.type("PRINT 6*7\n")
    shows(features, "42")


def test_a_held_key_stays_down_until_it_is_let_go(features):
    start(features, 2)
    shows(features, "Hold a key")
    features.keyboard.down("p")
    shows(features, "Down 1 port 1")
    expect(screen(features)).not_to_contain_text("Let go")
    features.keyboard.up("p")
    shows(features, "Let go")


def test_break_stops_a_busy_loop(features):
    start(features, 3)
    shows(features, "Busy")
    features.keyboard.press("Escape")
    shows(features, "L BREAK into program, 310")
    features.get_by_role("button", name="Continue").click()
    expect(screen(features)).not_to_contain_text("BREAK")


@pytest.mark.parametrize("keys", [["Escape", "Escape"], ["F10"], []], ids=["Esc", "F10", "NEW"])
def test_a_run_ends_quietly_and_is_played_again(features, keys):
    start(features, 3 if keys else 13)
    if keys:
        shows(features, "Busy")
    for key in keys:
        features.keyboard.press(key)
    expect(features.locator(".player")).to_have_attribute("data-stage", "closed")
    features.get_by_role("button", name="Play again").click()
    shows(features, "Which test?")


def test_tab_fires_and_ctrl_only_clears(features):
    start(features, 15)
    shows(features, "fire 0")
    features.keyboard.down("Tab")
    shows(features, "fire 16")
    features.keyboard.up("Tab")
    features.keyboard.press("Escape")
    shows(features, "BREAK into")
    features.keyboard.type("oops")
    shows(features, "oops")
    features.keyboard.press("Control+u")
    features.keyboard.type("PRINT 1000+234\n")
    shows(features, "1234")
    shows(features, "BREAK into")
    expect(features.locator(".player")).to_have_attribute("data-stage", "broken")
    features.keyboard.press("Tab")
    expect(features.get_by_role("button", name="Continue")).to_be_focused()
    features.keyboard.press("Enter")
    expect(screen(features)).not_to_contain_text("BREAK")


def test_a_russian_layout_types_what_a_us_one_would(features):
    start(features, 1)
    shows(features, "Name?")
    for key, code in [("Ф", "KeyA"), ("т", "KeyN"), ("б", "Comma"), ("1", "Digit1")]:
        features.locator(".screen").evaluate(
            """(screen, key) => {
              for (const type of ["keydown", "keyup"]) {
                screen.dispatchEvent(new KeyboardEvent(type, key));
              }
            }""",
            {"key": key, "code": code, "bubbles": True},
        )
    features.keyboard.press("Enter")
    shows(features, "Hello An,1")


def test_a_hidden_tab_holds_the_game_and_the_menu_keeps_a_pause(features):
    def hide(hidden):
        features.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def count_after_a_round_trip():
        """The host takes events in order, so its notice shows that it has had the earlier ones."""
        for notice in "Sound off", "Sound on":
            features.keyboard.press("F7")
            expect(features.locator("[data-command=mute]")).to_have_attribute(
                "aria-pressed", str(notice == "Sound off").lower()
            )
        return re.search(r"Count \d+", screen(features).text_content())[0]

    start(features, 15)
    shows(features, "Count")
    hide(True)
    count_after_a_round_trip()  # a PRINT may be under way
    held = count_after_a_round_trip()
    assert {count_after_a_round_trip() for _ in range(5)} == {held}
    hide(False)
    expect(screen(features)).not_to_contain_text(f"{held} ")

    features.keyboard.press("F2")
    features.get_by_role("button", name="Menu").click()
    expect(features.get_by_role("dialog")).to_contain_text("By touch")
    features.get_by_role("button", name="Close").click()
    count_after_a_round_trip()
    shows(features, "Paused")


def test_messages_name_no_flag_and_no_file(features):
    start(features, 14)
    expect(features.get_by_role("status")).to_have_text(re.compile("^BASIC line 1400.*lacks$"))
    assert not re.search("--|game.py", screen(features).text_content())
    start(features, 3)
    shows(features, "Busy")
    features.keyboard.press("Escape")
    shows(features, "BREAK into")
    features.keyboard.type("LIST\n")
    shows(features, "This prompt takes")
    assert "debug" not in screen(features).text_content()


def test_a_game_is_resumed_after_a_reload_and_an_answer_is_taken_back(features):
    start(features, 12)
    features.keyboard.type("30\n12\n")
    shows(features, "Total 42")
    kept = "Object.entries(localStorage).find(([key]) => key.endsWith('quit.position.json'))"
    inputs = f"JSON.parse(atob(JSON.parse({kept}[1]).base64)).script.inputs"
    features.wait_for_function(f"{kept} && {inputs}.length === 3")
    features.reload()
    features.get_by_role("button", name="Resume where you left off").click()
    shows(features, "Total 42")
    features.get_by_role("button", name="Menu").click()
    features.get_by_role("button", name="Take back").click()
    shows(features, "Total 30")
    start(features, 12)
    features.keyboard.type("5\n")
    shows(features, "Total 5")
    features.keyboard.press("PageDown")
    shows(features, "Total 30")


def test_the_menu_lists_each_position_once_in_plain_words(features):
    start(features, 12)
    features.keyboard.type("7\n")
    shows(features, "Total 7")
    features.keyboard.press("F4")
    features.wait_for_function("Object.keys(localStorage).join().includes('saved.position')")
    features.keyboard.press("F10")
    expect(features.locator(".player")).to_have_attribute("data-stage", "closed")
    with menu(features) as files:
        expect(files.filter(has_text="Saved position")).to_have_count(1)
        expect(files.filter(has_text="json")).to_have_count(0)
        games = files.filter(has_text="A game to resume")
        assert games.count() == features.evaluate(
            "Object.keys(localStorage).filter((key) => key.includes('quit-')).length"
        )
        for left in reversed(range(games.count())):
            features.once("dialog", lambda dialog: dialog.accept())
            games.first.get_by_text("Delete").click()
            expect(games).to_have_count(left)
    assert "quit" not in features.evaluate("Object.keys(localStorage).join()")
    features.get_by_role("button", name="Play again").click()
    shows(features, "Which test?")


@pytest.mark.parametrize("number", [6, 10, 11], ids=["GO SUB", "FN", "VAL"])
def test_endless_recursion_ends_with_its_report(features, number):
    start(features, number)
    shows(features, "4 Out of memory")


def test_machine_code_runs(features):
    start(features, 7)
    shows(features, "Code gave 12345")


def test_a_beep_is_heard_and_flash_flashes(features):
    start(features, 8)
    shows(features, "Beeped")
    features.wait_for_function("window.heard > 0.05")
    assert features.evaluate("navigator.audioSession.type") == "playback"
    corner = "document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[0]"
    features.wait_for_function(f"{corner} === 0")
    features.wait_for_function(f"{corner} === 215")


def test_a_gamepad_is_the_joystick(features):
    start(features, 9)
    shows(features, "Stick")
    features.evaluate("window.pad.axes[0] = -1; dispatchEvent(new Event('gamepadconnected'))")
    shows(features, "Moved 2")
    features.evaluate("window.pad.axes[0] = 0")


def test_a_save_outlasts_a_reload_and_the_keyboard_alone_downloads_the_printing(features):
    start(features, 4)
    shows(features, "Saved")
    features.reload()
    shows(features, "Which test?")
    start(features, 5)
    shows(features, "Loaded 4321")

    features.keyboard.press("Shift+Tab")
    expect(features.get_by_role("button", name="Menu")).to_be_focused()
    features.keyboard.press("Enter")
    features.get_by_label("Download printer.txt").focus()
    with features.expect_download() as download:
        features.keyboard.press("Enter")
    assert Path(download.value.path()).read_text() == "On paper\n"
    features.keyboard.press("Escape")
    expect(features.get_by_role("application")).to_be_focused()


def test_a_phone_is_played_by_touch(visit, features_file):
    page = visit(features_file, phone=True)
    shows(page, "Which test?")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate("document.documentElement.scrollHeight") == 780

    def tap(*labels):
        for label in labels:
            page.get_by_role("button", name=label, exact=True).tap()

    tap("1", "ENTER")
    shows(page, "Name?")
    tap("CAPS SHIFT", "J", "O", "X", "CAPS SHIFT", "0", "SYMBOL SHIFT", "1", "ENTER")
    shows(page, "Hello Jo!")
    tap("Restart")
    shows(page, "Which test?")
    tap("9", "ENTER")
    shows(page, "Stick")
    page.get_by_role("button", name=re.compile("^right")).tap()
    shows(page, "Moved 1")
    tap("Menu", "Keys and help F1")
    shows(page, "Touch: see the Menu")
    page.get_by_role("application").tap()
    shows(page, "Moved 1")
    page.close()


def test_a_page_plays_in_a_sandboxed_frame(visit, features_file):
    outer = features_file.with_name("outer.html")
    outer.write_text('<iframe src="game.html" sandbox="allow-scripts" width=600 height=500>')
    page = visit(outer)
    frame = page.frame_locator("iframe")
    shows(frame, "Which test?")
    page.keyboard.type("4\n")
    shows(frame, "Saved")
    expect(frame.get_by_text("cannot keep your files")).to_be_visible()
    page.close()


def test_the_picture_is_shown_while_python_loads(visit, features_file):
    page = visit(features_file, before="Worker.prototype.postMessage = () => {}")
    expect(page.get_by_label("Loading")).to_be_visible()
    expect(page.get_by_alt_text("A picture of the game")).to_be_visible()
    assert page.evaluate("document.images[0].naturalWidth") == 288
    page.close()


def test_a_module_reads_a_data_file_that_is_included(visit, make_page, tmp_path):
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/1.txt").write_text("FIRST LEVEL")
    (tmp_path / "game.py").write_text(
        "from pathlib import Path\nfrom zxruntime import spectrum as zx\n"
        "level = (Path(__file__).parent / 'levels/1.txt').read_text()\n"
        "zx.run(zx.Program(lambda: zx.print(level)))\n"
    )
    shows(visit(make_page(tmp_path / "game.py", f"--include={tmp_path / 'levels'}")), "FIRST LEVEL")
