"""A routine's actions, gathered into activities such as asking or drawing, each with a name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from zxbas2py.analysis.scopes import Scope
from zxbas2py.naming.summary import ASSIGNING, SHOWING, Action, Kind, Summary
from zxbas2py.naming.topics import ANY_KEY, INSTRUCTIONS, PAGE_OF_WORDS, plain, topic
from zxbas2py.naming.words import is_word, text_phrase

SHORT = 8  # statements
_WIDE = 224  # pixels: a box this wide goes round the screen
_VERBS = {Kind.READ_DATA: "read", Kind.PICK: "pick", Kind.COMPUTE: "compute", Kind.SET: "set"}
_TAPE_CONTENTS = {"DATA": "data", "CODE": "code", "SCREEN$": "screen"}


class Activity(NamedTuple):
    name: str
    short: str  # for one half of a name
    weight: float
    position: int  # of its first action


class Activities:
    def __init__(
        self, summary: Summary, variable: Callable[[str], str], scope: Scope, *, in_game: bool
    ) -> None:
        """`variable` gives the word for a variable."""
        self._summary, self._variable, self._scope = summary, variable, scope
        self._in_game, self._kinds = in_game, summary.kinds
        self.messages = [a for a in summary.of(Kind.SAY) if not ANY_KEY.search(plain(a.subject))]
        self.by_weight = sorted(self._find_activities(), key=lambda each: -each.weight)

    def _find_activities(self) -> Iterator[Activity]:
        summary = self._summary
        prompts = {action.label for action in summary.of(Kind.ASK)}
        groups: dict[Callable[[], tuple[str, str]], list[Action]] = {}
        namers: dict[tuple[Kind, str, bool], Callable[[], tuple[str, str]] | None] = {}
        for action in summary.actions:
            if (key := (action.kind, action.subject, action.repeated)) not in namers:
                namers[key] = self._namer(*key, prompts)
            if namer := namers[key]:
                groups.setdefault(namer, []).append(action)
        for namer, actions in groups.items():
            weight = sum(self._importance(action) * action.weight for action in actions)
            yield Activity(*namer(), weight, summary.actions.index(actions[0]))

    def _namer(
        self, kind: Kind, subject: str, repeated: bool, prompts: set[str]
    ) -> Callable[[], tuple[str, str]] | None:
        """The method that names the activity which such an action belongs to."""
        is_prompt = kind is Kind.SAY and any(
            prompt.endswith(subject) or prompt.startswith(f"{subject} ") for prompt in prompts
        )
        if kind is Kind.ASK or is_prompt:
            return self._asking
        if kind is Kind.SAY and ANY_KEY.search(plain(subject)):
            return self._waiting
        if kind is Kind.READ_DATA and self._kinds & {
            Kind.DEFINE_GRAPHICS,
            Kind.POKE,
            Kind.SOUND,
            Kind.PLOT,
        }:
            return None  # the DATA is what is poked, played or drawn
        if kind is Kind.POKE and Kind.MACHINE_CODE in self._kinds and not repeated:
            return self._calling_code  # it passes an argument
        if kind in ASSIGNING:
            return None if subject in self._summary.counters else self._assigning
        if kind is Kind.WAIT_FOR_KEY and subject:
            return self._waiting
        if kind in SHOWING:
            return self._showing
        return {
            Kind.PLOT: self._plotting,
            Kind.SOUND: self._sounding,
            Kind.READ_KEY: self._reading_keys,
            Kind.DEFINE_GRAPHICS: self._defining_graphics,
            Kind.POKE: self._poking,
            Kind.MACHINE_CODE: self._calling_code,
            Kind.TAPE: self._taping,
            Kind.PRINTER: self._printing,
        }.get(kind)

    def _importance(self, action: Action) -> float:
        """A question or a SAVE is what a routine is for. A beep or a working variable is not."""
        if action.kind in (Kind.ASK, Kind.TAPE, Kind.DEFINE_GRAPHICS, Kind.PRINTER):
            return 3
        if action.kind in ASSIGNING:
            return 1 if self._outlives(action.subject) else 0.3
        if action.kind in (Kind.SOUND, Kind.POKE, Kind.MACHINE_CODE) and not action.repeated:
            return 0.4
        return 2 if action.repeated and action.kind in (Kind.PICTURE, Kind.PLOT) else 1

    def _outlives(self, variable: str) -> bool:
        return variable in self._scope.fields or variable in self._scope.results

    def is_random(self) -> bool:
        """Does chance decide its first choice?"""
        picked = self._summary.subjects(Kind.PICK)
        return any(test.label or test.subject in picked for test in self._summary.of(Kind.TEST)[:1])

    def listed(self, variables: list[str], many: str) -> str:
        words = list(dict.fromkeys(map(self._variable, variables)))
        if len(words) > 3 or len("_".join(words)) > 20:
            return many
        if len(words) > 1:
            return f"{'_'.join(words[:-1])}_and_{words[-1]}"
        return words[0] if words else many

    def _asking(self) -> tuple[str, str]:
        questions = self._summary.of(Kind.ASK)
        topics = list(dict.fromkeys(filter(None, (topic(each.label) for each in questions))))
        if len(topics) == 1 and (len(questions) <= 2 or all(each.label for each in questions)):
            return f"ask_{topics[0]}", "ask_question" if len(topics[0]) > 14 else f"ask_{topics[0]}"
        if len(topics) == 2 and len(both := "_and_".join(topics)) < 30:
            return f"ask_{both}", "ask_questions"
        if topics[1:]:
            return "ask_questions", "ask_questions"
        variables = self._summary.subjects(Kind.ASK)
        short = "values" if variables[1:] else self._variable(variables[0])
        return f"ask_for_{self.listed(variables, 'values')}", f"ask_for_{short}"

    def _assigning(self) -> tuple[str, str]:
        summary = self._summary
        actions = [a for a in summary.of(*ASSIGNING) if a.subject not in summary.counters]
        actions = [a for a in actions if a.own] or actions
        actions = [a for a in actions if self._outlives(a.subject)] or actions
        variables = list(dict.fromkeys(action.subject for action in actions))
        kinds = {action.kind for action in actions}
        steps = {action.label for action in actions}
        if kinds == {Kind.UPDATE} and steps in ({"+"}, {"-"}):
            verb = "increase" if steps == {"+"} else "decrease"
        elif kinds == {Kind.SET} and steps == {"0"}:
            verb = "reset"
        elif Kind.UPDATE in kinds and Kind.READ_DATA not in kinds:
            verb = "update"
        else:
            verb = next(word for kind, word in _VERBS.items() if kind in kinds)
        if verb == "read":
            variables = list(dict.fromkeys(a.subject for a in actions if a.kind is Kind.READ_DATA))
        many = "data" if verb == "read" else "values" if verb == "pick" else "variables"
        if many == "variables" and variables[3:]:  # those with names stand for the rest
            worded = [name for name in variables if is_word(self._variable(name).split("_")[0])]
            variables = [name for name in worded if len(self._variable(name)) > 3] or variables
        if many == "variables" and self.listed(variables, many) == many:
            variables = _most_assigned(actions) or variables
        short = many if variables[1:] else self._variable(variables[0])
        return f"{verb}_{self.listed(variables, many)}", f"{verb}_{short}"

    def _showing(self) -> tuple[str, str]:
        summary = self._summary
        values = summary.subjects(Kind.SHOW)
        said = sum(action.weight for action in self.messages)
        drawn, erased = summary.weight(Kind.PICTURE), summary.weight(Kind.ERASE)
        if said and said * 3 >= drawn + summary.weight(Kind.SHOW):
            return self._saying()
        if summary.weight(Kind.SHOW) > drawn:
            short = self._variable(values[0]) if len(values) == 1 else "values"
            return f"show_{self.listed(values, 'values')}", f"show_{short}"
        if not drawn:
            return ("erase_characters", "erase") if erased else ("show_text", "show_text")
        if erased and all(action.repeated for action in summary.of(Kind.ERASE, Kind.PICTURE)):
            is_timed = self._kinds & {Kind.DELAY, Kind.SOUND}
            return ("animate", "animate") if is_timed else ("draw_and_erase", "redraw")
        if erased and drawn <= 2 * erased and Kind.CLEAR_SCREEN not in self._kinds:
            return "redraw", "redraw"
        if all(re.fullmatch(r"([-=_*])\1{4,}", each.subject) for each in summary.of(Kind.PICTURE)):
            return "draw_rule", "draw_rule"
        return ("draw_screen" if drawn > SHORT or said and drawn > 3 else "draw_characters"), "draw"

    def _saying(self) -> tuple[str, str]:
        summary, messages = self._summary, self.messages
        sure = [action for action in messages if not action.conditional]
        text = plain(" ".join(action.subject for action in sure))
        explains = "instruc" in text or len(set(INSTRUCTIONS.findall(text))) > 1
        if len(text.split()) >= PAGE_OF_WORDS and explains:
            return "show_instructions", "show_instructions"
        labelled = {
            action.label: action.subject for action in summary.of(Kind.SHOW) if action.label
        }
        if len(labelled) > 2 and len(labelled) * 2 > len(messages):
            name = "show_status" if self._in_game else "show_results"
            return name, name
        phrases = list(dict.fromkeys(text_phrase(action.subject) for action in sure or messages))
        if len(sure) * 3 < len(messages) and messages[1:]:
            if self.is_random():
                return "show_random_message", "show_message"
            tested = Counter(action.subject for action in summary.of(Kind.TEST) if action.subject)
            for name, count in tested.most_common(1):
                if count * 2 > tested.total():
                    return f"report_on_{self._variable(name)}", "report"
            return "show_messages", "report"
        if len(phrases) == 2 == len(labelled) and len(both := "_and_".join(phrases)) < 26:
            return f"show_{both}", "show_values"
        if not phrases[0]:
            return "show_message", "show_message"
        if not sure:
            return f"maybe_show_{phrases[0]}", "report"
        is_brief = len(phrases[0]) < 12
        return f"show_{phrases[0]}", f"show_{phrases[0]}" if is_brief else "show_message"

    def _plotting(self) -> tuple[str, str]:
        actions = self._summary.of(Kind.PLOT)
        keywords = Counter(action.subject for action in actions)
        many = len(actions) > 1 or actions[0].repeated
        if set(keywords) == {"CIRCLE"}:
            return "draw_circles" if many else "draw_circle", "draw"
        if set(keywords) <= {"PLOT", "UNPLOT"}:
            return "plot_points" if many else "plot_point", "plot"
        if "CIRCLE" not in keywords and (side := _box_side(self._summary.strokes)):
            name = "draw_border" if side >= _WIDE else "draw_box"
            return name, name
        if "CIRCLE" in keywords or keywords["DRAW"] > SHORT:
            return "draw_picture", "draw"
        return "draw_lines" if keywords["DRAW"] > 1 or actions[-1].repeated else "draw_line", "draw"

    def _sounding(self) -> tuple[str, str]:
        notes = self._summary.of(Kind.SOUND)
        if len(notes) > 3 or Kind.READ_DATA in self._kinds or notes[0].subject == "PLAY":
            return ("play_sounds" if all(n.conditional for n in notes) else "play_tune"), "beep"
        return ("play_sound" if notes[1:] or notes[0].repeated else "beep"), "beep"

    def _waiting(self) -> tuple[str, str]:
        name = "wait_for_key" if self._kinds & {Kind.WAIT_FOR_KEY, Kind.READ_KEY} else "ask_for_key"
        return name, name

    def _reading_keys(self) -> tuple[str, str]:
        name = "read_keys" if self._summary.of(Kind.READ_KEY)[1:] else "read_key"
        return name, name

    def _defining_graphics(self) -> tuple[str, str]:
        return "define_graphics", "define_graphics"

    def _poking(self) -> tuple[str, str]:
        settings = {action.subject for action in self._summary.of(Kind.POKE)}
        if len(settings) == 1 and "" not in settings:
            name = f"set_{settings.pop()}"
            return name, name
        return ("poke_data" if Kind.READ_DATA in self._kinds else "poke_memory"), "poke"

    def _calling_code(self) -> tuple[str, str]:
        return "call_machine_code", "call_code"

    def _taping(self) -> tuple[str, str]:
        keywords = self._summary.subjects(Kind.TAPE)
        keywords = [word for word in keywords if not word.startswith("VERIFY")] or keywords
        verbs = dict.fromkeys(word.split()[0].lower() for word in keywords)
        things = {_TAPE_CONTENTS.get(word.partition(" ")[2], "program") for word in keywords}
        verb = "_or_".join(verbs)
        thing = "program" if "program" in things else "_and_".join(sorted(things))
        return f"{verb}_{thing}", verb

    def _printing(self) -> tuple[str, str]:
        return "send_to_printer", "send_to_printer"


def _most_assigned(actions: list[Action]) -> list[str]:
    """The one or two variables that take at least half of the assignments, if any do."""
    counts = Counter(action.subject for action in actions)
    for number in 1, 2:
        chief = dict(counts.most_common(number))
        if min(chief.values()) > 1 and 2 * sum(chief.values()) >= len(actions):
            return list(chief)
    return []


def _box_side(strokes: list[tuple[float | None, ...]]) -> float:
    """The longer side, if the lines are one rectangle, or else 0."""
    steps = [(s[0], s[1]) for s in strokes if len(s) == 2 and s[0] is not None and s[1] is not None]
    if len(steps) != 4 or len(strokes) != 4 or any(x and y for x, y in steps):
        return 0
    is_closed = all(abs(sum(along)) <= 1 for along in zip(*steps, strict=True))
    return max(abs(x + y) for x, y in steps) if is_closed else 0
