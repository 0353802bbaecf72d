"""Choosing, checking and timing the programs in this folder, for the commands beside them."""

import argparse
import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent


@dataclass
class Run:
    digest: bytes
    seconds: float
    peak_bytes: int


@dataclass
class Bench:
    interpreters: list[str]  # Commands. The others must print what the first does.
    cpu: bool

    def run(self, interpreter: str, program: Path) -> Run:
        with tempfile.TemporaryFile() as output:
            command = [*shlex.split(interpreter), str(program)]
            started = time.perf_counter()
            with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output) as process:
                _, status, usage = os.wait4(process.pid, 0)
                elapsed = time.perf_counter() - started
            if status != 0:
                sys.exit(f"{interpreter} failed on {program.name}")
            output.seek(0)
            digest = hashlib.sha256(output.read()).digest()
        seconds = usage.ru_utime + usage.ru_stime if self.cpu else elapsed
        return Run(digest, seconds, usage.ru_maxrss * 1024)

    def check(self, program: Path) -> None:
        first, *others = self.interpreters
        digest = self.run(first, program).digest
        for other in others:
            if self.run(other, program).digest != digest:
                sys.exit(f"{first} and {other} print different things for {program.name}")

    def samples(self, program: Path, rounds: int) -> list[list[float]]:
        """Each interpreter's times. The order rotates, so that none always has the same turn."""
        count = len(self.interpreters)
        times: list[list[float]] = [[] for _ in range(count)]
        for first in range(rounds):
            for turn in range(first, first + count):
                index = turn % count
                times[index].append(self.run(self.interpreters[index], program).seconds)
        return times


def argument_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", help="run only programs whose names contain one of these")
    add("--cpu", action="store_true", help="use processor time, which a busy machine disturbs less")
    return parser


def choose_programs(names: list[str]) -> list[Path]:
    programs = sorted(FOLDER.glob("*.rexx"))
    if names:
        programs = [each for each in programs if any(name in each.stem for name in names)]
    if not programs:
        sys.exit("no program has such a name")
    return programs


def run_command(main: Callable[[], None]) -> None:
    try:
        main()
    except FileNotFoundError as error:
        sys.exit(f"cannot run {error.filename}: {error.strerror}")
