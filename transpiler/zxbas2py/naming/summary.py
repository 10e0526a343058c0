"""What a routine does, as a list of actions, for a description to be made from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from zxbas2py.ir import cfg, nested, ops
from zxbas2py.ir.outline import Outline
from zxbas2py.naming.words import breaks_off, first_clause, readable, words_of
from zxbas2py.syntax import tree
from zxruntime.machines.spectrum import sysvars


class Kind(IntEnum):
    """Each with its subject, if it has one."""

    SAY = auto()  # the text, which has words in it
    SHOW = auto()  # the variable whose value is printed
    PICTURE = auto()  # characters that are not words, if they are a literal
    ERASE = auto()
    MOVE_CURSOR = auto()
    SCROLL = auto()
    PLOT = auto()  # the keyword
    CLEAR_SCREEN = auto()
    COLOUR = auto()  # the keyword
    SOUND = auto()
    ASK = auto()  # the variable, and as its label the prompt
    READ_KEY = auto()  # the variable that takes the key
    WAIT_FOR_KEY = auto()  # likewise
    DELAY = auto()
    SET = auto()  # the variable, which is given a constant or is dimensioned
    COMPUTE = auto()  # the variable
    UPDATE = auto()  # the variable, whose new value comes from its old one
    PICK = auto()  # the variable, which is given a random value
    READ_DATA = auto()  # the variable
    DEFINE_GRAPHICS = auto()  # the letter
    POKE = auto()  # the system variable's name
    MACHINE_CODE = auto()
    TAPE = auto()  # the keyword
    PRINTER = auto()
    TEST = auto()  # the variable
    LOOK = auto()  # at the screen
    STOP = auto()
    OTHER = auto()  # the keyword


ASSIGNING = Kind.SET, Kind.COMPUTE, Kind.UPDATE, Kind.PICK, Kind.READ_DATA
SHOWING = Kind.SAY, Kind.SHOW, Kind.PICTURE, Kind.ERASE


class Action(NamedTuple):
    kind: Kind
    subject: str = ""
    # For ASK and SHOW, the text before it. For UPDATE, the sign of a fixed step. For SET, "0" if
    # the value is 0 or empty, or else its text. For TEST, "RND" if it is left to chance.
    label: str = ""
    weight: float = 1  # in statements
    conditional: bool = False  # it is inside a choice
    guarded: bool = False  # the routine may leave before it
    repeated: bool = False
    own: bool = True  # and not a callee's


class Loop(NamedTuple):
    kinds: set[Kind]
    weight: float
    tells_keys_apart: bool  # and does not just look for one that ends it


@dataclass
class Summary:
    actions: list[Action] = field(default_factory=list)
    calls: list[cfg.Routine] = field(default_factory=list)
    goes_to: list[cfg.Routine] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)  # of its FOR loops
    loops: list[Loop] = field(default_factory=list)  # the others, and any that reads the keys
    called_loops: list[Loop] = field(default_factory=list)  # those of its callees
    # The variables in its ATs, each with the ways that it moves as it rises and as it falls.
    coordinates: dict[str, tuple[str, str]] = field(default_factory=dict)
    reads: dict[str, None] = field(default_factory=dict)  # the variables, in order
    rows: set[float | None] = field(default_factory=set)  # of its ATs; None if one is computed
    strokes: list[tuple[float | None, ...]] = field(default_factory=list)  # its DRAWs' operands
    keys: dict[cfg.Routine, set[str]] = field(default_factory=dict)  # that lead to each routine

    def of(self, *kinds: Kind) -> list[Action]:
        """Its own first."""
        found = [action for action in self.actions if action.kind in kinds]
        return sorted(found, key=lambda action: not action.own)

    @property
    def kinds(self) -> set[Kind]:
        return {action.kind for action in self.actions}

    def weight(self, *kinds: Kind) -> float:
        return sum(action.weight for action in self.actions if action.kind in kinds)

    def subjects(self, *kinds: Kind) -> list[str]:
        return list(dict.fromkeys(action.subject for action in self.of(*kinds) if action.subject))


_COMMANDS = {
    word: kind
    for words, kind in (
        ("CLS", Kind.CLEAR_SCREEN),
        ("SCROLL", Kind.SCROLL),
        ("INK,PAPER,FLASH,BRIGHT,INVERSE,OVER,BORDER", Kind.COLOUR),
        ("PLOT,UNPLOT,DRAW,CIRCLE", Kind.PLOT),
        ("BEEP,PLAY,SOUND", Kind.SOUND),
        ("COPY,LLIST", Kind.PRINTER),
    )
    for word in words.split(",")
}
_WAITING = {Kind.READ_KEY, Kind.WAIT_FOR_KEY, Kind.DELAY, Kind.TEST}
_GRAPHICS_AREA = range(65368, 65536)
_DIRECTIONS = ("down", "up"), ("right", "left")
_LONG_PAUSE = 10_000  # frames: nobody sits it out
_CALL_WEIGHT = 3  # the most that a callee's statements count for, however many they are
_MOST_BORROWED = 60  # of a callee's actions
_MOST_JOINED = 30  # routines that a subroutine runs on into


class Summaries:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._known: dict[cfg.Routine, Summary] = {}

    def __getitem__(self, routine: cfg.Routine) -> Summary:
        if routine not in self._known:
            self._known[routine] = Summary()  # what a recursive call finds
            reader = _Reader(self, self._outline)
            reader.suite(routine.body)
            if routine.role is cfg.Role.SUBROUTINE:
                reader.run_on(routine)
            self._known[routine] = reader.summary
        return self._known[routine]

    def from_block(self, block: cfg.Block) -> Summary:
        """What is done from there on, up to the first choice, call or loop."""
        reader, blocks = _Reader(self, self._outline), [block]
        for each in blocks:
            reader.suite(list(each.steps))
            if type(each.exit) is cfg.Jump and each.successors[0] not in blocks:
                blocks += each.successors
        return reader.summary


class _Reader:
    def __init__(self, summaries: Summaries, outline: Outline) -> None:
        self._summaries, self._dialect = summaries, outline.dialect
        self.summary = Summary()
        self._conditional = self._guarded = self._repeated = False
        self._key = ""  # the one that the innermost choice has tested for
        self._graphics: set[str] = set()  # the variables that hold the address of a graphic
        self._tails: list[cfg.Routine] = []
        self._last_text = ""  # an INPUT with no prompt of its own answers this
        self._lead_in = ""  # the row before that text, if the text finishes its sentence
        self._row_is_open = False  # and if its PRINT did not end the row, a value follows it

    def run_on(self, subroutine: cfg.Routine) -> None:
        """A call of a subroutine also runs what it passes control on to. A jump back leaves it."""
        for count, part in enumerate(self._tails):
            if count < _MOST_JOINED and part.entry.place > subroutine.entry.place:
                self._conditional = bool(self.summary.kinds & {Kind.TEST, Kind.READ_KEY, Kind.LOOK})
                self.suite(part.body)

    def suite(self, suite: list[nested.Statement]) -> None:
        for statement in suite:
            self._statement(statement)

    def _add(self, kind: Kind, subject: str = "", label: str = "", weight: float = 1) -> None:
        setting = self._conditional, self._guarded, self._repeated
        self.summary.actions.append(Action(kind, subject, label, weight, *setting))

    def _statement(self, statement: nested.Statement) -> None:
        conditional, repeated = self._conditional, self._repeated
        start = len(self.summary.actions)
        match statement:
            case cfg.Step(_, step):
                self._step(step)
            case cfg.Call():
                self._call(statement.callee)
            case nested.If(_, test) | nested.While(_, test) if test:
                self._test(test.call if isinstance(test, nested.OutcomeTest) else test)
            case nested.Match(exit):
                self._test(exit if isinstance(exit, cfg.Call) else exit.line)
            case nested.For(each):
                self.summary.counters.append(each.loop.name)
                self._note_address(each.loop.name, each.loop.first)
            case nested.Delay():
                self._add(Kind.DELAY)
            case nested.Leave(cfg.Halt()):
                self._add(Kind.STOP)
            case nested.Leave(cfg.Transfer() as transfer):
                self._transfer(transfer)
        self._guarded |= isinstance(statement, nested.Leave) and conditional and not repeated
        self._conditional |= isinstance(statement, nested.If | nested.Match)
        self._repeated |= isinstance(statement, nested.While | nested.For)
        key = self._key
        for position, suite in enumerate(nested.suites(statement)):
            if isinstance(statement, nested.If):
                self._key = "" if position else _key_in(statement.test)
            self.suite(suite)
        self._key = key
        self._conditional, self._repeated = conditional, repeated
        if isinstance(statement, nested.While | nested.For):
            self._close_loop(statement, start)

    def _close_loop(self, loop: nested.While | nested.For, start: int) -> None:
        inside = self.summary.actions[start:]
        kinds = {action.kind for action in inside}
        if isinstance(loop, nested.For) and loop.is_idle:
            del self.summary.actions[start:]
            self._add(Kind.DELAY)
        elif Kind.READ_KEY in kinds and kinds <= _WAITING:
            del self.summary.actions[start:]
            self._add(Kind.WAIT_FOR_KEY, max(a.subject for a in inside if a.kind is Kind.READ_KEY))
        elif isinstance(loop, nested.While) or Kind.READ_KEY in kinds:
            reads = [a for a in inside if a.kind is Kind.READ_KEY]
            keeps_key = any(
                a.subject for a in inside if a.kind in (Kind.READ_KEY, Kind.WAIT_FOR_KEY)
            )
            weight = sum(action.weight for action in inside)
            self.summary.loops.append(Loop(kinds, weight, keeps_key or len(reads) > 1))

    def _transfer(self, transfer: cfg.Transfer) -> None:
        callee = transfer.callee
        if transfer.manner is cfg.Manner.PUSH:
            self._call(callee)
        elif transfer.line:
            self._test(transfer.line)
        elif transfer.manner is cfg.Manner.TAIL and callee not in self._tails:
            self._tails.append(callee)
        following = transfer.then if transfer.manner is cfg.Manner.PUSH else callee
        if following and following.role is not cfg.Role.TABLE:
            self.summary.goes_to.append(following)
            self.summary.keys.setdefault(following, set()).add(self._key)

    def _call(self, callee: cfg.Routine) -> None:
        if callee.role is cfg.Role.TABLE:
            self._add(Kind.OTHER, "GO SUB")
            return
        self.summary.calls.append(callee)
        self.summary.keys.setdefault(callee, set()).add(self._key)
        called = self._summaries[callee]
        self.summary.strokes += called.strokes[:_MOST_BORROWED]
        borrowed = called.actions[:_MOST_BORROWED]
        scale = min(1, _CALL_WEIGHT / (sum(action.weight for action in borrowed) or 1))
        if callee.role is cfg.Role.PART:  # it was cut out of this routine, and is as much its work
            scale = 1
        self.summary.called_loops += (called.loops + called.called_loops)[:_MOST_BORROWED]
        self.summary.actions += (
            Action(
                action.kind,
                action.subject,
                action.label,
                weight=action.weight * scale,
                conditional=action.conditional or self._conditional,
                guarded=action.guarded or self._guarded,
                repeated=action.repeated or self._repeated,
                own=False,
            )
            for action in borrowed
        )

    def _test(self, test: tree.Expr | cfg.Call) -> None:
        if isinstance(test, cfg.Call):
            self._call(test.callee)
        elif not self._reads_outside(test):
            self._note_counters(tree.names_in(test))
            chance = "RND" if "RND" in _functions(test) else ""
            self._add(Kind.TEST, next(_variables(test), ""), chance)

    def _reads_outside(self, node: tree.Node, into: str = "") -> bool:
        """Note a read of the keys or the screen, or a call of machine code."""
        functions = _functions(node)
        if functions & {"INKEY$", "IN", "STICK"} or self._peeks_key(node):
            self._add(Kind.READ_KEY, into)
        elif tree.usr_addresses(node):
            self._add(Kind.MACHINE_CODE)
        elif functions & {"SCREEN$", "ATTR", "POINT"}:
            self._add(Kind.LOOK, into)
        else:
            return False
        return True

    def _peeks_key(self, node: tree.Node) -> bool:
        peeks = (n for n in tree.walk(node) if isinstance(n, tree.Apply) and n.function == "PEEK")
        return any(_number(peek.arguments[0]) == self._dialect.last_key_address for peek in peeks)

    def _step(self, step: tree.Statement) -> None:
        read = step.value if isinstance(step, tree.Let) else step
        self.summary.reads.update(dict.fromkeys(_variables(read)))
        match step:
            case tree.Let(target, value):
                self._let(tree.target_name(target), value)
            case tree.Dim(name) | ops.Preset(name):
                self._add(Kind.SET, name)
            case ops.Define(letter):
                self._add(Kind.DEFINE_GRAPHICS, letter)
            case tree.Print("LPRINT"):
                self._add(Kind.PRINTER)
            case tree.Print(_, items):
                self._print(items)
            case tree.Command():
                self._command(step)

    def _note_counters(self, names: Iterable[str]) -> None:
        """A FOR that is not a Python `for` shows itself by its limit."""
        limits = (name for name in sorted(names) if name.endswith(ops.LoopPart.LIMIT.value))
        self.summary.counters += (limit.partition("_")[0] for limit in limits)

    def _note_address(self, name: str, value: tree.Expr) -> None:
        if self._is_graphic(value):
            self._graphics.add(name)

    def _is_graphic(self, address: tree.Expr) -> bool:
        is_letter = "USR" in _functions(address) and not tree.usr_addresses(address)
        is_known = bool(self._graphics & tree.names_in(address))
        return is_letter or is_known or _base(address) in _GRAPHICS_AREA

    def _let(self, name: str, value: tree.Expr) -> None:
        self._note_address(name, value)
        if isinstance(value, ops.Ask):
            prompt = " ".join(self._texts(value.prompt))
            printed = self._lead_in + self._last_text
            self._add(Kind.ASK, name, prompt if first_clause(prompt) else printed)
            self._lead_in = self._last_text = ""
        elif isinstance(value, ops.Read):
            self._add(Kind.READ_DATA, name)
        elif isinstance(value, ops.LoadedArray | ops.SavedTitle):
            self._add(Kind.TAPE, "SAVE" if isinstance(value, ops.SavedTitle) else "LOAD DATA")
        elif "_" in name:  # a FOR's limit, or a flag that a pass has made
            self._note_counters([name])
        elif name in tree.names_in(value):
            self._reads_outside(value, name)
            self._add(Kind.UPDATE, name, _fixed_step(name, value))
        elif "RND" in _functions(value):
            self._add(Kind.PICK, name)
        elif not self._reads_outside(value, name):
            is_constant = not tree.names_in(value) and "PEEK" not in _functions(value)
            text = " ".join(self._texts([value]))
            is_blank = _number(value) == 0 or isinstance(value, tree.Text) and not value.value
            self._add(Kind.SET if is_constant else Kind.COMPUTE, name, "0" if is_blank else text)

    def _texts(self, nodes: Iterable[tree.Node]) -> Iterator[str]:
        for node in nodes:
            match node:
                case tree.Text(text):
                    yield readable(text, self._dialect)
                case tree.Item("VALUE", parts):
                    yield from self._texts(parts)
                case tree.Binary("+" | "AND" as sign, left, right):
                    yield from self._texts([left, right] if sign == "+" else [left])

    def _print(self, items: tuple[tree.Item, ...]) -> None:
        """One PRINT weighs the same, however many things it shows."""
        found: list[tuple[Kind, str, str]] = []
        label = self._last_text if self._row_is_open else ""
        for item in items:
            if item.kind in ("AT", "'"):
                label = ""
            if item.kind == "AT":
                for operand, ways in zip(item.arguments, _DIRECTIONS, strict=True):
                    self.summary.coordinates.update((name, ways) for name in _variables(operand))
                self.summary.rows.add(_number(item.arguments[0]))
            if item.kind != "VALUE":
                continue
            (value,) = item.arguments
            text = " ".join(self._texts([value]))
            if first_clause(text):
                found.append((Kind.SAY, text, ""))
                label = text
            elif isinstance(value, tree.Text):
                shape = value.value.strip(" \n")
                found.append((Kind.PICTURE if shape else Kind.ERASE, shape, ""))
            elif "CHR$" in _functions(value) or not (name := next(_variables(value), "")):
                found.append((Kind.PICTURE if tree.is_string(value) else Kind.SHOW, "", ""))
            else:
                found.append((Kind.SHOW, name, label if isinstance(value, tree.Variable) else ""))
                label = ""
        # Signs beside words or values are only punctuation, and spaces only padding.
        worded = [each for each in found if each[0] in (Kind.SAY, Kind.SHOW)]
        drawn = [each for each in found if each[0] is Kind.PICTURE and not each[1].isascii()]
        found = worded + drawn if worded else found
        for kind, subject, before in found:
            self._add(kind, subject, before, 1 / len(found))
        if not found:
            self._add(Kind.ERASE if any(item.kind == "," for item in items) else Kind.MOVE_CURSOR)
        else:
            goes_on = label and breaks_off(self._last_text)
            self._lead_in = f"{self._last_text} " if goes_on else ""
            self._last_text, self._row_is_open = label, items[-1].kind in (";", ",")

    def _command(self, command: tree.Command) -> None:
        keyword, operands = command.keyword, command.arguments
        if keyword == "DRAW":
            self.summary.strokes.append(tuple(map(_signed, operands)))
        if keyword == "PAUSE":
            frames = _number(operands[0])
            endless = frames is not None and (frames == 0 or frames >= _LONG_PAUSE)
            self._add(Kind.WAIT_FOR_KEY if endless else Kind.DELAY)
        elif keyword == "POKE":
            self._poke(operands[0])
        elif keyword.startswith(("SAVE", "LOAD", "VERIFY", "MERGE")):
            self._add(Kind.TAPE, keyword)
        elif tree.usr_addresses(command):
            self._add(Kind.MACHINE_CODE)
        else:
            self._add(_COMMANDS.get(keyword, Kind.OTHER), keyword)

    def _poke(self, address: tree.Expr) -> None:
        base = _base(address)
        if not self._dialect.has_colour:
            self._add(Kind.POKE)
        elif self._is_graphic(address):
            letters = (node.value for node in tree.walk(address) if isinstance(node, tree.Text))
            self._add(Kind.DEFINE_GRAPHICS, "".join(words_of(next(letters, "")))[:1])
        elif sysvars.DISPLAY_FILE <= base < sysvars.ATTRIBUTES + 24 * 32:
            self._add(Kind.PICTURE)
        else:
            self._add(Kind.POKE, _SETTINGS.get(base, ""))


_SETTINGS = {sysvars.CHARS: "font", sysvars.CHARS + 1: "font", sysvars.FLAGS2: "caps_lock"}


def _number(expr: tree.Expr) -> float | None:
    return expr.value if isinstance(expr, tree.Number) else None


def _base(address: tree.Expr) -> int:
    numbers = (node.value for node in tree.walk(address) if isinstance(node, tree.Number))
    return int(max(numbers, default=0))


def _signed(expr: tree.Expr) -> float | None:
    match expr:
        case tree.Apply("-", (tree.Number(value),)):
            return -value
    return _number(expr)


def _key_in(test: object) -> str:
    match test:
        case tree.Binary("=", _, tree.Text(key)) if len(key) == 1 and key.isascii():
            return key.lower() if key.isalpha() else ""
        case tree.Binary("OR", left):
            return _key_in(left)
    return ""


def _functions(node: tree.Node) -> set[str]:
    return {found.function for found in tree.walk(node) if isinstance(found, tree.Apply)}


def _variables(node: tree.Node) -> Iterator[str]:
    for found in tree.walk(node):
        if isinstance(found, tree.Variable | tree.Element) and "_" not in found.name:
            yield found.name


def _fixed_step(name: str, value: tree.Expr) -> str:
    match value:
        case tree.Binary("+" | "-" as sign, tree.Variable(stepped), tree.Number()):
            return sign if stepped == name else ""
    return ""
