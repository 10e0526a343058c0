"""Names the kinds of file that people mistake for a program."""

import re
from pathlib import PurePosixPath

from zxbas2py.errors import TranslationError

_SNAPSHOT = "a snapshot of a kind that cannot be read: save it as a .szx, .z80, .sna or .z81 file"
_DISK = "a disk image that is damaged or of another kind: copy the program from it to a .tap file"
_SOUND = "sound in a format that cannot be read. Convert it with: ffmpeg -i FILE side.wav"
_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*": "a picture",
    rb"%PDF-": "a PDF document: save its text as a plain text file",
    rb"\{\\rtf|\xd0\xcf\x11\xe0": "a word processor's document: save it as plain text",
    rb"RZX!|ZSF ZEsarUX": _SNAPSHOT,
    rb"....ftyp(?:M4A|mp4|iso|3gp|qt)|\xff[\xf1\xf9]|OggS|FORM....AIF|caff\0|0&\xb2u": _SOUND,
    rb"FDI[\0\1]|(?:TD|td)\0|QL5[AB]|\x18\x0e.{14}\xc3": _DISK,
    rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a|BZh[1-9]1AY|\xfd7zXZ": "an archive: unpack it first",
    rb"\x7fELF|MZ\x90\0": "a program for a modern computer",
    rb"C64-TAPE-RAW|C64S? tape": "a Commodore 64 tape",
    rb"version https://git-lfs": "a Git LFS pointer, in place of the file itself",
}
# These kinds have no signature, only a suffix or a fixed size.
_SUFFIXES = {
    **dict.fromkeys((".sp", ".zsf"), _SNAPSHOT),
    **dict.fromkeys((".z80", ".sna", ".szx", ".z81"), "a snapshot that is cut off or damaged"),
    **dict.fromkeys((".dsk", ".trd", ".scl", ".img", ".mgt", ".mdr"), _DISK),
    **dict.fromkeys((".o", ".80"), "a ZX80 program, and the ZX80 has another BASIC"),
    ".scr": "a picture (a Spectrum screen)",
}
_SIZES = {6912: _SUFFIXES[".scr"]}


class OtherKindError(TranslationError):
    """The file is no tape or listing at all, as opposed to a damaged one."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"this is not a BASIC listing or a tape, but {kind}")


def check_signature(data: bytes) -> None:
    for pattern, kind in _SIGNATURES.items():
        if re.match(pattern, data, re.DOTALL):
            raise OtherKindError(kind)


def error_for_binary(data: bytes, name: str) -> TranslationError:
    """For a file that is neither a tape nor text."""
    kind = _SUFFIXES.get(PurePosixPath(name).suffix.lower()) or _SIZES.get(len(data))
    return OtherKindError(kind or "binary data of an unknown kind, or a tape with a damaged start")
