"""Giving a machine that has just been switched on the memory of an earlier one."""

from zxruntime.formats.image import Image
from zxruntime.machines.spectrum import sysvars
from zxruntime.machines.spectrum.display import END, PIXELS
from zxruntime.machines.spectrum.models import Model

_CHANNELS_SIZE = 21
_STREAM_OFFSETS = (0, 1, 6, 16)  # closed, K, S and P: any other channel is an interface's
_LEAST_ROOM = 256
# The system variables that describe the statement that the ROM was running, with their sizes.
_TRANSIENT = {
    sysvars.KSTATE: 8,
    sysvars.DEFADD: 2,
    sysvars.STRMS - 6: 6,
    sysvars.ERR_NR: 3,
    sysvars.NSPPC: 1,
    sysvars.CHANS: 4,
    sysvars.MEM: 2,
    sysvars.P_POSN: 2,
}


def restored(fresh: bytearray, image: Image, model: Model) -> bytearray:
    """The image's memory, with what the runtime manages for itself left as in the `fresh` one."""
    memory = bytearray(image.memory)
    memory[:END] = fresh[:PIXELS] + (image.display or fresh[PIXELS:END])
    kept = _TRANSIENT | {model.channels: _CHANNELS_SIZE}
    if not image.display:  # no game is under way, so none is timing itself
        kept[sysvars.FRAMES] = 3
    if _word(memory, sysvars.RAMTOP) < model.program + _LEAST_ROOM:
        kept[sysvars.RAMTOP] = 2
    for stream in range(sysvars.STRMS, sysvars.STRMS + 32, 2):
        if _word(memory, stream) not in _STREAM_OFFSETS:
            kept[stream] = 2
    for address, size in kept.items():
        memory[address : address + size] = fresh[address : address + size]
    return memory


def _word(memory: bytearray, address: int) -> int:
    return int.from_bytes(memory[address : address + 2], "little")
