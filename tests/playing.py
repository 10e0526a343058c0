"""Translate a program and play it headless, in this process."""

import json
import runpy
import sys
import tempfile
from pathlib import Path
from unittest import mock

from conformance.cases import digest as digest
from zxbas2py import translate


def unformatted(source, **options):
    """The translation before black, which takes most of the time and changes no behaviour."""
    with mock.patch("zxbas2py.pipeline.formatted", lambda python: python):
        return translate(source, **options)


def run_module(python, script=None, *flags):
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
                return json.loads(record.read_text())
    raise AssertionError("zx.run did not exit")


def play(source, script=None, **options):
    return run_module(unformatted(source, **options).python, script)
