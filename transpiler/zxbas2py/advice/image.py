"""What a module must carry of its file: the bytes that the program can see, or a ZX81's state."""

from zxbas2py.advice.self_editing import may_edit_itself, may_poke_lines
from zxbas2py.analysis.facts import Facts
from zxbas2py.analysis.values import rounded
from zxbas2py.sources.program import BasicProgram
from zxbas2py.syntax import tree
from zxruntime.formats.image import Image
from zxruntime.language.keywords import Effect, words_that
from zxruntime.machines.zx81 import layout
from zxruntime.machines.zx81.saved_state import SavedState

_HIGHEST_START = 27000  # of a program, on any machine, with room for what follows it
_SEEING = words_that(Effect.READS_PROGRAM)
# The system variables that a program can PEEK without seeing itself, and that SavedState lacks.
_UNLISTED = layout.S_TOP, layout.COORDS
_SHOWING = words_that(Effect.WAITS | Effect.LOOKS | Effect.DRAWS | Effect.JUMPS | Effect.ENDS)


def image_for(program: BasicProgram, facts: Facts) -> Image | SavedState:
    outline, state = facts.outline, facts.entry.state
    statements = facts.reached_statements.values()
    items = (item for row in outline.data.values() for item in row)
    nodes: list[tree.Node] = [
        node
        for part in (*statements, *outline.functions.values(), *items)
        for node in tree.walk(part)
        if isinstance(node, tree.Apply | tree.Command)
    ]
    called = (facts.number(address) for node in nodes for address in tree.usr_addresses(node))
    runs_code = facts.capturable or any(address.constant != 0 for address in called)  # 0 resets
    words = {node.keyword for node in nodes if isinstance(node, tree.Command)}
    reads_tape = runs_code or not words.isdisjoint(words_that(Effect.LOADS))
    sees_itself = runs_code or _sees_itself(nodes, len(program.stored), facts)
    # The runtime needs the lines to tell what a POKE changes, or to print through a REM's code.
    sees_itself = sees_itself or may_edit_itself(facts, program) or may_poke_lines(facts, program)
    image = Image(
        program=program.stored if sees_itself else b"",
        system=state.system,
        display=state.display,
        tape=program.tape if reads_tape else (),
        memory=state.memory,
        border=state.border if state.memory else 0,
    )
    if image.system and not any(image._replace(system=b"", display=b"")):
        return _as_saved_state(image, nodes, facts) or image
    return image


def _sees_itself(nodes: list[tree.Node], size: int, facts: Facts) -> bool:
    # A POKE sees nothing, but a ZX81's screen lies wherever its program ends.
    screen_moves = not facts.outline.dialect.counts_statements
    harmless: set[tree.Node] = set()
    for node in nodes:
        match node:
            case tree.Apply("PEEK", (address,)) if screen_moves and _is_print_position(address):
                harmless.update(tree.walk(address))
            case tree.Apply("PEEK", (address,)):
                if node not in harmless and not _is_neutral(address, facts):
                    return True
            case tree.Command("POKE", (address, _)):
                if screen_moves and not _is_neutral(address, facts):
                    return True
            case tree.Command("CLEAR", (ramtop,)):  # report M, if the program is in the way
                if facts.number(ramtop).low < _HIGHEST_START + size:
                    return True
            case tree.Apply(word) | tree.Command(word) if word in _SEEING:
                return True
    return False


def _is_print_position(address: tree.Expr) -> bool:
    """True for `PEEK 16398+256*PEEK 16399`, by which a ZX81 game looks at the screen."""
    return sorted(_peeks_added(address)) == [(layout.DF_CC, 1), (layout.DF_CC + 1, 256)]


def _peeks_added(total: tree.Expr) -> list[tuple[float, float]]:
    """Each term of a sum as a PEEK's address and its factor. Any other term gives (0, 0)."""
    match total:
        case tree.Binary("+", left, right):
            return _peeks_added(left) + _peeks_added(right)
        case tree.Binary("*", tree.Number(by), rest) | tree.Binary("*", rest, tree.Number(by)):
            return [(address, factor * by) for address, factor in _peeks_added(rest)]
        case tree.Apply("PEEK", (tree.Number(address),)):
            return [(address, 1)]
    return [(0, 0)]


def _is_neutral(address: tree.Expr, facts: Facts) -> bool:
    match address:
        case tree.Apply("USR", (name,)) | tree.Binary("+", tree.Apply("USR", (name,))):
            if tree.is_string(name):
                return True
    found = rounded(facts.number(address))
    return any(found.within(area[0], area[-1]) for area in facts.outline.dialect.neutral_addresses)


def _as_saved_state(image: Image, nodes: list[tree.Node], facts: Facts) -> SavedState | None:
    """A ZX81's image as plain arguments, or None if the program could tell the difference."""
    for node in nodes:
        match node:
            case tree.Apply("PEEK", (address,)) if not _is_print_position(address):
                if any(rounded(facts.number(address)).limited(at, at + 1) for at in _UNLISTED):
                    return None
    saved, is_hidden = SavedState.of(image), _clears_screen_first(facts)
    if is_hidden:
        saved = saved._replace(screen=(), cursor=(0, 0))
    try:
        rebuilt = saved.image()
    except ValueError:
        return None
    if not image.display:
        return saved
    same_screen = is_hidden or _screen(rebuilt) == _screen(image)
    printer = layout.PR_CC - layout.VERSN
    return saved if same_screen and rebuilt.system[printer] == image.system[printer] else None


def _screen(image: Image) -> tuple[bytes, int]:
    """The display file, and the print position within it."""
    start, position = (
        int.from_bytes(image.system[address - layout.VERSN :][:2], "little")
        for address in (layout.D_FILE, layout.DF_CC)
    )
    return image.display, position - start


def _clears_screen_first(facts: Facts) -> bool:
    """True if CLS wipes the saved screen before the program can use it or stop."""
    outline, index, seen = facts.outline, facts.entry.first, set()
    while index < outline.end and index not in seen:
        seen.add(index)
        match outline.statements[index]:
            case tree.Command("CLS"):
                return True
            case _ if (target := outline.jump_target(index)) is not None:
                index = target
            case tree.Rem() | tree.Let(tree.Variable(), tree.Number() | tree.Text()):
                index += 1
            case tree.Command(keyword, ()) if keyword and keyword not in _SHOWING:
                index += 1
            case _:
                break
    return False
