"""Starting a bundle that holds data files, which Python cannot open inside an archive."""

import os
import sys
import tempfile
import zipfile
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader

FOLDER = "game"  # in the archive


class _Loader(SourceFileLoader):
    archive: str  # as on zipimport's loader, so that saves are kept beside the bundle


def run_unpacked(archive: str, first: str) -> None:
    """Copy the game to a temporary folder, and run its `first` file there."""
    with tempfile.TemporaryDirectory(prefix="zxruntime-") as temporary:
        with zipfile.ZipFile(archive) as bundle:
            for name in bundle.namelist():
                if name.startswith(f"{FOLDER}/"):  # read-only, since a change would be lost
                    os.chmod(bundle.extract(name, temporary), 0o444)
        sys.path.insert(0, folder := os.path.join(temporary, FOLDER))
        loader = _Loader("__main__", os.path.join(folder, first))
        loader.archive = archive
        spec = spec_from_loader("__main__", loader)
        assert spec
        sys.modules["__main__"] = main = module_from_spec(spec)
        loader.exec_module(main)
