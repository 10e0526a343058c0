"""The name that is true of all that a routine does, if there is one.

A role, such as `play_game`, is a part that many programs have. An activity, such as `play_tune`,
is the one thing that a routine does. A routine that does several things has neither.
"""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from zxbas2py.naming import topics
from zxbas2py.naming.summary import ASSIGNING, DRAWING, Action, Kind, Summary
from zxbas2py.naming.variables import Variables
from zxbas2py.naming.words import first_clause, phrase, plain, whole_phrase, words_of

_FEW, _SHORT, _MIDDLING, _LONG = 4, 8, 20, 40  # actions
_PAGE, _LONGEST_HEADING = 30, 27  # words, and characters
# These go with any work, and name a routine only if it does nothing else.
_INCIDENTAL = Kind.TEST, Kind.CHANCE, Kind.CLEAR, Kind.SOUND, Kind.DELAY, Kind.WAIT
_INPUT = Kind.ASK, Kind.READ_KEY
_TEXT = Kind.SAY, Kind.SHOW


class Description:
    def __init__(self, summary: Summary, variables: Variables, kept: Container[str]) -> None:
        """`kept` has the variables that outlast the routine."""
        self._summary, self._own = summary, summary.own
        self._variables, self._in_game = variables, variables.in_game
        self._of, self._sure = summary.of, summary.sure
        self._messages = [a for a in summary.of(Kind.SAY) if not _asks_for_any_key(a)]
        self._sure_texts = [a.subject for a in self._messages if not a.conditional]
        spoken = summary.sure(Kind.SAY, Kind.ASK)
        self._spoken = [a.detail if a.kind is Kind.ASK else a.subject for a in spoken]
        self._captions = {action.detail for action in summary.of(Kind.SHOW)}
        self._text = plain(" ".join(action.subject for action in self._messages))
        self._work = [action for action in summary.actions if _is_work(action, kept)]

    def role(self) -> str:
        return (
            self._loop() or self._ending() or self._menu() or self._instructions() or self._life()
        )

    def activity(self) -> str:
        if self._mostly(Kind.ERASE, share=1) and self._sure(Kind.WAIT) or not self._work:
            return self._incidental() or self._data()
        name = self._data() or self._move() or self._question() or self._page() or self._status()
        return name or self._drawing() or self._event() or self._message()

    def first_words(self) -> str:
        """A name for a place in a routine, from the first thing that is asked or said there."""
        for action in self._of(Kind.ASK):
            return _asking(action.detail)
        return _named("show", words_of("".join(self._sure_texts[:1])))

    def _mostly(self, *kinds: Kind, share: float = 0.8) -> bool:
        return sum(action.kind in kinds for action in self._work) >= share * len(self._work) > 0

    # Roles

    def _loop(self) -> str:
        """A loop that takes the player's input and acts on it, if it is half of the routine."""
        summary = self._summary
        if any(self._loop_role(loop) == "play_game" for loop in summary.called_loops):
            return "run_game" if summary.loops or not self._own.sure(Kind.SAY) else ""
        large = (loop for loop in summary.loops if 2 * len(loop) >= len(summary.actions))
        return next(filter(None, map(self._loop_role, large)), "")

    def _loop_role(self, actions: list[Action]) -> str:
        loop = Summary(actions)
        keys, questions = loop.of(Kind.READ_KEY), loop.of(Kind.ASK)
        changed = loop.subjects(Kind.UPDATE)
        if len(changed) == 1 and changed[0][-1] == "$" and not (questions or loop.of(Kind.LOOK)):
            return "read_typed_text" if keys or loop.subjects(Kind.WAIT) else ""
        if not (self._in_game and len(actions) > 2 * _SHORT and changed[1:]):
            return ""
        if len(keys) > len(questions) and loop.of(*DRAWING):  # a menu clears, and changes nothing
            return "play_game" if loop.own.of(Kind.UPDATE) or not loop.own.of(Kind.CLEAR) else ""
        return "play_turns" if questions and not self._menu() else ""

    def _ending(self) -> str:
        sure = [*map(plain, self._spoken)]
        if self._of(Kind.UPDATE)[_FEW:] or len(self._text.split()) > 2 * _PAGE:
            return "end_game" if any(map(topics.GAME_OVER.match, sure[:1])) else ""
        is_brief = len(" ".join(sure).split()) < _PAGE
        if is_brief and any(map(topics.GAME_OVER.search, sure[:4])):
            return "show_game_over"
        if is_brief and any(map(topics.WIN.search, sure[:2])):
            return "show_win"
        if self._in_game and any(map(topics.AGAIN.search, sure)):
            return "ask_to_play_again" if topics.AGAIN.search(sure[0]) else "end_game"
        return ""

    def _menu(self) -> str:
        sure = self._sure_texts
        entries = sum(bool(topics.MENU_ENTRY.fullmatch(text)) for text in sure)
        is_help = topics.DIRECTIONS.search(plain(" ".join(sure)))  # it lists the controls
        if entries < 2 or len(sure) > 2 * entries + 2 or self._sure(Kind.ASK)[1:] or is_help:
            return ""
        takes_key = self._of(Kind.WAIT)[1:] or self._summary.subjects(Kind.WAIT)
        name = f"{self._heading()}_menu" if "menu" not in self._heading() else "menu"
        return f"{'run' if takes_key or self._of(*_INPUT) else 'show'}_{name.lstrip('_')}"

    def _instructions(self) -> str:
        text = plain(" ".join(self._spoken))
        if any("instruc" in plain(t) and topics.is_yes_or_no(t) for t in self._spoken):
            does_more = self._of(*ASSIGNING)[_SHORT:] or self._of(Kind.ASK)[2:]
            return "start_game" if does_more else "offer_instructions"
        if not self._mostly(*_TEXT, *DRAWING, share=0.7) or self._of(Kind.ASK)[1:]:
            return ""
        explains = len(set(topics.INSTRUCTIONS.findall(text))) > 1 or "instruc" in text
        if explains and len(text.split()) >= _PAGE and self._own.sure(Kind.SAY):
            return "show_instructions"
        return "show_title_screen" if topics.CREDITS.search(text) else ""

    def _life(self) -> str:
        lost = (a.subject for a in self._sure(Kind.UPDATE) if a.detail == "-" and not a.repeated)
        words = words_of(" ".join(map(self._variables.word, lost)))
        does_more = self._sure(*_INPUT) or self._summary.actions[_LONG:]
        return "lose_life" if topics.LIVES.intersection(words) and not does_more else ""

    # Activities

    def _data(self) -> str:
        if (tape := self._sure(Kind.TAPE)) and len(self._work) <= _SHORT + 3 * len(tape):
            return "save_to_tape" if tape[0].subject.startswith("SAVE") else "load_from_tape"
        if self._mostly(Kind.GRAPHIC, share=0.5):
            return "define_graphics"
        if self._of(Kind.POKE) and self._of(Kind.READ) and self._mostly(Kind.POKE, Kind.READ):
            return "poke_data"
        is_under_way = any(a.detail == "-" for a in self._of(Kind.UPDATE)) or self._of(Kind.LOOK)
        has_menu = any(map(topics.MENU_ENTRY.fullmatch, self._sure_texts))
        if is_under_way or has_menu or self._of(Kind.READ_KEY) or self._of(Kind.ASK)[2:]:
            return ""
        given = self._sure(Kind.SET, Kind.READ, Kind.COMPUTE, Kind.GRAPHIC)
        constants = {action.subject for action in given if action.kind is not Kind.COMPUTE}
        fewest = 2 if self._sure(Kind.CLEAR) and self._mostly(*ASSIGNING) else _FEW
        return "set_up" if len(constants) >= fewest and 2 * len(given) >= len(self._work) else ""

    def _move(self) -> str:
        """Little but steps of the row or the column at which something is printed."""
        ways, updates = self._variables.ways, self._own.of(Kind.UPDATE)
        steps = [action for action in updates if ways(action.subject) and not action.repeated]
        has_keys, is_random = self._of(Kind.READ_KEY), self._own.of(Kind.CHANCE)
        is_drawn = self._in_game and self._of(*DRAWING) or has_keys and steps == updates
        if not (steps and is_drawn) or 3 * len(steps) < 2 * len(updates) or self._sure_texts:
            return ""
        way, *others = {ways(action.subject).get(action.detail) for action in steps}
        if len({action.subject for action in steps}) > 2 or has_keys and is_random:
            return "move_sprites"
        if way and not others:
            return f"move_{way}" if has_keys else f"move_sprite_{way}"
        is_enemy = is_random and not self._own.of(Kind.SAY)
        return "move_by_keys" if has_keys else "move_enemy" if is_enemy else "move_sprite"

    def _question(self) -> str:
        """A key for each direction, or one question with what its answer leads to."""
        ways = set(topics.DIRECTIONS.findall(self._text))
        stored = [action for action in self._sure(Kind.WAIT, Kind.READ_KEY) if action.subject]
        if ways and len(ways) <= len(stored) > 1 and not self._of(Kind.UPDATE):
            return "redefine_keys"
        prompts = {action.detail for action in self._own.sure(Kind.ASK)}
        if self._own.of(Kind.READ_KEY, Kind.WAIT) and not prompts:
            prompts = {text for text in self._sure_texts if "?" in text}
        if len(prompts) != 1 or self._own.actions[_MIDDLING:] or self._own.sure(Kind.SAY)[_FEW:]:
            return ""
        return "" if self._own.sure(*ASSIGNING)[_FEW:] else _asking(*prompts)

    def _heading(self) -> str:
        """Its first text, if that heads the only page that it starts and is no sentence."""
        shown = [action for action in self._of(Kind.CLEAR, Kind.SAY) if not action.conditional]
        tops = [b for a, b in pairwise(shown) if a.kind is Kind.CLEAR and b.kind is Kind.SAY]
        if len(tops) != 1 or tops != self._messages[:1] or not tops[0].own:
            return ""
        title = tops[0].subject.partition(": ")[0]
        words = [word for word in words_of(title) if word not in ("the", "your")]
        is_sentence = {*title} & {*"?:"} or topics.SENTENCE.intersection(words) - {"of", "de"}
        is_long = len(title.strip()) > _LONGEST_HEADING or topics.MENU_ENTRY.fullmatch(title)
        return "" if is_sentence or is_long or title in self._captions else whole_phrase(words)

    def _page(self) -> str:
        verb, heading = "run" if self._own.of(*_INPUT) else "show", self._heading()
        return f"{verb}_{heading}_screen" if heading and not self._own.actions[2 * _LONG :] else ""

    def _status(self) -> str:
        words = [*dict.fromkeys(self._variables.word(a.subject) for a in self._of(Kind.SHOW))]
        is_brief = not (self._messages[len(words) + 1 :] or self._text.split()[4 * len(words) :])
        if not (words and is_brief and self._mostly(*_TEXT, Kind.ERASE)) or self._of(*_INPUT):
            return ""
        if not words[2:] and all(topics.NOUNS.intersection(w.split("_")) for w in words):
            return "show_" + "_and_".join(words)
        return "show_status" if words[1:] and self._in_game and self._messages else ""

    def _message(self) -> str:
        """A short sentence that is all that it does, or that announces what it does."""
        said = self._own.subjects(Kind.SAY)
        match words_of("".join(said[:1])), self._own.actions[:1]:
            case (verb, "what"), _:  # an adventure's command, which asks for its object
                return f"handle_{verb}"
            case _, [Action(Kind.SET, _, text, conditional=False)] if first_clause(text):
                return _named("handle", words_of(text)) if self._of(*_TEXT, *DRAWING) else ""
        sure = [text for text in said if text in self._sure_texts and text not in self._captions]
        is_small = not (self._of(*_INPUT) or self._own.actions[_MIDDLING:] or said[2 * len(sure) :])
        if not (sure and sure[0] == said[0] and is_small):
            return ""
        if topics.is_yes_or_no(sure[0]):
            return _asking(sure[0])
        verb = "show" if self._mostly(*_TEXT, *DRAWING) else "handle"
        return _named(verb, words_of(re.split(r"[.!:] ", " ".join(sure))[0]))

    def _drawing(self) -> str:
        is_timed = any(action.repeated for action in self._of(Kind.SOUND, Kind.DELAY))
        if is_timed or self._of(*_INPUT) or len(self._text.split()) > _PAGE // 2:
            return ""
        if self._mostly(Kind.ERASE, share=1):
            return "clear_screen" if self._sure(Kind.CLEAR) else "erase_area"
        if self._mostly(*DRAWING) and not (self._messages or self._sure(Kind.CLEAR)):
            is_small = self._mostly(Kind.SPRITE, Kind.ERASE) and not self._sure(Kind.SPRITE)[2:]
            return "draw_picture" if self._work[1:] and not is_small else ""
        is_screen = self._sure(Kind.CLEAR) or len(self._sure(*DRAWING)) >= _FEW
        only_counts = all(action.repeated for action in self._of(Kind.UPDATE))
        draws = self._mostly(*DRAWING, share=0.35) and only_counts
        return "draw_screen" if is_screen and draws else ""

    def _event(self) -> str:
        """Something that happens in a game, known by what sets it off or how it is announced."""
        first, updates = self._summary.actions[0], self._of(Kind.UPDATE)
        reacts = all(a.conditional or a.kind in (Kind.LOOK, Kind.COMPUTE) for a in self._work)
        if first.kind is Kind.CHANCE and first.own and reacts and self._messages[1:]:
            return "random_event"
        if first.kind is Kind.LOOK and reacts and self._in_game:
            return "check_for_hit"
        if first.kind is Kind.READ_KEY and updates and not (first.repeated or self._sure_texts):
            return "handle_keys"
        changed = Summary(updates or self._work).subjects(*ASSIGNING)
        if not changed or self._of(*_INPUT) or self._sure_texts and not self._of(Kind.SHOW):
            return ""
        if first.kind is Kind.CHANCE and not updates and all(map(self._variables.ways, changed)):
            return "pick_random_position"
        word = "" if changed[1:] or self._work[_SHORT:] else self._variables.word(changed[0])
        signs = {action.detail for action in updates}
        verb = "increase" if signs == {"+"} else "update" if updates else "set"
        return f"{verb}_{word}" if topics.NOUNS.intersection(word.split("_")) else ""

    def _incidental(self) -> str:
        if self._sure(Kind.WAIT):
            return "wait_for_key"
        if len(self._of(Kind.POKE, *ASSIGNING)) > 2 * len(self._of(Kind.SOUND, Kind.DELAY)):
            return ""
        if notes := self._sure(Kind.SOUND):
            return "play_tune" if notes[3:] or self._of(Kind.READ) else "play_sound"
        if self._sure(Kind.CLEAR):
            return "clear_screen"
        return "pause" if self._sure(Kind.DELAY) else ""


def _is_work(action: Action, kept: Container[str]) -> bool:
    """False for what any routine may do in passing, such as to set a working variable."""
    if action.kind in ASSIGNING:
        return action.subject in kept
    if action.kind is Kind.POKE:
        return action.repeated
    return action.kind not in _INCIDENTAL and not _asks_for_any_key(action)


def _asks_for_any_key(action: Action) -> bool:
    words = plain(action.subject) if action.kind is Kind.SAY else ""
    return len(words) < 40 and bool(topics.ANY_KEY.search(words))


def _asking(prompt: str) -> str:
    words = topics.topic(prompt)
    return "" if topics.SENTENCE.issuperset(words) else f"ask_{phrase(words)}"


def _named(verb: str, words: Sequence[str]) -> str:
    return f"{verb}_{name}" if (name := whole_phrase(words)) else ""
