"""Translate a program and play it headless, without starting another Python."""

import json
import runpy
import sys
import tempfile
from pathlib import Path
from typing import Any
from unittest import mock

from conformance.cases import Json
from zxbas2py import Translation, translate


def unformatted(source: str | bytes | Path, **options: Any) -> Translation:
    """The translation before black, which takes most of the time and changes no behaviour."""
    with mock.patch("zxbas2py.pipeline.formatted", lambda python: python):
        return translate(source, **options)


def run_module(python: str, script: Json | None = None, *flags: str) -> Json:
    """The record that a module writes."""
    with tempfile.TemporaryDirectory() as name:
        module, script_file, record = (Path(name, part) for part in ("game.py", "s", "r"))
        module.write_text(python, encoding="utf-8")
        script_file.write_text(json.dumps(script or {}))
        arguments = ["--headless", "--script", str(script_file), "--record", str(record), *flags]
        with mock.patch.object(sys, "argv", [str(module), *arguments]):
            try:
                runpy.run_path(str(module), run_name="__main__")
            except SystemExit:
                written: Json = json.loads(record.read_text())
                return written
    raise AssertionError("zx.run did not exit")


def play(source: str | bytes | Path, script: Json | None = None, **options: Any) -> Json:
    return run_module(unformatted(source, **options).python, script)


def play_with_saves(source: str, script: Json, **options: Any) -> Json:
    """Play with an empty save folder, so that LOAD finds what the program has saved."""
    with tempfile.TemporaryDirectory() as saves:
        return run_module(unformatted(source, **options).python, script, "--saves", saves)
