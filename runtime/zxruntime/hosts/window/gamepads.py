"""From gamepads and joysticks to "up", "down", "left", "right" and "fire".

Each make of pad numbers its buttons in its own way, so a pad that SDL has a mapping for is read as
a game controller. On any other, the first two axes and the hat steer, and every button fires.
"""

from collections.abc import Hashable
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from zxruntime.hosts.live.host import LiveHost

_AXES = (("left", "right"), ("up", "down"))
_DIRECTION_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_TRIGGERS = (pygame.CONTROLLER_AXIS_TRIGGERLEFT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT)
_TRAVEL = 32767  # of a controller's axis; a joystick's is 1
_PUSHED = 0.5  # of the travel


class Gamepads:
    def __init__(self, host: LiveHost) -> None:
        self._host = host
        # By instance id. A device sends events only while it is open.
        self._open: dict[int | None, object] = {}
        with suppress(pygame.error, NotImplementedError):  # a game can be played without a gamepad
            pygame.joystick.init()
            controller.init()

    def close(self) -> None:
        """`pygame.quit` may leave the controllers half shut, and deaf in the next window."""
        self._open.clear()
        controller.quit()

    def take(self, event: pygame.event.Event) -> None:
        kind = event.type
        if kind == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # it has gone again
                self._connect(event.device_index)
        elif kind == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            self._host.keyboard.release_all()
        elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            name = _DIRECTION_BUTTONS.get(event.button, "fire")
            self._set_key(("pad", event.button), name, kind == pygame.CONTROLLERBUTTONDOWN)
        elif kind == pygame.CONTROLLERAXISMOTION:
            if event.axis in _TRIGGERS:
                self._set_key(("trigger", event.axis), "fire", event.value / _TRAVEL > _PUSHED)
            else:
                self._lean("stick", event.axis, event.value / _TRAVEL)
        elif not isinstance(self._open.get(event.dict.get("instance_id")), controller.Controller):
            self._take_unmapped(event)  # a controller sends these events too

    def _set_key(self, control: Hashable, name: str, is_down: bool) -> None:
        if is_down:
            self._host.press(control, self._host.keymap.named(name))
        else:
            self._host.keyboard.release(control)

    def _connect(self, index: int) -> None:
        joystick = pygame.joystick.Joystick(index)
        device = controller.Controller(index) if controller.is_controller(index) else joystick
        self._open[joystick.get_instance_id()] = device

    def _take_unmapped(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            self._set_key(("button", event.button), "fire", event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYAXISMOTION:
            self._lean("stick", event.axis, event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._lean("hat", 0, event.value[0])
            self._lean("hat", 1, -event.value[1])

    def _lean(self, control: str, axis: int, value: float) -> None:
        if axis < len(_AXES):
            for direction, amount in zip(_AXES[axis], (-value, value), strict=True):
                self._set_key((control, direction), direction, amount > _PUSHED)
