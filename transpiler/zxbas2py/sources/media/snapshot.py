"""The program in an emulator's snapshot, and the state that the ROM had reached in it."""

from dataclasses import dataclass

from zxbas2py.errors import TranslationError
from zxbas2py.sources.media.spectrum_memory import SpectrumMemory
from zxbas2py.sources.media.zx81_memory import ZX81Memory
from zxbas2py.sources.program import BasicProgram, lines_in
from zxbas2py.sources.spelling import summary
from zxruntime.formats.snapshots import Snapshot
from zxruntime.formats.state import MachineState
from zxruntime.language.dialects import TS2068, ZX81, Dialect

_MACHINE_CODE = (
    "this is a snapshot of a machine-code program, with no BASIC to translate: "
    "use an emulator to play it"
)
_INCONSISTENT = (
    "the snapshot's system variables describe no BASIC program: it holds machine code, "
    "or was taken just as the ROM was moving its variables"
)


def _before_go_sub(state: MachineState, dialect: Dialect) -> MachineState:
    """A GO SUB that has stacked its return, but has not yet jumped, starts again without it."""
    if state.place and state.returns:
        line, statement = state.place
        own = (line, statement + 1) if dialect.counts_statements else (line + 1, 1)
        if state.returns[-1] == own and state.returns.count(own) == 1:
            return state._replace(returns=state.returns[:-1])
    return state


@dataclass(frozen=True)
class SnapshotFile:
    snapshot: Snapshot
    name: str

    def programs(self, dialect: Dialect | None) -> list[BasicProgram]:
        snapshot = self.snapshot
        memory = ZX81Memory(snapshot) if snapshot.is_zx81 else SpectrumMemory(snapshot)
        # A Spectrum's program can be given to a TS2068, but not with the Spectrum's memory.
        if dialect not in (None, memory.dialect):
            advice = ": write it to a tape first, with -o FILE.tap" if dialect is TS2068 else ""
            raise TranslationError(
                f"this is a snapshot of a {memory.dialect.title}, "
                f"but the machine was given as {dialect.name}"
                + ("" if memory.dialect is ZX81 else advice)
            )
        in_machine_code = memory.in_machine_code()
        stored = memory.program() if memory.holds_basic() else b""
        if not (lines := lines_in(stored, memory.dialect)):
            if in_machine_code:
                raise TranslationError(_MACHINE_CODE)
            if memory.holds_basic():
                raise TranslationError("the snapshot holds no BASIC program")
            raise TranslationError(_INCONSISTENT)
        state = _before_go_sub(memory.state(), memory.dialect)
        program = BasicProgram(
            self.name,
            memory.dialect,
            lines,
            stored,
            from_tape=True,
            variables=state.variables,
            system=state.system,
            state=state,
            in_machine_code=in_machine_code,
        )
        return [program]

    def contents(self) -> list[str]:
        [program] = self.programs(None)
        doing = "idle"
        if program.in_machine_code:
            doing = "running machine code"
        elif program.state and program.state.place:
            doing = "running line {}:{}".format(*program.state.place)
        return [f"{summary(1, program)} (a snapshot, {doing})"]
