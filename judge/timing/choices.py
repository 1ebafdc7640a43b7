#!/usr/bin/env python3
"""Measures what comes of a plain generator. docs/speed.md has the method and the figures."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from scratch import Run, clone_with, just

SEEDS: list[str] = ["1", "2", "3"]
SHAPES: list[str] = ["path", "star", "equal", "sum", "limit", "infinity", "tie", "sorted", "pivot"]
WORST: list[str] = ["ancestors", "search", "palindrome", "window", "rooms", "valley"]


@dataclass
class Slip:
    row: str
    # A case that the wrong program passes, so that the failure is found on a generated input.
    sample: str
    answer: str


LANDMARKS: list[Slip] = [
    Slip("zero", "1\n", "1\n"),
    Slip("close", "2 1\n", "1\n"),
    Slip("bits", "1\n", "1\n"),
    Slip("digits", "1\n", "1\n"),
    Slip("square", "2\n", "1\n"),
]
SMALL: list[Slip] = [
    Slip("dijkstra", "2 1\n1 2 5\n", "0\n5\n"),
    Slip("diameter", "2\n1 2\n", "1\n"),
    Slip("spans", "1\n0 2\n", "2\n"),
    Slip("ranks", "1\n1\n", "1\n"),
    Slip("maze", "1 2\n..\n", "2\n"),
    Slip("knapsack", "1 1\n1 5\n", "5\n"),
    Slip("lazy", "1 1\n2 1 1\n", "0\n"),
    Slip("floyd", "2 1\n1 2 5\n", "5\n0\n"),
]


def judge(workspace: Path, problem: str, row: str, seed: str) -> Run:
    shutil.rmtree(workspace / "failures", ignore_errors=True)
    os.environ["ROW"] = row
    return just(workspace, "judge", problem, "--seed", seed)


def count_finds(workspace: Path, problem: str, rows: list[str], verdict: str) -> None:
    for row in rows:
        runs = [judge(workspace, problem, row, seed) for seed in SEEDS]
        found = sum(f"\n{verdict}: " in run.report for run in runs)
        print(f"| {row} | {found} |", flush=True)


def write_sample(workspace: Path, problem: str, slip: Slip) -> None:
    (workspace / "testdata" / problem / "sample.in").write_text(slip.sample)
    (workspace / "testdata" / problem / "sample.ans").write_text(slip.answer)


def measure_inputs(workspace: Path) -> None:
    for slip in SMALL:
        write_sample(workspace, "small", slip)
        lengths = []
        for seed in SEEDS:
            judge(workspace, "small", slip.row, seed)
            saved = list(workspace.glob("failures/small/*.in"))
            lengths.append(saved[0].stat().st_size if saved else "not found")
        print(f"| {slip.row} | {', '.join(map(str, lengths))} |", flush=True)


os.environ["ROW"] = "ranks"
with clone_with("shapes", "worst", "landmarks", "small") as clone:
    count_finds(clone, "shapes", SHAPES, "RE")
    count_finds(clone, "worst", WORST, "RE")
    for landmark in LANDMARKS:
        write_sample(clone, "landmarks", landmark)
        count_finds(clone, "landmarks", [landmark.row], "WA")
    measure_inputs(clone)
