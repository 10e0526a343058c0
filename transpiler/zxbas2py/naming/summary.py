"""What a routine does, as a list of actions. Names and docstrings are made from it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from zxbas2py.ir import cfg, nested, ops
from zxbas2py.ir.outline import Outline
from zxbas2py.naming.words import LINKING, first_clause, readable, words_of
from zxbas2py.syntax import tree
from zxbas2py.syntax.tree import Place
from zxruntime.language.keywords import KEYWORDS, Effect, words_that


class Kind(IntEnum):
    """The comments give each kind's subject and detail."""

    SAY = auto()  # a literal with words in it
    SHOW = auto()  # a printed variable, and the literal before it
    PICTURE = auto()  # printed characters that are not words
    SPRITE = auto()  # likewise, at a place that varies
    ERASE = auto()  # printed spaces
    PLOT = auto()
    CLEAR = auto()
    SOUND = auto()
    ASK = auto()  # the variable, and the prompt
    READ_KEY = auto()  # the variable that takes the key, if any
    WAIT = auto()  # for a key; likewise
    DELAY = auto()
    SET = auto()  # a variable that is dimensioned or given a constant, and the constant's text
    READ = auto()  # a variable that is given DATA
    COMPUTE = auto()  # a variable that is given any other new value
    UPDATE = auto()  # a variable whose new value comes from its old one; + or - for a constant step
    GRAPHIC = auto()
    POKE = auto()
    MACHINE_CODE = auto()
    TAPE = auto()  # the keyword
    TEST = auto()
    LOOK = auto()  # at the screen
    CHANCE = auto()  # a use of RND
    OTHER = auto()


ASSIGNING = Kind.SET, Kind.READ, Kind.COMPUTE, Kind.UPDATE
DRAWING = Kind.PICTURE, Kind.SPRITE, Kind.ERASE, Kind.PLOT
# The kind for a command, by the work in its keyword's record.
_BY_WORK = dict.fromkeys(("plot", "draw", "curve"), Kind.PLOT)
_BY_WORK |= {"beep": Kind.SOUND, "cls": Kind.CLEAR}
_LOOKING = words_that(Effect.LOOKS) - words_that(Effect.PEEKS)
_RANDOM = words_that(Effect.RANDOM) - words_that(Effect.FAILS)
_LONG_PAUSE = 10_000  # frames: nobody sits it out
_MOST_BORROWED = 150  # of a callee's actions


class Action(NamedTuple):
    kind: Kind
    subject: str
    detail: str
    place: Place | None
    conditional: bool  # it is inside a choice, or the routine may leave before it
    repeated: bool
    own: bool = True  # and not a callee's


@dataclass
class Summary:
    """A routine's actions in order, with those of the routines that it calls."""

    actions: list[Action] = field(default_factory=list)
    loops: list[list[Action]] = field(default_factory=list)  # the actions in each of its own
    called_loops: list[list[Action]] = field(default_factory=list)  # the largest of each callee

    def of(self, *kinds: Kind) -> list[Action]:
        return [action for action in self.actions if action.kind in kinds]

    def sure(self, *kinds: Kind) -> list[Action]:
        """The actions of these kinds that happen on every call."""
        return [action for action in self.of(*kinds) if not action.conditional]

    @property
    def own(self) -> "Summary":
        return Summary([action for action in self.actions if action.own])

    def subjects(self, *kinds: Kind) -> list[str]:
        return list(dict.fromkeys(action.subject for action in self.of(*kinds) if action.subject))


class Summaries:
    def __init__(self, outline: Outline, reads_keys: Callable[[tree.Node], bool]) -> None:
        self.dialect, self.reads_keys = outline.dialect, reads_keys
        numbered = zip(outline.places, outline.statements, strict=True)
        self.counting = {place for place, s in numbered if isinstance(s, tree.For | tree.Next)}
        self._known: dict[cfg.Routine, Summary] = {}

    def __getitem__(self, routine: cfg.Routine) -> Summary:
        if routine not in self._known:
            self._known[routine] = Summary()  # what a recursive call finds
            self._known[routine] = _Reader(self, routine).read(routine.body)
        return self._known[routine]

    def from_block(self, block: cfg.Block) -> Summary:
        """What is done from there on, up to the first choice, call or loop."""
        blocks = [block]
        for each in blocks:
            if type(each.exit) is cfg.Jump and each.successors[0] not in blocks:
                blocks += each.successors
        steps = [step for each in blocks for step in each.steps]
        return _Reader(self, cfg.Routine(block)).read(steps)


class _Reader:
    def __init__(self, summaries: Summaries, routine: cfg.Routine) -> None:
        self._summaries, self._routine = summaries, routine
        self._summary = Summary()
        self._actions = self._summary.actions
        self._place: Place | None = None
        self._in_choice = self._may_have_left = self._repeated = False
        self._last_text = ""  # an INPUT with no prompt of its own answers this

    def read(self, suite: Iterable[nested.Statement]) -> Summary:
        for statement in suite:
            self._statement(statement)
        return self._summary

    def _add(self, kind: Kind, subject: str = "", detail: str = "") -> None:
        conditional = self._in_choice or self._may_have_left
        action = Action(kind, subject, detail, self._place, conditional, self._repeated)
        self._actions.append(action)

    def _statement(self, statement: nested.Statement) -> None:
        in_choice, repeated, start = self._in_choice, self._repeated, len(self._actions)
        is_loop = isinstance(statement, nested.While | nested.For)
        match statement:
            case cfg.Step(place, step):
                self._place = place
                self._step(step)
            case nested.For(is_idle=True):
                self._add(Kind.DELAY)
                return
            case nested.If(_, test) | nested.While(_, test) if isinstance(test, tree.Expr):
                self._add(self._source(test) or Kind.TEST)
            case nested.If(_, nested.OutcomeTest(call)) | nested.While(_, nested.OutcomeTest(call)):
                self._call(call.callee)
            case cfg.Call(_, callee) | nested.Match(cfg.Call(_, callee)):
                self._call(callee)
            case nested.Match():
                self._add(Kind.TEST)
            case cfg.Transfer(_, callee, manner) if self._includes(callee, manner):
                self._call(callee)
        self._may_have_left |= isinstance(statement, cfg.Leave) and in_choice and not repeated
        self._in_choice |= isinstance(statement, nested.If | nested.Match)
        self._repeated |= is_loop
        for suite in nested.suites(statement):
            self.read(suite)
        self._in_choice, self._repeated = in_choice, repeated
        if is_loop:
            self._close_loop(start)

    def _includes(self, callee: cfg.Routine, manner: cfg.Manner) -> bool:
        """True for a GO SUB, and for a subroutine that runs on into later lines."""
        runs_on = self._routine.role is cfg.Role.SUBROUTINE and manner is cfg.Manner.TAIL
        is_later = callee.entry.place > self._routine.entry.place
        return manner is cfg.Manner.PUSH or runs_on and is_later

    def _close_loop(self, start: int) -> None:
        """A loop that reads the keys and changes nothing is a wait."""
        inside = self._actions[start:]
        if any(action.kind is Kind.UPDATE for action in inside):
            self._summary.loops.append(inside)
        else:
            waits = (a._replace(kind=Kind.WAIT) if a.kind is Kind.READ_KEY else a for a in inside)
            self._actions[start:] = waits

    def _call(self, callee: cfg.Routine) -> None:
        if callee.role is cfg.Role.TABLE:
            self._add(Kind.OTHER)
            return
        called, conditional = self._summaries[callee], self._in_choice or self._may_have_left
        self._summary.called_loops += sorted(called.loops + called.called_loops, key=len)[-1:]
        for kind, subject, detail, place, maybe, often, _ in called.actions[:_MOST_BORROWED]:
            maybe, often = maybe or conditional, often or self._repeated
            self._actions.append(Action(kind, subject, detail, place, maybe, often, own=False))

    def _source(self, root: tree.Node) -> Kind | None:
        """READ_KEY, MACHINE_CODE, LOOK or CHANCE, if a value comes from outside the program."""
        calls = [node for node in tree.walk(root) if isinstance(node, tree.Apply)]
        if any(map(self._summaries.reads_keys, calls)):
            return Kind.READ_KEY
        if calls and tree.usr_addresses(root):
            return Kind.MACHINE_CODE
        words = {call.function for call in calls}
        return Kind.LOOK if words & _LOOKING else Kind.CHANCE if words & _RANDOM else None

    def _step(self, step: tree.Statement) -> None:
        match step:
            case tree.Let(target, value) if self._place not in self._summaries.counting:
                self._let(tree.target_name(target), value)
            case tree.Dim(name) | ops.Preset(name):
                self._add(Kind.SET, name)
            case ops.Define() if not self._summary.of(Kind.GRAPHIC):  # several weigh as one
                self._add(Kind.GRAPHIC)
            case tree.Print("LPRINT"):
                self._add(Kind.OTHER)
            case tree.Print(_, items):
                self._print(items)
            case tree.Command("PAUSE", (tree.Number(frames),)) if not 0 < frames < _LONG_PAUSE:
                self._add(Kind.WAIT)
            case tree.Command("PAUSE" | "POKE" as keyword):
                self._add(Kind.POKE if keyword == "POKE" else Kind.DELAY)
            case tree.Command(keyword) if keyword in KEYWORDS:
                if KEYWORDS.get(keyword.split()[0], KEYWORDS[keyword]).token == "TAPE":
                    self._add(Kind.TAPE, keyword)
                elif kind := _BY_WORK.get("".join(KEYWORDS[keyword].work)) or self._source(step):
                    self._add(kind)

    def _let(self, name: str, value: tree.Expr) -> None:
        if isinstance(value, ops.Ask):
            prompt = "".join(self._texts(value.prompt))
            self._add(Kind.ASK, name, prompt if first_clause(prompt) else self._last_text)
            self._last_text = ""
        elif isinstance(value, ops.Read):
            self._add(Kind.READ, name)
        elif isinstance(value, ops.LoadedArray | ops.SavedTitle):
            self._add(Kind.TAPE, "SAVE" if isinstance(value, ops.SavedTitle) else "LOAD DATA")
        elif name in tree.names_in(value):
            if source := self._source(value):
                self._add(source)
            is_step = isinstance(value, tree.Binary) and isinstance(value.right, tree.Number)
            self._add(Kind.UPDATE, name, getattr(value, "operator", "") if is_step else "")
        elif source := self._source(value):
            is_plain = not any(isinstance(node, tree.Binary) for node in tree.walk(value))
            is_key = is_plain and source is Kind.READ_KEY
            self._add(source, name if is_key else "")
            if not is_key:
                self._add(Kind.COMPUTE, name)
        elif tree.names_in(value):
            self._add(Kind.COMPUTE, name)
        else:
            self._add(Kind.SET, name, "".join(self._texts([value])))

    def _texts(self, nodes: Iterable[tree.Node]) -> Iterator[str]:
        for node in nodes:
            match node:
                case tree.Text(text):
                    yield readable(text, self._summaries.dialect)
                case tree.Item("VALUE", parts):
                    yield from self._texts(parts)
                case tree.Binary("+", left, right):
                    yield from self._texts([left, right])

    def _print(self, items: tuple[tree.Item, ...]) -> None:
        """Signs beside words are only punctuation, and spaces only padding."""
        start, shapes, picture = len(self._actions), set(), Kind.PICTURE
        before = lead = ""  # the literal before a value, and the signs before a literal
        worded = [any(map(first_clause, self._texts([i]))) for i in items if i.kind == "VALUE"]
        labels_follow = worded[-1:] > worded[:1]  # as in PRINT p;" POINTS ";n;" LIVES"
        for item in items:
            match item.kind, item.arguments:
                case "VALUE", (value,) if first_clause(text := "".join(self._texts([value]))):
                    before = lead + text
                    goes_on = LINKING.intersection(words_of(self._last_text)[-1:])
                    self._last_text = f"{self._last_text} {before}" if goes_on else before
                    self._add(Kind.SAY, before)
                    before, lead = "" if labels_follow else before, ""
                case "VALUE", (tree.Text(shape),):
                    shapes.add(picture if shape.strip(" \n") else Kind.ERASE)
                    lead = readable(shape, self._summaries.dialect)
                case "VALUE", (value,) if before or not tree.is_string(value):
                    name = value.name if isinstance(value, tree.Variable) else ""
                    self._add(Kind.SHOW, name, before)
                    before = ""
                case "VALUE", (value,):
                    shapes.add(Kind.PICTURE if isinstance(value, tree.Variable) else picture)
                case (("AT" | "'"), _):
                    before = lead = ""
                    picture = Kind.SPRITE if tree.names_in(item) else Kind.PICTURE
        for kind in sorted(shapes) if len(self._actions) == start else ():
            self._add(kind)
