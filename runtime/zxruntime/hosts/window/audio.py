"""Feeding samples to the audio device."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from zxruntime.hosts.options import Controls
from zxruntime.hosts.sound.speaker import CHUNK, RATE
from zxruntime.hosts.sound.synth import Synth

_LOOK_EVERY = CHUNK / RATE / 5
_SWITCH_INTERVAL = 0.001  # a busy program must let the feeder run many times a chunk


@contextmanager
def playing(controls: Controls) -> Iterator[Synth | None]:
    """Gives None if there is no audio device."""
    if not _open_device():
        yield None
        return
    woken, over = threading.Event(), threading.Event()
    synth = Synth(woken.set)
    feeder = threading.Thread(target=_feed, args=(synth, controls, woken, over), daemon=True)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    feeder.start()
    try:
        yield synth
    finally:
        over.set()
        synth.wake()
        feeder.join()
        sys.setswitchinterval(interval)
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


def _feed(synth: Synth, controls: Controls, woken: threading.Event, over: threading.Event) -> None:
    """Keep one chunk queued behind the one that is playing."""
    channel = pygame.mixer.Channel(0)
    while not over.is_set():
        if not synth.active:
            woken.wait()
            woken.clear()
        elif controls.paused or channel.get_queue():
            time.sleep(_LOOK_EVERY)
        else:
            chunk = synth.chunk()
            channel.queue(pygame.mixer.Sound(buffer=bytes(len(chunk)) if controls.muted else chunk))
