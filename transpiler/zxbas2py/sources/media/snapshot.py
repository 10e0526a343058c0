"""The program in an emulator's snapshot, and the state that the ROM had reached in it."""

from zxbas2py.errors import TranslationError
from zxbas2py.sources.media.spectrum_memory import SpectrumMemory
from zxbas2py.sources.media.zx81_memory import ZX81Memory
from zxbas2py.sources.program import BasicProgram, Contents, lines_in
from zxbas2py.sources.spelling import summary
from zxruntime.formats.snapshots import read_snapshot
from zxruntime.formats.state import MachineState
from zxruntime.language.dialects import TS2068, Dialect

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


def read(data: bytes, name: str, dialect: Dialect | None) -> Contents | None:
    """None for a file of another kind."""
    try:
        if not (snapshot := read_snapshot(data)):
            return None
    except ValueError as error:
        raise TranslationError(str(error)) from None
    memory = ZX81Memory(snapshot) if snapshot.is_zx81 else SpectrumMemory(snapshot)
    # A Spectrum's program can be given to a TS2068, but not with the Spectrum's memory.
    if dialect not in (None, memory.dialect):
        could_run = dialect is TS2068 and not snapshot.is_zx81
        raise TranslationError(
            f"this is a snapshot of a {memory.dialect.title}, but the machine was given as "
            f"{dialect.name}{': write it to a tape first, with -o FILE.tap' if could_run else ''}"
        )
    in_machine_code = memory.in_machine_code()
    stored = memory.program() if memory.holds_basic() else b""
    if not (lines := lines_in(stored, memory.dialect)):
        fault = "the snapshot holds no BASIC program" if memory.holds_basic() else _INCONSISTENT
        raise TranslationError(_MACHINE_CODE if in_machine_code else fault)
    state = _before_go_sub(memory.state(), memory.dialect)
    program = BasicProgram(
        name,
        memory.dialect,
        lines,
        stored,
        from_tape=True,
        variables=state.variables,
        system=state.system,
        state=state,
        in_machine_code=in_machine_code,
    )
    in_basic = "running line {}:{}".format(*state.place) if state.place else "idle"
    doing = "running machine code" if in_machine_code else in_basic
    return Contents([program], [f"{summary(1, program)} (a snapshot, {doing})"])
