"""`--run`: playing modules from a folder that is removed afterwards."""

import runpy
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from zxbas2py.command.messages import CommandError


def play(modules: Mapping[str, bytes], home: Path, flags: Sequence[str]) -> None:
    """Run the first module, which exits when it ends. It keeps saves as if it stood in `home`."""
    first = next(iter(modules))
    # A scripted run keeps no saves unless it names a folder. A later --saves wins over this one.
    if not any(flag.startswith("--script=") for flag in flags):
        flags = [f"--saves={(home.absolute() / first).with_suffix('.saves')}", *flags]
    try:
        with tempfile.TemporaryDirectory(prefix="zxbas2py-") as folder:
            for name, content in modules.items():
                Path(folder, name).write_bytes(content)
            sys.argv[1:] = flags
            runpy.run_path(str(Path(folder, first)), run_name="__main__")
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot play it: {error.strerror or error}") from None
