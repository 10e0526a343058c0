"""The window, on SDL's dummy drivers. A player is a generator that yields what it waits for."""

import ctypes
import os
import random
import runpy
import sys
import time

import pygame
import pytest

from zxruntime.hosts.choice import _open_window
from zxruntime.hosts.picture import PALETTE
from zxruntime.hosts.window.canvas import Canvas
from zxruntime.launch import runner


def post(kind, **fields):
    pygame.event.post(pygame.event.Event(kind, **fields))


def down(key, mod=0, scancode=0):
    text = key if isinstance(key, str) else ""
    code = ord(key.lower()) if text else key
    post(pygame.KEYDOWN, key=code, unicode=text, mod=mod, scancode=scancode)


def tap(*keys, mod=0, scancode=0):
    for key in keys:
        down(key, mod, scancode)
        post(pygame.KEYUP, key=ord(key.lower()) if isinstance(key, str) else key)


def run_module(path, *flags):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "argv", [path, *flags])
        runpy.run_path(path, run_name="__main__")
    return ended.value.code


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")

    def play(path, player, *flags):
        def opened(options):
            host = _open_window(options)
            steps, read_events = player(host), host.read_events
            wanted, deadline = "", time.monotonic() + 90

            def read(timeout):
                nonlocal wanted
                text = "\n".join(line.rstrip() for line in host.text())
                assert time.monotonic() < deadline, f"no {wanted!r} in\n{text}"
                if wanted() if callable(wanted) else wanted in text:
                    wanted = next(steps, None)
                    if wanted is None:
                        wanted = bool
                        post(pygame.QUIT)
                return read_events(timeout)

            host.read_events = read
            return host.waits

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(runner, "open_host", opened)
            return run_module(path, "--speed", "native", *flags)

    return play


def test_input_is_edited_checked_and_pasted(module, play, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "one\r\n")
    path = module("""
        zx.print(zx.input_number("n="))  # 10
        zx.print(zx.input_string())  # 20
        zx.print(zx.input_string())  # 30
    """)

    def player(host):
        yield "n=L"
        tap(*"12*\r")
        yield "n=12*?"
        tap(*"39", pygame.K_BACKSPACE, pygame.K_HOME, pygame.K_RIGHT, "0")
        yield "n=10L2*3"
        tap(*"\rA$", pygame.K_F9, *"3!b", pygame.K_F9, "b")
        post(pygame.TEXTINPUT, text="^")
        tap("\r")
        tap("v", mod=pygame.KMOD_LCTRL)
        yield "306\nA$▀▙Bb↑\none\n"
        yield "0 OK, 30:1"

    assert play(path, player) == 0


def test_another_alphabet_is_read_by_place_and_plain_pygame_can_paste(module, play, monkeypatch):
    monkeypatch.delattr(pygame.scrap, "get_text")
    monkeypatch.setattr(pygame.scrap, "init", lambda: None)
    monkeypatch.setattr(pygame.scrap, "get", {"text/plain": b"!\r\n\0"}.get)

    def player(host):
        yield '"L"'
        for key, scancode in (("ф", 4), ("Й", 20), ("б", 54), (";", 20), ("a", 20), (",", 16)):
            tap(key, scancode=scancode)
        tap(ord("м"), mod=pygame.KMOD_LCTRL, scancode=25)
        yield "aQ,qa,!\n"

    assert play(module("zx.print(zx.input_string())  # 10"), player) == 0


def test_zx81_graphics_are_inverse_letters_and_blocks(module, play):
    path = module("for c in zx.input_string():  # 10\n  zx.print(zx.code(c))  # 20", "zx81")

    def player(host):
        yield lambda: host.screen.text()[23].strip()
        tap("a", pygame.K_F9, *"aA1 \r")
        yield "38\n166\n8\n157\n128\n"

    assert play(path, player) == 0


def test_several_keys_and_a_gamepad_show_through_the_ports(module, play):
    path = module("""
        while True:
            ports = [zx.port_in(port) for port in (64510, 65278, 61438, 31)]  # 10
            zx.print(zx.at(0, 0), str(ports), "  ")  # 20
    """)

    def player(host):
        for key in ("q", "e", pygame.K_LSHIFT):
            down(key)
        post(pygame.JOYAXISMOTION, axis=0, value=0.9)
        post(pygame.JOYBUTTONDOWN, button=0)
        yield "[186, 190, 186, 17]"
        post(pygame.WINDOWFOCUSLOST)
        yield "[191, 191, 191, 0]"

    assert play(path, player) == 0


class VirtualPad:
    """A device in SDL itself, numbered like a PS4 pad: 11 to 14 are its direction buttons."""

    MAPPING = b"a:b0,dpup:b11,dpdown:b12,dpleft:b13,dpright:b14,leftx:a0,lefty:a1,"

    def __init__(self, is_mapped):
        # Elsewhere, a search of pygame's own library finds the SDL that it is linked to.
        self.sdl = sdl = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.base.__file__)
        self.index = sdl.SDL_JoystickAttachVirtual(0, 6, 15, 1)
        if is_mapped:
            guid = pygame.joystick.Joystick(self.index).get_guid().encode()
            assert sdl.SDL_GameControllerAddMapping(guid + b",Pad," + self.MAPPING) >= 0
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(self.index))

    def set(self, kind, number, value):
        assert getattr(self.sdl, f"SDL_JoystickSetVirtual{kind}")(self.handle, number, value) == 0


RIGHT, LEFT, DOWN, UP, FIRE = 1, 2, 4, 8, 16  # a Kempston's bits
PAD = [("Button", 11, 1, UP), ("Button", 12, 1, DOWN), ("Button", 13, 1, LEFT)]
PAD += [("Button", 14, 1, RIGHT), ("Button", 0, 1, FIRE), ("Axis", 1, -30000, UP)]
JOYSTICK = [("Button", 11, 1, FIRE), ("Hat", 0, 1, UP), ("Axis", 0, 30000, RIGHT)]


@pytest.mark.parametrize(("is_mapped", "moves"), [(True, PAD), (False, JOYSTICK)])
def test_a_pad_is_read_by_its_mapping_and_a_joystick_without_one(
    module, play, monkeypatch, is_mapped, moves
):
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    path = module('while True:\n  zx.print(zx.at(0, 0), "<", zx.port_in(31), "> ")  # 10')

    def player(host):
        pad = VirtualPad(is_mapped)
        yield "<0>"
        for kind, number, value, bits in moves:
            pad.set(kind, number, value)
            yield f"<{bits}>"
            pad.set(kind, number, 0)
            yield "<0>"
        pad.set(*moves[0][:3])
        yield f"<{moves[0][3]}>"
        pad.sdl.SDL_JoystickDetachVirtual(pad.index)
        yield "<0>"

    assert play(path, player) == 0


def test_a_loop_that_never_calls_the_host_can_be_restarted_and_broken(module, play):
    path = module("""
        zx.print("hello ", zx.input_string())  # 10
        while True:  # 20
            pass  # 20
    """)

    def player(host):
        for name, key, result in (("a", pygame.K_F5, '"L"'), ("b", pygame.K_ESCAPE, "BREAK")):
            tap(name, "\r")
            yield f"hello {name}"
            tap(key)
            yield result
        tap(pygame.K_F5)
        yield '"L"'
        tap(*"c\r")
        yield "hello c"

    assert play(path, player) == 0


def test_the_function_keys(module, play):
    path = module("zx.pause(0)  # 10\nzx.print(zx.inkey())  # 20")

    def player(host):
        tap(pygame.K_F6, pygame.K_F7, pygame.K_F8, pygame.K_F11, pygame.K_F11, pygame.K_F1)
        yield lambda: host.controls.paused
        assert (host.controls.speed, host.controls.muted) == ("auto", True)
        tap(*"xy")  # the first only closes the help page
        yield "y\n"

    play(path, player)
    assert pygame.image.load("game-1.png").get_size() == (576, 448)


def test_with_no_audio_device_a_beep_still_takes_its_time(module, play, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    path = module("""
        start = zx.peek(23672)  # 10
        zx.beep(0.2, 0)  # 20
        zx.print("slept" if (zx.peek(23672) - start) % 256 >= 9 else "did not")  # 30
    """)
    assert play(path, lambda host: iter(["slept"])) == 0
    assert capfd.readouterr() == ("", "")


def test_the_canvas_draws_whole_pixels_and_only_what_changed():
    picture = bytearray(random.Random(1).randbytes(6912))
    window, canvas = pygame.Surface((900, 700)), Canvas()
    assert canvas.draw(window, bytes(picture), 4) == window.get_rect()
    assert canvas.draw(window, bytes(picture), 4) is None
    picture[2048] ^= 255
    assert canvas.draw(window, bytes(picture), 4) == (66, 62 + 8 * 24, 768, 24)
    assert window.get_at((65, 300))[:3] == PALETTE[4]
    for y in range(0, 192, 3):
        for x in range(256):
            byte = picture[(y & 192) << 5 | (y & 7) << 8 | (y & 56) << 2 | x >> 3]
            cell = picture[6144 + y // 8 * 32 + x // 8]
            colour = PALETTE[cell >> 3 & 8 | (cell if byte << x % 8 & 128 else cell >> 3) & 7]
            assert window.get_at((66 + 3 * x + x % 3, 62 + 3 * y + y % 2))[:3] == colour


def test_a_full_zx81_screen_can_be_continued_and_that_replays(module, play):
    path = module("for n in range(30):\n  zx.print(n)  # 10", "zx81")

    def player(host):
        yield "C TO CONTINUE"
        tap("c")
        yield "29\n"

    assert play(path, player, "--record-script", "game.json") == 0
    assert run_module(path, "--script", "game.json") == 0
    assert run_module(path, "--headless") == 1


def test_the_clock_stands_still_while_the_game_is_paused(module, play):
    def player(host):
        tap(pygame.K_F2)
        yield lambda: host.controls.paused
        stopped_at = host.controls.now()
        yield ""
        assert host.controls.now() == stopped_at
        tap("x")
        yield lambda: host.controls.now() > stopped_at

    assert play(module("zx.pause(0)  # 10"), player) == 0
