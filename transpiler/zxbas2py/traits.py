"""How the machines differ, as far as translating goes."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Traits:
    title: str
    counts_statements: bool  # a line has numbered statements
    clear_forgets_returns: bool
    report_for_lone_for: str  # when a FOR with no trips finds no NEXT
    endless_pause: int
    room: int  # bytes that arrays can surely fill
    frames: int  # the address whose PEEK moves a script's clock
    last_key: int  # the address whose PEEK is a wait
    variable_pointers: tuple[int, ...]  # VARS, E_LINE and the pointers above it
    free_memory: tuple[int, ...]  # the ROM routines that count it
    # The addresses at which a PEEK or POKE has nothing to do with the program's own bytes.
    neutral: tuple[range, ...]
    # The characters that Python puts in the same order as the machine does, against any other.
    ordered: str


_SPECTRUM = Traits(
    title="ZX Spectrum",
    counts_statements=True,
    clear_forgets_returns=True,
    report_for_lone_for="I",
    endless_pause=0,
    room=38000,
    frames=23672,
    last_key=23560,
    variable_pointers=(23627, 23641, 23649, 23651, 23653),
    free_memory=(7962,),
    neutral=(range(23627), range(23658, 23734), range(65368, 65536)),
    ordered="".join(map(chr, range(32, 94))),
)
TRAITS = {
    "spectrum": _SPECTRUM,
    "ts2068": replace(_SPECTRUM, title="Timex Sinclair 2068"),
    "zx81": Traits(
        title="ZX81",
        counts_statements=False,
        clear_forgets_returns=False,
        report_for_lone_for="0",
        endless_pause=40000,
        room=14000,
        frames=16436,
        last_key=16421,
        variable_pointers=(16400, 16404, 16410, 16412),
        free_memory=(),
        neutral=(range(8192), range(16418, 16423), range(16434, 16444)),
        ordered="",
    ),
}
