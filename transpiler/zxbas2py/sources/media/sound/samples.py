"""A sound file, or a tape image's pulses, as a stream of samples."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import miniaudio
import numpy as np

from zxbas2py.errors import TranslationError

Array: TypeAlias = np.ndarray[Any, Any]
RATE = 16000  # samples a second: a ZX81's tone is the highest, at 3,300 Hz
MOST_MINUTES = 125  # both sides of the longest cassette
_STEP = 8 * RATE
_LONGEST_PULSE = 0.3  # seconds; a longer one is silence


def check_length(seconds: float) -> None:
    if seconds > 60 * MOST_MINUTES:
        raise TranslationError(f"the recording is over the limit of {MOST_MINUTES} minutes")


def of_file(path: Path, kind: str, progress: Callable[[float], None]) -> Iterator[Array]:
    """Samples with a column for each channel. `kind` is miniaudio's name for the format."""
    name = str(path.absolute())
    try:
        info = getattr(miniaudio, f"{kind}_get_file_info")(name)
        check_length(info.duration)
        channels = min(info.nchannels, 2)
        stream = miniaudio.stream_file(name, miniaudio.SampleFormat.FLOAT32, channels, RATE, _STEP)
        for count, samples in enumerate(stream):
            progress(count * _STEP / RATE / max(info.duration, 1))
            wave = np.nan_to_num(np.frombuffer(samples, np.float32)).clip(-1000, 1000)
            yield wave.reshape(-1, channels)
    except (miniaudio.MiniaudioError, ZeroDivisionError):
        advice = "save it again as a plain .wav file"
        raise TranslationError(f"the sound is damaged, or in an unusual format: {advice}") from None
    except UnicodeEncodeError:
        raise TranslationError("the sound library cannot open this path: rename it") from None


def of_pulses(seconds: Iterator[float]) -> Iterator[Array]:
    """A square wave, from the times between its edges."""
    while len(lengths := np.fromiter(islice(seconds, 500), float)):
        lengths = lengths.clip(0, _LONGEST_PULSE) * RATE
        ends, area = np.cumsum(lengths), np.cumsum(lengths * np.resize([1, -1], len(lengths)))
        wave = np.diff(np.interp(np.arange(round(ends[-1]) + 1), np.r_[0, ends], np.r_[0, area]))
        yield wave.astype(np.float32)[:, None]
