#!/usr/bin/env python3
"""Measures what a user waits for after an edit. docs/speed.md has the method and the figures."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from scratch import HERE, Run, clone_with, just

SEEDS: list[str] = ["1", "2", "3"]


def judge(workspace: Path, program: str, verdict: str, *options: str) -> Run:
    """`program` is such as stacks/right.cpp."""
    run = just(workspace, "judge", Path(program).parent.name, str(HERE / program), *options)
    if f"\n{verdict}: " not in run.report:
        sys.exit(f"{program} should get {verdict}:\n{run.report}")
    return run


def time_verdicts(workspace: Path) -> None:
    floors = [judge(workspace, "stacks/right.cpp", "AC", "--runs", "0") for _ in range(5)]
    floor = median(run.seconds for run in floors)
    print(f"the floor: {floor:.2f} s")

    for name in ["stacks", "chains"]:
        runs = [judge(workspace, f"{name}/right.cpp", "AC", "--seed", seed) for seed in SEEDS]
        print(f"{name}/right.cpp, AC: {median(run.seconds for run in runs) / floor:.1f} floors")
        reports = [just(workspace, "judge", name, "--seed", seed).report for seed in SEEDS]
        counts = [int(re.findall(r"AC: (\d+)", report)[0]) for report in reports]
        print(f"{name}, inputs that the reference checks: {median(counts)}")

    for program in ["chains/right.py", "chains/Right.java"]:
        runs = [judge(workspace, program, "AC", "--seed", seed) for seed in SEEDS]
        seconds = median(run.seconds for run in runs)
        left = median(int((re.findall(r"(\d+) inputs left", run.report) or ["0"])[0]) for run in runs)
        print(f"{program}, AC: {seconds:.0f} s, {seconds / floor:.1f} floors, with {left} inputs left")

    wrong = {"stacks/no-reset.cpp": "WA", "chains/overflow.cpp": "WA", "chains/recursion.py": "RE"}
    for program, verdict in wrong.items():
        first, again = [], []
        for seed in SEEDS:
            shutil.rmtree(workspace / "failures", ignore_errors=True)
            first.append(judge(workspace, program, verdict, "--seed", seed).seconds / floor)
            again.append(judge(workspace, program, verdict).seconds / floor)
        print(f"{program}, {verdict}: {median(first):.1f} floors, and again {median(again):.1f}")


def mib_in_target(workspace: Path) -> int:
    return int(subprocess.check_output(["du", "-sm", workspace / "target"]).split()[0])


def time_many_problems(workspace: Path) -> None:
    with_five = median(just(workspace, "sync").seconds for _ in range(3))
    for number in range(95):
        just(workspace, "new", f"p{number}")
    with_hundred = median(just(workspace, "sync").seconds for _ in range(3))
    print(f"just sync with 100 problems: {with_hundred / with_five:.1f} times as long as with 5")

    sizes = []
    for name in ["p0", "p1", "p2"]:
        just(workspace, "judge", name)
        just(workspace, "test", "-p", name)
        sizes.append(mib_in_target(workspace))
    print(f"one more problem adds {(sizes[2] - sizes[0]) / 2} MiB to target/")


with clone_with("stacks", "chains") as clone:
    time_verdicts(clone)
    time_many_problems(clone)
