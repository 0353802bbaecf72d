#!/usr/bin/env python3
"""Run random programs under each engine, and report any difference in what they do.

The first engine is the reference. Each program runs plainly, with its counters shown, and often
with too little fuel or with a memory quota. The native engine runs twice each time, with random
tunables, and the second time its guards are made to fail. A seed fixes the program and all of
those choices. A program that differs is shrunk, and shown with the command that tells.
"""

import argparse
import difflib
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import classic
import closures
import nests
import recursions
import reducer
import typed

FAMILIES = {
    "classic": (classic.generate, ".rexx"),
    "nests": (nests.generate, ".rexx"),
    "typed": (typed.generate, ".crexx"),
    "recursions": (recursions.generate, ".crexx"),
    "closures": (closures.generate, ".rga"),
}
COMPANIONS = Path(__file__).parent / "companions"
HANG_SECONDS = 120
SHOWN_LINES = 12
AMPLE_FUEL = 20_000_000
QUOTAS = ["2M", "3M", "4M"]

TUNABLES = {
    "trips": [1, 2, 2, 3, 8, 20],
    "poll": [1, 4, 16, 16, 200],
    # Far more makes a recursive routine take seconds to compile.
    "inlining": [0, 10, 60, 60, 150],
    "peeling": [0, 20, 100, 100, 1000],
    # With many exits, the same code is entered and left again and again.
    "exits": [2, 4, 30, 1000, 1000],
    "versions": [2, 4, 12],
}
STRESSES = [1, 2, 3, 4, 5, 7, 11, 20, 45]

REFUSAL = re.compile(r"^Error (6|13|14|35|36|37|92) running", re.MULTILINE)
# Engines may differ in how much memory they need, and so in how deep they get.
OMITTED_CALLS = re.compile(r"\.\.\. \d+ more")
# A compilation that fails changes nothing but the log, so any other entry counts as a difference.
GOOD_NEWS = re.compile(r"regulus: native: (started LLVM|compiled|\d+ instructions took) .*\n")


@dataclass(frozen=True)
class Outcome:
    stdout: str
    stderr: str
    status: int | None  # None if it hung, and negative if it crashed.

    def lines(self) -> list[str]:
        status = "it hangs" if self.status is None else f"exit status {self.status}"
        return [status] + self.stderr.splitlines() + self.stdout.splitlines()


@dataclass
class Trial:
    limits: list[str]
    engine: list[str]


class Case:
    """One program, in a folder of its own."""

    def __init__(self, options: argparse.Namespace, family: str, seed: int, folder: Path) -> None:
        generate, extension = FAMILIES[family]
        self.options = options
        self.program = generate(seed)
        self.random = random.Random(f"{family} {seed}")
        self.file = folder / f"{family}_{seed}{extension}"
        self.reference = [f"--engine={options.engines[0]}"]
        self.quota = ["--max-memory", self.random.choice(QUOTAS)]
        shutil.copytree(COMPANIONS, folder, dirs_exist_ok=True)
        self.file.write_text(self.program.source, encoding="utf-8")

    def run(self, words: list[str]) -> Outcome:
        try:
            done = subprocess.run(
                [self.options.regulus.absolute(), *words, self.file.name], cwd=self.file.parent,
                stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                errors="backslashreplace", timeout=self.options.timeout, check=False)
        except subprocess.TimeoutExpired:
            return Outcome("", "", None)
        errors = GOOD_NEWS.sub("", OMITTED_CALLS.sub("...", done.stderr))
        return Outcome(done.stdout, errors, done.returncode)

    def rehearse(self) -> Outcome:
        return self.run(self.reference + self.quota + ["--counters", "--fuel", str(AMPLE_FUEL)])

    def limits(self, rehearsal: Outcome) -> Iterator[list[str]]:
        if self.program.is_greedy:
            yield self.quota
            yield self.quota + ["--fuel", str(AMPLE_FUEL)]
            return
        yield self.quota if self.random.random() < 0.2 else []
        yield ["--counters"]
        if self.random.random() < 0.5:
            used = sum(map(int, re.findall(r"units (\d+)", rehearsal.stderr)))
            yield ["--fuel", str(self.random.randint(used // 8 + 1, used + 1))]

    def engines(self) -> Iterator[list[str]]:
        for engine in self.options.engines[1:]:
            if engine != "native":
                yield [f"--engine={engine}"]
                continue
            for stress in (0, self.random.choice(STRESSES)):
                settings = [f"{name}={self.random.choice(values)}"
                            for name, values in TUNABLES.items() if self.random.random() < 0.6]
                settings += [f"stress={stress}", "log=1"]
                yield ["--engine=native", "--native=" + ",".join(settings)]

    def shrink(self, trial: Trial, found: Outcome) -> str:
        """Each candidate is rehearsed first, since a loop may have lost its way out."""
        def still_differs(source: str) -> bool:
            self.file.write_text(source, encoding="utf-8")
            if fault_of(self.rehearse()) is not None:
                return False
            outcome = self.run(trial.engine + trial.limits)
            return (is_orderly(outcome) == is_orderly(found)
                    and outcome != self.run(self.reference + trial.limits))

        tries = self.options.tries if found.status is not None else 0
        source = reducer.reduce(self.program.source, still_differs, tries)
        self.file.write_text(source, encoding="utf-8")
        return source

    def describe(self, trial: Trial, found: Outcome) -> str:
        self.keep(self.file.name)
        source = self.shrink(trial, found)
        self.keep(f"small_{self.file.name}")
        if source != self.program.source:
            found = self.run(trial.engine + trial.limits)
        expected = self.run(self.reference + trial.limits)
        changes = list(difflib.unified_diff(expected.lines(), found.lines(), n=0, lineterm=""))
        command = " ".join(["regulus", *trial.engine, *trial.limits, self.file.name])
        return "\n".join([f"{command} differs from {self.reference[0]}:",
                          *changes[2:2 + SHOWN_LINES], "in this program:", source])

    def keep(self, name: str) -> None:
        if self.options.keep is not None:
            shutil.copytree(COMPANIONS, self.options.keep, dirs_exist_ok=True)
            shutil.copy(self.file, self.options.keep / name)

    def check(self) -> str | None:
        rehearsal = self.rehearse()
        if (fault := fault_of(rehearsal)) is not None:
            self.keep(self.file.name)
            return "\n".join([f"{self.file.name} {fault}:", *rehearsal.lines()[:SHOWN_LINES]])
        for limits in self.limits(rehearsal):
            expected = self.run(self.reference + limits)
            for engine in self.engines():
                found = self.run(engine + limits)
                if found != expected or not is_orderly(found):
                    return self.describe(Trial(limits, engine), found)
        return None


def is_orderly(outcome: Outcome) -> bool:
    return outcome.status is not None and outcome.status >= 0


def fault_of(rehearsal: Outcome) -> str | None:
    """Why a program is of no use for comparing engines."""
    if not is_orderly(rehearsal):
        return "breaks the reference engine"
    if REFUSAL.search(rehearsal.stderr):
        return "is not valid"
    return "does not end" if "run out of fuel" in rehearsal.stderr else None


def seed_range(text: str) -> range:
    first, colon, end = text.partition(":")
    seeds = range(int(first), int(end) if colon else int(first) + 1)
    if not seeds:
        raise argparse.ArgumentTypeError(f"there is no seed from {first} and below {end}")
    return seeds


def engine_list(text: str) -> list[str]:
    if "," not in text:
        raise argparse.ArgumentTypeError("it takes two engines to compare")
    return text.split(",")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("regulus", type=Path, help="the command to test")
    parser.add_argument("--engines", type=engine_list, default="switch,threaded,native",
                        help="default: %(default)s")
    parser.add_argument("--seeds", type=seed_range, default="0:20", metavar="A[:B]",
                        help="one seed, or those from A and below B; default: %(default)s")
    parser.add_argument("--family", choices=FAMILIES, help="default: all")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="where to save each program that differs, whole and shrunk")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--tries", type=int, default=1500,
                        help="candidates to try in shrinking a program; default: %(default)s")
    parser.add_argument("--failures", type=int, default=3,
                        help="stop after this many; default: %(default)s")
    parser.add_argument("--timeout", type=float, default=HANG_SECONDS, metavar="SECONDS",
                        help="after which a run has hung; default: %(default)s")
    parser.add_argument("--show", action="store_true", help="print the programs, and run nothing")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    families = [options.family] if options.family else list(FAMILIES)
    cases = [(family, seed) for seed in options.seeds for family in families]
    if options.show:
        for family, seed in cases:
            print(FAMILIES[family][0](seed).source, end="")
        return 0
    verdicts: list[bool] = []

    def check(case: tuple[str, int]) -> None:
        if verdicts.count(False) >= options.failures:
            return
        with tempfile.TemporaryDirectory() as folder:
            report = Case(options, *case, Path(folder)).check()
        verdicts.append(report is None)
        if report is not None:
            print(report, flush=True)

    with ThreadPoolExecutor(options.jobs) as pool:
        list(pool.map(check, cases))
    print(f"{verdicts.count(True)} of {len(verdicts)} programs agree under "
          + ", ".join(options.engines))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
