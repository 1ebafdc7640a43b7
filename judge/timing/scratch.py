"""A scratch clone of the last commit, so that a measurement changes nothing here."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HERE: Path = Path(__file__).resolve().parent


@dataclass
class Run:
    seconds: float
    report: str


def just(workspace: Path, *words: str) -> Run:
    start = time.monotonic()
    done = subprocess.run(["just", *words], cwd=workspace, capture_output=True, text=True)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return Run(time.monotonic() - start, done.stdout)


def add_problem(workspace: Path, name: str) -> None:
    just(workspace, "new", name)
    for main_rs in (HERE / name).glob("main.rs"):
        shutil.copy(main_rs, workspace / name / "src")
    shutil.copy(HERE / name / "judge.rs", workspace / name / "examples")
    for sample in (HERE / name).glob("sample.*"):
        shutil.copy(sample, workspace / "testdata" / name)
    just(workspace, "judge", name, "--runs", "0")


@contextmanager
def clone_with(*problems: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "-q", HERE.parent.parent, folder], check=True)
        for name in problems:
            add_problem(Path(folder), name)
        yield Path(folder)
