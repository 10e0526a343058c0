"""From pygame's keyboard and gamepad events to the machine's keys and the host's commands."""

import sys
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase

import pygame

from zxruntime.hosts.live.host import LiveHost
from zxruntime.hosts.live.keys import COMMAND_KEYS, EDITING_KEYS
from zxruntime.hosts.window.gamepads import Gamepads
from zxruntime.machines.host import CAPS_SHIFT, SYMBOL_SHIFT

_COMMANDS = {getattr(pygame, f"K_{key.upper()}"): name for key, name in COMMAND_KEYS.items()}
_ARROWS = ("up", "down", "left", "right")
_NAMED = {getattr(pygame, f"K_{name.upper()}"): name for name in (*_ARROWS, *EDITING_KEYS)}
_NAMED[pygame.K_TAB] = "fire"
_SHIFTS = {
    pygame.K_LSHIFT: CAPS_SHIFT,
    pygame.K_RSHIFT: CAPS_SHIFT,
    pygame.K_LALT: SYMBOL_SHIFT,
}
# What a US keyboard has at each scancode, plain and with Shift.
_US_KEYS = {
    scancode: pair
    for first, plain, shifted in (
        (4, ascii_lowercase + "1234567890", ascii_uppercase + "!@#$%^&*()"),
        (45, "-=[]\\#;'`,./", '_+{}|~:"~<>?'),
    )
    for scancode, pair in enumerate(zip(plain, shifted, strict=True), first)
}
_LAST_LATIN = "\u024f"


def _clipboard() -> str:
    with suppress(pygame.error, NotImplementedError):  # it holds no text, or cannot be read
        if hasattr(pygame.scrap, "get_text"):
            return pygame.scrap.get_text()
        pygame.scrap.init()  # plain pygame has only this older way
        data = pygame.scrap.get("text/plain;charset=utf-8") or pygame.scrap.get("text/plain")
        return (data or b"").decode(errors="ignore")
    return ""


class WindowEvents:
    def __init__(self, host: LiveHost) -> None:
        self._host = host
        self._keyboard = host.keyboard
        self._typing: dict[int, str] = {}  # what each key that is down has typed
        self._last_typed = ""
        self._other_alphabet = False
        self.gamepads = Gamepads(host)

    def take(self, event: pygame.event.Event) -> None:
        kind = event.type
        if kind == pygame.QUIT:
            self._host.command("quit")
        elif kind == pygame.KEYDOWN:
            self._key_down(event.key, *self._in_latin(event), event.mod)
            self._last_typed = event.unicode
        elif kind == pygame.KEYUP:
            self._typing.pop(event.key, None)
            self._keyboard.release(event.key)
        elif kind == pygame.TEXTINPUT:
            # Only a dead key or an input method gives text that no key has typed already.
            if event.text != self._last_typed and not self._typing:
                self._host.paste(event.text)
            self._last_typed = ""
        elif kind == pygame.WINDOWFOCUSLOST:
            self._typing.clear()
            self._keyboard.release_all()
        else:
            self.gamepads.take(event)

    def _in_latin(self, event: pygame.event.Event) -> tuple[int, str]:
        """A key's code and text. One that the machine lacks is read by its place on the keyboard.

        Greek and Hebrew layouts have signs on some letters' keys, so the last letter typed decides
        what those are.
        """
        code, text = event.key, event.unicode
        if not (pair := _US_KEYS.get(event.scancode)):
            return code, text
        plain, shifted = pair
        label = text
        if not (text and text.isprintable()) and code <= sys.maxunicode:  # as when Ctrl is held
            label = chr(code)
        if label.isalpha():
            self._other_alphabet = label > _LAST_LATIN
        lacking = not label.isascii() and not self._host.keymap.typed(label).text
        if lacking or self._other_alphabet and plain.isalpha():
            capital = plain.isalpha() and label.isupper()
            return ord(plain), shifted if capital or event.mod & pygame.KMOD_SHIFT else plain
        return code, text

    def _key_down(self, source: int, code: int, text: str, held: int) -> None:
        host, shift = self._host, bool(held & pygame.KMOD_SHIFT)
        # Windows reports AltGr, which types symbols, as Ctrl and Alt.
        control = held & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not held & pygame.KMOD_ALT
        if code in _SHIFTS:
            self._keyboard.press_shift(source, _SHIFTS[code])
        elif code in _COMMANDS:
            host.command(_COMMANDS[code])
        elif control and code == pygame.K_v or shift and code == pygame.K_INSERT:
            host.paste(_clipboard())
        elif control and code in (pygame.K_c, pygame.K_q):
            host.command("break" if code == pygame.K_c else "quit")
        elif control:
            if code == pygame.K_u:
                host.press(source, host.keymap.named("clear"))
        elif code in _NAMED:
            host.press(source, host.keymap.named(_NAMED[code], shift=shift))
        elif code in (pygame.K_RETURN, pygame.K_KP_ENTER):
            host.press(source, host.keymap.typed("\n"))
        elif len(text) == 1 and text.isprintable():
            self._typing[source] = text
            key = host.keymap.typed(text)
            if code < 128 and chr(code).isalnum():  # IN sees the key, whatever it types
                key = key._replace(matrix=frozenset(chr(code)))
            host.press(source, key)
