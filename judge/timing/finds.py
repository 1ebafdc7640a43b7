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
    # The variables that choose among the forms of the problem's judge.rs.
    variables: dict[str, str]
    # A statement to take the place of MISTAKE in the program.
    code: str
    verdict: str


NONE: dict[str, str] = {"REFERENCE": "none"}
DECLINES: dict[str, str] = {"REFERENCE": "declines"}
EXPONENTIAL: dict[str, str] = {"REFERENCE": "exponential"}
# Only size 1 then gives N = 1, and its first calls are the ones that build the table.
TABLE: dict[str, str] = {"REFERENCE": "table", "LENGTH": "size"}

RARE_CRASH: str = "if (count > 25 && count <= 100 && mix % 50 == 0) abort()"
RARE_HANG: str = "for (volatile int stuck = count >= 50 && count <= 100 && mix % 20 == 0; stuck;)"
MISTAKES: dict[str, list[Mistake]] = {
    "apart/planted.c": [
        Mistake("a crash on 1 in 50, at N 26 to 100", NONE, RARE_CRASH, "RE"),
        Mistake("the same", DECLINES, RARE_CRASH, "RE"),
        Mistake("the same", EXPONENTIAL, RARE_CRASH, "RE"),
        Mistake("a hang on 1 in 20, at N 50 to 100", EXPONENTIAL, RARE_HANG, "TLE"),
        Mistake("a crash at N 1,000 to 4,000", EXPONENTIAL, "if (count >= 1000 && count <= 4000) abort()", "RE"),
        Mistake("a crash at the largest N", DECLINES, "if (count == 100000) abort()", "RE"),
        Mistake("wrong on 1 in 25, at N = 1", TABLE, "best += count == 1 && mix % 25 == 0", "WA"),
        Mistake("wrong on 1 in 400, to N = 10", EXPONENTIAL, "best += count <= 10 && mix % 400 == 0", "WA"),
        Mistake("wrong on 1 in 20, at N 12 to 16", DECLINES, "best += count >= 12 && count <= 16 && mix % 20 == 0", "WA"),
        Mistake("wrong on 1 in 15, at N 20 to 30", EXPONENTIAL, "best += count >= 20 && count <= 30 && mix % 15 == 0", "WA"),
    ],
    "apart/planted.py": [
        Mistake("wrong on 1 in 400, to N = 10", EXPONENTIAL, "best += count <= 10 and mix % 400 == 0", "WA"),
        Mistake("wrong on 1 in 20, at N 12 to 16", DECLINES, "best += 12 <= count <= 16 and mix % 20 == 0", "WA"),
        Mistake("a crash on 1 in 50, at N 26 to 100", NONE, "assert not (25 < count <= 100 and mix % 50 == 0)", "RE"),
    ],
    "divisors/planted.c": [
        Mistake("primes only to 100", {}, "last_prime = 100", "WA"),
        Mistake("wrong on 1 in 20, from 200 to 20,000", {}, "divisors += number > 200 && number <= 20000 && number % 20 == 3", "WA"),
        Mistake("primes only to 100", {"CASES": "1"}, "last_prime = 100", "WA"),
    ],
}


def plant(workspace: Path, source: Path, mistake: Mistake) -> Path:
    """Writes the wrong program, and a sample that suits it."""
    program = workspace / source.name
    if source.suffix == ".c":
        program.write_text(f"#define MISTAKE {mistake.code}\n{source.read_text()}")
    else:
        program.write_text(source.read_text().replace("\nMISTAKE", f"\n{mistake.code}"))
    count = "1\n" if "CASES" in mistake.variables else ""
    sample = workspace / "testdata" / source.parent.name / "sample.in"
    sample.write_text(count + source.with_name("sample.in").read_text())
    return program


def is_found(workspace: Path, source: Path, mistake: Mistake, seed: str) -> bool:
    program = plant(workspace, source, mistake)
    shutil.rmtree(workspace / "failures", ignore_errors=True)
    os.environ.update(mistake.variables)
    report = just(workspace, "judge", source.parent.name, str(program), "--seed", seed).report
    for name in mistake.variables:
        del os.environ[name]
    return f"\n{mistake.verdict}: " in report


with clone_with("apart", "divisors") as clone:
    for path, mistakes in MISTAKES.items():
        for planted in mistakes:
            found = sum(is_found(clone, HERE / path, planted, seed) for seed in SEEDS)
            print(f"| {path} | {planted.name} | {' '.join(planted.variables.values())} | {found} |", flush=True)
