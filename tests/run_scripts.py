#!/usr/bin/env python3
"""Run Rexx scripts and compare what they do with the expectations in their comments.

    /* expect: text */         the next line of standard output
    /* expect error: 40.12 */  the script ends with this error; 40 alone accepts any 40.M
    /* expect status: 3 */     the exit status; by default 0, or 256 - N after error N
    /* expect stderr: text */  standard error contains the text
    /* stdin: text */          the next line of standard input
    /* arguments: a b */       the command's arguments, split as a shell would
    /* options: --fuel=9 */    the command's options, likewise
    /* not emulated: why */    a cross build leaves the script out

One space either side of the text is trimmed. Standard error must be empty unless an error or
some text is expected there. Each script runs in a fresh, empty folder, once under each engine.
In an assembly file, these comments follow a semicolon.
"""

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ENGINES = {
    "switch": ["--engine=switch"],
    "threaded": ["--engine=threaded"],
    "native": ["--engine=native"],
    "metered": ["--engine=threaded", f"--fuel={10 ** 15}"],
    "metered_native": ["--engine=native", f"--fuel={10 ** 15}"],
    "profiler": [f"--profile={os.devnull}"],
    "events": ["--events"],
}
EVENT = re.compile(rb"(?m)^(?:run {7}|begin {5}|retire {4}|abandon {3}|frame {5}|interrupt ).*\n")
HANG_SECONDS = 120
SHOWN_LINES = 40
DIRECTIVE = re.compile(r"/\* *(expect[a-z ]*|stdin|arguments|options): ?([^\r\n]*?) ?\*/")


class MalformedScript(Exception):
    """The script's comments do not make a test."""


@dataclass
class Expectations:
    stdout: list[str] = field(default_factory=list)
    stderr: list[str] = field(default_factory=list)
    error: str | None = None
    status: int | None = None
    stdin: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)

    def exit_status(self) -> int:
        if self.status is not None:
            return self.status
        return 256 - int(self.error.split(".")[0]) if self.error else 0


def decode(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def join_lines(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode(errors="surrogateescape")


def read_expectations(script: Path) -> Expectations:
    expected = Expectations()
    for name, text in DIRECTIVE.findall(decode(script.read_bytes())):
        if name == "expect":
            expected.stdout.append(text)
        elif name == "expect stderr":
            expected.stderr.append(text)
        elif name == "expect error" and re.fullmatch(r"\d+(\.\d+)?", text):
            expected.error = text
        elif name == "expect status" and text.isdigit():
            expected.status = int(text)
        elif name == "stdin":
            expected.stdin.append(text)
        elif name == "arguments":
            expected.arguments += shlex.split(text)
        elif name == "options":
            expected.options += shlex.split(text)
        else:
            raise MalformedScript(f"cannot understand '{name}: {text}'")
    if not (expected.stdout or expected.stderr or expected.error) and expected.status is None:
        raise MalformedScript("the script expects nothing")
    return expected


def abridge(lines: list[str]) -> list[str]:
    hidden = len(lines) - SHOWN_LINES
    return lines[:SHOWN_LINES] + [f"... and {hidden} more lines"] if hidden > 0 else lines


def output_difference(expected: bytes, actual: bytes) -> list[str]:
    """A unified diff whose lines are quoted, so that blanks and odd bytes can be seen."""
    wanted, got = ([repr(line)[1:] for line in out.splitlines(True)] for out in (expected, actual))
    return abridge(list(difflib.unified_diff(wanted, got, "expected", "actual", lineterm="", n=2)))


def find_problems(expected: Expectations, result: subprocess.CompletedProcess[bytes]) -> list[str]:
    problems = output_difference(join_lines(expected.stdout), result.stdout)
    stderr = decode(result.stderr)
    if result.returncode < 0:
        problems.append(f"killed by signal {-result.returncode}")
    elif result.returncode != expected.exit_status():
        problems.append(f"exit status {result.returncode}, expected {expected.exit_status()}")
    if expected.error and not re.search(rf"Error {re.escape(expected.error)}\b", stderr):
        problems.append(f"expected Error {expected.error}")
    problems += [f"standard error lacks {text!r}" for text in expected.stderr if text not in stderr]
    if stderr and not (expected.error or expected.stderr):
        problems.append("expected nothing on standard error")
    if problems and stderr:
        problems += ["standard error:"] + abridge(["  " + line for line in stderr.splitlines()])
    return problems


def run_script(command: list[str], script: Path) -> list[str]:
    """Run one script and describe each way in which it failed."""
    try:
        expected = read_expectations(script)
        with tempfile.TemporaryDirectory() as folder:
            result = subprocess.run(
                [*command, *expected.options, str(script.resolve()), *expected.arguments],
                input=join_lines(expected.stdin),
                capture_output=True,
                cwd=folder,
                timeout=HANG_SECONDS,
            )
    except MalformedScript as problem:
        return [str(problem)]
    except subprocess.TimeoutExpired:
        return [f"still running after {HANG_SECONDS} seconds"]
    if "--events" in command:
        result.stderr = EVENT.sub(b"", result.stderr)
    return find_problems(expected, result)


def suits_emulation(script: Path) -> bool:
    return b"/* not emulated: " not in script.read_bytes()


def find_scripts(paths: list[Path]) -> list[Path]:
    scripts = []
    for path in paths:
        found = [path] if path.is_file() else sorted([*path.rglob("*.*rexx"), *path.rglob("*.rga")])
        if not found:
            sys.exit(f"no scripts in {path}")
        scripts += found
    return scripts


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", help="the interpreter")
    parser.add_argument("paths", nargs="*", type=Path, help="scripts or folders (default: all)")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--engine", action="append", choices=ENGINES, help="default: every one")
    choice.add_argument("--peer", action="store_true", help="another Rexx, which has no engines")
    return parser.parse_intermixed_args()


def main() -> int:
    options = parse_arguments()
    binary = os.path.abspath(options.binary) if os.sep in options.binary else options.binary
    commands = [[binary, *ENGINES[engine]] for engine in options.engine or ENGINES]
    if options.peer:
        commands = [[binary]]
    scripts = find_scripts(options.paths or [Path(__file__).parent / "scripts"])
    if binary.endswith("-emulated"):
        scripts = [script for script in scripts if suits_emulation(script)]
    runs = [(command, script) for script in scripts for command in commands]

    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (command, script), problems in zip(runs, pool.map(lambda run: run_script(*run), runs)):
            if problems:
                failures += 1
                report = "\n    ".join([" ".join(["FAIL", str(script), *command[1:]]), *problems])
                print(report.encode(errors="backslashreplace").decode(), flush=True)
    print(f"{len(runs) - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
