"""LOAD of a program: the next module of a tape, or the line at which a saved game goes on."""

from zxruntime.formats.lines import keyword_code, read_lines
from zxruntime.language.dialects import Dialect
from zxruntime.modules.module import Module
from zxruntime.modules.program import State
from zxruntime.running.lines import Lines
from zxruntime.values.reports import Unsupported


class NextModule(BaseException):
    """`zx.run` raises this to hand its module to the loader that is executing its file."""

    def __init__(self, module: Module) -> None:
        self.module = module


class ProgramLoader:
    def __init__(self, first: Module) -> None:
        self._first = first
        self.is_loading = False

    def load(self, index: int) -> Module:
        """The module of a further program. `index` counts from the one after the tape's first."""
        names = self._first.program.next_programs
        if index >= len(names):
            raise Unsupported("LOAD has reached a program on the tape that was not translated")
        module = self._execute(names[index])
        try:
            _ = module.image
        except ValueError as error:
            raise Unsupported(f"{module.name}: {error}") from None
        return module

    def _execute(self, name: str) -> Module:
        path = self._first.beside(name)
        try:
            code = self._first.load(path)
        except OSError:
            needed = f"LOAD needs the tape's next program, {name}"
            raise Unsupported(f"{needed}, which cannot be read: keep it beside the game") from None
        self.is_loading = True
        try:
            exec(code, {"__name__": "__main__", "__file__": path, "__loader__": self._first.loader})
        except NextModule as loaded:
            return loaded.module
        finally:
            self.is_loading = False
        raise Unsupported(f"the tape's next program, {name}, does not call zx.run")


def entry_state(module: Module, lines: Lines, line: int, dialect: Dialect) -> State | None:
    """The state for a saved game's line. A module has states for only some of its lines."""
    entry, remark = lines.number_from(line), bytes([keyword_code("REM", dialect)])
    for span, codes in read_lines(module.image.program, dialect):
        is_skipped = line <= span.number and (entry is None or span.number < entry)
        if is_skipped and not codes.startswith(remark):
            raise Unsupported(
                f"the saved game goes on at line {line}, where this module cannot be entered:"
                " translate the saved file instead"
            )
    return lines.state_from(line)
