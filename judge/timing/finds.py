#!/usr/bin/env python3
"""Counts how often `just judge` finds a planted mistake. docs/speed.md has the method and the figures."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from scratch import HERE, clone_with, just

SEEDS: list[str] = ["1", "2", "3", "4", "5"]


@dataclass
class Mistake:
    name: str
    # One of the references in apart/judge.rs.
    reference: str
    # A statement for apart/planted.c.
    code: str
    verdict: str


RARE_CRASH: str = "if (count > 25 && count <= 100 && mix % 50 == 0) abort()"
RARE_HANG: str = "for (volatile int stuck = count >= 50 && count <= 100 && mix % 20 == 0; stuck;)"
MISTAKES: list[Mistake] = [
    Mistake("a crash on 1 in 50, at N 26 to 100", "none", RARE_CRASH, "RE"),
    Mistake("the same", "declines", RARE_CRASH, "RE"),
    Mistake("the same", "exponential", RARE_CRASH, "RE"),
    Mistake("a hang on 1 in 20, at N 50 to 100", "exponential", RARE_HANG, "TLE"),
    Mistake("a crash at N 1,000 to 4,000", "exponential", "if (count >= 1000 && count <= 4000) abort()", "RE"),
    Mistake("a crash at the largest N", "declines", "if (count == 100000) abort()", "RE"),
    Mistake("wrong on 1 in 25, at N = 1", "table", "best += count == 1 && mix % 25 == 0", "WA"),
    Mistake("wrong on 1 in 400, to N = 10", "exponential", "best += count <= 10 && mix % 400 == 0", "WA"),
    Mistake("wrong on 1 in 20, at N 12 to 16", "declines", "best += count >= 12 && count <= 16 && mix % 20 == 0", "WA"),
    Mistake("wrong on 1 in 15, at N 20 to 30", "exponential", "best += count >= 20 && count <= 30 && mix % 15 == 0", "WA"),
]


def is_found(workspace: Path, mistake: Mistake, seed: str) -> bool:
    program = workspace / "planted.c"
    program.write_text(f"#define MISTAKE {mistake.code}\n" + (HERE / "apart/planted.c").read_text())
    shutil.rmtree(workspace / "failures", ignore_errors=True)
    os.environ["REFERENCE"] = mistake.reference
    # Then only size 1 gives N = 1, and its first calls are the ones that build the table.
    os.environ["LENGTH"] = "size" if mistake.reference == "table" else ""
    return f"\n{mistake.verdict}: " in just(workspace, "judge", "apart", str(program), "--seed", seed).report


with clone_with("apart") as clone:
    for planted in MISTAKES:
        found = sum(is_found(clone, planted, seed) for seed in SEEDS)
        print(f"| {planted.name} | {planted.reference} | {found} |", flush=True)
