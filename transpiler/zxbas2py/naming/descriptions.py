"""A name for a routine from its summary. The verb must be true of the routine as a whole.

A routine that plays a known part, such as a game loop or a menu, is named for that part. Any other
is named for the one or two activities that make up most of it, and if there are none, not at all.
"""

import re
from collections.abc import Callable, Iterator

from zxbas2py.analysis.scopes import Scope
from zxbas2py.naming.activities import SHORT, Activities, Activity
from zxbas2py.naming.summary import ASSIGNING, SHOWING, Action, Kind, Loop, Summary
from zxbas2py.naming.topics import (
    AGAIN,
    FIELD,
    GAME_OVER,
    HIGH_SCORE,
    MENU_ENTRY,
    PAGE_OF_WORDS,
    WIN,
    YES_OR_NO,
    plain,
    topic,
)
from zxbas2py.naming.words import text_phrase, vocabulary, words_of

# These serve whatever else a routine does, and name it only if it does nothing else.
_INCIDENTAL = (
    Kind.WAIT_FOR_KEY,
    Kind.CLEAR_SCREEN,
    Kind.DELAY,
    Kind.STOP,
    Kind.LOOK,
    Kind.TEST,
    Kind.COLOUR,
    Kind.SCROLL,
)
_INCIDENTAL_LAST = (*_INCIDENTAL, Kind.OTHER, Kind.MOVE_CURSOR)

_MOST_OF_IT = 0.55  # the share of a routine that its name must account for
_NEARLY_ALL = 0.75  # the share at which one activity is enough
_LONGEST_NAME = 40
_NOISY_MOVEMENT = {Kind.SOUND, Kind.PICTURE, Kind.UPDATE}
# These say next to nothing. Two together do not name a long routine.
_VAGUE = vocabulary(
    "update_variables compute_variables set_variables reset_variables show_message show_messages"
    " show_values report ask_question ask_questions"
)
# These can stand for a whole routine. A bare "redraw" would hide that it also takes a life.
_TELLING = re.compile(r"ask_(?!for_)|save_|load_|define_|show_(?![a-z]\d?(_str)?(_and_|$))")

_INCIDENTAL_NAMES = {
    Kind.WAIT_FOR_KEY: "wait_for_key",
    Kind.CLEAR_SCREEN: "clear_screen",
    Kind.DELAY: "pause",
    Kind.STOP: "stop",
    Kind.LOOK: "check_screen",
    Kind.COLOUR: "set_colours",
    Kind.SCROLL: "scroll",
    Kind.MOVE_CURSOR: "move_print_position",
}
_OTHER_NAMES = {
    "GO SUB": "call_chosen_routine",
    "RUN": "restart",
    "CLEAR": "clear_variables",
    "RESTORE": "restore_data",
    "FAST": "go_fast",
    "SLOW": "go_slow",
    "LIST": "list_program",
    "NEW": "erase_program",
    "OUT": "write_port",
    "ON ERR GO TO": "trap_errors",
    "ON ERR RESET": "stop_trapping_errors",
}


class Description:
    def __init__(
        self,
        summary: Summary,
        variable: Callable[[str], str],
        scope: Scope,
        *,
        in_game: bool,
    ) -> None:
        """`variable` gives the word for a variable."""
        self._summary, self._variable, self._in_game = summary, variable, in_game
        self._kinds, self._size = summary.kinds, summary.weight(*Kind)
        self._found = Activities(summary, variable, scope, in_game=in_game)
        self._messages, self._activities = self._found.messages, self._found.by_weight

    def name(self) -> str:
        """Empty if nothing true can be said."""
        if not self._activities:
            return self._part() or self._by_incidentals()
        return self._part() or self._on_key() or self._by_activities(self._activities)

    def landmark(self) -> str:
        """Its name, if that says what stage the program has come to, and not just what it does."""
        return "run_menu" if self._is_menu() else self._ending() or self._set_up()

    def first_words(self) -> str:
        """A name from its first question, or else from its first message."""
        for action in self._summary.of(Kind.ASK):
            if about := topic(action.label):
                return f"ask_{about}"
        said = text_phrase(self._messages[0].subject) if self._messages else ""
        if said and YES_OR_NO.search(self._messages[0].subject):
            return f"ask_{topic(self._messages[0].subject) or said}"
        return f"show_{said}" if said else ""

    def details(self) -> Iterator[str]:
        """Endings that tell it from another of the same name, best first."""
        summary = self._summary
        own = [action for action in summary.actions if action.own]
        for action in (*self._messages, *summary.of(Kind.ASK)):
            if said := text_phrase(action.label if action.kind is Kind.ASK else action.subject, 3):
                yield f"and_{'ask' if action.kind is Kind.ASK else 'show'}_{said}"
        if letters := summary.subjects(Kind.DEFINE_GRAPHICS):
            yield "_to_".join(dict.fromkeys((min(letters), max(letters))))
        for action in summary.of(Kind.SET)[:SHORT]:
            if words := text_phrase(action.label, 2):
                yield f"with_{words}"
        for activity in self._activities[1:]:
            yield f"and_{activity.short}"
        own_kinds = {action.kind for action in own}
        for kind in _INCIDENTAL:
            if kind in own_kinds and kind not in (Kind.TEST, Kind.LOOK):
                yield f"and_{self._incidental(kind)}"
        for preposition, kinds in ("with", (Kind.SHOW, *ASSIGNING)), ("by", (Kind.TEST,)):
            for name in summary.subjects(*kinds):
                yield f"{preposition}_{self._variable(name)}"
        for name in summary.reads:
            yield f"from_{self._variable(name)}"
        for name in summary.counters:
            yield f"for_each_{self._variable(name)}"
        if summary.rows and None not in summary.rows:
            thirds = {min(int(row or 0) // 8, 2) for row in summary.rows}
            if len(thirds) == 1:
                yield ("at_top", "in_middle", "at_bottom")[thirds.pop()]

    # The parts that routines play

    def _part(self) -> str:
        if self._is_menu():
            chooses = self._kinds & {Kind.ASK, Kind.READ_KEY, Kind.WAIT_FOR_KEY}
            return "run_menu" if chooses else "show_menu"
        parts = self._key_loop, self._ending, self._question, self._set_up, self._turn
        return next(filter(None, (part() for part in (*parts, self._collision, self._move))), "")

    def _key_loop(self) -> str:
        summary = self._summary
        if any(map(self._is_play, summary.called_loops)):
            return "run_game"
        loops = [loop for loop in summary.loops if _answers_keys(loop)]
        if self._size <= SHORT or all(loop.weight * 3 < self._size for loop in loops):
            return ""
        if any(map(self._is_play, loops)):
            return "play_game"
        updates = summary.subjects(Kind.UPDATE)
        is_plain = len(updates) <= 3 and self._size < 8 * SHORT and Kind.PICK not in self._kinds
        builds_text = is_plain and any(name.endswith("$") for name in updates)
        return "read_typed_text" if builds_text else "handle_keys"

    def _is_play(self, loop: Loop) -> bool:
        is_lively = bool(loop.kinds & {Kind.PICK, Kind.LOOK}) or loop.kinds >= _NOISY_MOVEMENT
        return self._in_game and _answers_keys(loop) and is_lively and loop.weight > 2 * SHORT

    def _question(self) -> str:
        """It begins with a question that one key answers."""
        first = self._messages[0] if self._messages else None
        reads_key = self._kinds & {Kind.READ_KEY, Kind.WAIT_FOR_KEY}
        if not (first and reads_key and YES_OR_NO.search(first.subject)) or first.conditional:
            return ""
        if "instruc" in first.subject.lower() and self._size < 6 * SHORT:
            return "offer_instructions"
        about = topic(first.subject)
        return f"ask_{about}" if about and self._size <= SHORT else ""

    def _collision(self) -> str:
        """All that it does depends on what it finds on the screen."""
        sure = {action.kind for action in self._summary.actions if not action.conditional}
        acts = self._kinds >= {Kind.SOUND, Kind.UPDATE}
        return "check_for_hit" if self._in_game and acts and sure == {Kind.LOOK} else ""

    def _turn(self) -> str:
        """In a game, it asks for a move and works out what comes of it."""
        summary = self._summary
        works = summary.weight(Kind.UPDATE, Kind.COMPUTE, Kind.PICK) >= 3 and self._size > 2 * SHORT
        if not (self._in_game and works and self._kinds >= {Kind.ASK, Kind.UPDATE, Kind.TEST}):
            return ""
        asks = [action for action in summary.of(Kind.ASK) if not action.conditional]
        text = plain(" ".join(each.subject + " " + each.label for each in (*asks, *self._messages)))
        if not asks or HIGH_SCORE.search(text):
            return ""
        repeats = any(loop.kinds >= {Kind.ASK, Kind.UPDATE} for loop in summary.loops)
        return "play_turns" if repeats else "take_turn"

    def _move(self) -> str:
        """It changes where something is, and erases and draws it, with few words."""
        summary, kinds = self._summary, self._kinds
        moving = summary.coordinates.keys() - summary.counters
        steps = [a for a in summary.of(Kind.UPDATE) if a.own and a.subject in moving]
        if not steps or Kind.ERASE not in kinds or Kind.ASK in kinds:
            return ""
        numbers = [action for action in summary.of(Kind.SHOW) if not action.subject.endswith("$")]
        words = summary.weight(Kind.SAY) + sum(action.weight for action in numbers)
        is_wordy = 2 * words >= summary.weight(*SHOWING)
        if is_wordy or self._size > 5 * SHORT:
            return ""
        if Kind.READ_KEY in kinds:
            return "move_by_keys"
        ways = {a.label and summary.coordinates[a.subject][a.label == "-"] for a in steps}
        return f"move_{ways.pop()}" if len(ways) == 1 and all(ways) else "move_character"

    def _is_menu(self) -> bool:
        entries = [a for a in self._messages if MENU_ENTRY.match(a.subject) and not a.conditional]
        words = sum(len(words_of(action.subject)) for action in self._messages)
        return len(entries) >= 3 and words < 10 * len(entries) and self._size < 8 * len(entries)

    def _ending(self) -> str:
        """Only messages that are sure to be shown can name the whole routine."""
        summary = self._summary
        if summary.weight(Kind.UPDATE, Kind.COMPUTE, Kind.PICK) > SHORT:
            return ""
        said = [action for action in summary.of(Kind.SAY, Kind.ASK) if not action.conditional]
        if all(a.conditional or a.kind in (Kind.TEST, Kind.LOOK) for a in summary.actions):
            said = [action._replace(guarded=True) for action in summary.of(Kind.SAY)[:2]]
        texts = [plain(a.label if a.kind is Kind.ASK else a.subject) for a in said]
        if len(" ".join(texts).split()) > PAGE_OF_WORDS:
            return ""
        again = "ask_to_play_again" if self._in_game else "ask_to_repeat"
        if texts and not AGAIN.search(texts[0]):
            again = "end_game" if self._in_game else ""
        for pattern, sure, unsure in (
            (GAME_OVER, "show_game_over", "check_for_game_over"),
            (WIN, "show_win", "check_for_win"),
            (AGAIN, again, "check_for_end"),
        ):
            if found := [a for a, text in zip(said, texts, strict=True) if pattern.search(text)]:
                if not found[0].guarded:
                    return sure
                only_checks = self._size <= 2 * SHORT and Kind.ASK not in self._kinds
                return unsure if only_checks else ""
        return ""

    def _set_up(self) -> str:
        """It gives many variables their first values, and does little that is not preparation."""
        summary = self._summary
        fixed = [a for a in summary.of(Kind.SET, Kind.READ_DATA, Kind.PICK) if not a.conditional]
        fixed = [action for action in fixed if not action.guarded]
        variables = {action.subject for action in fixed}
        prepares = sum(action.weight for action in fixed) + summary.weight(Kind.DEFINE_GRAPHICS)
        others = self._size - summary.weight(*_INCIDENTAL_LAST, Kind.POKE, Kind.COMPUTE)
        if len(variables) < 4 or prepares < 0.45 * others:
            return ""
        shown = summary.subjects(Kind.SHOW)
        if any(name in shown for name in summary.subjects(Kind.READ_DATA)):
            return ""  # it lists its DATA
        if any(a.own and a.label == "-" for a in summary.of(Kind.UPDATE)):
            return ""  # something is used up, so the program is under way
        if any(keyword.startswith("SAVE") for keyword in summary.subjects(Kind.TAPE)):
            return ""
        if any(MENU_ENTRY.match(a.subject) or FIELD.search(a.subject) for a in self._messages):
            return ""  # the variables serve a menu or a form
        waits = {Kind.READ_KEY, Kind.ASK, Kind.WAIT_FOR_KEY}
        takes_input = any(loop.kinds & waits for loop in summary.loops + summary.called_loops)
        return "" if takes_input or summary.of(Kind.READ_KEY, Kind.ASK)[2:] else "set_up"

    def _heading(self) -> str:
        """The first words on a screen that it has cleared."""
        shown = [
            a for a in self._summary.actions if a.kind in (Kind.CLEAR_SCREEN, Kind.SAY, Kind.ASK)
        ]
        match shown[:2]:
            case [Action(Kind.CLEAR_SCREEN, conditional=False), Action(Kind.SAY, text) as first]:
                words = words_of(text)  # a menu's entry or a question is no heading
                is_heading = len(words) <= 5 and len(words[0]) > 1 and "?" not in text
                is_heading &= not words[0].startswith(("you", "the", "it"))  # nor is a sentence
                is_heading &= not FIELD.search(text)
                if is_heading and not first.conditional and first in self._messages:
                    return text_phrase(text)
        return ""

    # The activities that make up most of it

    def _on_key(self) -> str:
        """All that it does depends on a key that it looks at first."""
        first, *rest = self._summary.actions
        others = [each for each in self._activities if not each.name.startswith("read_key")]
        if first.kind is not Kind.READ_KEY or not others or self._size > 2 * SHORT:
            return ""
        if any(not a.conditional and a.kind not in (Kind.READ_KEY, Kind.TEST) for a in rest):
            return ""
        name = self._by_activities(others)
        return f"{name}_on_key" if name else ""

    def _by_activities(self, activities: list[Activity]) -> str:
        total = sum(activity.weight for activity in activities)
        first, *others = activities
        if first.weight >= _NEARLY_ALL * total:
            return first.name
        if self._size > SHORT and (heading := self._heading()):
            return f"{'run' if Kind.ASK in self._kinds else 'show'}_{heading}_screen"
        if command := self._command():
            return command
        one, two = sorted((first, others[0]), key=lambda activity: activity.position)
        is_vague = self._size > 3 * SHORT and {one.name, two.name} <= _VAGUE
        is_vague |= self._size > 8 * SHORT and bool(self._mixture())
        if is_vague or one.weight + two.weight < _MOST_OF_IT * total:
            return self._mixture()
        return _pair(one, two)

    def _command(self) -> str:
        """An adventure's verb, which begins by asking for its object: "Open what?"."""
        match words_of(self._messages[0].subject) if self._messages else ():
            case (verb, "what") if self._messages[0].conditional:
                return f"handle_{verb}"
        return ""

    def _mixture(self) -> str:
        """It does many things, so it is named for what chooses among them."""
        if any(
            Kind.TEST in loop.kinds and loop.kinds & {Kind.ASK, Kind.READ_KEY}
            for loop in self._summary.loops
        ):
            return "handle_input"
        if self._in_game and self._found.is_random() and Kind.UPDATE in self._kinds:
            return "random_event"
        return ""

    def _by_incidentals(self) -> str:
        present = [kind for kind in _INCIDENTAL_LAST if kind in self._kinds]
        if self._summary.counters and set(present) <= {Kind.TEST}:
            verb = "next" if self._kinds == {Kind.UPDATE, Kind.TEST} else "loop_over"
            return f"{verb}_{self._variable(self._summary.counters[0])}"
        if not present:
            return ""
        order = [action.kind for action in self._summary.actions]
        chosen = [kind for kind in present[:2] if kind in _INCIDENTAL] or present[:1]
        return "_and_".join(map(self._incidental, sorted(chosen, key=order.index)))

    def _incidental(self, kind: Kind) -> str:
        match kind:
            case Kind.TEST:
                return self._checking()
            case Kind.COLOUR if len(keywords := self._summary.subjects(Kind.COLOUR)) == 1:
                return f"set_{keywords[0].lower()}"
            case Kind.OTHER:
                keyword = self._summary.subjects(Kind.OTHER)[0]
                return _OTHER_NAMES.get(keyword) or "_".join(words_of(keyword))
        return _INCIDENTAL_NAMES[kind]

    def _checking(self) -> str:
        if all(test.label for test in self._summary.of(Kind.TEST)):
            return "choose_at_random"
        return "check_" + self._found.listed(self._summary.subjects(Kind.TEST), "values")


def _pair(one: Activity, two: Activity) -> str:
    """Both activities, or one alone if its name says something and the other's would not."""
    options = (one.name, two.name), (one.name, two.short), (one.short, two.name)
    fitting = (
        halves
        for halves in options
        if len("_and_".join(halves)) <= _LONGEST_NAME and "_and_" not in " ".join(halves)
    )
    first, second = next(fitting, (one.short, two.short))
    for chief, other, half in (one, two, second), (two, one, first):
        if chief.name == "wait_for_key" and other.name in ("erase_characters", "beep"):
            return chief.name
        leads = _TELLING.match(chief.name) and (
            chief.weight >= other.weight or not chief.name.startswith("show_")
        )
        if leads and chief.name not in _VAGUE and half in _VAGUE:
            return chief.name
    if first in _VAGUE and second in _VAGUE:  # too long together, so the one that says more
        return next((a.name for a in (one, two) if a.name not in _VAGUE), f"{first}_and_{second}")
    return f"{first}_and_{second}"


def _answers_keys(loop: Loop) -> bool:
    changes = loop.kinds & {Kind.UPDATE, Kind.COMPUTE}
    shows = loop.kinds & {*SHOWING, Kind.PLOT, Kind.POKE}
    return loop.tells_keys_apart and Kind.ASK not in loop.kinds and bool(changes and shows)
