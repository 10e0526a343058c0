"""The name that is true of all that a routine does, if there is one.

A role, such as `play_game`, is a part that many programs have. An activity, such as `play_tune`,
is the one thing that a routine does. A routine that does several things has neither.
"""

import re
from collections.abc import Callable, Container, Sequence

from zxbas2py.naming import topics
from zxbas2py.naming.summary import ASSIGNING, DRAWING, Action, Kind, Summary
from zxbas2py.naming.words import first_clause, plain, whole_phrase, words_of

_FEW, _SHORT, _LONG = 4, 8, 40  # actions
_PAGE = 30  # words
# These go with any work, and name a routine only if it does nothing else.
_INCIDENTAL = Kind.TEST, Kind.CHANCE, Kind.CLEAR, Kind.SOUND, Kind.DELAY, Kind.WAIT
_INPUT = Kind.ASK, Kind.READ_KEY
_TEXT = Kind.SAY, Kind.SHOW


class Description:
    def __init__(
        self, summary: Summary, word: Callable[[str], str], kept: Container[str], in_game: bool
    ) -> None:
        """`word` says what a variable holds. `kept` has the variables that outlast the routine."""
        self._summary, self._word, self._in_game = summary, word, in_game
        self._of, self._sure = summary.of, summary.sure
        self._messages = [a for a in summary.of(Kind.SAY) if not _asks_for_any_key(a)]
        self._sure_texts = [a.subject for a in self._messages if not a.conditional]
        self._captions = {action.detail for action in summary.of(Kind.SHOW)}
        self._text = plain(" ".join(action.subject for action in self._messages))
        self._work = [action for action in summary.actions if _is_work(action, kept)]

    def role(self) -> str:
        return _first(self._loop, self._ending, self._menu, self._instructions, self._life)

    def activity(self) -> str:
        if self._mostly(Kind.ERASE, share=1) and self._sure(Kind.WAIT) or not self._work:
            return self._incidental() or self._data()
        activities = self._data, self._keys, self._question, self._status, self._message
        return _first(*activities, self._drawing, self._event)

    def first_words(self) -> str:
        """A name for a place in a routine, from the first thing that is asked or said there."""
        for action in self._of(Kind.ASK):
            return _named("ask", topics.topic(action.detail))
        return _named("show", words_of("".join(self._sure_texts[:1])))

    def _mostly(self, *kinds: Kind, share: float = 0.8) -> bool:
        return sum(action.kind in kinds for action in self._work) >= share * len(self._work) > 0

    def _holds(self, variable: str, nouns: frozenset[str]) -> bool:
        return not nouns.isdisjoint(self._word(variable).split("_"))

    # Roles

    def _loop(self) -> str:
        """A loop that takes the player's input and acts on it, if it is half of the routine."""
        summary = self._summary
        if any(self._loop_role(loop) == "play_game" for loop in summary.called_loops):
            return "run_game"
        large = (loop for loop in summary.loops if 2 * len(loop) >= len(summary.actions))
        return next(filter(None, map(self._loop_role, large)), "")

    def _loop_role(self, actions: list[Action]) -> str:
        loop = Summary(actions)
        keys, questions = loop.of(Kind.READ_KEY), loop.of(Kind.ASK)
        changed = loop.subjects(Kind.UPDATE)
        grows_text = any(a.subject[-1] == "$" and a.detail == "+" for a in loop.of(Kind.UPDATE))
        if grows_text and not (changed[2:] or questions or loop.of(Kind.LOOK, Kind.PLOT)):
            return "read_typed_text" if keys or loop.subjects(Kind.WAIT) else ""
        if not (self._in_game and len(actions) > 2 * _SHORT and changed[1:]):
            return ""
        if len(keys) > len(questions) and loop.of(*DRAWING):
            return "play_game"
        return "play_turns" if questions and not self._menu() else ""

    def _ending(self) -> str:
        if self._of(Kind.UPDATE)[_FEW:] or len(self._text.split()) > 2 * _PAGE:
            return ""
        said = self._of(Kind.SAY, Kind.ASK)
        sure = [plain(_text_of(action)) for action in said if not action.conditional]
        is_brief = len(" ".join(sure).split()) < _PAGE
        if is_brief and any(map(topics.GAME_OVER.search, sure[:4])):
            return "show_game_over"
        if self._in_game and any(map(topics.AGAIN.search, sure)):
            return "ask_to_play_again" if topics.AGAIN.search(sure[0]) else "end_game"
        return ""

    def _menu(self) -> str:
        sure = self._sure_texts
        entries = sum(bool(topics.MENU_ENTRY.fullmatch(text)) for text in sure)
        if entries < 2 or len(sure) > 2 * entries + 2 or self._sure(Kind.ASK)[1:]:
            return ""
        if topics.DIRECTIONS.search(plain(" ".join(sure))):  # it lists the controls
            return ""
        takes_key = self._of(Kind.WAIT)[1:] or self._summary.subjects(Kind.WAIT)
        return "run_menu" if takes_key or self._of(*_INPUT) else "show_menu"

    def _instructions(self) -> str:
        sure = [_text_of(action) for action in self._sure(Kind.SAY, Kind.ASK)]
        text, is_brief = plain(" ".join(sure)), not self._of(Kind.UPDATE, Kind.COMPUTE)[_FEW:]
        if is_brief and any("instruc" in plain(t) and topics.is_yes_or_no(t) for t in sure):
            return "offer_instructions"
        if not self._mostly(*_TEXT, *DRAWING, share=0.7) or self._of(Kind.ASK)[1:]:
            return ""
        explains = len(set(topics.INSTRUCTIONS.findall(text))) > 1 or "instruc" in text
        if explains and len(text.split()) >= _PAGE:
            return "show_instructions"
        return "show_title_screen" if topics.CREDITS.search(text) else ""

    def _life(self) -> str:
        if self._sure(*_INPUT) or self._summary.actions[_LONG:]:
            return ""
        losses = (a for a in self._sure(Kind.UPDATE) if a.detail == "-" and not a.repeated)
        return "lose_life" if any(self._holds(a.subject, topics.LIVES) for a in losses) else ""

    # Activities

    def _data(self) -> str:
        if (tape := self._sure(Kind.TAPE)) and len(self._work) <= _SHORT:
            verb, _, thing = tape[0].subject.lower().rstrip("$").partition(" ")
            if any(other.subject != tape[0].subject for other in tape):
                return "save_to_tape" if verb == "save" else "load_from_tape"
            return f"{verb}_{'program' if thing in ('', 'line') else thing}"
        if self._mostly(Kind.GRAPHIC, share=0.5):
            return "define_graphics"
        is_under_way = any(a.detail == "-" for a in self._of(Kind.UPDATE)) or self._of(Kind.LOOK)
        if is_under_way or self._of(Kind.READ_KEY) or self._of(Kind.ASK)[2:]:
            return ""
        if any(map(topics.MENU_ENTRY.fullmatch, self._sure_texts)):  # the variables serve a menu
            return ""
        given = self._sure(Kind.SET, Kind.READ, Kind.COMPUTE, Kind.GRAPHIC)
        constants = {action.subject for action in given if action.kind is not Kind.COMPUTE}
        if len(constants) >= _FEW and 2 * len(given) >= len(self._work):
            return "set_up"
        is_fresh = len(constants) > 1 and self._sure(Kind.CLEAR) and self._mostly(*ASSIGNING)
        return "set_up" if is_fresh else ""

    def _keys(self) -> str:
        ways = set(topics.DIRECTIONS.findall(self._text))
        stored = [action for action in self._sure(Kind.WAIT, Kind.READ_KEY) if action.subject]
        if ways and len(ways) <= len(stored) > 1 and not self._of(Kind.UPDATE):
            return "redefine_keys"
        reads = [action for action in self._sure(Kind.READ_KEY) if not action.repeated]
        if not reads or reads[0] not in self._summary.actions[:2] and not reads[2:]:
            return ""
        if any(not action.conditional for action in self._messages) or not self._of(Kind.UPDATE):
            return ""
        return "move_by_keys" if self._of(Kind.ERASE) and not self._messages else "handle_keys"

    def _question(self) -> str:
        """A single question, with little more than its lead-in and tests of the answer."""
        prompts = {action.detail for action in self._of(Kind.ASK)}
        if self._of(Kind.READ_KEY, Kind.WAIT) and not prompts:
            prompts = {text for text in self._sure_texts if "?" in text}
        others = [a for a in self._work if a.kind not in (*_TEXT, Kind.ERASE, Kind.SET, *_INPUT)]
        if len(prompts) != 1 or others[_FEW:] or self._messages[_FEW:]:
            return ""
        return _named("ask", topics.topic(*prompts)) if self._sure(Kind.ASK, Kind.SAY) else ""

    def _status(self) -> str:
        shown = self._of(Kind.SHOW)
        if not shown or not self._mostly(*_TEXT, Kind.ERASE) or self._of(*_INPUT):
            return ""
        if len(self._messages) > len(shown) + 1 or len(self._text.split()) > 5 * len(shown):
            return ""
        word, *others = {action.subject and self._word(action.subject) for action in shown}
        if others:
            return "show_status" if self._in_game and self._messages else ""
        return f"show_{word}" if topics.NOUNS.intersection(word.split("_")) else ""

    def _message(self) -> str:
        """A message that is short enough to be the name, or a page under a heading."""
        sure = list(dict.fromkeys(self._sure_texts))
        if not sure or sure[0] in self._captions or self._of(Kind.ASK):
            return ""
        if self._mostly(Kind.SAY, Kind.ERASE) and all(a.subject in sure for a in self._messages):
            sentence = re.split(r"[.!] ", " ".join(sure))[0]
            if name := _named("show", words_of(sentence)):
                return name
        heading, first = topics.noun(words_of(sure[0])), self._of(Kind.CLEAR, Kind.SAY)[0]
        is_page = first.kind is Kind.CLEAR and self._mostly(*_TEXT, *DRAWING)
        return f"show_{heading}_screen" if heading and is_page and sure[1:] else ""

    def _drawing(self) -> str:
        timed = self._of(Kind.SOUND, Kind.DELAY)
        is_timed = any(action.repeated for action in timed) or timed[2:]
        if is_timed and self._of(Kind.LETTER) and self._mostly(Kind.LETTER, *DRAWING, share=1):
            return "print_slowly"
        if self._of(*_INPUT) or len(self._text.split()) > _PAGE // 2:
            return ""
        is_large = self._sure(Kind.CLEAR) or self._sure(*DRAWING)[_SHORT:] or self._summary.loops
        if self._mostly(*DRAWING, *_TEXT) and self._mostly(*DRAWING, share=0.5):
            if is_timed:
                return "animate" if self._of(Kind.ERASE) else ""
            if self._mostly(Kind.ERASE, share=1):
                return "clear_screen" if self._sure(Kind.CLEAR) else "erase_area"
            if self._mostly(Kind.SPRITE, Kind.ERASE, share=1) and not is_large:
                return "draw_sprite"
            if not (self._messages or self._sure(Kind.CLEAR)):
                return "draw_picture" if self._work[1:] else ""
        is_screen = self._sure(Kind.CLEAR) or len(self._sure(*DRAWING)) >= _FEW
        only_counts = all(action.repeated for action in self._of(Kind.UPDATE))
        draws = self._mostly(*DRAWING, share=0.35) and only_counts
        return "draw_screen" if is_screen and draws and not is_timed else ""

    def _event(self) -> str:
        """Something that happens in a game, known by what sets it off or how it is announced."""
        summary = self._summary
        first, updates = summary.actions[0], self._of(Kind.UPDATE)
        reacts = all(a.conditional or a.kind in (Kind.LOOK, Kind.COMPUTE) for a in self._work)
        if first.kind is Kind.CHANCE and first.own and reacts and self._messages[1:]:
            return "random_event"
        if first.kind is Kind.LOOK and reacts and self._in_game:
            return "check_for_hit"
        match updates:
            case [Action(_, name, "+", conditional=False)] if self._holds(name, topics.SCORES):
                return "" if self._of(*_INPUT) else "increase_score"
        own = [action for action in summary.actions if action.own]
        for action in own[:2]:
            if action.kind is Kind.SET and not action.conditional and first_clause(action.detail):
                return _named("handle", words_of(action.detail))
        return ""

    def _incidental(self) -> str:
        if self._sure(Kind.WAIT):
            return "wait_for_key"
        if self._of(Kind.POKE, *ASSIGNING) and not self._of(Kind.SOUND, Kind.DELAY):
            return ""
        if notes := self._sure(Kind.SOUND):
            return "play_tune" if notes[3:] or self._of(Kind.READ) else "play_sound"
        if self._sure(Kind.CLEAR):
            return "clear_screen"
        return "pause" if self._sure(Kind.DELAY) else ""


def _first(*rules: Callable[[], str]) -> str:
    return next(filter(None, (rule() for rule in rules)), "")


def _is_work(action: Action, kept: Container[str]) -> bool:
    """False for what any routine may do in passing, such as to set a working variable."""
    if action.kind in ASSIGNING:
        return action.subject in kept
    if action.kind is Kind.POKE:
        return action.repeated
    return action.kind not in _INCIDENTAL and not _asks_for_any_key(action)


def _text_of(action: Action) -> str:
    return action.detail if action.kind is Kind.ASK else action.subject


def _asks_for_any_key(action: Action) -> bool:
    words = plain(action.subject) if action.kind is Kind.SAY else ""
    return len(words) < 40 and bool(topics.ANY_KEY.search(words))


def _named(verb: str, words: Sequence[str]) -> str:
    phrase = re.sub("_[ysjo]_n$", "", whole_phrase(words))  # as in "MORE (Y/N)"
    return f"{verb}_{phrase}" if phrase else ""
