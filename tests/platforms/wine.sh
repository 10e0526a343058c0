#!/usr/bin/env bash
# Run the tests in Python 3.11 for Windows, under Wine. Needs wine, micromamba and pip.
# Usage: wine.sh FOLDER [pytest's arguments]. The folder keeps Python for the next run.
set -euo pipefail
folder=$(realpath -m "$1")
shift
cd "$(dirname "$0")/../.."

if [ ! -e "$folder/python/python.exe" ]; then
    micromamba create --yes --quiet --prefix "$folder/python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
fi
# Under Wine 8 any ProcessPoolExecutor hangs, on the empty message with which it wakes its thread.
sed -i 's/send_bytes(b"")/send_bytes(b".")/' "$folder/python/Lib/concurrent/futures/process.py"
if ! cmp -s pyproject.toml "$folder/pyproject.toml"; then
    # pip reads environment markers for this system, and so leaves out colorama.
    python3 -m pip install --quiet --upgrade --target "$folder/python/Lib/site-packages" \
        --platform win_amd64 --python-version 3.11 --only-binary :all: ".[dev,z80]" colorama
    cp pyproject.toml "$folder"
fi

export WINEPREFIX="$folder/prefix" WINEDEBUG=-all WINEPATH="Z:$folder/python/Library/bin"
export WINEDLLOVERRIDES=ucrtbase=n,b  # Python's own copy, since Wine 8's lacks what numpy calls
export PYTHONPATH="Z:$PWD/transpiler;Z:$PWD/runtime"
# Wine 8 can crash when SDL unloads its gamepad libraries, as it does after each test's window.
export SDL_XINPUT_ENABLED=0 SDL_DIRECTINPUT_ENABLED=0 SDL_JOYSTICK_RAWINPUT=0 SDL_JOYSTICK_WGI=0
unset PYTHONDONTWRITEBYTECODE  # or each of the tests' processes compiles the standard library
# Under Wine, Python cannot start with a file or a terminal for a standard stream.
# The temporary folder is on the project's drive, since mypy cannot check files on another.
: | wine "$folder/python/python.exe" -m pytest -q --basetemp "Z:$folder/tmp" "$@" 2>&1 | cat
