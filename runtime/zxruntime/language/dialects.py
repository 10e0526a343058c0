"""A record for each dialect: every way in which the machines' BASICs differ.

Code takes a `Dialect` and tests the attribute that matters. A dialect's name is only for the public
edges: flags, records and the module that a translation imports.
"""

from typing import NamedTuple

from zxruntime.language import charsets


class Dialect(NamedTuple):
    """The defaults are the Spectrum's."""

    name: str  # as in --machine and `from zxruntime import spectrum`
    title: str

    # Text and syntax
    charset: charsets.Charset = charsets.SPECTRUM
    has_lower_case: bool = True  # on the ZX81, Python's lower case stands for the inverse letters
    has_colour: bool = True  # and so a border, and control codes that take operands
    # Python sorts these as the machine does, against any other
    ordered_characters: str = "".join(map(chr, range(32, 94)))
    line_end: int = 13  # the code that ends a stored line
    counts_statements: bool = True  # a line holds numbered statements, and not just one
    has_unary_plus: bool = True
    usr_takes_string: bool = True  # USR "a" is the address of a user-defined graphic
    input_has_prompt: bool = True  # and several variables
    has_128k_model: bool = True  # whose RAM paging and sound chip a program may expect

    # Numbers
    small_integers: bool = True  # whole numbers up to 65535 have a stored form of their own
    rounds_quotients: bool = False  # or else it loses the bit that would round about half of them
    # Where a whole number is wanted: from, and below. The ROM takes INT (x + 1/2). Its addition
    # rounds up the last number below a half, which is what it makes of the literal .5.
    rounds_to_zero: tuple[float, float] = (-0.5, 0.5 - 2.0**-33)

    # Statements
    clear_moves_ramtop: bool = True
    clear_forgets_returns: bool = True
    clear_restores: bool = False  # CLEAR also does RESTORE
    report_for_lone_for: str = "I"  # when a FOR with no trips finds no NEXT
    endless_pause: int = 0  # an operand that makes PAUSE wait for a key
    largest_dimension: int = 65535  # above this DIM gives report 3, before it counts the bytes
    array_room: int = 38000  # the bytes that arrays can surely fill

    # Addresses
    font_address: int = 15616  # in the ROM
    frames_address: int = 23672  # FRAMES, whose PEEK moves a script's clock
    last_key_address: int = 23560  # LAST K, whose PEEK is a wait
    held_key_address: int = 23556  # the other byte that programs PEEK for the key that is down
    # VARS, E_LINE and the pointers above it
    variable_pointers: tuple[int, ...] = (23627, 23641, 23649, 23651, 23653)
    free_memory_routines: tuple[int, ...] = (7962,)  # the ROM routines that count the free bytes
    # Never the program's own bytes, nor pointers to them
    neutral_addresses: tuple[range, ...] = (range(23627), range(23658, 23734), range(65368, 65536))

    def __hash__(self) -> int:
        return hash(self.name)  # far quicker than a tuple's, and caches ask often

    def __repr__(self) -> str:
        return self.name.upper()


ZX81 = Dialect(
    name="zx81",
    title="ZX81",
    charset=charsets.ZX81,
    has_lower_case=False,
    has_colour=False,
    ordered_characters="",
    line_end=118,
    counts_statements=False,
    has_unary_plus=False,
    usr_takes_string=False,
    input_has_prompt=False,
    has_128k_model=False,
    small_integers=False,
    rounds_to_zero=(0.0, 0.5),  # any negative number is refused
    clear_moves_ramtop=False,
    clear_forgets_returns=False,
    clear_restores=False,
    report_for_lone_for="0",
    endless_pause=40000,
    largest_dimension=0x407F,
    array_room=14000,
    font_address=7680,
    frames_address=16436,
    last_key_address=16421,
    held_key_address=16422,
    variable_pointers=(16400, 16404, 16410, 16412),
    free_memory_routines=(),
    neutral_addresses=(range(8192), range(16418, 16423), range(16434, 16444)),
)
SPECTRUM = Dialect(name="spectrum", title="ZX Spectrum")
TS2068 = Dialect(
    name="ts2068",
    title="Timex Sinclair 2068",
    charset=charsets.TS2068,
    has_128k_model=False,
    clear_restores=True,
    rounds_quotients=True,
    neutral_addresses=(range(23627), range(23658, 23740), range(65368, 65536)),  # and ON ERR's
)

DIALECTS = {dialect.name: dialect for dialect in (ZX81, SPECTRUM, TS2068)}
