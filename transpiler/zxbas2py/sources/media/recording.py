"""Sound files, and the sound in a tape image. The decoder is imported only when it is needed."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from zxbas2py.errors import TranslationError
from zxbas2py.sources.media.damage import Recorded

Progress = Callable[[float], None] | None  # is told the fraction that has been read
_KINDS = {
    "wav": rb"(?:RIFF|RF64)....WAVE",
    "flac": rb"fLaC",
    "vorbis": rb"OggS.{24,40}\x01vorbis",
    "mp3": rb"ID3[\2-\4]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]",
}
_NO_DECODER = (
    "reading sound needs numpy and miniaudio, which a web page does not have: install zxbas2py,"
    " and make a tape image with: zxbas2py FILE -o side.tzx"
)


def kind_of_sound(head: bytes) -> str | None:
    return next((kind for kind, start in _KINDS.items() if re.match(start, head, re.DOTALL)), None)


def read_sound(
    source: bytes | Path | Iterator[float], kind: str = "", progress: Progress = None
) -> list[Recorded]:
    """The blocks in a sound file, or in pulses of so many seconds each."""
    try:
        from zxbas2py.sources.media.sound import decoder, samples
    except ImportError:
        raise TranslationError(_NO_DECODER) from None
    if isinstance(source, Iterator):
        return decoder.decode(samples.of_pulses(source))
    if isinstance(source, Path):
        return decoder.decode(samples.of_file(source, kind, progress or (lambda done: None)))
    with TemporaryDirectory() as folder:
        Path(folder, "sound").write_bytes(source)
        return read_sound(Path(folder, "sound"), kind, progress)
