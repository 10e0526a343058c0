"""Each step as one or a few simple Python statements."""

from itertools import count

from zxbas2py.analysis import arrays, literals
from zxbas2py.analysis.shapes import Shape
from zxbas2py.analysis.values import Arr, Kind
from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions
from zxbas2py.emit.numbers import loop_label, plain_number
from zxbas2py.emit.printing import Printing, item_name
from zxbas2py.ir import ops
from zxbas2py.syntax import tree
from zxruntime.language.keywords import KEYWORDS, Effect
from zxruntime.values.arrays import Array, StringArray
from zxruntime.values.strings import FixedString

_AUGMENTED = ("+", "-", "*", "/", "//", "%")
_STRING_LISTS: dict[object, str] = {True: "dim_rows", "characters": "dim_characters"}
_SMALL_ARRAY = 500  # bytes: too few to be the one that fills the memory


class Steps:
    def __init__(self, expressions: Expressions, guarded: set[tree.Expr]) -> None:
        self.graphics: dict[str, py.Assign] = {}  # the module's constants that hold pictures
        self._write, self._facts = expressions, expressions.facts
        self._effects = expressions.effects
        self._printing = Printing(expressions)
        self._guarded = guarded
        self._crowded = arrays.may_fill_memory(self._facts)
        self._saves = self._facts.outline.uses("SAVE", "SAVE LINE")
        items = self._facts.outline.data_items
        self._data_kinds = {self._facts.number(i).kind for i in items if not tree.is_string(i)}

    def write(self, statement: tree.Statement) -> py.Suite:
        hoisted = dict(self._write.hoisted)
        match statement:
            case tree.Let():
                suite = self._let(statement)
            case tree.Dim():
                suite = self._dim(statement)
            case tree.Print():
                suite = self._printing.statement(statement)
            case tree.Command():
                suite = self._command(statement)
            case ops.Define(letter=letter):
                define = py.helper("define", py.Constant(letter), self._graphic(statement))
                suite = [py.Evaluate(define)]
            case ops.Swap(first, second, to_first, to_second):
                assignment = self._write.subscripts.assignment
                a, x = assignment(first, self._write.value(to_first), to_first)
                b, y = assignment(second, self._write.value(to_second), to_second)
                suite = [py.Assign(py.Tuple([a, b]), py.Tuple([x, y]))]
            case ops.Evaluate(value):
                suite = [py.Evaluate(self._write.value(value))]
            case ops.Preset():
                suite = [self._preset(statement)]
            case ops.NextWithoutFor(name):
                suite = [py.Evaluate(py.helper("next_without_for", py.Constant(name)))]
        self._write.hoisted = hoisted
        return suite

    def _graphic(self, define: ops.Define) -> py.Name:
        """The constant that holds the picture. A letter's later pictures get numbered names."""
        rows = (f"{row:08b}".replace("0", ".").replace("1", "#") for row in define.rows)
        picture = py.helper("graphic", *map(py.Constant, rows))
        place = None if define.data_line is None else tree.Place(define.data_line)
        for number in count(1):
            name = f"GRAPHIC_{define.letter.upper()}" + (f"_{number}" if number > 1 else "")
            constant = py.Assign(py.Name(name), picture, place=place)
            if self.graphics.setdefault(name, constant).value == picture:
                break
        return py.Name(name)

    def _hoist(self, exprs: list[tree.Expr], stem: str) -> py.Suite:
        """Evaluate now whatever would otherwise be evaluated out of turn, or twice."""
        suite: py.Suite = []
        for expr in exprs:
            if self._effects.of(expr) & (Effect.ACTS | Effect.PEEKS):
                name = f"{stem}_{len(suite) + 1}"
                suite.append(py.Assign(py.Name(name), self._write.value(expr)))
                self._write.hoisted[expr] = name
        return suite

    def _discard(self, expr: tree.Expr) -> py.Statement:
        return py.Assign(py.Name("_"), self._write.value(expr))

    def _let(self, let: tree.Let) -> py.Suite:
        write, target, value = self._write, let.target, let.value
        subscripts = write.subscripts
        checks = self._must_check_first(target, value)
        twice = (checks or subscripts.repeats(target)) and self._effects.of(target) & Effect.ACTS
        in_turn = subscripts.is_written_in_order(target) or self._effects.can_swap(target, value)
        suite = self._hoist(_subscripts_of(target), "subscript") if twice or not in_turn else []
        if isinstance(value, ops.Ask):
            prompts, new = self._printing.ask(value, prompt_apart=checks or bool(suite))
            suite = prompts + suite
        else:
            new = self.assigned_value(target, value)
        if checks:
            suite.append(self._discard(target))
        if isinstance(value, ops.LoadedArray):
            return [*suite, py.Assign(write.variable(tree.target_name(target)), new)]
        return [*suite, self._augmented(*subscripts.assignment(target, new, value), let)]

    def assigned_value(self, target: tree.Expr, value: tree.Expr) -> py.Expr:
        if isinstance(value, ops.Read) and not value.is_string and self._reads_int(target):
            return py.helper("read_int")
        new = self._write.value(value)
        if value in self._guarded:
            return py.helper("checked_string" if tree.is_string(value) else "checked", new)
        if self._saves and isinstance(value, tree.Variable):
            shapes = self._write.shape(value.name), self._write.shape(tree.target_name(target))
            if shapes[0] is Shape.FIXED and shapes[1] in (Shape.SIMPLE, Shape.ARRAY):
                # A copy must not be saved as an array.
                return py.call("str", new)
        return new

    def _reads_int(self, target: tree.Expr) -> bool:
        if target in self._facts.whole_reads:
            return Kind.WHOLE not in self._data_kinds
        return self._data_kinds == {Kind.INT}

    def _must_check_first(self, target: tree.Expr, value: tree.Expr) -> bool:
        """True if it could show that BASIC finds the target before it evaluates the value."""
        if isinstance(target, tree.Variable) or not self._effects.of(target) & Effect.FAILS:
            return False
        effect, held = self._effects.of(value), self._facts.variables.get(target)
        if effect & (Effect.ACTS if self._facts.trapped else Effect.WAITS):
            return True  # an ON ERR handler would find that RND or READ had moved on
        # Otherwise it shows only if both fail, and only a sure fault is worth a line.
        if effect & Effect.FAILS and isinstance(target, tree.Element) and isinstance(held, Arr):
            pairs = zip(target.subscripts, held.sizes, strict=False)
            return any(not self._facts.number(s).limited(0.5, size.high + 0.5) for s, size in pairs)
        return False

    def _augmented(self, target: py.Expr, new: py.Expr, let: tree.Let) -> py.Assign:
        """`x += 1`. Only the last operation can be moved, unless the sum is of whole numbers."""
        if isinstance(new, py.Binary) and not self._effects.of(let.target) & Effect.ACTS:
            if new.left == target and new.operator in _AUGMENTED:
                return py.Assign(target, new.right, new.operator)
            if (rest := _added_to(target, new)) and self._write.is_plain(let.value):
                return py.Assign(target, rest, "+")
        return py.Assign(target, new)

    def _dim(self, dim: tree.Dim) -> py.Suite:
        write, facts = self._write, self._facts
        sizes, size = write.values(dim.sizes), arrays.array_bytes(dim, facts)
        lists = write.lists.get(dim.name)
        new: py.Expr
        if dim.name.endswith("$"):
            helper = _STRING_LISTS.get(lists, "StringArray" if sizes[1:] else "dim_string")
            new = py.helper(helper, *sizes)
        elif not lists:
            new = py.helper("Array", *sizes)
        elif sizes[1:] or size > arrays.room(facts) or not facts.number(dim.sizes[0]).is_int(1):
            new = py.helper("dim", *sizes)
        else:
            new = py.Binary(py.List([py.Constant(0)]), "*", write.shifted(dim.sizes[0], 1))
        suite: py.Suite = [py.Assign(write.variable(dim.name), new)]
        if isinstance(dim, ops.FilledDim):
            suite = [self._filled(dim, new)]
        if self._crowded and size > _SMALL_ARRAY:
            suite.append(py.Evaluate(py.helper("check_memory")))
        return suite

    def _filled(self, dim: ops.FilledDim, empty: py.Expr) -> py.Statement:
        target, values = self._write.variable(dim.name), self._write.values(dim.values)
        if isinstance(empty, py.Call) and py.helper_name(empty) != "dim":
            return _with_values(target, empty, values)
        unused: py.Expr = py.Constant(0)  # slot 0, as `zx.dim` makes it
        for size in map(literals.whole, reversed(dim.sizes[1:])):
            values = [py.List([unused, *values[i : i + size]]) for i in range(0, len(values), size)]
            unused = py.List([])
        return py.Assign(target, py.List([unused, *values]), filled=not dim.sizes[1:])

    def _preset(self, preset: ops.Preset) -> py.Statement:
        target, saved = self._write.variable(preset.name), preset.value
        if not isinstance(saved, Array | StringArray):
            return py.Assign(target, self._saved_item(saved))
        array = py.helper(type(saved).__name__, *map(py.Constant, saved.sizes))
        items = [item.rstrip(" ") if isinstance(item, str) else item for item in saved.values]
        if not any(items):
            return py.Assign(target, array)
        return _with_values(target, array, [self._saved_item(item) for item in items])

    def _saved_item(self, item: float | str | ops.LoopLabel) -> py.Expr:
        match item:
            case ops.LoopLabel():
                return loop_label(item.number)
            case FixedString():
                return py.helper("FixedString", py.Constant(item))
            case str():
                return py.Constant(item)
            case float() if self._write.exact:
                return py.helper("real", plain_number(item))
        return plain_number(item)

    def _command(self, command: tree.Command) -> py.Suite:
        write, effects = self._write, self._effects
        colours = [argument for item in command.items for argument in item.arguments]
        named = {item_name(item): item.arguments[0] for item in command.items}
        overridden = (c for c in colours if c not in named.values() and not effects.can_skip(c))
        suite = [self._discard(colour) for colour in overridden]
        if not all(effects.can_swap(c, operand) for c in colours for operand in command.arguments):
            suite += self._hoist(list(named.values()), "colour")
        if command.keyword == "LIST" and tree.usr_addresses(command):  # the screen is opened first
            suite.append(py.Evaluate(py.helper("print", end=py.Constant(""))))
        operands = self._operands(command)
        keywords = {name: write.value(value) for name, value in named.items()}
        call = py.helper(KEYWORDS[command.keyword].helper, *operands, **keywords)
        return [*suite, py.Evaluate(call)]

    def _operands(self, command: tree.Command) -> list[py.Expr]:
        write = self._write
        match command.keyword, command.arguments:
            case "RUN", _:
                return []
            case "DELETE", (tree.Span(first, last),):
                return [write.value(end) if end else py.Constant(None) for end in (first, last)]
            case "SAVE DATA", (title, tree.Variable(name)):
                return [write.value(title), write.variable(name), py.Constant(name)]
            case "SAVE LINE", (title, line):
                return [write.value(title), py.Keyword("line", write.value(line))]
            case "VERIFY CODE" | "VERIFY DATA", (title, *_):
                return [write.value(title)]
        return write.values(command.arguments)


def _with_values(target: py.Expr, array: py.Call, values: list[py.Expr]) -> py.Assign:
    array.arguments.append(py.Keyword("values", py.List(values)))
    return py.Assign(target, array, filled=True)


def _added_to(target: py.Expr, total: py.Expr) -> py.Expr | None:
    """`a - b`, if the total is `target + a - b`."""
    match total:
        case py.Binary(left, "+", right) if left == target:
            return right
        case py.Binary(left, "+" | "-" as sign, right) if rest := _added_to(target, left):
            return py.Binary(rest, sign, right)
    return None


def _subscripts_of(target: tree.Node) -> list[tree.Expr]:
    """The numbers that pick out the target, in the order of the text."""
    found: list[tree.Expr] = []
    for part in tree.children(target):
        assert isinstance(part, tree.Expr)
        is_number = not (isinstance(part, tree.Span) or tree.is_string(part))
        found += [part] if is_number else _subscripts_of(part)
    return found
