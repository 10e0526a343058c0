"""Feeding samples to the audio device."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from zxruntime.hosts.controls import Controls
from zxruntime.hosts.sound.speaker import CHUNK, RATE
from zxruntime.hosts.sound.synth import Synth

_LOOK_EVERY = CHUNK / RATE / 5


@contextmanager
def playing(controls: Controls) -> Iterator[Synth | None]:
    """Gives None if there is no audio device."""
    if not _open_device():
        yield None
        return
    synth, over = Synth(), threading.Event()
    feeder = threading.Thread(target=_feed, args=(synth, controls, over), name="sound", daemon=True)
    feeder.start()
    try:
        yield synth
    finally:
        over.set()
        synth.wake()
        feeder.join()
        pygame.mixer.quit()


def _open_device() -> bool:
    # ALSA writes a page of complaints straight to standard error when it finds no card.
    errors = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        pygame.mixer.init(RATE, -16, 1, CHUNK // 2, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    finally:
        os.dup2(errors, 2)
        os.close(errors)
    return True


def _feed(synth: Synth, controls: Controls, over: threading.Event) -> None:
    """Keep one chunk queued behind the one that is playing."""
    channel = pygame.mixer.Channel(0)
    while not over.is_set():
        if not synth.active:
            synth.sleep()
        elif controls.paused or channel.get_queue():
            time.sleep(_LOOK_EVERY)
        else:
            chunk = synth.chunk()
            channel.queue(pygame.mixer.Sound(buffer=bytes(len(chunk)) if controls.muted else chunk))
