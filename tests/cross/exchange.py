#!/usr/bin/env python3
"""Check that modules and frozen files move between the machines of some build folders.

Every test script must compile to the same bytes on all of them, and write the same and use the same
fuel. It is then run again in slices, each on the next machine of a tour that takes every one to
every other, and must end in the same way. A checkpoint of the command makes that tour too.
"""

import argparse
import itertools
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
MOST_FUEL = 200_000  # A longer program is only compared that far.
CHECKPOINTED = 75
JOB = """numeric digits 40
power = 1
do stage = 1 until word = 'end'
  power = power * 1234567; seen.stage.name = power / 7
  say stage seen.1.name power; call lineout 'stderr', 'ready'
  do until stream(stage, 'c', 'query exists') <> ''; end
  word = linein(stage); call stream stage, 'c', 'close'
end
"""


@dataclass(frozen=True)
class Machine:
    build: Path

    def command(self, program: str) -> list[str]:
        emulator = self.build / "emulate"
        return [str(emulator)] * emulator.exists() + [str(self.build / program)]


@dataclass
class Outcome:
    state: str
    counters: str
    output: bytes
    module: bytes
    frozen: Path

    def ending(self) -> tuple[str, str, bytes]:
        return self.state, self.counters, self.output

    def fuel(self) -> int:
        return sum(map(int, self.counters.split()))


def contents(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def advance(
    machine: Machine, tasks: dict[Path, tuple[int, Path]], scratch: Path
) -> dict[Path, Outcome]:
    """Each script's task is its fuel, and the file to start from."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    stems = [folder / str(index) for index in range(len(tasks))]
    lines = [f"{fuel}\t{start}\t{stem}\n" for (fuel, start), stem in zip(tasks.values(), stems)]
    report = subprocess.check_output(
        machine.command("tests/traveller"), input="".join(lines), text=True, cwd=folder
    )
    outcomes = {}
    for script, stem, line in zip(tasks, stems, report.splitlines(), strict=True):
        state, _, counters = line.partition(" ")
        output, module = contents(stem.with_suffix(".txt")), contents(stem.with_suffix(".rgb"))
        outcomes[script] = Outcome(state, counters, output, module, stem.with_suffix(".rgf"))
    return outcomes


def tour_of(machines: list[Machine]) -> list[Machine]:
    """A walk with each machine straight before each other one."""
    legs = set(itertools.permutations(range(len(machines)), 2))
    walk = [0]
    while onward := [end for start, end in legs if start == walk[-1]]:
        legs.remove((walk[-1], max(onward)))
        walk.append(max(onward))
    assert not legs
    return [machines[index] for index in walk]


def compare_whole_runs(
    machines: list[Machine], expected: dict[Path, Outcome], scratch: Path
) -> list[str]:
    problems = []
    tasks = {script: (MOST_FUEL, script) for script in expected}
    for machine in machines:
        for script, outcome in advance(machine, tasks, scratch).items():
            if outcome.module != expected[script].module:
                problems.append(f"{script}: its module differs in {machine.build.name}")
            if outcome.ending() != expected[script].ending():
                problems.append(f"{script}: its run differs in {machine.build.name}")
    print(f"Compared {sum(bool(each.module) for each in expected.values())} modules and runs")
    return problems


def send_scripts(tour: list[Machine], whole: dict[Path, Outcome], scratch: Path) -> list[str]:
    problems: list[str] = []
    starts = {script: script for script in whole if whole[script].state in ("finished", "failed")}
    outputs = dict.fromkeys(starts, b"")
    used: Counter[Path] = Counter()
    for leg, machine in enumerate(tour, 1):
        tasks = {}
        for script, start in starts.items():
            share = max(1, whole[script].fuel() * leg // len(tour) - used[script])
            tasks[script] = (share if leg < len(tour) else MOST_FUEL, start)
        print(f"{'Thawing' if leg > 1 else 'Starting'} {len(tasks)} in {machine.build.name}")
        if not tasks:
            return [*problems, "no script has come this far"]
        starts = {}
        for script, outcome in advance(machine, tasks, scratch).items():
            outcome.output = outputs[script] = outputs[script] + outcome.output
            if outcome.state == "frozen" and leg < len(tour):
                starts[script], used[script] = outcome.frozen, outcome.fuel()
            elif outcome.ending() != whole[script].ending():
                problems.append(
                    f"{script}: it ends otherwise in {machine.build.name}, "
                    f"as {outcome.state} {outcome.counters}"
                )
    return problems


def send_checkpoint(tour: list[Machine], folder: Path) -> list[str]:
    """At each stage the job waits for a file, which is made once it has been frozen."""
    (folder / "job.rexx").write_text(JOB)
    words = ["--checkpoint", "job.rgf", "job.rexx"]
    output = b""
    for stage, machine in enumerate(tour, 1):
        command = [*machine.command("regulus"), *words]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=pipe) as process:
            assert process.stderr is not None
            said = process.stderr.readline()
            process.send_signal(signal.SIGTERM)
            output += process.communicate()[0]
        if process.returncode != CHECKPOINTED:
            return [f"no checkpoint was written in {machine.build.name}: {said!r}"]
        (folder / str(stage)).write_text("more\n" if stage < len(tour) else "end\n")
        words = ["resume", "job.rgf"]
    whole = [*tour[0].command("regulus"), "job.rexx"]
    expected = subprocess.check_output(whole, cwd=folder, stderr=subprocess.DEVNULL)
    print(f"Resumed a checkpoint {len(tour) - 1} times")
    return [] if output == expected else [f"the checkpointed job wrote {output!r}"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path, help="two or more build folders")
    parser.add_argument("--folders", nargs="+", default=["*"], help="within tests/scripts")
    options = parser.parse_args()
    machines = [Machine(build.resolve()) for build in options.builds]
    patterns = [f"scripts/{folder}/*.[cr]*" for folder in options.folders]
    scripts = sorted(script for pattern in patterns for script in TESTS.glob(pattern))
    # One that runs out of memory or stack does so sooner or later as the heap is laid out.
    tasks = {script: (MOST_FUEL, script) for script in scripts if script.parent.name != "limits"}
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        whole = advance(machines[0], tasks, scratch)
        problems = compare_whole_runs(machines[1:], whole, scratch)
        problems += send_scripts(tour_of(machines), whole, scratch)
        problems += send_checkpoint(tour_of(machines), scratch)
    print(*problems, f"{len(problems)} problems", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
