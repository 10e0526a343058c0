"""The Spectrum ROM's routines for the keyboard, and its interrupt."""

from zxruntime.language.dialects import SPECTRUM
from zxruntime.language.keyboards import shifted_keys, symbol_keys
from zxruntime.machine_code.cores.base import CARRY, ZERO
from zxruntime.machine_code.rom import Call, EntryPoint
from zxruntime.machines.host import CAPS_SHIFT, SYMBOL_SHIFT
from zxruntime.machines.spectrum import sysvars
from zxruntime.machines.spectrum.machine import Spectrum
from zxruntime.machines.spectrum.sysvars import FLAGS, KSTATE, LAST_K, NEW_KEY

SpectrumCall = Call[Spectrum]
_NO_KEY, _CAPS, _SYMBOL = 255, 39, 24
# A key's number counts down through the half rows, for each of the five keys from the middle out.
KEY_TABLE = b"BHY65TGVNJU74RFCMKI83EDX\x0eLO92WSZ \rP01QA"
_NUMBERS = {chr(code).lower(): number for number, code in enumerate(KEY_TABLE)}
_NUMBERS |= {"\n": _NUMBERS["\r"], CAPS_SHIFT: _CAPS, SYMBOL_SHIFT: _SYMBOL}
_WITH_CAPS = dict(zip(b"0123456789", (12, 7, 6, 4, 5, 8, 10, 11, 9, 15), strict=True))
_SHIFTED = shifted_keys(SPECTRUM) | {key: sign for sign, key in symbol_keys(SPECTRUM).items()}
_WITH_SYMBOL = {ord(key.upper()): SPECTRUM.charset.codes[sign] for key, sign in _SHIFTED.items()}
_HELD, _REPEAT = KSTATE + 4, KSTATE + 6  # the key that is down, and the frames until it repeats


def _scan(call: SpectrumCall) -> tuple[int, int] | None:
    """The numbers of the shift and of the key. None if there are too many keys."""
    keys = {_NUMBERS[key] for key in call.held_keys() if key in _NUMBERS}
    if len(keys) < 2:
        return _NO_KEY, min(keys, default=_NO_KEY)
    shift = _CAPS if _CAPS in keys else _SYMBOL
    others = keys - {shift}
    return (shift, min(others)) if len(others) == 1 else None


def _main_code(shift: int, key: int) -> int | None:
    is_shift = key >= _CAPS or (key == _SYMBOL and shift == _NO_KEY)
    return None if is_shift else KEY_TABLE[key]


def _decoded(call: SpectrumCall, shift: int, code: int) -> int:
    """As with the L or C cursor, which a running program has."""
    if shift == _SYMBOL:
        return _WITH_SYMBOL.get(code, code)
    if shift == _CAPS:
        return _WITH_CAPS.get(code, code)
    return code if call.memory[sysvars.FLAGS2] & sysvars.CAPS_LOCK else bytes([code]).lower()[0]


def key_scan(call: SpectrumCall) -> None:
    found = _scan(call)
    call.cpu.d, call.cpu.e = found or (0, 0)
    call.cpu.bc = 0xFEFE
    call.flags(zero=found)


def k_test(call: SpectrumCall) -> None:
    cpu = call.cpu
    code = _main_code(cpu.d, cpu.e)
    cpu.a, cpu.b, cpu.d = code or cpu.e, cpu.d, 0
    call.flags(carry=code)


def k_decode(call: SpectrumCall) -> None:
    call.cpu.a = _decoded(call, call.cpu.b, call.cpu.e)


def keyboard(call: SpectrumCall) -> None:
    """A new key, or one that is due to repeat, goes to LAST K."""
    memory = call.memory
    shift, key = _scan(call) or (_NO_KEY, _NO_KEY)
    code = _main_code(shift, key)
    if code is None:
        memory[_HELD] = _NO_KEY
    elif code == memory[_HELD] and memory[_REPEAT] > 1:
        memory[_REPEAT] -= 1
    else:
        memory[_REPEAT] = memory[sysvars.REPPER if code == memory[_HELD] else sysvars.REPDEL]
        memory[_HELD], memory[LAST_K] = code, _decoded(call, shift, code)
        memory[FLAGS] |= NEW_KEY


def key_input(call: SpectrumCall) -> None:
    """Carry, with the code in A, if a key has come."""
    waiting = call.memory[FLAGS] & NEW_KEY
    if waiting:
        call.cpu.a = call.memory[LAST_K]
        call.memory[FLAGS] &= ~NEW_KEY
    call.cpu.f = CARRY if waiting else ZERO


def wait_key(call: SpectrumCall) -> int | None:
    keyboard(call)
    key_input(call)
    if call.cpu.f & CARRY:
        return None
    call.clock.spend(call.clock.left)
    return call.cpu.pc


def break_key(call: SpectrumCall) -> None:
    """No carry if BREAK is down."""
    call.flags(carry=not {" ", CAPS_SHIFT} <= call.held_keys())


def mask_int(call: SpectrumCall) -> None:
    call.machine.add_frames(1)
    keyboard(call)
    call.cpu.iff1 = call.cpu.iff2 = True


ENTRIES = {
    0x0038: EntryPoint(mask_int, 900, always=True),
    0x028E: EntryPoint(key_scan, 500),
    0x02BF: EntryPoint(keyboard, 700),
    0x031E: EntryPoint(k_test),
    0x0333: EntryPoint(k_decode),
    0x10A8: EntryPoint(key_input),
    0x15D4: EntryPoint(wait_key, always=True),
    0x15DE: EntryPoint(wait_key, always=True),
    0x1F54: EntryPoint(break_key),
}
