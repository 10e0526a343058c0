import ast
import re
import tomllib

import pytest

from conformance.in_process import run_module
from zxbas2py import translate
from zxbas2py.naming.words import words_of
from zxruntime import spectrum, ts2068, zx81


def python(source, machine="spectrum"):
    return translate(source, machine=machine).python


def names(*routines, main="LET x=5: LET y=5", after="PRINT x,y"):
    """The names of subroutines at 100, 200 and so on. A bar in one starts its next line."""
    calls = ": ".join(f"GO SUB {100 * n}" for n in range(1, len(routines) + 1))
    rows = [f"10 {main}", f"20 {calls}", f"30 {after}: GO TO 20"]
    for n, routine in enumerate(routines, 1):
        rows += [f"{100 * n + i} {row}" for i, row in enumerate(f"{routine}|RETURN".split("|"))]
    return re.findall(r"^def (\w+)", python("\n".join(rows)), re.MULTILINE)[1:]


@pytest.mark.parametrize(
    "routine, name",
    [
        ("REM *** move the ghosts ***|CLS", "move_the_ghosts"),
        ("REM S C O R E|CLS", "score"),
        ("REM subroutine to deal a card|CLS", "deal_a_card"),
        ("CLS: REM wipe", "wipe"),
        ("REM ********|CLS", "clear_screen"),
        ("REM (c) 1983 A. Programmer|CLS", "clear_screen"),
        ("REM by someone|CLS", "clear_screen"),
        ('REM PRINT "hello"|CLS', "clear_screen"),
        ("REM x=x+1|CLS", "clear_screen"),
        ("REM ENDIF 2|CLS", "clear_screen"),
        ("REM class|CLS", "handle_class"),
        ('CLS: PRINT "G A M E  O V E R": BEEP 1,0', "show_game_over"),
        ('PRINT AT 0,0;"SCORE ";x', "show_score"),
        (
            'PRINT "Use the keys to steer. ' + "Mind the rocks. " * 10 + 'Press Q."',
            "show_instructions",
        ),
        ('PRINT "1. Add"|PRINT "2. List"|PRINT "3. Quit"', "show_menu"),
        ('INPUT "What is your name? ";n$', "ask_name"),
        ('PRINT "How many players?": INPUT x', "ask_how_many_players"),
        ('PRINT "Press any key"|IF INKEY$="" THEN GO TO 101', "wait_for_key"),
        ("FOR i=1 TO 99: NEXT i", "pause"),
        ('FOR a=0 TO 7: POKE USR "a"+a,255: NEXT a', "define_graphics"),
        ("BEEP .1,0: BEEP .1,4: BEEP .1,7: BEEP .4,12", "play_tune"),
        ("PLOT 0,0: DRAW 255,0: DRAW 0,175: DRAW -255,0: DRAW 0,-175", "draw_picture"),
        ("LET x=x+y: LET y=y-x", "sub_100"),
        ('PRINT AT y,x;"<*>"', "sub_100"),
        ('PRINT "Well done"', "show_well_done"),
        ('PRINT "The door swings slowly open and a cold wind blows"', "sub_100"),
        ("IF ATTR (y,x)=7 THEN BEEP 1,RND: LET y=y+1", "check_for_hit"),
        ('IF RND<.5 THEN PRINT "A storm": LET x=x-1|IF RND<.5 THEN PRINT "A wolf"', "random_event"),
        ('PRINT AT y,x;" ": LET x=x-1: PRINT AT y,x;"*"', "sub_100"),
        ('CLS: PRINT "THE HARVEST"|LET x=x+y: PRINT "You reap ";x;" sacks"', "show_harvest_screen"),
        (
            'CLS: PRINT "You are in a"|LET x=x+y: PRINT "dark and narrow cave, with no way"',
            "sub_100",
        ),
        ('CLS: PRINT "PRICES"|PRINT "1. Rope"|PRINT "2. Lamp"', "show_prices_menu"),
        ('LET x=x-y: LET y=y+1: PRINT "Tithe taken."', "handle_tithe_taken"),
        ("POKE 22735,1: POKE 22736,1: POKE 22737,1: PAUSE 25", "sub_100"),
        ("IF RND<.3 THEN RETURN: REM flood|LET x=x-y", "flood"),
        ('IF INKEY$="p" THEN LET x=x+1', "handle_keys"),
        ('SAVE "picture" SCREEN$', "save_to_tape"),
    ],
)
def test_a_routine_is_named_for_its_title_or_for_what_it_does(routine, name):
    assert names(routine) == [name]


@pytest.mark.parametrize(
    "step, name",
    [
        ("IF ATTR (y,x-1)=7 THEN LET x=x-1", "move_sprite_left"),
        ("LET y=y+1", "move_sprite_down"),
        ("LET x=x+INT (RND*3)-y/9", "move_enemy"),
        ('IF INKEY$="p" THEN LET x=x+1', "move_right"),
        ('LET x=x+(INKEY$="p")-(INKEY$="o")', "move_by_keys"),
    ],
)
def test_a_step_and_a_redraw_are_a_move(step, name):
    routine = f'PRINT AT y,x;" "|{step}|PRINT AT y,x;"*"'
    assert names(routine, after='PRINT "SCORE, LIVES"') == [name]


def test_an_offer_of_instructions_that_also_sets_up_is_not_named_for_the_offer():
    offer = 'INPUT "Do you want instructions? ";a$|IF a$="y" THEN PRINT "Shoot them"'
    settings = ": ".join(f"LET {name}=RND" for name in "bcdefghij")
    assert names(offer) == ["offer_instructions"]
    assert names(f"{settings}|{offer}", after="PRINT b+c+d+e+f+g+h+i+j") == ["start_game"]


def test_a_docstring_passes_over_a_refusal():
    source = (
        "10 LET x=RND\n20 GO SUB 100: GO TO 20\n"
        '100 IF x<0 THEN PRINT "Not here": RETURN\n110 PRINT "The torch flares": LET x=x-1: RETURN'
    )
    assert "Prints 'The torch flares' and more" in docstrings(python(source))[0]


def test_a_game_loop_is_not_named_for_one_message():
    loop = (
        'PRINT AT 0,0;"SCORE ";y|PRINT AT 9,x;" "|LET x=x+(INKEY$="p")-(INKEY$="o")|'
        + 'PRINT AT 21,RND*31;"*": BEEP .01,0: LET y=y+1|' * 5
        + 'IF SCREEN$ (9,x)<>"*" THEN GO TO 100'
    )
    assert names(loop) == ["play_game"]


def test_a_message_that_may_not_be_shown_does_not_make_an_ending():
    assert names('LET x=x+1|PRINT "GAME OVER"') == ["show_game_over"]
    assert names('LET x=x+1|IF y>RND*9 THEN PRINT "GAME OVER"') == ["sub_100"]


def test_routines_that_want_one_name_are_told_apart():
    assert names("BEEP 1,1", "BEEP 1,2") == ["play_sound", "play_sound_line_200"]
    assert names("REM turn|BEEP 1,1", "REM turn|LET x=x+1: CLS") == ["play_sound", "turn"]


def functions(source):
    return re.findall(r"^def (\w+)", python(source), re.MULTILINE)[1:]


WORK = "LET x=x*2+1: RETURN"


@pytest.mark.parametrize(
    "call, name",
    [
        ("GO SUB 100: REM deal", "deal"),
        ("LET deal=100: GO SUB deal", "handle_deal"),
        ('INPUT v$: IF v$="OPEN" THEN GO SUB 100', "handle_open"),
        ('INPUT v$: IF v$="YES" THEN GO SUB 100', "sub_100"),
        ('INPUT v$: GO SUB 100: IF v$="OPEN" THEN GO SUB 100', "sub_100"),
    ],
)
def test_a_call_can_name_its_routine(call, name):
    assert functions(f"10 LET x=RND\n20 {call}\n30 PRINT x: GO TO 20\n100 {WORK}") == [name]


@pytest.mark.parametrize(
    "choose, first, second",
    [("INPUT c", "c=1", "c=2"), ("PAUSE 0: LET k$=INKEY$", 'k$="1"', 'k$="2"')],
)
def test_a_menu_entry_names_the_routine_that_it_leads_to(choose, first, second):
    source = (
        f'10 LET x=RND\n20 PRINT "1. Buy land"\'"2. Sell grain": {choose}\n'
        f"30 IF {second} THEN GO SUB 100\n40 IF {first} THEN GO SUB 200\n"
        f"50 PRINT x: GO TO 20\n100 {WORK}\n200 {WORK}"
    )
    assert functions(source) == ["sell_grain", "buy_land"]


def test_a_key_that_steers_names_the_routine_that_it_leads_to():
    source = (
        '10 LET x=9\n20 IF INKEY$="o" THEN GO SUB 100\n30 IF INKEY$="p" THEN GO SUB 200\n'
        '40 PRINT AT 5,x;"*": GO TO 20\n100 LET x=x-1: RETURN\n200 LET x=x+1: RETURN'
    )
    assert functions(source) == ["move_left", "move_right"]


def test_a_rem_that_is_numbered_after_its_code_is_no_title_for_the_next():
    calls = "10 LET x=RND\n20 GO SUB 100: GO SUB 200: PRINT x: GO TO 20\n"
    assert functions(f"{calls}100 {WORK}\n190 REM grow\n200 {WORK}") == ["sub_100", "grow"]
    assert functions(f"{calls}100 {WORK}\n110 REM grow\n200 {WORK}") == ["sub_100", "sub_200"]


@pytest.mark.parametrize("echoes, name", [(1, "grow_line_200"), (3, "sub_200")])
def test_an_author_who_labels_each_jump_is_noticed(echoes, name):
    calls = "".join(f"{n}0 GO SUB 100\n{n}5 REM grow\n" for n in range(2, 2 + echoes))
    rest = f"60 GO SUB 200: GO SUB 190: PRINT x: GO TO 20\n100 REM grow\n110 {WORK}\n"
    found = functions(f"10 LET x=RND\n{calls}{rest}190 GO TO 100\n195 REM grow\n200 {WORK}")
    assert found[-1] == name


def docstrings(code):
    tree = ast.parse(code)
    found = [ast.get_docstring(each) for each in tree.body if isinstance(each, ast.FunctionDef)]
    return [" ".join(text.split()) for text in found if text]


def test_a_routine_with_no_sure_name_has_a_docstring_of_facts():
    source = (
        "10 LET x=RND\n20 GO SUB 100: PRINT x,n: GO SUB 200: GO TO 20\n"
        '100 PRINT "The tide is rising": INPUT n: INPUT "Sure?";m\n'
        '110 BEEP 1,1: LET x=x*n+m: RETURN\n200 PRINT "Well done": RETURN'
    )
    assert docstrings(python(source)) == [
        "Lines 100 to 110. Prints 'The tide is rising', asks for n and m, beeps, and sets x."
    ]


def test_a_message_in_a_docstring_stays_text_and_is_no_line_marker():
    message = 'Say """""" \\\\N{x} # 77 ' + "and more " * 9
    source = (
        f'10 GO SUB 100: GO SUB 100\n100 PRINT "{message}"\n110 INPUT a,b: PRINT 1/(a-b): RETURN'
    )
    code = python(source)
    assert "Prints 'Say Nx 77 and more" in docstrings(code)[0]
    report = run_module(code, {"inputs": ["2", "2"]})["report"]
    assert (report["code"], report["line"], report["statement"]) == ("6", 110, 2)


@pytest.mark.parametrize(
    "source, roles",
    [
        ("LET k$=INKEY$: PRINT k$", {"k$": "key"}),
        ('LET k$="none": PRINT k$: LET k$=INKEY$: PRINT k$', {}),
        ("LET k=CODE INKEY$: PRINT k", {"k": "key_code"}),
        ('INPUT "Your bet? ";x: PRINT x', {"x": "bet"}),
        ('PRINT "How many sacks?": INPUT s: PRINT s', {"s": "sacks"}),
        ('INPUT "Your bet? ";x: PRINT x: INPUT "Level? ";x: PRINT x', {}),
        ('INPUT "Do you want a map? ";m$: IF m$="y" THEN CLS', {"m$": "answer"}),
        ('LET sc=RND: PRINT "SCORE: ";sc', {"sc": "score"}),
        ('LET n=RND: PRINT "You have ";n', {}),
        ('LET n=RND: LET p=RND: PRINT n;" POINTS ";p;" LIVES"', {}),
        ('LET y=RND: PRINT "Start Year ";y', {"y": "year"}),
        ('INPUT b$: LET b$=b$+"!": PRINT "RECORD ";b$', {}),
        ('LET x$="North South": PRINT x$(1+RND TO 5)', {}),
        ('LET x=RND: PRINT "SCORE ";x: LET x=RND: PRINT "FUEL ";x', {}),
        ('FOR l=1 TO 3: PRINT "LEVEL ";l: NEXT l', {}),
        ('LET s=RND: LET score=RND: PRINT "SCORE ";s,score', {}),
        ('LET t=RND: PRINT "TYPE ";t', {}),
        ('DIM n$(2,8): INPUT "Your name?";n$(1): PRINT n$(2)', {"n$": "names"}),
        ("LET c$=SCREEN$ (1,1): PRINT c$", {"c$": "character"}),
        ("READ d,p: BEEP d,p: DATA 1,2", {"d": "duration", "p": "pitch"}),
        ('FOR y=1 TO 2: PRINT AT y,0;"*": NEXT y', {}),
    ],
)
def test_a_short_variable_takes_its_role_where_that_is_sure(source, roles):
    file = tomllib.loads(translate(f"10 {source}", machine="spectrum").names)["variables"]
    assert {old: new for old, new in file.items() if new != old.rstrip("$()")} == roles


def test_a_variable_with_a_role_stays_local_and_keeps_its_basic_name():
    code = python('10 INPUT "Your bet? ";b: LET b=b+1\n20 INPUT n: IF n=b THEN PRINT 1/0')
    assert "    bet += 1" in code and code.count('"b"') == 1
    assert run_module(code, {"inputs": ["4", "b"]})["report"]["code"] == "6"
    assert run_module(code, {"inputs": ["4", "bet"]})["report"]["code"] == "2"


def test_a_name_does_not_hide_a_variable():
    assert names("REM score|BEEP 1,1", main="LET score=RND", after="PRINT score") == [
        "handle_score"
    ]


def test_words_from_any_language_are_plain_letters():
    assert words_of("Größe, año: l'été Ørn") == ("grosse", "ano", "lete", "orn")
    assert names(r'PRINT "ESPA\aOL"') == ["show_espaol"]


def test_a_variable_with_no_role_has_the_caption_that_it_is_shown_under():
    shown = '20 PRINT "SCORE: ";tot;" You have ";n;" # 99 ";m'
    code = python(f"10 LET tot=RND: LET n=RND: LET m=RND\n{shown}")
    assert re.findall("# .*shown.*", code) == ['# tot is shown as "SCORE"']
    code = python('10 LET tot=RND: SAVE "x"\n20 PRINT "SCORE ";tot')
    assert 'zx.variable("tot")  # shown as "SCORE"\n' in code


@pytest.mark.parametrize(
    "machine, basic, written",
    [
        ("spectrum", "BORDER 1", "zx.border(zx.BLUE)"),
        ("spectrum", "INK 9", "zx.set_ink(zx.CONTRAST)"),
        ("spectrum", "INK 10", "zx.set_ink(10)"),
        ("spectrum", "PLOT PAPER 8;1,2", "zx.plot(1, 2, paper=zx.TRANSPARENT)"),
        ("spectrum", r'PRINT "\{16}\{8}\{17}\{6}x"', "ink=zx.TRANSPARENT, paper=zx.YELLOW"),
        ("spectrum", "POKE 23692,255", "zx.poke(zx.SCR_CT, 255)"),
        ("spectrum", "PRINT PEEK 23673", "zx.peek(zx.FRAMES + 1)"),
        ("spectrum", "PRINT PEEK 23739", "zx.peek(23739)"),
        ("ts2068", "PRINT PEEK 23739", "zx.peek(zx.ERRT)"),
        ("zx81", "POKE 16418,0", "zx.poke(zx.DF_SZ, 0)"),
    ],
)
def test_colours_and_system_variables_have_names(machine, basic, written):
    assert written in python(f"10 {basic}", machine)


@pytest.mark.parametrize(
    "zx, addresses",
    [(zx81, range(16384, 16445)), (spectrum, range(23552, 23734)), (ts2068, range(23720, 23747))],
)
def test_each_named_address_is_the_number_that_it_replaces(zx, addresses):
    source = "\n".join(f"{n} PRINT PEEK {address}" for n, address in enumerate(addresses, 1))
    written = re.findall(r"peek\((zx\.[^)]*)\)", python(source, zx.__name__.partition(".")[2]))
    assert sorted(eval(each, {"zx": zx}) for each in written) == list(addresses)


@pytest.mark.parametrize(
    "routine, name",
    [
        ("READ x: LET y=x+y: DATA 1", "sub_100"),
        ('PRINT "Which of the"|PRINT "ships?"|INPUT x', "ask_which_of_the_ships"),
        ("REM end of main loop|REM saved goal|CLS", "saved_goal"),
        ('PRINT "Press ENTER"|PAUSE 0|PRINT AT 0,0;"     "', "wait_for_key"),
        (
            'INPUT "How many sacks? ";x|LET a=a+x: LET b=b-x: LET c=c*x: LET y=y+a+b+c',
            "ask_how_many_sacks",
        ),
        (
            'IF x=0 THEN PRINT "Open what?": RETURN|LET y=y+1: LET x=x-y|'
            'IF y>9 THEN PRINT "It is locked"',
            "handle_open",
        ),
    ],
)
def test_a_name_leaves_out_what_says_nothing(routine, name):
    assert names(routine, main="LET x=5: LET y=5: LET a=1: LET b=1: LET c=1") == [name]


@pytest.mark.parametrize("rest", ['PRINT "A. SEARCH"', "LET x=x-1", 'SAVE "game"'])
def test_a_form_a_menu_a_move_or_a_save_is_no_set_up(rest):
    settings, after = "LET a=1: LET b=2: LET c=3: LET d=4: LET e=5", "PRINT a,b,c,d,e,x"
    assert names(settings, after=after) == ["set_up"]
    assert not names(f"{settings}|{rest}", after=after)[0].startswith("set_up")


def test_only_the_counter_of_lives_makes_a_lost_life():
    main, after = "LET n=3: LET f=9", 'PRINT "LIVES ";n;" FUEL ";f'
    routines = "BEEP 1,0: LET n=n-1", "BEEP 1,0: LET f=f-1"
    assert names(*routines, main=main, after=after) == ["lose_life", "update_fuel"]


def members(source):
    return dict(re.findall(r'^    ([A-Z_0-9]+) = "(.*)"', python(source), re.MULTILINE))


@pytest.mark.parametrize(
    "there, member",
    [
        ('PRINT "GAME OVER": BEEP 1,0', "SHOW_GAME_OVER"),
        ('INPUT "Which door? ";d', "ASK_WHICH_DOOR"),
        ('PRINT "The bear wakes"', "SHOW_THE_BEAR_WAKES"),
        ("LET x=0: BORDER 1", "LINE_20"),
    ],
)
def test_an_outcome_is_named_for_where_it_leads(there, member):
    turn = '100 PAUSE 5\n110 IF INKEY$="x" THEN LET n=n-1: GO TO 20\n120 RETURN'
    source = f"10 LET n=3\n20 {there}\n30 GO SUB 100: GO TO 30\n{turn}"
    assert members(source.replace("120 ", "115 IF RND<.1 THEN GO TO 10\n120 "))[member] == "line 20"


def test_outcomes_that_one_function_gives_never_share_a_name():
    source = (
        '10 PRINT "Ready"\n20 BEEP 1,1\n30 PRINT "Ready"\n40 GO SUB 100: GO TO 40\n'
        "100 IF RND<.5 THEN GO TO 10\n110 IF RND<.5 THEN GO TO 30\n120 RETURN"
    )
    assert sorted(members(source).values()) == ["line 10", "line 30"]


def test_a_rem_that_is_its_functions_name_is_not_repeated():
    calls = "10 GO SUB 100: GO SUB 200: GO TO 10\n"
    code = python(
        f"{calls}100 REM ** Deal **\n110 CLS: RETURN\n200 REM cut (twice)\n210 CLS: RETURN"
    )
    assert "def deal(" in code and "Deal" not in code
    assert "# cut (twice)\ndef cut(" in code


def test_the_title_is_at_the_head_of_the_module():
    graphic = '20 FOR i=0 TO 7: READ b: POKE USR "a"+i,b: NEXT i\n30 DATA 1,2,3,4,5,6,7,8'
    rows = python(f"10 REM Moon Base\n{graphic}").splitlines()
    assert rows[1:4] == ["", "# Moon Base", ""]


@pytest.mark.parametrize(
    "source, options",
    [
        (r"1 REM \{62}\{2}\{201}" + "\n2 CLS", {}),
        (r"1 REM \{62}\{65}\{215}\{201}" + "\n2 RANDOMIZE USR 23760", {}),
        ("1 STOP\n2 CLS: REM " + r"\{62}\{2}\{201}", {}),
        (r"1 REM \{62}\{2}\{201}" + "\n2 CLS", {"listing": True}),
    ],
)
def test_short_machine_code_is_not_spelt_wherever_its_rem_is(source, options):
    code = translate(source, machine="spectrum", **options).python
    assert "bytes that are not text" in code and "<>" not in code


def test_a_rem_of_machine_code_is_described_and_not_spelt():
    code = python("1 REM " + r"\{1}\{2}>!" * 20 + "\n2 REM " + r"\{16}\{2}red " * 20 + "\n3 CLS")
    assert "# The REM at line 1 holds 80 bytes that are not text." in code
    assert code.count("red") == 20
