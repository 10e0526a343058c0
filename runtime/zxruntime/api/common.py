"""The `zx.` names that work alike on every machine."""

from zxruntime.api.calls import api_call
from zxruntime.modules.frames import in_turn
from zxruntime.running import current
from zxruntime.values.real import real

__all__ = ["peek", "poke", "usr", "copy", "real", "pressed", "wait_for_key", "wait_for_no_key"]


@api_call
def peek(address: float) -> int:
    """PEEK: the byte at an address."""
    return current.machine.peek(address)


@api_call
def poke(address: float, value: float) -> None:
    """POKE a byte into an address."""
    current.machine.poke(address, value)


@api_call
def usr(address: float) -> int:
    """USR: call machine code, and give the BC register that it returns."""
    return current.machine.usr(address)


@api_call
def copy() -> None:
    """COPY: print the screen, as a picture in the save folder."""
    current.machine.copy()


@api_call
def inkey() -> str:
    """INKEY$: the key that is down, or an empty string. It does not wait."""
    return current.machine.inkey()


@api_call
def pressed(*keys: str) -> bool:
    """True if one of these keys is down. It looks at INKEY$ once for each, as BASIC did."""
    _check_keys("pressed", keys)
    return True in [inkey() == key for key in in_turn(keys)]


@api_call
def wait_for_key(*keys: str) -> str:
    """Look at INKEY$ until one of these keys is down, or any key if none is given. Give the key."""
    _check_keys("wait_for_key", keys)
    while not (key := inkey()) or keys and key not in keys:
        look_again()
    return key


def _check_keys(function: str, keys: tuple[str, ...]) -> None:
    for key in keys:
        if not isinstance(key, str) or len(key) != 1:
            raise TypeError(f"zx.{function}: each key must be one character, not {key!r:.40}")


@api_call
def wait_for_no_key() -> None:
    """Look at INKEY$ until no key is down."""
    while inkey():
        look_again()


@api_call
def look_again() -> None:
    """A hook for pacing, which charges each call as a trip of the BASIC loop."""
