"""What the machines have in common, and what running a module needs from each."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from zxruntime.formats.image import Image
from zxruntime.language.charsets import Charset
from zxruntime.machines.host import Host, RunningProgram, Screen
from zxruntime.values.arithmetic import Arithmetic
from zxruntime.values.items import Item
from zxruntime.values.real import Real
from zxruntime.values.reports import Outcome, Unsupported

if TYPE_CHECKING:
    from zxruntime.values.evaluator import Environment, Evaluator

NAME_THE_ROM = "if you have the ROM, name it with --rom FILE"


class VariableStore(Protocol):
    """A module's variables, by their BASIC names."""

    def stored(self) -> dict[str, Any]:
        """Every variable that is set."""

    def set(self, values: Mapping[str, Any]) -> None:
        """Set variables that have been merged, or changed in memory."""

    def forget(self) -> None:
        """Remove every variable."""

    def function_arguments(self) -> dict[str, Any]:
        """The arguments of the innermost FN that is being evaluated."""


class PokeHandler(Protocol):
    """The receiver of POKEs that change the program or steer the ROM's interpreter."""

    def poked_program(self, offset: int) -> None:
        """A POKE has changed a byte of the program area."""

    def poked_next_line(self, byte: int, value: int) -> None:
        """A POKE has changed byte 0 or 1 of NXTLIN, the address of the line that runs next."""

    def poked_jump(self, line: int, statement: int) -> NoReturn:
        """A POKE of NSPPC makes the ROM go to a statement."""


class Running(RunningProgram, Protocol):
    """What a machine needs from the module that runs on it."""

    issue_2: bool  # the module declares that it expects an Issue 2 Spectrum
    code_sees_variables: bool  # the module declares them all
    returns: list[Any]  # the explicit GO SUB stack

    @property
    def scope(self) -> VariableStore: ...

    @property
    def pokes(self) -> PokeHandler: ...

    @property
    def answers(self) -> "Evaluator":
        """The evaluator for answers to INPUT."""

    def admits(self, answer: str) -> bool:
        """False, with a notice, if the answer names a variable that the module has not kept."""

    def call_code(self, address: int, a: int | None = None) -> int:
        """Run machine code as USR does, or with a value in register A. Gives BC as it returns."""

    def warn(self, text: str) -> None:
        """Tell the user that the running statement does not do all that it would on the machine."""

    def run_next_program(self, index: int) -> NoReturn:
        """LOAD has reached a further program on the tape; the first of them is number 0."""

    def resume(self, line: int | None, variables: Mapping[str, Any]) -> NoReturn:
        """LOAD has read a saved copy of this program: go on at the line with these variables."""


class CommandLine(Protocol):
    """The machine's screen at its prompt."""

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        """Draw what has been typed, in place of any report."""

    def close(self) -> None:
        """ENTER: clear the rows that the typing took."""

    def begin_command(self) -> None:
        """Clear what the ROM clears before it runs a direct command."""

    def print(self, item: Item) -> None:
        """Print an item of a PRINT. "\\n" ends the row."""

    def list_around(self, line: int | None) -> None:
        """The automatic listing, with this line as the current one if it is given."""

    def put_back(self, memory: bytes) -> None:
        """Undo a report and the typing that followed it."""


class Machine(Screen):
    """A computer, which `switch_on` resets for a restart."""

    kinds: tuple[str, ...]  # the names in `running.current` by which `zx.` functions find it
    charset: Charset
    helpers: Mapping[str, Any] = {}  # the `zx.` names; VAL uses those that `functions` lacks
    hertz = 3_500_000  # the processor's clock
    frame_rate = 50
    border = 7
    program_start: int  # the address of the first line
    seed_address: int  # of SEED
    break_code = "L"
    return_size = 3  # the bytes that a GO SUB takes
    code_ticks = 0  # the T-states that machine code has taken
    rom_sizes: tuple[int, ...]  # of a file that holds the machine's ROM
    rom = b""  # the user's own copy, if there is one
    has_player = False  # and not a script
    replays_player = False  # a script gives the keys that a player held

    host: Host
    running: Running
    arithmetic: Arithmetic

    def __init__(self) -> None:
        self.memory = bytearray(65536)  # never rebound, since machine code shares it
        self._warned: set[str] = set()

    @abstractmethod
    def switch_on(self, image: Image) -> None:
        """Start afresh with a program. `host`, `running` and `arithmetic` are already set."""

    @abstractmethod
    def replace_program(self, image: Image) -> None:
        """LOAD has read a further program. The tape, and memory outside the program, are kept."""

    @abstractmethod
    def program(self) -> bytes:
        """The program area, with whatever has been poked into it."""

    @abstractmethod
    def store_program(self, area: bytes) -> None:
        """A line has been typed. The screen and the variables are kept."""

    @abstractmethod
    def command_line(self) -> CommandLine: ...

    def functions(self) -> dict[str, Callable[..., Any]]:
        """For VAL: the functions that need the machine, by keyword."""
        return {"RND": self.rnd, "INKEY$": self.inkey, "PEEK": self.peek, "USR": self.usr}

    @abstractmethod
    def capacity(self) -> int:
        """The bytes that variables may fill. The program's own size is not counted."""

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def peek(self, address: float) -> int: ...

    @abstractmethod
    def poke(self, address: float, value: float) -> None: ...

    @abstractmethod
    def usr(self, address: float) -> int: ...

    @abstractmethod
    def inkey(self) -> str: ...

    @abstractmethod
    def copy(self) -> None: ...

    @abstractmethod
    def show_report(self, outcome: Outcome) -> None:
        """Print the outcome's report, which it must have, where the ROM does."""

    def abandon_statement(self) -> None:
        """ON ERR has trapped an error, perhaps in the middle of a PRINT."""

    def evaluator(
        self, names: "Environment", stand_ins: Mapping[str, Callable[..., Any]] | None = None
    ) -> "Evaluator":
        """An evaluator for this machine. `stand_ins` replace some of its functions."""
        from zxruntime.language.keywords import FUNCTIONS
        from zxruntime.values.evaluator import Evaluator

        helped = (k for k in FUNCTIONS.values() if k.helper in self.helpers)
        functions = {keyword.word: self.helpers[keyword.helper] for keyword in helped}
        functions |= {**self.functions(), **(stand_ins or {})}
        return Evaluator(self.dialect, self.arithmetic, functions, names)

    def encoded_variables(self) -> bytes:
        """The module's variables, as the machine's variables area would hold them."""
        from zxruntime.formats.variables import encode

        try:
            return encode(self.running.scope.stored(), self.dialect)
        except ValueError as error:
            raise Unsupported(f"the variables cannot be stored as bytes: {error}") from None

    def take_variables(self, before: bytes, after: bytes, *, may_add: bool = False) -> None:
        """Set the variables that a POKE or machine code has changed in the variables area."""
        from zxruntime.formats.variables import decode, encode

        try:
            old, new = decode(before, self.dialect), decode(after, self.dialect)
        except ValueError:
            return  # the area has been used for something else
        unchanged = {encode({name: value}, self.dialect) for name, value in old.items()}
        for name, value in new.items():
            if (may_add or name in old) and encode({name: value}, self.dialect) not in unchanged:
                self.running.scope.set({name: value})

    def rnd(self) -> float:
        memory, at = self.memory, self.seed_address
        seed = (memory[at] + memory[at + 1] * 256 + 1) * 75 % 65537 - 1
        memory[at], memory[at + 1] = seed & 255, seed >> 8
        return Real(seed / 65536) if self.arithmetic.exact else seed / 65536

    def warn_once(self, topic: str, text: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            self.running.warn(text)

    def encode(self, text: str) -> bytes:
        """The codes for text that is printed. A character that the machine lacks is named."""
        for character in text:
            if character not in self.charset.codes:
                lack = f"the {self.dialect.title} has no {character!r} (U+{ord(character):04X})"
                self.warn_once(character, f"{lack}, and prints ? in its place")
        return self.charset.encode(text)

    def warn_of_rom(self, address: int) -> None:
        """PEEK has read a part of the ROM that only the user's own copy could fill."""
        if not self.rom:
            self.warn_once("rom", f"PEEK {address} reads the ROM, and gives 0: {NAME_THE_ROM}")

    @abstractmethod
    def frames(self) -> int:
        """The low 16 bits of FRAMES, for RANDOMIZE. Reading them does not move a script's clock."""

    def word(self, address: int) -> int:
        return self.memory[address] | self.memory[address + 1] << 8

    def set_word(self, address: int, value: int) -> None:
        self.memory[address] = value & 255
        self.memory[address + 1] = value >> 8 & 255
