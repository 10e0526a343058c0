#!/usr/bin/env bash
# Run the tests in the newest CPython that conda-forge has. Needs micromamba.
# Usage: newest.sh FOLDER [pytest's arguments]. The folder keeps Python for the next run.
set -euo pipefail
folder=$(realpath -m "$1")
shift
cd "$(dirname "$0")/../.."

if [ ! -e "$folder/bin/python" ]; then
    micromamba create --yes --quiet --prefix "$folder" \
        --override-channels --channel conda-forge python pip
fi
if ! cmp -s pyproject.toml "$folder/pyproject.toml"; then
    "$folder/bin/python" -m pip install --quiet ".[dev]"
    cp pyproject.toml "$folder"
fi

"$folder/bin/python" --version
PYTHONPATH="$PWD/transpiler:$PWD/runtime" "$folder/bin/python" -m pytest -q "$@"
