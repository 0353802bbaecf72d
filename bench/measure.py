"""Choosing, checking and timing the programs in this folder, for the commands beside them."""

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent
TYPED = FOLDER / "typed"


@dataclass
class Run:
    digest: bytes
    seconds: float
    peak_bytes: int


@dataclass
class Program:
    name: str
    path: Path
    words: list[str] = field(default_factory=list)


def run(command: list[str], cpu: bool) -> Run:
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - started
        if status != 0:
            sys.exit(f"{shlex.join(command)} failed")
        output.seek(0)
        digest = hashlib.sha256(output.read()).digest()
    seconds = usage.ru_utime + usage.ru_stime if cpu else elapsed
    return Run(digest, seconds, usage.ru_maxrss * 1024)


def check(commands: list[list[str]]) -> None:
    """The others must print what the first does."""
    first, *others = commands
    digest = run(first, False).digest
    for other in others:
        if run(other, False).digest != digest:
            sys.exit(f"these print different things:\n{shlex.join(first)}\n{shlex.join(other)}")


def samples(commands: list[list[str]], rounds: int, cpu: bool) -> list[list[float]]:
    """Each command's times. The order rotates, so that none always has the same turn."""
    count = len(commands)
    times: list[list[float]] = [[] for _ in range(count)]
    for first in range(rounds):
        for turn in range(first, first + count):
            times[turn % count].append(run(commands[turn % count], cpu).seconds)
    return times


def best_times(commands: list[list[str]], rounds: int, cpu: bool) -> list[float]:
    return [min(times) for times in samples(commands, rounds, cpu)]


def command_for(interpreter: str, program: Program) -> list[str]:
    return [*shlex.split(interpreter), str(program.path), *program.words]


@dataclass
class Bench:
    interpreters: list[str]
    cpu: bool

    def commands(self, program: Program) -> list[list[str]]:
        return [command_for(interpreter, program) for interpreter in self.interpreters]


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def argument_parser(description: str, offers_cpu: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", help="run only programs whose names contain one of these")
    if offers_cpu:
        add("--cpu", action="store_true", help="use processor time, which other work disturbs less")
    return parser


def classic_programs(folder: Path = FOLDER) -> list[Program]:
    return [Program(path.stem, path) for path in sorted(folder.glob("*.rexx"))]


def typed_programs(scale: float = 1) -> list[Program]:
    """Those in typed/sizes.txt, with their rounds multiplied by the scale."""
    programs = []
    for line in (TYPED / "sizes.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            stem, rounds, *rest = line.split()
            words = [str(max(1, round(int(rounds) * scale))), *rest]
            programs.append(Program("_".join([stem, *rest]), TYPED / f"{stem}.crexx", words))
    return programs


def twin_of(program: Program, suffix: str) -> Path:
    return TYPED / "twins" / f"{program.path.stem}.{suffix}"


def c_twin(compiler: str, scratch: Path, program: Program) -> list[str] | None:
    twin = twin_of(program, "c")
    if not twin.exists():
        return None
    binary = scratch / f"{program.name}.out"
    # Fused multiplications would round differently, and change a checksum.
    output_of(*shlex.split(compiler), "-ffp-contract=off", twin, "-lm", "-o", binary)
    return [str(binary), *program.words]


def crexx_command(tools: Path, scratch: Path, program: Program) -> list[str]:
    """Compiles the program with cREXX, once, and gives the command that runs it."""
    stem = program.path.stem
    # The compiler looks for imports in every source beside its own, so each has a folder.
    folder = scratch / stem
    if not folder.exists():
        folder.mkdir()
        shutil.copy(program.path, folder)
        output_of(tools / "rxc", "-i", tools, "-o", stem, program.path.name, folder=folder)
        output_of(tools / "rxas", "-o", f"{stem}.rxbin", stem, folder=folder)
    source = program.path.read_text()
    imports = {"import data": "classlib.rxbin", "import rxmath": "rx_rxmath"}
    libraries = ["library.rxbin", *(name for line, name in imports.items() if line in source)]
    modules = [folder / f"{stem}.rxbin", *(tools / name for name in libraries)]
    return [str(tools / "rxvm"), *map(str, modules), "-a", *program.words]


def choose(programs: list[Program], names: list[str]) -> list[Program]:
    chosen = [each for each in programs if not names or any(name in each.name for name in names)]
    if not chosen:
        sys.exit("no program has such a name")
    return chosen


def run_command(main: Callable[[], None]) -> None:
    try:
        main()
    except FileNotFoundError as error:
        sys.exit(f"cannot run {error.filename}: {error.strerror}")
