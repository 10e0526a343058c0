"""Clone the repositories that hold the corpus, which is other people's programs.

A manifest names each program by its repository and git blob, so none is kept in this project.
"""

import argparse
import io
import json
import os
import subprocess
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from conformance.cases import HERE, Case, Json
from conformance.errors import CannotCheck, require_program, run_command

MANIFESTS = HERE / "manifests"
CORPUS = MANIFESTS / "corpus.jsonl"


def clones_folder() -> Path:
    return Path(os.environ.get("CORPUS_REPOS") or HERE.parent / ".corpus")


def read_manifest(manifest: Path) -> list[Json]:
    try:
        return [json.loads(line) for line in manifest.read_bytes().splitlines() if line.strip()]
    except ValueError as error:
        raise CannotCheck(f"{manifest} is not a manifest: {error}") from None


@cache
def _git_directory(folder: Path) -> Path | None:
    heads = folder.rglob("HEAD")
    return next((head.parent for head in heads if (head.parent / "objects").is_dir()), None)


def _clone_of(repository: str) -> Path:
    return clones_folder() / repository.replace("/", "+")


def read_file(row: Json) -> bytes:
    """The file that a manifest's row names."""
    require_program("git", "to read the corpus")
    clone = _clone_of(row["repo"])
    if not (directory := _git_directory(clone)):
        raise CannotCheck(
            f"there is no clone of {row['repo']} in {clone.parent}: "
            "run `make corpus`, or set CORPUS_REPOS to the folder that has it"
        )
    command = ["git", "--git-dir", str(directory), "cat-file", "blob", row["blob"]]
    git = subprocess.run(command, capture_output=True)
    if git.returncode:
        raise CannotCheck(f"{clone} lacks {row['path']} (blob {row['blob']})")
    if "member" in row:
        return zipfile.ZipFile(io.BytesIO(git.stdout)).read(row["member"])
    return git.stdout


def name_of(row: Json) -> str:
    return "/".join(row[key] for key in ("repo", "path", "member") if key in row)


def group_of(row: Json) -> str:
    return f"{row['machine']}/{row['group']}"


def case_of(row: Json) -> Case:
    program = read_file(row)
    if "span" in row:  # a listing inside a longer page
        program = program[slice(*row["span"])]
    fields = {key: row[key] for key in ("machine", "suffix", "script", "expect", "seconds")}
    return Case(name_of(row), group_of(row), program=program, **fields)


def cases(manifest: Path = CORPUS) -> Iterator[Case]:
    return map(case_of, read_manifest(manifest))


def cases_if_cloned(manifest: Path = CORPUS) -> list[Case]:
    """The corpus, for a command that also has programs of its own."""
    if clones_folder().is_dir():
        return list(cases(manifest))
    print(f"The corpus is left out, since there is no {clones_folder()}: see `make corpus`.")
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifests", nargs="*", type=Path, help="default: all of them")
    manifests = parser.parse_args().manifests or MANIFESTS.glob("*.jsonl")
    require_program("git", "to clone the corpus")
    repositories = sorted({row["repo"] for path in manifests for row in read_manifest(path)})
    failed = []
    for repository in repositories:
        if not _git_directory(clone := _clone_of(repository)):
            command = ["git", "clone", "--bare", f"https://github.com/{repository}", str(clone)]
            # Without this, git asks for a password when a repository has been removed.
            if subprocess.run(command, env=os.environ | {"GIT_TERMINAL_PROMPT": "0"}).returncode:
                failed.append(repository)
    if failed:
        raise CannotCheck(f"git could not clone {', '.join(failed)}")
    print(f"{len(repositories)} repositories are in {clones_folder()}")
    return 0


if __name__ == "__main__":
    run_command(main)
